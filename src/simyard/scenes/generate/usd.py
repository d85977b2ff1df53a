"""Names the prims of a generated building, or of the flat, and puts them on a stage."""

from collections import Counter

from pxr import Sdf

from simyard.scenes.formats.usd.regions import ELEVATION
from simyard.scenes.generate.flat import furnished_flat
from simyard.scenes.generate.furnishing.arrangements import PlacedThing
from simyard.scenes.generate.generate import GeneratedBuilding
from simyard.scenes.generate.plan.floor_plan import PlannedRoom
from simyard.scenes.generate.shell import Shell
from simyard.scenes.generate.stage import BuildingStage

# There is only one of these in a building, or in a room, so they have no number.
UNNUMBERED = ("exit", "exit sign", "floor", "ceiling", "walls")


def building_stage(building: GeneratedBuilding, texture_folder: str = "textures") -> BuildingStage:
    """Builds a stage with paths such as /Building/Storey_1/Kitchen/Fridge_1, and a variant for each pallet."""
    stage = BuildingStage("/Building", texture_folder, building.seed)
    shell = Shell(building)
    counts: Counter[str] = Counter()
    for rooms in building.plan.storeys:
        storey = stage.add_group(_path_of(rooms[0]).rpartition("/")[0]).GetPrim()
        storey.CreateAttribute(ELEVATION, Sdf.ValueTypeNames.Double).Set(rooms[0].elevation)
        for room in rooms:
            stage.add_room(_path_of(room), room)
            for item in [*shell.of(room), *building.items[room]]:
                counts[item.name] += 1
                number = "" if item.name in UNNUMBERED else f"_{counts[item.name]}"
                stage.add_item(f"{_path_of(room)}/{_prim_name(item.name)}{number}", room, item)
    _add_obstacles(stage, shell.pallets())
    return stage


def flat_stage() -> BuildingStage:
    """Builds a stage with paths such as /Flat/Kitchen/Fridge. A thing is numbered only if its room has several."""
    stage = BuildingStage("/Flat", "textures")
    flat = furnished_flat()
    shell = Shell(flat)
    for room in flat.plan.rooms:
        path = f"/Flat/{_prim_name(room.type.name)}"
        stage.add_room(path, room)
        items = [*shell.of(room), *flat.items[room]]
        names = [item.name for item in items]
        for index, item in enumerate(items, 1):
            number = f"_{names[:index].count(item.name)}" if names.count(item.name) > 1 else ""
            stage.add_item(f"{path}/{_prim_name(item.name)}{number}", room, item)
    return stage


def _add_obstacles(stage: BuildingStage, pallets: dict[str, tuple[PlannedRoom, PlacedThing]]) -> None:
    variants = stage.root.GetVariantSets().AddVariantSet("obstacle")
    variants.AddVariant("none")
    for name, (room, pallet) in pallets.items():
        for mesh, _ in pallet.model.meshes:
            stage.material_of(mesh)  # outside the variant, as they all use it
        variants.AddVariant(name)
        variants.SetVariantSelection(name)
        with variants.GetVariantEditContext():
            stage.add_item(f"{_path_of(room)}/Pallet", room, pallet)
    variants.SetVariantSelection("none")


def _prim_name(words: str) -> str:
    return words.title().replace(" ", "")


def _path_of(room: PlannedRoom) -> str:
    return f"/Building/Storey_{room.storey + 1}/{_prim_name(room.type.name)}"
