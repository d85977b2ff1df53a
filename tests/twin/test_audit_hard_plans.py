"""Audits of drawn plans in which the obvious measurement is wrong."""

import math

import pytest
from support.command_line import simyard

pytest.importorskip("ifcopenshell")
from drawn_ifc import DrawnIfc

from simyard.config.settings import check
from simyard.embodied.language.question import QuestionConfig
from simyard.scenes.config import SceneConfig
from simyard.scenes.load import load_scene
from simyard.scenes.model import SceneError
from simyard.spatial.access.settings import AuditSettings
from simyard.spatial.access.survey import AccessSurvey
from simyard.spatial.collision_world import CollisionWorld
from simyard.twin.apps.audit.results import audited
from simyard.twin.tasks.questions.truth import ask

EXIT = (-0.1, 1)


def _space(drawn):
    return CollisionWorld(load_scene(SceneConfig(usd_path=drawn.write("b.ifc"))))


def _audit(drawn, **thresholds):
    limits, space = AuditSettings(**thresholds), _space(drawn)
    return audited(AccessSurvey(space, limits), limits, "drawn", space.scene.warnings)


def _kinds(results):
    return [finding.kind for finding in results.findings]


def _unmark_the_doors(drawn):
    for link in drawn.file.by_type("IfcRelDefinesByProperties"):
        drawn.file.remove(link)


def store(length=20, width=3, *, has_slab=True, exit_width=1.0, **placing):
    """One room, with an exit in the west at y = 1."""
    drawn = DrawnIfc(**placing)
    if has_slab:
        drawn.slab((-0.2, -0.2, length + 0.2, width + 0.2))
    drawn.outer_walls((0, 0, length, width), ((1, exit_width),))
    drawn.room("1", "Store", (0, 0, length, width))
    return drawn


@pytest.mark.parametrize("turn_deg", [0, 33])
def test_floor_behind_a_shelf_has_no_way_out_and_no_true_distance(turn_deg):
    drawn = store(turn_deg=turn_deg)
    drawn.add("IfcFurniture", "Shelf", ((5, 0, 5.6, 2.7), 0, 2))
    results = _audit(drawn)
    assert (results.rooms[0].exit_distance_m, _kinds(results)) == (None, ["no way out"])
    assert results.rooms[0].cut_off_m2 == pytest.approx(14.4 * 3, rel=0.1)
    assert math.hypot(*results.findings[0].position[:2]) > 10
    with pytest.raises(SceneError, match=r"no way leads from 4\d m2 of"):
        ask(check(QuestionConfig, {"exit_distance": "store"}, "test"), _space(drawn))


@pytest.mark.parametrize(
    ("kind", "name", "boxes"),
    [
        ("IfcFurniture", "Shelf", [((18.5, 0, 19.1, 2.7), 0, 2)]),  # with a nook behind it
        ("IfcTank", "Tank", [((16, 0, 20, 2), 0, 2.5)]),
        ("IfcStair", "Stair", [((15, 0, 15.05, 3), 0, 2.4), ((15, 0, 20, 3), 2.4, 2.6)]),
    ],
)
def test_a_nook_a_hollow_thing_and_the_floor_under_a_stair_are_not_cut_off(kind, name, boxes):
    drawn = store()
    drawn.add(kind, name, *boxes)
    assert not _audit(drawn).findings


def test_floor_behind_a_low_duct_is_walked_from_stooping():
    drawn = store()
    drawn.add("IfcDuctSegment", "Duct", ((5, 0, 5.6, 3), 1.6, 2))
    results = _audit(drawn, max_exit_distance_m=15)
    assert results.rooms[0].exit_distance_m == pytest.approx(math.dist((20, 3), EXIT), abs=0.1)
    assert _kinds(results) == ["long walk", "low headroom"]


