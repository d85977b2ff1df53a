"""The plan of the flat: 10 m from west to east (x), 8 m from south to north (y), two storeys.

Stored runs replay in this scene, so moving anything here breaks them; a test pins it.
"""

from functools import partial

from simyard.scenes.flat import fittings, furniture, pictures
from simyard.scenes.flat.parts import ball, post
from simyard.scenes.flat.room import FlatRoom
from simyard.scenes.generate.plan.floor_plan import RUN_M
from simyard.scenes.generate.plan.geometry import CEILING_M
from simyard.scenes.generate.textures import decals, paintings, patterns

STAIRS_FOOT_X = 1.6
STAIRWELL = ((STAIRS_FOOT_X, STAIRS_FOOT_X + RUN_M), 6.8)
ARCH = (1.3, 3.5)
LIVING_DOOR = (0.5, 1.5)
KITCHEN_DOOR = (6.3, 7.3)
WASHROOM_DOOR = (5.4, 6.4)
BEDROOM_DOOR = (2.4, 3.4)
STUDY_DOOR = (4.4, 5.4)
CHILD_DOOR = (6.35, 7.3)
_blue_tiles = partial(patterns.tiles, colours=("#dfe8ea", "#a9c3cc"), side_m=0.3)
_beige_carpet, _green_carpet = partial(patterns.carpet, colour="#cfc4b2"), partial(patterns.carpet, colour="#b7c9c4")
_dark_planks = partial(patterns.planks, colour="#9b7048")


def rooms() -> list[FlatRoom]:
    return [_living_room(), _kitchen(), _hall(), _laundry(), _landing(), _bedroom(), _study(), _playroom(), _bathroom()]


def _living_room() -> FlatRoom:
    doors = {"east": [ARCH], "north": [LIVING_DOOR]}
    room = FlatRoom("LivingRoom", (0, 6), (0, 4.8), 0, "#f3e9d6", patterns.planks, doors)
    room.lay_rug((1.1, 3.7), (1.0, 3.3), "#e4dccb", "#5c7d94")
    room.against("west", 2.1, "Sofa", furniture.sofa(3, "#b8322c", "#efdcb0"), gap=0.04)
    room.against("west", 2.1, "Painting", furniture.framed(paintings.seascape(), 1.2), z=1.65)
    room.put("FloorLamp", furniture.lamp(1.65), 0.4, 0.5)
    room.against("south", 2.9, "Window", fittings.window(1.9, 1, "#6f8fa3"))
    room.against("south", 2.3, "CoffeeTable", furniture.table(1.0, 0.55, 0.44, furniture.WALNUT), gap=0.5)
    room.put("Armchair", furniture.sofa(1, "#3d7078", "#e2b84e"), 4.3, 0.3, turn_deg=200)
    room.put("HousePlant", furniture.plant(1.4, 1), 5.45, 0.55)
    room.against("north", 3.0, "Sideboard", furniture.cabinet(1.7, 0.42, 0.52, 3, 2, furniture.OAK))
    room.against("north", 3.0, "Television", furniture.monitor(1.3), z=0.52, gap=0.1)
    room.against("north", 5.0, "Bookshelf", furniture.bookshelf(1.2, 1))
    room.against("east", 2.4, "KitchenSign", furniture.sign("KITCHEN"), z=2.37)
    room.put("CeilingLight", furniture.pendant(0.15, "#f7e8c0"), 2.8, 2.3, CEILING_M)
    return room


def _kitchen() -> FlatRoom:
    doors = {"west": [ARCH], "north": [KITCHEN_DOOR]}
    room = FlatRoom("Kitchen", (6, 10), (0, 4.8), 0, "#f8f3df", patterns.tiles, doors)
    room.against("north", 8.05, "Fridge", fittings.fridge())
    room.against("north", 9.19, "Counter", fittings.counter(1.5))
    room.against("north", 9.19, "Cupboard", furniture.cabinet(1.5, 0.33, 0.75, 3, 1, fittings.SAGE), z=1.45)
    room.against("east", 3.82, "Stove", fittings.stove())
    room.against("east", 3.02, "Sink", fittings.sink())
    room.against("east", 2.75, "Window", fittings.window(1.2, 2, None, sill=1.25))
    room.against("east", 2.22, "Counter_2", fittings.counter(0.6))
    room.against("east", 0.9, "Clock", furniture.clock(), z=1.85)
    room.against("south", 8.0, "Window_2", fittings.window(1.5, 3, "#dcb95c"))
    room.against("south", 8.1, "DiningTable", furniture.table(1.5, 0.9, 0.76), gap=0.3)
    room.put("FruitBowl", furniture.fruit_bowl(), 8.1, 0.8, 0.76)
    for number, (x, y, turn) in enumerate([(7.75, 1.55, 0), (8.45, 1.55, 0), (7.0, 0.8, 90), (9.2, 0.8, 270)], 1):
        room.put(f"Chair_{number}", furniture.chair("#38495c"), x, y, turn_deg=turn)
    room.put("CeilingLight", furniture.pendant(0.5, "#38495c"), 8.1, 0.8, CEILING_M)
    return room


