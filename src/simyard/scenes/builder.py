"""Gathers what a loader finds into a Scene, and stops it at the size limits."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from simyard.scenes.config import SceneConfig
from simyard.scenes.model import Element, Mesh, Region, Scene, SceneError, Space, Storey
from simyard.scenes.textures import PendingTexture, decode_all

MAX_FILE_BYTES = 2_000_000_000
MAX_TEXTURE_PIXELS = 400_000_000
MAX_COORDINATE_M = 1e12
# A mesh's points are 32-bit, which at this many units from their origin still tell ten-thousandths apart.
FAR_FROM_THE_ORIGIN = 1000.0
EXAMPLES_PER_WARNING = 3
Y_UP_TO_Z_UP = np.array([[1.0, 0, 0, 0], [0, 0, -1, 0], [0, 1, 0, 0], [0, 0, 0, 1]])


class Placement(NamedTuple):
    """Where a reader put a mesh."""

    mesh: int
    path: str
    transforms: np.ndarray  # (instances, 4, 4)


class SceneBuilder:
    """Collects the meshes, textures and warnings that a file reader finds."""

    def __init__(self, config: SceneConfig, *, legacy: bool = False) -> None:
        self.config = config
        self.legacy = legacy
        self.uv_sets: set[str] = set()
        self.regions: list[Region] = []
        self.storeys: list[Storey] = []
        self.elements: list[Element] = []
        self.spaces: list[Space] = []
        self.is_axis_assumed = False
        self._held_back: list[Placement] | None = None
        self._meshes: list[Mesh] = []
        self._origins: list[np.ndarray | None] = []
        self._textures: list[PendingTexture] = []
        self._prims: dict[str, int] = {}
        self._placements: list[tuple[np.ndarray, int, int]] = []
        self._warnings: dict[str, dict[str, None]] = {}
        self._totals: Counter[str] = Counter()
        self._unused_exclusions = {f"/{path.strip().strip('/')}" for path in config.exclude_prims}
        self._exclusions = frozenset(self._unused_exclusions)

    def warn(self, problem: str, where: object = "") -> None:
        self._warnings.setdefault(problem, {})[str(where)] = None

    def to_world(self, metres: float, up: str | None) -> np.ndarray:
        """The transform from the file's units and up axis (Y, unless it says) to metres with Z up. The config wins."""
        if self._held_back is not None:
            return np.diag([metres, metres, metres, 1])
        metres = self.config.scale or metres
        up = self.config.up_axis or up
        self.is_axis_assumed = up is None
        return np.asarray(np.diag([metres, metres, metres, 1]) @ (np.eye(4) if up == "z" else Y_UP_TO_Z_UP))

    @property
    def takes_own_axis(self) -> bool:
        """True unless the config, or a file that uses this one, says which way is up."""
        return self.config.up_axis is None and self._held_back is None

    @contextmanager
    def holding_back(self) -> Iterator[list[Placement]]:
        """Collects a mesh file's placements, in metres and in its own axes, for the file that uses it to place."""
        placements: list[Placement] = []
        self._held_back = placements
        try:
            yield placements
        finally:
            self._held_back = None

    def excludes(self, path: str) -> bool:
        if self._held_back is not None:
            return False
        self._unused_exclusions.discard(path)
        return path in self._exclusions

    def excludes_any_part(self, path: str) -> bool:
        """Whether the path, or one above it, is left out."""
        parts = path.split("/")
        return any(self.excludes("/".join(parts[:depth])) for depth in range(2, len(parts) + 1))

    def recentred(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray | None]:
        """Moves points that lie far from their origin to a nearer one. Returns them and that origin, for `add_mesh`."""
        centre = np.round((points.min(axis=0) + points.max(axis=0)) / 2)
        if np.abs(centre).max() < FAR_FROM_THE_ORIGIN:
            return points, None
        return points - centre, centre

    def expect_triangles(self, count: int) -> None:
        """Raises SceneError if this many more triangles would pass the limit, so that a huge mesh is never built."""
        if self._totals["triangles"] + count > self.config.max_triangles:
            raise self._too_large(self.config.max_triangles, "distinct triangles", "max_triangles")

    def expect_instances(self, count: int) -> None:
        if self._totals["instances"] + count > self.config.max_instances:
            raise self._too_large(self.config.max_instances, "prims or instances", "max_instances")

    def add_mesh(self, mesh: Mesh, origin: np.ndarray | None = None) -> int:
        self.expect_triangles(len(mesh.triangles))
        self._totals["triangles"] += len(mesh.triangles)
        self._meshes.append(mesh)
        self._origins.append(origin)
        return len(self._meshes) - 1

    def add_repainted(self, mesh: int, colour: tuple[int, ...], texture: int) -> int:
        """Adds a copy of a mesh in another material."""
        original = self._meshes[mesh]
        colours, textures = np.full_like(original.colours, colour), np.full_like(original.textures, texture)
        return self.add_mesh(replace(original, colours=colours, textures=textures), self._origins[mesh])

    def middle_of(self, placements: list[Placement]) -> np.ndarray:
        """Finds the middle of the box round some meshes that are held back."""
        points = []
        for mesh, _, transforms in placements:
            origin = self._origins[mesh]
            own = self._meshes[mesh].points + (0 if origin is None else origin)
            points += [own @ transform[:3, :3].T + transform[:3, 3] for transform in transforms]
        return np.asarray((np.concatenate(points).min(axis=0) + np.concatenate(points).max(axis=0)) / 2)

    def add_texture(self, texture: PendingTexture) -> int:
        self._totals["pixels"] += texture.size[0] * texture.size[1]
        if self._totals["pixels"] > MAX_TEXTURE_PIXELS:
            problem = f"its textures pass the limit of {MAX_TEXTURE_PIXELS:,} pixels"
            raise SceneError(f"too large: {problem}; set scene.load_textures: false")
        self._textures.append(texture)
        return len(self._textures) - 1

    def place(self, mesh: int, path: str, transforms: np.ndarray) -> None:
        """Adds instances of a mesh at a prim path. `transforms` is (instances, 4, 4), for column vectors."""
        self.expect_instances(len(transforms))
        if self._held_back is not None:
            self._held_back.append(Placement(mesh, path, transforms))
            return
        origin = self._origins[mesh]
        if origin is not None:
            transforms = transforms.copy()
            transforms[:, :3, 3] += transforms[:, :3, :3] @ origin
        sound = (np.abs(transforms) < MAX_COORDINATE_M).all(axis=(1, 2))
        if not sound.all():
            self.warn("not drawn, because its transform is not finite", path)
        if sound.any():
            self._totals["instances"] += int(sound.sum())
            self._placements.append((transforms[sound, :3], mesh, self._prims.setdefault(path, len(self._prims))))

    def build(self) -> Scene:
        textures = decode_all(self._textures, self._meshes)
        for path in sorted(self._unused_exclusions):
            self.warn("scene.exclude_prims names no drawn prim", path)
        if self.config.uv_set.lower() != "auto" and self.config.uv_set not in self.uv_sets:
            self.warn(f"no mesh has the UV set {self.config.uv_set} that scene.uv_set names")
        if not self._placements:
            self.warn("the scene has nothing to draw")
        counts = [len(transforms) for transforms, _, _ in self._placements]
        return Scene(
            meshes=self._meshes,
            textures=textures,
            prim_paths=list(self._prims),
            transforms=np.concatenate([np.zeros((0, 3, 4)), *(transforms for transforms, _, _ in self._placements)]),
            instance_meshes=np.repeat(np.array([mesh for _, mesh, _ in self._placements], np.int32), counts),
            instance_prims=np.repeat(np.array([prim for _, _, prim in self._placements], np.int32), counts),
            uv_sets=sorted(self.uv_sets),
            warnings=[_with_examples(problem, list(places)) for problem, places in self._warnings.items()],
            regions=tuple(self.regions),
            storeys=tuple(sorted(self.storeys, key=lambda storey: storey.elevation)),
            elements=tuple(self.elements),
            spaces=tuple(self.spaces),
        )

    @staticmethod
    def _too_large(limit: int, what: str, key: str) -> SceneError:
        advice = f"leave parts out with scene.exclude_prims, or raise scene.{key}"
        return SceneError(f"too large: it passes the limit of {limit:,} {what}; {advice}")


def _with_examples(problem: str, places: list[str]) -> str:
    more = f" and {len(places) - EXAMPLES_PER_WARNING} more" if len(places) > EXAMPLES_PER_WARNING else ""
    return f"{problem}: {', '.join(places[:EXAMPLES_PER_WARNING])}{more}" if any(places) else problem