@pytest.mark.parametrize("steps", [[((2, 0, 2.5, 3), 0, 0.15)], [((2, 0, 20, 3), 0, 0.2), ((2.3, 0, 20, 3), 0.2, 0.4)]])
def test_a_room_is_not_step_free_if_a_step_cuts_off_most_of_it(steps):
    drawn = store()
    drawn.add("IfcSlab", "Step", *steps)
    results = _audit(drawn)
    assert _kinds(results) == ["not step-free"]
    assert results.rooms[0].wheelchair_cut_off_m2 == pytest.approx(17.6 * 3, rel=0.1)


@pytest.mark.parametrize("kind", ["IfcFurniture", "IfcColumn", "IfcWall"])
@pytest.mark.parametrize(("box", "way_m"), [((0.4, 0.8, 0.8, 1.2), 0.5), ((0.6, 0, 0.8, 4), 0.6)])
def test_a_column_or_a_screen_narrows_a_door_as_furniture_does(kind, box, way_m):
    drawn = store(6, 6)
    drawn.add(kind, "Thing", (box, 0, 2.8))
    (door,) = _audit(drawn).doors
    assert (door.clear_width_m, door.clear_way_m) == pytest.approx((1, way_m), abs=0.03)


@pytest.mark.parametrize(("length", "width"), [(0.6, 2), (6, 1.55), (1.1, 6)])
def test_the_walls_of_a_cupboard_a_corner_or_a_corridor_do_not_narrow_a_door(length, width):
    assert [door.clear_way_m for door in _audit(store(length, width)).doors] == [1]


def test_a_doors_own_threshold_does_not_close_the_way():
    drawn = store(6, 6)
    solids = drawn.file.by_type("IfcDoor")[0].Representation.Representations[0]
    sill = drawn.add("IfcMember", "Sill", ((-0.19, 0.51, -0.01, 1.49), 0, 0.08))
    solids.Items += sill.Representation.Representations[0].Items
    sill.Representation = None
    assert [door.clear_way_m for door in _audit(drawn).doors] == [1]


@pytest.mark.parametrize(
    ("leaf_m", "mullion_depth_m", "other_depth_m", "clear_m"),
    [(0.7, 0.2, 0.01, 0.7), (0.85, 0.2, 0.01, 0.85), (0.7, 0.2, 0.04, 0.94), (0.7, 0.04, 0.04, 1.7)],
    ids=["sidelight", "wide enough", "two leaves and a mullion", "two leaves and a stile"],
)
def test_a_sidelight_is_no_clear_width(leaf_m, mullion_depth_m, other_depth_m, clear_m):
    drawn = store(6, 3, exit_width=1.7)
    edges = (0.15, 0.15 + leaf_m, 0.21 + leaf_m, 1.85)
    depths = (0.04, mullion_depth_m, other_depth_m)
    bays = [((-0.1 - own / 2, edges[n], -0.1 + own / 2, edges[n + 1]), 0, 2.1) for n, own in enumerate(depths)]
    solids = drawn.file.by_type("IfcDoor")[0].Representation.Representations[0]
    fillings = drawn.add("IfcMember", "Fillings", *bays)
    solids.Items = solids.Items[1:] + fillings.Representation.Representations[0].Items
    fillings.Representation = None
    results = _audit(drawn)
    assert results.doors[0].clear_width_m == pytest.approx(clear_m, abs=0.002)
    assert _kinds(results) == (["not step-free", "narrow door"] if clear_m < 0.8 else [])


def corridor_and_yard(*, gate=False, yard_m=4.0):
    """A corridor of 10 m with an external door at each end. The eastern one leads into a walled place."""
    drawn = DrawnIfc()
    end = 10.2 + yard_m
    drawn.slab((-0.2, -0.2, end + 0.2, 2.2))
    drawn.wall((-0.2, 0, 0, 2), ((1, 1),), is_external=True)
    drawn.wall((10, 0, 10.2, 2), ((1, 1),), is_external=True)
    drawn.wall((end, 0, end + 0.2, 2), ((1, 1),) if gate else ())
    drawn.wall((-0.2, -0.2, end + 0.2, 0))
    drawn.wall((-0.2, 2, end + 0.2, 2.2))
    drawn.room("1", "Corridor", (0, 0, 10, 2))
    return drawn