def _hall() -> FlatRoom:
    doors = {"south": [LIVING_DOOR, KITCHEN_DOOR], "east": [WASHROOM_DOOR]}
    room = FlatRoom("Hall", (0, 7.5), (4.8, 8), 0, "#e6e7dc", patterns.planks, doors, STAIRWELL)
    room.lay_rug((1.8, 6.0), (5.45, 6.45), "#53687d", "#e4dccb")
    room.against("north", STAIRS_FOOT_X, "Stairs", fittings.stairs(1.1))
    room.against("west", 6.0, "FrontDoor", fittings.front_door())
    room.against("west", 6.0, "ExitSign", furniture.sign("EXIT", "#128a48"), z=2.33)
    room.put("CoatStand", furniture.coat_stand(), 0.35, 7.65, turn_deg=50)
    room.against("south", 3.8, "ShoeCabinet", furniture.cabinet(1.2, 0.32, 0.85, 2, 3, furniture.WHITE))
    room.against("south", 3.8, "Mirror", furniture.framed(decals.mirror(), 0.6, furniture.BRASS), z=1.5)
    room.against("east", 5.9, "LaundrySign", furniture.sign("LAUNDRY"), z=2.37)
    room.put("HousePlant", furniture.plant(1.2, 2), 7.0, 7.5)
    room.put("CeilingLight", furniture.pendant(0.15, "#f7e8c0"), 3.6, 5.8, CEILING_M)
    return room


def _laundry() -> FlatRoom:
    room = FlatRoom("Laundry", (7.5, 10), (4.8, 8), 0, "#e3edea", _blue_tiles, {"west": [WASHROOM_DOOR]})
    room.against("east", 6.0, "WashingMachine", fittings.washing_machine())
    room.against("east", 6.0, "Cupboard", furniture.cabinet(1.0, 0.33, 0.7, 2, 1, furniture.WHITE), z=1.45)
    basket = [post(0, 0, (0, 0.55), 0.2, "#c9a66b", 0.25), ball((0, 0, 0.55), (0.21, 0.21, 0.09), "#7aa5c9")]
    room.put("LaundryBasket", basket, 9.6, 5.25)
    room.against("north", 9.3, "Toilet", fittings.toilet())
    room.against("north", 8.2, "Washbasin", fittings.washbasin())
    room.against("north", 8.2, "Mirror", furniture.framed(decals.mirror(), 0.55, furniture.WHITE), z=1.55)
    room.against("south", 8.5, "Towel", fittings.towel("#e08a5b"))
    return room


def _landing() -> FlatRoom:
    doors = {"south": [BEDROOM_DOOR, STUDY_DOOR, CHILD_DOOR], "east": [WASHROOM_DOOR]}
    room = FlatRoom("Landing", (0, 7.5), (4.8, 8), 1, "#e6e7dc", patterns.planks, doors, STAIRWELL)
    (west, east), south = STAIRWELL
    room.put("Railing", fittings.railing(east - west + 0.04), west - 0.04, south - 0.04)
    room.put("Railing_2", fittings.railing(1.16), west - 0.04, south - 0.04, turn_deg=90)
    room.against("west", 5.9, "Window", fittings.window(1.2, 4, "#6f8fa3"))
    room.put("HousePlant", furniture.plant(1.3, 3), 0.6, 7.4)
    room.against("north", 3.9, "Painting", furniture.framed(pictures.mountains(), 1.3), z=1.3)
    room.against("east", 7.35, "Poster", furniture.framed(pictures.shapes_poster(), 0.6, furniture.BLACK), z=1.5)
    for name, door in (("Bedroom", BEDROOM_DOOR), ("Study", STUDY_DOOR), ("Playroom", CHILD_DOOR)):
        room.against("south", sum(door) / 2, f"{name}Sign", furniture.sign(name.upper()), z=2.37)
    room.against("east", 5.9, "BathroomSign", furniture.sign("BATHROOM"), z=2.37)
    room.put("CeilingLight", furniture.pendant(0.15, "#f7e8c0"), 3.6, 5.8, CEILING_M)
    return room


