"""Audits of drawn plans, whose answers are known."""

import csv
import math
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.command_line import simyard, simyard_json
from support.scenes import ROOM, write_stage

pytest.importorskip("ifcopenshell")
from drawn_ifc import DrawnIfc, offices, true_walk_m

from simyard.config.settings import check
from simyard.embodied.language.question import QuestionConfig
from simyard.scenes.config import SceneConfig
from simyard.scenes.load import load_scene
from simyard.spatial.access.settings import AuditSettings
from simyard.spatial.access.survey import AccessSurvey
from simyard.spatial.collision_world import CollisionWorld
from simyard.twin.apps.audit.results import audited
from simyard.twin.tasks.questions.truth import ask


def _space(drawn):
    return CollisionWorld(load_scene(SceneConfig(usd_path=drawn if isinstance(drawn, str) else drawn.write("b.ifc"))))


def _audit(drawn, **thresholds):
    limits = AuditSettings(**thresholds)
    results = audited(AccessSurvey(_space(drawn), limits), limits, "drawn", [])
    return {room.name: room for room in results.rooms}, results


def two_rooms(door=0.9, store_floor=0.0, exit_width=1.0, **placing):
    """A hall of 6 x 6 m with an exit in the west, and a store of 4 x 6 m behind a door at y = 5."""
    drawn = DrawnIfc(**placing)
    drawn.slab((-0.2, -0.2, 6.2, 6.2))
    drawn.slab((6.2, -0.2, 10.4, 6.2), store_floor)
    drawn.outer_walls((0, 0, 10.2, 6), ((1, exit_width),))
    drawn.wall((6, 0, 6.2, 6), ((5, door),) if door else ())
    drawn.room("1", "Hall", (0, 0, 6, 6))
    drawn.room("2", "Store", (6.2, 0, 10.2, 6), store_floor)
    return drawn


@settings(max_examples=8)
@given(door=st.floats(0.6, 1.6), turn=st.floats(0, 360), far=st.booleans())
def test_distances_and_widths_are_the_drawings_however_it_is_turned(door, turn, far):
    rooms, results = _audit(two_rooms(door, turn_deg=turn, origin=(5e5, 5.4e6, 300) if far else (0, 0, 0)))
    jamb = 5 - door / 2
    store = math.dist((10.2, 0), (6.2, jamb)) + 0.2 + math.dist((6, jamb), (-0.1, 1))
    assert rooms["Hall"].exit_distance_m == pytest.approx(math.dist((6, 6), (-0.1, 1)), rel=0.02)
    assert rooms["Store"].exit_distance_m == pytest.approx(store, rel=0.02)
    assert {own.is_exit: own.clear_width_m for own in results.doors} == pytest.approx({True: 1, False: door}, abs=0.002)


def test_each_office_along_a_corridor_has_its_own_walk():
    results = _audit(offices(8, 33), max_exit_distance_m=15)[1]
    walks = {room.number: room.exit_distance_m for room in results.rooms if room.number.startswith("1")}
    assert walks == pytest.approx({f"10{bay + 1}": true_walk_m(bay) for bay in range(4)}, rel=0.02)
    assert {own.subject[:3] for own in results.findings if own.kind == "long walk"} == {"103", "104", "203", "C C"}


def test_a_walk_goes_round_furniture_and_to_the_nearer_of_two_exits():
    drawn = DrawnIfc()
    drawn.slab((-0.2, -0.2, 20.2, 4.2))
    for box, doors in (
        ((-0.2, 0, 0, 4), ((2, 1),)),
        ((20, 0, 20.2, 4), ((2, 1),)),
        ((0, -0.2, 20, 0), ()),
        ((0, 4, 20, 4.2), ()),
    ):
        drawn.wall(box, doors, is_external=True)
    drawn.room("1", "West", (0, 0, 6, 4))
    drawn.room("2", "Middle", (6, 0, 20, 4))
    drawn.add("IfcFurniture", "Bed", ((4, 0, 5, 3.3), 0, 0.25))
    rooms = _audit(drawn)[0]
    round_the_bed = math.dist((5, 0), (5, 3.3)) + 1 + math.dist((4, 3.3), (-0.1, 2))
    assert rooms["West"].exit_distance_m == pytest.approx(round_the_bed, rel=0.03)
    assert rooms["Middle"].exit_distance_m == pytest.approx(11, abs=0.35)


