"""The renderer: compiled code on every core, with no GPU, display or GL library."""

from collections.abc import Mapping

import numpy as np

from simyard.embodied.camera import CameraConfig, Frame, view_axes
from simyard.embodied.surfaces import pack_surfaces
from simyard.render.arrays import Band, Geometry, Lens, Visibility, new_stacks
from simyard.render.effects.occlusion import occlude
from simyard.render.effects.sky import paint_sky
from simyard.render.lens import lens_at
from simyard.render.simd.lanes import LANES
from simyard.render.static.attributes import Workspace
from simyard.render.static.band import draw_bands
from simyard.render.threads import THREADS, in_parallel
from simyard.spatial.collision_world import CollisionWorld, inverted
from simyard.spatial.pose import Pose

# Fixed, so that a picture does not depend on the number of cores.
BAND_ROWS = 32


class SoftwareRenderer:
    """Draws a picture as bands of rows, on several threads."""

    def __init__(self, space: CollisionWorld) -> None:
        scene = space.scene
        self._geometry = space.geometry
        self._surfaces = pack_surfaces(space)
        self._first_figure = len(scene.transforms)
        figure_prims = len(scene.prim_paths) + np.arange(len(space.meshes) - len(scene.meshes))
        self._prim_of_instance = np.concatenate([scene.instance_prims, figure_prims, [-1]]).astype(np.int32)

    def render(self, camera: CameraConfig, eye: Pose, figures: Mapping[int, Pose] | None = None) -> Frame:
        standing = {self._first_figure + number: pose for number, pose in (figures or {}).items()}
        geometry = self._with_figures(standing)
        lens = lens_of(camera, eye)
        moving = np.array(list(standing), np.int64)
        size = (camera.height, camera.width + -camera.width % LANES)
        # The depths and the ids are made in place, from the nearness and the instances.
        seen = Visibility(np.empty(size, np.float32), np.empty(size, np.int32), np.empty(size, np.int32))
        rgb = np.empty((*size, 3), np.uint8)
        stride = THREADS * BAND_ROWS

        def draw(top: int) -> None:
            first = Band(lens, seen, top, top + BAND_ROWS, np.empty((3, 4)))
            room = Workspace.for_width(size[1])
            draw_bands(geometry, self._surfaces, moving, self._prim_of_instance, rgb, first, stride, new_stacks(), room)

        in_parallel(draw, range(0, min(stride, camera.height), BAND_ROWS))
        if camera.ambient_occlusion:
            occlude(rgb, seen.nearness, camera.focal_px, camera.width)
        if camera.sky:
            paint_sky(rgb, seen.nearness, lens.rays)
        return Frame(
            *(np.ascontiguousarray(layer[:, : camera.width]) for layer in (rgb, seen.nearness, seen.instances))
        )

    def _with_figures(self, standing: dict[int, Pose]) -> Geometry:
        if not standing:
            return self._geometry
        to_world, to_local = self._geometry.to_world.copy(), self._geometry.to_local.copy()
        for instance, pose in standing.items():
            right, down, forward = view_axes(pose.yaw, 0)
            to_world[instance] = np.column_stack([forward, -right, -down, pose.feet])
            to_local[instance] = inverted(to_world[instance][None])[0]
        return self._geometry._replace(to_world=to_world, to_local=to_local)


def lens_of(camera: CameraConfig, eye: Pose) -> Lens:
    """Returns the camera at this pose, as the kernels take it."""
    position = np.array([eye.x, eye.y, eye.z], float)
    size = camera.height, camera.width
    return lens_at(position, view_axes(eye.yaw, eye.pitch), camera.focal_px, size, camera.near, camera.far)
