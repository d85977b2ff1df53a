"""Small USD scenes, written as text."""

from pathlib import Path

from simyard.scenes.building.lookup import things_named
from simyard.scenes.config import SceneConfig
from simyard.scenes.load import load_scene

METRES_Z_UP = 'metersPerUnit = 1\nupAxis = "Z"'


def write_stage(body, header=METRES_Z_UP, name="scene.usda"):
    Path(name).write_text(f"#usda 1.0\n(\n{header}\n)\n{body}\n")
    return str(Path(name).resolve())


def load(body, header=METRES_Z_UP, **settings):
    return load_scene(SceneConfig(usd_path=write_stage(body, header), **settings))


def paths_of(scene, name):
    """The paths of the drawn things that a name means."""
    return [thing.reference for thing in things_named(scene, name) if thing.has_shape]


def prim(kind, name, *lines, meta=""):
    return f'def {kind} "{name}" (\n{meta}\n)\n{{\n' + "\n".join(lines) + "\n}\n"


def moved(x, y, z):
    return f'double3 xformOp:translate = ({x}, {y}, {z})\nuniform token[] xformOpOrder = ["xformOp:translate"]'


def box(name, low, high, colour=(0.7, 0.7, 0.7)):
    centre = tuple((a + b) / 2 for a, b in zip(low, high, strict=True))
    size = tuple(b - a for a, b in zip(low, high, strict=True))
    return prim(
        "Cube",
        name,
        "double size = 1",
        f"color3f[] primvars:displayColor = [{colour}]",
        f"double3 xformOp:translate = {centre}",
        f"double3 xformOp:scale = {size}",
        'uniform token[] xformOpOrder = ["xformOp:translate", "xformOp:scale"]',
    )


def sheet(name, corners, *lines, meta=""):
    """One face, with no thickness."""
    return prim(
        "Mesh",
        name,
        f"point3f[] points = {[tuple(corner) for corner in corners]}",
        f"int[] faceVertexCounts = [{len(corners)}]",
        f"int[] faceVertexIndices = {list(range(len(corners)))}",
        *lines,
        meta=meta,
    )


# Ten metres by six. A paper-thin partition at x = 5 leaves a gap at y > 4.5; the red box is behind it.
ROOM = "".join(
    [
        box("Floor", (0, 0, -0.1), (10, 6, 0)),
        box("WestWall", (-0.2, 0, 0), (0, 6, 3)),
        box("EastWall", (10, 0, 0), (10.2, 6, 3)),
        box("SouthWall", (0, -0.2, 0), (10, 0, 3)),
        box("NorthWall", (0, 6, 0), (10, 6.2, 3)),
        sheet("PartitionWall", [(5, 0, 0), (5, 4.5, 0), (5, 4.5, 3), (5, 0, 3)]),
        box("RedBox", (5.1, 0.5, 0), (5.9, 1.5, 1.8), (1, 0, 0)),
        box("BlueBox", (0.1, 5, 0), (0.9, 5.9, 1.8), (0, 0, 1)),
    ]
)


# ROOM's walls, as a bedroom and a kitchen. The red chair stands by the bed, and the blue one by the fridge.
FURNISHED = ROOM[: ROOM.index('def Cube "RedBox"')] + "".join(
    [
        box("Bed", (0.1, 0.1, 0), (1.5, 2.1, 0.6), (0, 1, 0)),
        box("Chair_1", (1.8, 0.1, 0), (2.3, 0.6, 0.9), (1, 0, 0)),
        box("Fridge", (9.2, 0.1, 0), (9.9, 0.8, 1.8), (1, 0, 1)),
        box("Chair_2", (8.3, 0.1, 0), (8.8, 0.6, 0.9), (0, 0, 1)),
        box("Stove", (5.1, 0.1, 0), (5.7, 0.7, 0.9), (0, 1, 1)),
    ]
)
FURNISHED_ROOMS = [
    {"name": "bedroom", "box": [[0, 0, 0], [5, 6, 3]]},
    {"name": "kitchen", "box": [[5, 0, 0], [10, 6, 3]]},
]
