"""Gives each built-in scene as a .usdz file in the user's cache."""

import functools
from pathlib import Path

from simyard.disk_cache import cached_package, digest_of


def cached_flat() -> Path:
    """The flat's file. It is written on first use, and again if it is stale or damaged."""

    def write(path: Path) -> None:
        from simyard.scenes.flat.usd import FlatStage
        from simyard.scenes.formats.usd.writing import write_package

        flat = FlatStage()
        write_package(flat.stage.GetRootLayer(), flat.textures, path)

    return cached_package("flat", [_source_digest()], write)


def cached_building(seed: int) -> Path:
    """The file of this seed's building. It is written on first use, and again if it is stale or damaged."""

    def write(path: Path) -> None:
        from simyard.scenes.formats.usd.writing import write_package
        from simyard.scenes.generate.generate import generate_building
        from simyard.scenes.generate.usd import BuildingStage

        building = BuildingStage(generate_building(seed), "textures")
        write_package(building.stage.GetRootLayer(), building.textures, path)

    return cached_package("building", [_source_digest(), seed], write)


@functools.cache
def _source_digest() -> str:
    """A digest of this package's code, since another release may draw the scenes differently."""
    return digest_of(file.read_bytes() for file in sorted(Path(__file__).parent.rglob("*.py")))
