"""Draws the building from above with its top cut off, and agents, trails and goals over it."""

import itertools
import math
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from simyard.embodied.camera import CameraConfig, view_axes
from simyard.embodied.figure import DARK, SKIN, shirt_colour
from simyard.embodied.renderer import SoftwareRenderer, lens_of
from simyard.scenes.model import Region
from simyard.spatial.collision_world import CollisionWorld
from simyard.spatial.pose import Point, Pose
from simyard.twin.interfaces.viewer.building import ShownBuilding
from simyard.twin.interfaces.viewer.overview import as_scene, below
from simyard.twin.interfaces.viewer.playback import ShownAgent
from simyard.worlds.panel import NIGHT, font, label
from simyard.worlds.views import Size

FOV_DEG = 32.0
PITCH_DEG = -54.0
OPEN_STOREY_M, OVERHEAD_M = 2.2, 1.0  # the storey that is cut open reaches this far below and above the cut
SMOOTHING = 3  # figures are drawn this much larger, and shrunk
_SHOE, _GOAL = (244, 239, 228), "#ffd257"


class CutawayRenderer:
    """Draws the building once for each `aim`, and the agents anew for each frame."""

    def __init__(self, building: ShownBuilding | None, regions: Sequence[Region], size: Size, opacity: float) -> None:
        self._building = building
        self._regions = regions
        self._opacity = opacity
        self._camera = CameraConfig(width=size[0], height=size[1], fov=FOV_DEG, far=1e6).plain()
        self._renderers: dict[float, SoftwareRenderer | None] = {}
        self._aim: tuple[object, ...] = ()

    def aim(self, box: np.ndarray, cut: float, *, smooth: bool) -> None:
        """Fits the box into the picture, with its long side across."""
        aim = (box.tolist(), cut)
        if self._aim == aim:
            return
        self._aim = aim
        width, depth, _ = np.ptp(box, axis=0)
        yaw = 105.0 if width >= depth - 1e-6 else 165.0
        forward = view_axes(yaw, PITCH_DEG)[2]
        corners = np.array(list(itertools.product(*box.T)))
        size = np.array([self._camera.width, self._camera.height])
        for distance in np.linalg.norm(np.ptp(box, axis=0)) * 1.03 ** np.arange(200):
            x, y, z = box.mean(axis=0) - distance * forward
            self._eye = Pose(x, y, z, yaw, PITCH_DEG)
            self._projection = lens_of(self._camera, self._eye).projection
            if (np.abs(self._on_screen(corners)[:, :2] - size / 2) < 0.48 * size).all():
                break
        self._renderers = {height: kept for height, kept in self._renderers.items() if height in (cut, math.inf)}
        # Two layers of shell lie between the eye and the room, so each gets less than the whole opacity.
        self._backdrop = Image.blend(self._draw(cut, smooth), self._draw(math.inf, smooth), self._opacity**2)
        self._name_regions(cut)

    def picture(self, agents: Sequence[ShownAgent], trails: Sequence[Sequence[Point]]) -> Image.Image:
        picture = self._backdrop.copy()
        pen = ImageDraw.Draw(picture)
        width = max(picture.height // 240, 1)
        for number, (agent, trail) in enumerate(zip(agents, trails, strict=True)):
            for low, high in agent.goal_boxes:
                corners = self._on_screen(np.array(list(itertools.product(*zip(low, high, strict=True)))))[:, :2]
                for a, b in itertools.combinations(range(8), 2):
                    if (a ^ b).bit_count() == 1:
                        pen.line(corners[[a, b]].ravel().tolist(), _GOAL, max(width // 2, 1))
                label(picture, "goal", corners[:, 0].mean(), corners[:, 1].min() - width, picture.height // 56)
            if len(trail) > 1:
                points = self._on_screen(np.array(trail))[:, :2]
                pen.line(points.ravel().tolist(), shirt_colour(number), width + 1, "curve")
        return picture

    def add_figure(self, picture: Image.Image, number: int, agent: ShownAgent, pose: Pose, swing: float) -> None:
        limbs: list[tuple[Point, Point, float, tuple[int, ...]]] = [
            ((0, 0, 0.98), (0, 0, 1.28), 0.17, shirt_colour(number)),
            ((0, 0, 1.58), (0, 0, 1.58), 0.125, SKIN),
            ((0.1, -0.06, 1.6), (0.1, 0.06, 1.6), 0.035, DARK),
        ]
        for side in (-1, 1):
            ankle = (0.3 * swing * side, 0.09 * side, 0.07)
            limbs.append(((0, 0.08 * side, 0.85), ankle, 0.07, DARK))
            limbs.append((ankle, (ankle[0] + 0.14, ankle[1], 0.05), 0.055, _SHOE))
            limbs.append(((0, 0.21 * side, 1.33), (-0.22 * swing * side, 0.25 * side, 0.85), 0.05, SKIN))
        scale = (agent.eye_height + 0.1) / 1.7
        cosine, sine = math.cos(math.radians(pose.yaw)), math.sin(math.radians(pose.yaw))
        turn = scale * np.array([[cosine, sine, 0], [-sine, cosine, 0], [0, 0, 1]])
        ends = self._on_screen(np.array([limb[:2] for limb in limbs]) @ turn + pose.feet)
        per_metre = scale * self._camera.focal_px / ends[..., 2].mean()
        if not 0 < per_metre < picture.height:
            return
        corner = (ends[..., :2].min(axis=(0, 1)) - per_metre / 3).astype(int)
        extent = (ends[..., :2].max(axis=(0, 1)) + per_metre / 3 + 2).astype(int) - corner
        patch = Image.new("RGBA", tuple(SMOOTHING * extent))
        pen = ImageDraw.Draw(patch)
        for limb in np.argsort(-ends[..., 2].mean(axis=1)):
            points = SMOOTHING * (ends[limb, :, :2] - corner)
            radius = SMOOTHING * per_metre * limbs[limb][2]
            pen.line(points.ravel().tolist(), limbs[limb][3], round(2 * radius))
            for point in points.tolist():
                pen.circle(point, radius, limbs[limb][3])
        patch = patch.reduce(SMOOTHING)
        picture.paste(patch, tuple(corner), patch)
        label(picture, agent.name, ends[1, 0, 0], corner[1], picture.height // 56)

    def _name_regions(self, cut: float) -> None:
        """Tags the regions of the storey that is cut open, less any whose tag would cover another."""
        size = self._camera.height // 70
        taken = np.zeros((0, 3))
        for region in self._regions:
            if cut - OPEN_STOREY_M < region.heights[0] < cut + (OVERHEAD_M if region.kind == "thing" else 0):
                middle = (region.outline.min(axis=0) + region.outline.max(axis=0)) / 2
                x, y, _ = self._on_screen(np.append(middle, region.heights[region.kind == "thing"]))
                half_width = font(size).getlength(region.name) / 2 + size
                if not ((abs(taken[:, 0] - x) < taken[:, 2] + half_width) & (abs(taken[:, 1] - y) < 2 * size)).any():
                    label(self._backdrop, region.name, x, y, size)
                    taken = np.vstack([taken, (x, y, half_width)])

    def _on_screen(self, points: np.ndarray) -> np.ndarray:
        """Projects points to x and y in pixels, and depth."""
        projected = points @ self._projection[:, :3].T + self._projection[:, 3]
        depth = np.maximum(projected[..., 2:], 1e-3)
        return np.concatenate([(projected[..., :2] / depth).clip(-2e4, 2e4), depth], axis=-1)

    def _draw(self, cut: float, smooth: bool) -> Image.Image:
        if cut not in self._renderers and self._building:
            corners = below(self._building.corners, cut - self._building.origin[2])
            space = CollisionWorld(as_scene(corners, self._building.scene)) if len(corners) else None
            self._renderers[cut] = SoftwareRenderer(space) if space else None
        camera = self._camera
        factor = 2 if smooth else 1
        if not (renderer := self._renderers.get(cut)):
            return Image.new("RGB", (camera.width, camera.height), NIGHT)
        larger = camera.model_copy(update={"width": factor * camera.width, "height": factor * camera.height})
        return Image.fromarray(renderer.render(larger, self._eye).rgb).reduce(factor)