def test_an_external_door_into_a_sealed_yard_is_no_exit():
    results = _audit(corridor_and_yard())
    assert [door.exit_source for door in results.doors] == ["property", None]
    assert results.rooms[0].exit_distance_m == pytest.approx(10.15, abs=0.1)
    assert any("walls shut in what is behind: door 2" in warning for warning in results.warnings)
    assert not any("worked out" in warning for warning in results.warnings)


def test_a_yard_with_a_gate_or_a_stair_is_a_way_out():
    assert [door.is_exit for door in _audit(corridor_and_yard(gate=True)).doors] == [True, True, False]
    drawn = corridor_and_yard()
    drawn.add("IfcStair", "Stair", *(((11.5 + n / 4, 0, 11.75 + n / 4, 1), 0, 0.28 * (n + 1)) for n in range(10)))
    assert [door.is_exit for door in _audit(drawn).doors] == [True, True]


@pytest.mark.parametrize("depth_m", [0.5, 1.3])
def test_a_cupboard_with_no_space_is_no_exit_and_a_guessed_exit_says_so(depth_m):
    drawn = corridor_and_yard(yard_m=depth_m)
    _unmark_the_doors(drawn)
    results = _audit(drawn)
    assert [door.exit_source for door in results.doors] == ["position", None]
    assert any("worked out from where they stand: door 1;" in warning for warning in results.warnings)
    assert "by its position" in simyard("twin", "inspect", "b.ifc").stdout


@pytest.mark.parametrize(("length", "turn_deg"), [(10, 0), (20, 0), (10, 33)])
def test_a_walk_goes_round_an_opening_in_the_floor_and_no_floor_is_laid_over_it(length, turn_deg):
    drawn = store(length, 12, has_slab=False, turn_deg=turn_deg)
    for box in ((-0.2, -0.2, 4, 12.2), (4, 10, 6, 12.2), (6, -0.2, length + 0.2, 12.2)):
        drawn.slab(box)
    results = _audit(drawn)
    round_it = math.dist((length, 0), (6, 10)) + 2 + math.dist((4, 10), EXIT)
    assert results.rooms[0].exit_distance_m == pytest.approx(round_it, abs=0.2)
    assert not any("no slab" in warning for warning in results.warnings)


@pytest.mark.parametrize(
    ("roof_z", "is_roof_space"), [(2.8, True), (3.8, True), (5.8, False)], ids=["on it", "in it", "a sealed attic"]
)
def test_a_roof_space_is_known_by_the_roof_and_not_by_its_name(roof_z, is_roof_space):
    drawn = store(6, 4, storeys=2)
    if roof_z > 3:
        drawn.slab((-0.2, -0.2, 6.2, 4.2), 3)
    drawn.add("IfcRoof", "R", ((-0.2, -0.2, 6.2, 4.2), roof_z, roof_z + 0.2))
    drawn.room("2", "X" if is_roof_space else "Roof", (0, 0, 6, 4), 3)
    results = _audit(drawn)
    assert [room.is_roof_space for room in results.rooms] == [False, is_roof_space]
    assert _kinds(results) == ([] if is_roof_space else ["no way out"])


def test_a_walk_starts_in_the_corner_of_a_room_that_is_drawn_to_its_walls_middles():
    drawn = DrawnIfc()
    drawn.slab((-0.2, -0.2, 6.2, 6.2))
    drawn.outer_walls((0, 0, 6, 6), ((1, 1),))
    drawn.room("1", "Hall", (-0.1, -0.1, 6.1, 6.1))
    assert _audit(drawn).rooms[0].exit_distance_m == pytest.approx(math.dist((6, 6), EXIT), abs=0.05)
