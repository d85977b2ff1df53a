"""The default scene: a furnished two-storey flat, generated as USD."""

from pathlib import Path

from simyard.atomic import in_place_when_whole

STAGE_NAME = "flat.usdc"


def write_flat(folder: Path) -> Path:
    """Writes the flat and its textures into a new folder, and returns the path of the stage in it."""
    from simyard.scenes.flat.usd import FlatStage
    from simyard.scenes.formats.usd.writing import write_with_textures

    with in_place_when_whole(folder, overwrite=False) as partial:
        flat = FlatStage()
        write_with_textures(flat.stage.GetRootLayer(), flat.textures, partial / STAGE_NAME)
    return folder / STAGE_NAME
