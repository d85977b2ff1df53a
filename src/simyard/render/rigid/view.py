"""One camera's pictures of a scene that moves."""

import functools
from dataclasses import dataclass

import numpy as np

from simyard.render.arrays import Band, Lens, Vector
from simyard.render.lens import reflected
from simyard.render.rigid import shadows
from simyard.render.rigid.gouraud import PLANE_ROWS, shade_drawn
from simyard.render.rigid.layers import Layer, open_mirror, overlay
from simyard.render.rigid.packets import rasterise
from simyard.render.rigid.scene import INSTANCE_SHIFT, MAX_PACKETS, NOTHING, DrawnPackets, RigidScene
from simyard.render.rigid.spans import SETUP_ROWS
from simyard.render.simd.lanes import LANES

OPAQUE = 0.995  # MuJoCo's least alpha for a surface that is not blended
FRAMES_TO_SETTLE = 4  # an instance that has not changed for this long is kept
# Things at rest tremble. Poses are rounded to this, in metres and cosines, so that they then stay the same.
POSE_STEP = 2.0**-14


@dataclass(frozen=True, eq=False)
class FrameState:
    """The poses, materials and lights of one frame."""

    to_world: np.ndarray  # (instances, 3, 4), rigid
    materials: np.ndarray  # a MATERIAL for each instance
    lights: np.ndarray  # LIGHTs


