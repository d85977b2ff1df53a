"""Fades the table, the floor and the walls into other surfaces. The robot and the task's things keep their own."""

from dataclasses import dataclass
from pathlib import Path

import mujoco
import numpy as np
from PIL import Image

from simyard.errors import SimyardError
from simyard.physics.textures import TextureSource
from simyard.robot.benchmarks.libero.layout import SceneLayout
from simyard.robot.config import MAX_LEVEL

# Among LIBERO's assets.
SURFACES = (
    "brown_ceramic_tile",
    "dark_blue_wall",
    "dark_green_plaster_wall",
    "marble_floor",
    "rustic_floor",
    "canvas_sky_blue",
    "dark_floor_texture",
    "yellow_linen_wall_texture",
)
MAX_WIDTH = 1024


@dataclass(frozen=True)
class BlendedTexture:
    """A texture of the scene, with a picture laid over it."""

    under: TextureSource
    file: Path
    opacity: float

    def texels(self) -> np.ndarray:
        under = Image.fromarray(self.under.texels())
        under = under.reduce(max(1, under.width // MAX_WIDTH))
        try:
            with Image.open(self.file) as over:
                return np.array(Image.blend(under, over.convert("RGB").resize(under.size), self.opacity))
        except OSError:
            raise SimyardError(f"`background` needs {self.file}, one of LIBERO's assets, and cannot read it") from None


def room_textures(model: mujoco.MjModel, layout: SceneLayout) -> list[int]:
    roots = (model.body(root).name for root in model.body_rootid[model.geom_bodyid])
    things = {item.root_body for item in layout.items}
    is_room = np.array([root not in things and not root.startswith("robot0") for root in roots])
    materials = model.geom_matid[is_room & (model.geom_matid >= 0)]
    return sorted(set(model.mat_texid[materials].ravel().tolist()) - {-1})


def covered(
    textures: list[TextureSource], room: list[int], assets: Path, level: int, rng: np.random.Generator
) -> list[TextureSource]:
    files = {number: assets / "textures" / f"{rng.choice(SURFACES)}.png" for number in room}
    return [
        BlendedTexture(texture, files[number], level / MAX_LEVEL) if number in files else texture
        for number, texture in enumerate(textures)
    ]
