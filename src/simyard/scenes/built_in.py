"""Gives each built-in scene as a .usdz file in the user's cache."""

from pathlib import Path

from simyard.disk_cache import cached_package, source_digest


def cached_scene(seed: int | None = None) -> Path:
    """The file of this seed's building, or else of the flat. It is written if it is missing, stale or damaged."""

    def write(path: Path) -> None:
        from simyard.scenes.formats.usd.writing import write_package
        from simyard.scenes.generate.generate import generate_building
        from simyard.scenes.generate.usd import building_stage, flat_stage

        stage = flat_stage() if seed is None else building_stage(generate_building(seed))
        write_package(stage.layer, stage.textures, path)

    source = source_digest(Path(__file__).parent.rglob("*.py"))
    return cached_package("flat" if seed is None else "building", [source, seed], write)