class View:
    """Draws a scene from one camera.

    While the camera and the lights stay put, it keeps its picture of the instances that are at rest. That saves time
    and changes no pixel. One thread may use a view at a time.
    """

    def __init__(self, scene: RigidScene, height: int, width: int) -> None:
        self._scene = scene
        self._width = width
        count = len(scene.meshes)
        self._picture, self._kept, self._spare = (Layer.empty(height, width) for _ in range(3))
        packets = min(1 + scene.packet_count, MAX_PACKETS)
        planes = np.empty((packets, PLANE_ROWS, LANES), np.float32)
        setup = np.empty((SETUP_ROWS, LANES), np.float32)
        self._drawn = DrawnPackets(np.empty((count, 3, 4), np.float32), np.empty(packets, np.int64), planes, setup)
        self._radii = np.linalg.norm(np.abs(scene.shapes.boxes).max(axis=1), axis=1)
        self._setting = b""
        self._looks = np.zeros((count, 1), np.float32)
        self._frames_at_rest = np.zeros(count, int)
        self._is_kept = np.zeros(count, bool)

    def draw(self, lens: Lens, state: FrameState) -> np.ndarray:
        """Draws a frame, as (height, width, 3) bytes."""
        to_world = (np.rint(state.to_world / POSE_STEP) * POSE_STEP).astype(np.float32)
        state = FrameState(to_world, state.materials, state.lights)
        # Near things first, so that they hide the rest. Large ones, such as walls, are seldom in front.
        order = np.argsort(to_world[:, :, 3] @ lens.projection[2, :3] + self._radii / 4)
        order = order[order != self._scene.sky]
        alpha = state.materials["rgba"][order, 3]
        opaque, translucent = order[alpha >= OPAQUE], order[(alpha > 0) & (alpha < OPAQUE)]
        if state.lights["shadow_reach"].any():
            self._draw_with_shadows(lens, state, opaque, order[alpha > 0])
        else:
            moving = self._start_from_kept(lens, state, opaque)
            self._paint(self._picture, self._picture.band(lens), state, moving)
        if self._scene.sky >= 0 and self._picture.ids.min() == NOTHING:
            self._paint(self._picture, self._picture.band(lens), state, np.array([self._scene.sky]))
        self._add_reflection(lens, state, opaque)
        if len(translucent):
            self._add_translucent(lens, state, translucent)
        return self._picture.rgb(self._width)

    def depth(self) -> np.ndarray:
        """The last picture's opaque depth: metres along the view axis, and infinite where nothing is seen."""
        return np.where(self.instances() >= 0, 1 / self._picture.nearness[:, : self._width], np.float32(np.inf))

    def instances(self) -> np.ndarray:
        """The opaque instance at each pixel of the last picture, or -1."""
        instances = self._picture.ids[:, : self._width] >> INSTANCE_SHIFT
        return np.where(instances == self._scene.sky, np.int32(-1), instances)

    def _paint(
        self, layer: Layer, band: Band, state: FrameState, order: np.ndarray, nearest: Vector | None = None
    ) -> None:
        shapes = self._scene.shapes
        nearest = nearest or (0.0, 0.0, 1 / band.lens.near)
        rasterise(shapes, state.to_world, order, band, nearest, False, self._drawn)
        shade_drawn(shapes, state.to_world, state.materials, state.lights, band, self._drawn, layer.colours)

    def _start_from_kept(self, lens: Lens, state: FrameState, order: np.ndarray) -> np.ndarray:
        """Puts what is at rest into the picture, and returns the instances that are still to be drawn."""
        setting = b"".join(
            [lens.projection.tobytes(), np.array([lens.near, lens.far]).tobytes(), state.lights.tobytes()]
        )
        if setting != self._setting:
            self._setting = setting
            self._frames_at_rest[:] = 0
            self._is_kept[:] = False
            self._picture.clear(lens.far)
            return order
        count = len(state.to_world)
        looks = np.hstack([state.to_world.reshape(count, -1), state.materials.view(np.float32).reshape(count, -1)])
        has_changed = (looks != self._looks).any(axis=1)
        self._looks = looks
        self._frames_at_rest = np.where(has_changed, 0, self._frames_at_rest + 1)
        if not self._is_kept.any() or (has_changed & self._is_kept).any():
            self._kept.clear(lens.far)
            self._is_kept[:] = False
        settled = order[((self._frames_at_rest >= FRAMES_TO_SETTLE) & ~self._is_kept)[order]]
        if len(settled):
            self._paint(self._kept, self._kept.band(lens), state, settled)
            self._is_kept[settled] = True
        self._picture.copy_from(self._kept)
        return np.asarray(order[~self._is_kept[order]])

    def _draw_with_shadows(self, lens: Lens, state: FrameState, opaque: np.ndarray, casters: np.ndarray) -> None:
        """Draws a pass for each light that casts shadows.

        Nothing is kept, since whatever moves may darken any pixel.
        """
        picture = self._picture
        lit = self._spare
        casts = state.lights["shadow_reach"] > 0
        picture.clear(lens.far)
        self._paint(
            picture, picture.band(lens), FrameState(state.to_world, state.materials, state.lights[~casts]), opaque
        )
        dull = state.materials.copy()
        dull["emission"] = 0
        for light in np.flatnonzero(casts):
            from_light = shadows.lens_of_light(state.lights[light], lens)
            shadow_map = self._shadow_map
            shadow_map.clear(from_light.far)
            nearest = 0.0, 0.0, 1 / from_light.near
            rasterise(
                self._scene.shapes, state.to_world, casters, shadow_map.band(from_light), nearest, True, self._drawn
            )
            lit.clear(lens.far)
            self._paint(lit, lit.band(lens), FrameState(state.to_world, dull, state.lights[[light]]), opaque)
            lit.ids[shadows.in_shadow(picture, lens, shadow_map, from_light)] = NOTHING
            overlay(picture, lit, np.ones((len(dull), 2)), 0, len(lit.ids))

    @functools.cached_property
    def _shadow_map(self) -> Layer:
        return Layer.empty(shadows.MAP_SIDE, shadows.MAP_SIDE)

    def _add_reflection(self, lens: Lens, state: FrameState, opaque: np.ndarray) -> None:
        mirror = self._scene.mirror
        if not mirror:
            return
        normal, centre = state.to_world[mirror.instance, :, 2:].T.astype(float)
        height = (lens.eye - centre) @ normal - mirror.z
        if height <= 0:
            return
        per_x, per_y, constant = (normal @ lens.rays / -height).tolist()
        face = per_x, per_y, constant  # its nearness, as a function of the pixel
        top, bottom = open_mirror(self._picture, mirror.instance, face, lens.far, self._spare)
        if top < bottom:
            behind = reflected(lens, normal, height)
            dim = FrameState(state.to_world, state.materials.copy(), state.lights)
            dim.materials["rgba"] *= mirror.reflectance
            self._paint(
                self._spare,
                self._spare.band(behind, top, bottom),
                dim,
                opaque[opaque != mirror.instance],
                face,
            )
            overlay(self._picture, self._spare, np.ones((len(dim.materials), 2)), top, bottom)

    def _add_translucent(self, lens: Lens, state: FrameState, translucent: np.ndarray) -> None:
        """Blends in the nearest translucent surface at each pixel.

        MuJoCo draws each twice, which doubles its effect.
        """
        np.copyto(self._spare.nearness, self._picture.nearness)
        self._spare.ids.fill(NOTHING)
        self._paint(self._spare, self._spare.band(lens), state, translucent)
        through = (1 - state.materials["rgba"][:, 3].astype(float)) ** 2
        overlay(self._picture, self._spare, np.column_stack([through, 1 - through]), 0, len(self._spare.ids))