def _bedroom() -> FlatRoom:
    room = FlatRoom("Bedroom", (0, 3.8), (0, 4.8), 1, "#d9e2e8", _beige_carpet, {"north": [BEDROOM_DOOR]})
    room.against("west", 2.1, "Bed", furniture.bed(1.6, "#34588a"))
    room.against("west", 2.1, "Painting", furniture.framed(pictures.mountains(), 1.0, furniture.WHITE), z=1.7)
    for number, y in enumerate((0.9, 3.3), 1):
        room.against("west", y, f"Nightstand_{number}", furniture.cabinet(0.46, 0.4, 0.52, 1, 2, furniture.OAK))
        room.put(f"TableLamp_{number}", furniture.lamp(0.45), 0.26, y, 0.52)
    room.against("north", 1.15, "Wardrobe", furniture.cabinet(1.8, 0.58, 2.15, 4, 1, "#eee7d8"))
    room.against("south", 2.2, "Window", fittings.window(1.6, 5, "#b9a27c"))
    room.against("east", 2.0, "Dresser", furniture.cabinet(1.1, 0.42, 0.9, 2, 3, furniture.WALNUT))
    room.put("CeilingLight", furniture.pendant(0.15, "#f7e8c0"), 1.9, 2.3, CEILING_M)
    return room


def _study() -> FlatRoom:
    room = FlatRoom("Study", (3.8, 6.2), (0, 4.8), 1, "#d5dfcb", _dark_planks, {"north": [STUDY_DOOR]})
    room.lay_rug((4.3, 5.7), (1.7, 3.9), "#7d4038", "#e0c795")
    room.against("south", 5.0, "Window", fittings.window(1.3, 6, None, sill=1.2))
    room.against("south", 5.0, "Desk", furniture.table(1.6, 0.7, 0.75, furniture.OAK), gap=0.03)
    room.against("south", 5.0, "Computer", furniture.monitor(0.62), z=0.75, gap=0.15)
    room.put("DeskLamp", furniture.lamp(0.45), 5.6, 0.35, 0.75)
    room.put("DeskChair", furniture.chair(furniture.BLACK), 4.9, 1.25, turn_deg=10)
    room.against("east", 2.8, "Bookshelf", furniture.bookshelf(1.6, 2))
    room.against("west", 2.6, "Poster", furniture.framed(pictures.shapes_poster(), 0.65, furniture.BLACK), z=1.5)
    return room


def _playroom() -> FlatRoom:
    room = FlatRoom("Playroom", (6.2, 10), (0, 4.8), 1, "#faecc0", _green_carpet, {"north": [CHILD_DOOR]})
    room.lay_rug((6.9, 8.6), (1.3, 3.2), "#f0c65a", "#ffffff")
    room.against("south", 9.35, "ChildsBed", furniture.bed(0.95, "#e07f3a"))
    room.against("south", 7.6, "Window", fittings.window(1.4, 7, "#74ab8c"))
    room.against("north", 9.0, "ToyChest", furniture.cabinet(1.2, 0.45, 0.65, 3, 2, "#5b93c4"))
    room.against("east", 3.2, "Painting", furniture.framed(paintings.seascape(), 0.9, furniture.WHITE), z=1.5)
    room.put("TeddyBear", furniture.teddy_bear(), 6.75, 0.65, turn_deg=150)
    room.put("Ball", [ball((0, 0, 0.22), 0.22, "#8a4fc0")], 9.4, 3.2)
    room.put("CeilingLight", furniture.pendant(0.15, "#e07f3a"), 8.0, 2.3, CEILING_M)
    return room


def _bathroom() -> FlatRoom:
    room = FlatRoom("Bathroom", (7.5, 10), (4.8, 8), 1, "#eef3f3", _blue_tiles, {"west": [WASHROOM_DOOR]})
    room.against("east", 5.8, "Bathtub", fittings.bathtub())
    room.against("north", 9.3, "Toilet", fittings.toilet())
    room.against("north", 8.2, "Washbasin", fittings.washbasin())
    room.against("north", 8.2, "Mirror", furniture.framed(decals.mirror(), 0.55, furniture.WHITE), z=1.55)
    room.against("south", 8.4, "Towel", fittings.towel("#3d7078"))
    return room
