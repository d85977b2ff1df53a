"""Turns generated models into a scene, with no file in between."""

import numpy as np
from PIL import Image

from simyard.scenes.builder import SceneBuilder
from simyard.scenes.config import SceneConfig
from simyard.scenes.generate.solids import Part
from simyard.scenes.generate.thing_model import ThingModel
from simyard.scenes.geometry.shading import packed_normals, to_srgb
from simyard.scenes.model import HALF_OPAQUE, NO_TEXTURE, Mesh, Scene, Texture
from simyard.spatial.pose import Pose


class SceneParts:
    """Collects the models that stand still, and the `figures` that move."""

    def __init__(self) -> None:
        self.figures: list[Mesh] = []
        self._builder = SceneBuilder(SceneConfig())
        self._textures: list[Texture] = []
        self._numbers: dict[tuple[int, bool], tuple[Image.Image, int]] = {}

    def add_fixed(self, path: str, model: ThingModel, pose: Pose) -> None:
        """Adds a model under a prim path of its own."""
        cos, sin = np.cos(np.radians(pose.yaw)).round(9), np.sin(np.radians(pose.yaw)).round(9)
        transform = np.array([(cos, -sin, 0, pose.x), (sin, cos, 0, pose.y), (0, 0, 1, pose.z), (0, 0, 0, 1)])
        for part, colours in model.meshes:
            self._builder.place(self._builder.add_mesh(self._mesh(part, colours)), path, transform[None])

    def add_figure(self, figure: ThingModel | Mesh) -> int:
        """Adds a body that moves, and gives its number."""
        if isinstance(figure, ThingModel):
            figure = _joined([self._mesh(part, colours) for part, colours in figure.meshes])
        self.figures.append(figure)
        return len(self.figures) - 1

    def scene(self) -> Scene:
        scene = self._builder.build()
        scene.textures.extend(self._textures)
        return scene

    def _mesh(self, part: Part, linear_colours: np.ndarray | None) -> Mesh:
        count = len(part.points)
        colours = np.full((count, 3), 255) if linear_colours is None else to_srgb(linear_colours)
        uvs = np.zeros((count, 2)) if part.uvs is None else part.uvs
        corners = (values[part.triangles] for values in (packed_normals(part.normals), uvs, colours))
        return Mesh.of(part.points, part.triangles, *corners, np.full(len(part.triangles), self._texture(part)))

    def _texture(self, part: Part) -> int:
        picture = part.paint
        if isinstance(picture, str) or part.uvs is None:
            return NO_TEXTURE
        repeats = bool(np.abs(part.uvs[:, 0] - 0.5).max() > 0.501)
        if (key := (id(picture), repeats)) not in self._numbers:
            self._numbers[key] = picture, len(self._textures)  # the picture is kept, so that no other takes its id
            wrap = ("repeat" if repeats else "clamp", "clamp")
            cutoff = HALF_OPAQUE if picture.mode == "RGBA" else 0.0
            self._textures.append(Texture(np.asarray(picture.convert("RGBA")), wrap, cutoff))
        return self._numbers[key][1]


def _joined(meshes: list[Mesh]) -> Mesh:
    starts = np.cumsum([0, *(len(mesh.points) for mesh in meshes)])
    triangles = np.concatenate([mesh.triangles + start for mesh, start in zip(meshes, starts, strict=False)])
    points, *corners = (
        np.concatenate([getattr(mesh, name) for mesh in meshes])
        for name in ("points", "normals", "uvs", "colours", "textures")
    )
    return Mesh.of(points, triangles, *corners)
