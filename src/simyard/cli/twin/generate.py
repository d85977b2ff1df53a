"""simyard twin generate"""

from pathlib import Path
from typing import Annotated

import typer

from simyard.cli.options.viewer import Force
from simyard.cli.output import AsJson, plain_errors, show, warn
from simyard.errors import SimyardError, require_extra
from simyard.outputs import note_written


def generate(
    output: Annotated[Path, typer.Option("--output", "-o", help="A .usdz, .usd, .usda or .usdc file.")],
    seed: Annotated[int, typer.Option(help="The same seed gives the same building.")] = 0,
    kind: Annotated[str | None, typer.Option(help="home or office. Default: from the seed.")] = None,
    storeys: Annotated[int | None, typer.Option(help="1 to 3. Default: from the seed.")] = None,
    rooms: Annotated[int | None, typer.Option(help="3 to 12, halls included. Default: from the seed.")] = None,
    furniture: Annotated[
        Path | None, typer.Option(help="Furnish from this folder or file of Sweet Home 3D libraries or other models.")
    ] = None,
    furniture_half: Annotated[
        str | None, typer.Option(help="tune or test: use only that half of each kind's models. Default: all.")
    ] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Write a furnished home or office as USD."""
    with plain_errors(as_json):
        require_extra("twin")
        from simyard.scenes.furniture.library import FurnitureLibrary
        from simyard.scenes.generate.files import write_building
        from simyard.scenes.generate.generate import generate_building

        if furniture_half is not None and furniture is None:
            raise SimyardError("--furniture-half needs --furniture, the folder of models to take a half of")
        library = FurnitureLibrary(furniture, furniture_half, warn) if furniture else None
        building = generate_building(seed, kind, storeys, rooms, library)
        write_building(building, output, force=force)
        note_written(output)
    counts = {"rooms": len(building.plan.rooms), "storeys": len(building.plan.storeys), "things": building.thing_count}
    names = [room.type.name for room in building.plan.rooms]
    variants = ["none", *building.circulation.pallets]
    result = {"path": str(output), "seed": seed, "kind": building.kind, **counts}
    lines = [
        f"{output}: {building.kind}; " + ", ".join(f"{name}: {count}" for name, count in counts.items()),
        f"Rooms: {', '.join(names)}",
        f"Variants of obstacle on /Building: {', '.join(variants)}",
    ]
    credits = [
        {**credit._asdict(), "category": copies[0], "count": len(copies)} for credit, copies in building.credits.items()
    ]
    if credits:
        creators = sorted({credit.creator for credit in building.credits})
        lines.append(f"Furniture: {len(credits)} models; --json lists their licences. Creators: {', '.join(creators)}")
    show(result | {"room_names": names, "obstacles": variants, "credits": credits}, lines, as_json)