def two_storeys(lift=False):
    """A straight stair of 5 m that climbs 3 m eastwards, along the south wall of a house of 10 x 4 m."""
    drawn = DrawnIfc(storeys=2)
    drawn.slab((-0.2, -0.2, 10.2, 4.2))
    for box in ((-0.2, 1, 10.2, 4.2), (7, -0.2, 10.2, 1)):
        drawn.slab(box, 3)
    drawn.outer_walls((0, 0, 10, 4), ((0.6, 1),))
    drawn.outer_walls((0, 0, 10, 4), ((3, 0.9),), 3)
    drawn.add("IfcStair", "Stair", *(((2 + n / 4, 0, 2.25 + n / 4, 1), 0, 0.15 * (n + 1)) for n in range(20)))
    drawn.add("IfcRailing", "Rail", ((2, 1, 7, 1.05), 0, 4))
    drawn.room("1", "Below", (0, 0, 10, 4))
    drawn.room("2", "Landing", (7, 0, 10, 1), 3)
    if lift:
        drawn.add("IfcTransportElement", "Otis", ((8, 2.5, 9.5, 4), 0, 5.8), PredefinedType="ELEVATOR")
    return drawn


def test_a_stair_counts_along_its_slope_and_a_balcony_door_is_no_exit():
    rooms, results = _audit(two_storeys())
    assert rooms["Landing"].exit_distance_m == pytest.approx(3 + math.hypot(5, 3) + 2.1, rel=0.03)
    assert [door.is_exit for door in results.doors] == [True, False]
    assert (rooms["Below"].step_free, rooms["Landing"].step_free) == (True, False)
    assert _audit(two_storeys(lift=True))[0]["Landing"].step_free


@pytest.mark.parametrize(
    ("plan", "thresholds", "step_free"),
    [
        ({}, {}, [True, True]),
        ({"door": 0.8, "turn_deg": 17}, {}, [True, True]),
        ({"door": 0.78}, {}, [True, False]),
        ({"door": 0.78}, {"wheelchair_width_m": 0.7}, [True, True]),
        ({"store_floor": 0.015}, {}, [True, True]),
        ({"store_floor": 0.05}, {}, [True, False]),
        ({"store_floor": -0.05}, {}, [True, False]),
        ({"store_floor": 0.05}, {"max_step_m": 0.05}, [True, True]),
        ({"exit_width": 0.75}, {}, [False, False]),
    ],
)
def test_a_wheelchair_is_stopped_by_a_narrow_door_or_a_step(plan, thresholds, step_free):
    results = _audit(two_rooms(**plan), **thresholds)[1]
    assert [room.step_free for room in results.rooms] == step_free
    assert all(room.exit_distance_m for room in results.rooms)


@pytest.mark.parametrize(("run_m", "step_free"), [(4, True), (2, False)])
def test_a_wheelchair_takes_only_a_gentle_ramp(run_m, step_free):
    drawn = two_rooms(store_floor=0.3)
    ramp = drawn.add("IfcRamp", "Ramp", ((0, 0, 1, 1), 0, 1))
    file = drawn.file
    corners = [(6.2 - run_m, 4, 0), (6.2, 4, 0.3), (6.2, 6, 0.3), (6.2 - run_m, 6, 0)]
    points = file.createIfcCartesianPointList3D([[float(own) for own in corner] for corner in corners])
    shape = ramp.Representation.Representations[0]
    shape.Items, shape.RepresentationType = (
        [file.createIfcTriangulatedFaceSet(points, None, False, [(1, 2, 3), (1, 3, 4)])],
        "Tessellation",
    )
    assert _audit(drawn)[0]["Store"].step_free == step_free


