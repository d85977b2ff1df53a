"""The built-in flat has the rooms, doorways and things that the manual and the examples rely on."""

import itertools

import numpy as np
import pytest
from support.scenes import paths_of

from simyard.scenes.building.names import group_boxes
from simyard.scenes.config import SceneConfig
from simyard.scenes.generate.flat import furnished_flat
from simyard.scenes.generate.plan.floor_space import Prism
from simyard.scenes.load import load_scene


@pytest.fixture(scope="module")
def flat():
    return load_scene(SceneConfig())


@pytest.mark.parametrize(
    ("name", "path", "middle"),
    [
        ("sofa", "/Flat/LivingRoom/Sofa", (0.5, 2.1)),
        ("fridge", "/Flat/Kitchen/Fridge", (8.0, 4.4)),
        ("stove", "/Flat/Kitchen/Stove", (9.6, 3.8)),
        ("bed", "/Flat/Bedroom/Bed", (1.1, 2.1)),
        ("stairs", "/Flat/Hall/Stairs", (3.7, 7.4)),
    ],
)
def test_a_thing_has_its_path_and_its_place(flat, name, path, middle):
    assert path in paths_of(flat, name)
    assert group_boxes(flat)[path].mean(axis=0)[:2] == pytest.approx(middle, abs=0.15)


def test_the_sofa_is_red(flat):
    prim = flat.prim_paths.index("/Flat/LivingRoom/Sofa/Mesh_1")
    (mesh,) = flat.instance_meshes[flat.instance_prims == prim]
    red, green, blue = np.median(flat.meshes[mesh].colours, axis=(0, 1))
    assert red > 3 * max(green, blue)


def test_its_things_are_in_their_rooms_and_clear_of_each_other_and_the_doorways():
    flat = furnished_flat()
    doorways = [*itertools.chain(*flat.circulation.doors), flat.circulation.exit]
    for room, items in flat.items.items():
        ways = [Prism(doorway.way(0.7)) for doorway in doorways if doorway.room is room]
        assert all(room.outline.contains(item.box.rect.polygon) for item in items)
        assert [item.name for item in items if any(map(item.box.overlaps, ways))] == []
        assert [(a.name, b.name) for a, b in itertools.combinations(items, 2) if a.box.overlaps(b.box)] == []
