"""One model's triangles, gathered from a scene file into a single mesh."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from simyard.scenes.config import SceneConfig
from simyard.scenes.geometry.coarsen import SAME_SEAM_UV, coarsened, nearest_corners
from simyard.scenes.geometry.shading import unit
from simyard.scenes.load import load_scene
from simyard.scenes.model import SceneError, Texture

MAX_TRIANGLES_READ = 1_000_000
FINEST_CELL_M, CELL_GROWTH = 0.002, 1.25


@dataclass(frozen=True, eq=False)
class Surface:
    """A mesh with Z up. The arrays are as in a scene's `Mesh`, but that normals have length 1."""

    points: np.ndarray
    triangles: np.ndarray
    normals: np.ndarray
    uvs: np.ndarray
    colours: np.ndarray
    texture_ids: np.ndarray
    textures: list[Texture]
    warnings: list[str]

    @cached_property
    def corners(self) -> np.ndarray:
        return np.asarray(self.points[self.triangles])

    @cached_property
    def areas(self) -> np.ndarray:
        first, second, third = self.corners.swapaxes(0, 1)
        return np.asarray(np.linalg.norm(np.cross(second - first, third - first), axis=1) / 2)

    @property
    def size(self) -> tuple[float, float, float]:
        width, depth, height = np.ptp(self.corners, axis=(0, 1)).tolist()
        return width, depth, height

    def transformed(self, matrix: np.ndarray) -> "Surface":
        """Applies a 3 x 3 matrix, and then stands the result on the origin."""
        points = self.points @ matrix.T
        used = points[self.triangles].reshape(-1, 3)
        low, high = used.min(axis=0), used.max(axis=0)
        foot = (*(low[:2] + high[:2]) / 2, low[2])
        return replace(self, points=points - foot, normals=unit(self.normals @ np.linalg.inv(matrix)))

    def only(self, kept: np.ndarray) -> "Surface":
        """Keeps some of the triangles."""
        return replace(
            self,
            triangles=self.triangles[kept],
            normals=self.normals[kept],
            uvs=self.uvs[kept],
            colours=self.colours[kept],
            texture_ids=self.texture_ids[kept],
        )

    def thinned(self, max_triangles: int) -> "Surface":
        """Merges points on the finest grid that leaves no more triangles than this."""
        if len(self.triangles) <= max_triangles:
            return self
        cell = FINEST_CELL_M
        kept, corners = coarsened(self.points, self.triangles, cell)
        while len(kept) > max_triangles:
            cell *= max(CELL_GROWTH, (len(kept) / max_triangles) ** 0.4)
            kept, corners = coarsened(self.points, self.triangles, cell)
        uvs = self.uvs.reshape(-1, 2)[nearest_corners(self.uvs, self.triangles, kept, corners, SAME_SEAM_UV)]
        return replace(self.only(kept), triangles=corners, uvs=uvs)


def read_surface(config: SceneConfig) -> Surface:
    """Loads a scene file as one mesh."""
    scene = load_scene(config.model_copy(update={"max_triangles": MAX_TRIANGLES_READ}))
    if not scene.triangle_count:
        raise SceneError("it has no triangles")
    meshes = [scene.meshes[index] for index in scene.instance_meshes]
    placed = list(zip(meshes, scene.transforms, strict=True))
    starts = np.cumsum([0, *(len(mesh.points) for mesh in meshes[:-1])])
    return Surface(
        np.concatenate([mesh.points @ matrix[:, :3].T + matrix[:, 3] for mesh, matrix in placed]),
        np.concatenate([mesh.triangles + start for mesh, start in zip(meshes, starts, strict=True)]),
        np.concatenate([unit(mesh.normals @ np.linalg.pinv(matrix[:, :3])) for mesh, matrix in placed]),
        np.concatenate([mesh.uvs for mesh in meshes]),
        np.concatenate([mesh.colours for mesh in meshes]),
        np.concatenate([mesh.textures for mesh in meshes]),
        scene.textures,
        scene.warnings,
    )