def test_a_room_with_no_door_has_no_way_out_and_one_under_a_beam_has_low_headroom():
    rooms, results = _audit(two_rooms(door=None))
    assert (rooms["Store"].exit_distance_m, [own.kind for own in results.findings]) == (None, ["no way out"])
    drawn = two_rooms()
    drawn.add("IfcBeam", "Beam", ((6.2, 4, 6.5, 6), 1.5, 1.7))
    assert _audit(drawn)[0]["Store"].low_headroom


def test_an_exit_sign_is_not_seen_through_a_wall_or_a_door_or_from_too_far():
    drawn = two_rooms()
    drawn.add("IfcLightFixture", "Exit Sign 230V", ((0, 0.8, 0.05, 1.2), 2.2, 2.4))
    file = drawn.write("b.ifc")
    assert [room.exit_sign_share for room in _audit(file)[1].rooms] == [1, 0]
    half_a_disc_less_its_southern_part = 0.35
    assert _audit(file, sign_distance_m=3.5)[0]["Hall"].exit_sign_share == pytest.approx(
        half_a_disc_less_its_southern_part, abs=0.05
    )
    assert _audit(two_rooms())[0]["Hall"].exit_sign_share is None


def test_the_audits_figures_are_the_truths_of_questions():
    drawn = two_rooms(door=0.75)
    drawn.add("IfcFurniture", "Crate", ((0.5, 0, 1.3, 1.9), 0, 0.5))
    file = drawn.write("b.ifc")
    rooms, results = _audit(file)
    way_out, inner = results.doors
    truths = {
        "How far is it from the store to an exit?": f"{rooms['Store'].exit_distance_m:g} m",
        "Can a wheelchair get to the store?": "no",
        f"How wide is {inner.name}?": "0.75 m",
        "How wide is the exit?": "1 m",
        "How wide is the clear way through the exit?": f"{way_out.clear_way_m:g} m",
    }
    assert {text: ask(check(QuestionConfig, text, "test"), _space(file)).truth for text in truths} == truths
    assert way_out.clear_way_m == pytest.approx(0.5, abs=0.02)
    assert [own.kind for own in results.findings if own.id == way_out.id] == ["obstructed door"]


@pytest.mark.slow
def test_the_command_writes_a_page_a_table_and_findings_in_which_names_stay_text():
    from bcf.bcfxml import load

    drawn = two_rooms(door=0.7)
    store = drawn.file.by_type("IfcSpace")[1]
    store.LongName = "=1+1 <script>$x^$"
    result = simyard_json(
        "twin", "audit", drawn.write("b.ifc"), "--output-dir", "out", "--set", "max_exit_distance_m=10"
    )
    page = Path(result["report"]).read_text()
    assert "certifies nothing" in page and "<script>" not in page and page.count("data:image/png") == 2
    with Path(result["csv"]).open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [row["kind"] for row in rows] == ["room", "room", "door", "door"]
    assert (rows[1]["name"][:2], rows[1]["findings"], rows[3]["clear_width_m"]) == (
        "'=",
        "long walk; not step-free",
        "0.7",
    )
    findings = load(Path(result["bcf"]))
    selected = [view.get_selected_guids() for topic in findings.topics.values() for view in topic.viewpoints.values()]
    assert sorted(selected) == sorted([[store.GlobalId], [store.GlobalId], [result["doors"][1]["id"]]])
    Path(result["csv"]).write_text("my notes")
    assert "--force" in simyard("twin", "audit", "b.ifc", "--output-dir", "out", expect=2).stderr


def test_a_scene_with_no_rooms_or_doors_is_refused():
    assert "no rooms and no doors" in simyard("twin", "audit", write_stage(ROOM), expect=2).stderr
    assert not Path("audit").exists()


def test_a_generated_buildings_shut_exit_is_measured_open():
    results = _audit("builtin:building:3")[1]
    assert all(room.exit_distance_m for room in results.rooms)
    assert [door.clear_width_m for door in results.doors if door.is_exit] in ([0.9], [1.2], [1.5], [1.8])
