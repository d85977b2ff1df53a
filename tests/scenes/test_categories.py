"""Which prims are one thing, what it is, and how a user corrects that."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.command_line import simyard, simyard_json
from support.scenes import ROOM, box, load, prim, write_stage

from simyard.embodied.language.question import QuestionConfig
from simyard.errors import SimyardError
from simyard.scenes.building.categories import read_name, room_category_in, with_broader
from simyard.scenes.building.model import building_of
from simyard.scenes.building.vocabulary import THINGS
from simyard.spatial.collision_world import CollisionWorld
from simyard.twin.config import GoalConfig
from simyard.twin.tasks.goals import goal_prompt
from simyard.twin.tasks.questions.truth import ask

NAMES = {
    "ChairA_01_001": "chair",
    "Furniture_Couch_Viper": "sofa",
    "Furniture_Table_Dining_w-Chairs_Rectangular": "dining table",
    "Vanity Cabinet-Double Door Sink Unit": "cabinet",
    "Counter Top w Sink Hole": "counter",
    "Chair - Dining": "dining chair",
    "table-lamp-01": "table lamp",
    "Lamp_Ceiling": "ceiling lamp",
    "DeskPortraitA": "portrait",
    "TVCabinet_01": "tv cabinet",
    "Fridge_Door": "fridge",
    "Toilet_Door": "door",
    "Door_WC": "door",
    "DoorHandle": "handle",
    "chair01": "chair",
    "Bürostuhl": None,
    "Stuhl_3": "chair",
    "asset_0193": None,
    "Tablet": "tablet",
    "M_Sofa:1830mm:1830mm": "sofa",
    "Chair-Breuer": "chair",
    "Doors_IntSgl": "door",
    "Puerta de 1 hoja": "door",
    "Wall_North_3fae9b": "wall",
    "Chair Black Leather": "chair",
    "Light Grey Sofa": "sofa",
    "Pendant Light Black": "ceiling lamp",
    "Sconce Light - Sphere": "wall lamp",
    "Lighting Switches": "switch",
    "Kitchen Sink": "sink",
    "Box of books": "box",
    "Chest of Drawers": "dresser",
    "Lamp on table": "lamp",
}


def cube(name, x, y=0.0, size=(0.5, 0.5, 0.9), z=0.0):
    return box(name, (x, y, z), (x + size[0], y + size[1], z + size[2]))


def labelled(name, label, *children, kind=""):
    meta = f'prepend apiSchemas = ["SemanticsLabelsAPI:class"]\n{kind}'
    return prim("Xform", name, f'token[] semantics:labels:class = ["{label}"]', *children, meta=meta)


def _truth(body, labels=None, **question):
    if labels:
        Path("labels.yaml").write_text(labels)
    return ask(QuestionConfig(**question), CollisionWorld(load(body, labels=labels and "labels.yaml")))


def test_real_names_give_their_categories():
    assert {name: read_name(name).category for name in NAMES} == NAMES


@pytest.mark.parametrize(
    ("name", "category"),
    [
        *(("Sofa Light Grey", "lamp"), ("Sofa Light Grey", "sofa"), ("Wall_Light_Oak", "wall")),
        *(("Lamp Table", "table"), ("Picture Window", "picture"), ("No Exit Sign", "exit sign")),
        *(("Exit Button", "exit"), ("Toilet Brush", "toilet"), ("TV-Remote", "television"), ("Door Stop", "door")),
        *(("Furniture_TV_Remote", "television"), ("Flower Bed", "bed"), ("Heat Sink", "sink")),
    ],
)
def test_a_name_that_reads_two_ways_gives_only_a_doubt(name, category):
    assert read_name(name).category is None and category in read_name(name).doubts


def test_a_doubtful_name_settles_no_question_until_it_is_labelled():
    brush, toilet = cube("Toilet_Brush", 0), cube("Toilet", 2)
    for body, question in ((brush, {"exists": "toilet"}), (brush + toilet, {"count": "toilet"})):
        with pytest.raises(SimyardError, match="whether this is a toilet: /Toilet_Brush"):
            _truth(body, "complete: true", **question)
    assert _truth(brush + toilet, exists="toilet").truth == "yes"
    assert _truth(brush + toilet, "categories: {toilet brush: toilet brush}", count="toilet").truth == "1"


def test_a_label_that_may_name_a_category_keeps_it_from_being_absent():
    with pytest.raises(SimyardError, match="Malm bed may be one"):
        _truth(cube("asset", 0), "things: [{name: Malm bed, box: [[0, 0, 0], [0.5, 0.5, 0.9]]}]", exists="bed")


def test_a_group_with_a_doubtful_name_is_one_thing_that_a_body_walks_round():
    body = prim("Xform", "Chair_Eames", cube("Shell", 0), cube("Cushion", 0, z=0.9))
    assert _truth(body, "categories: {Chair_Eames: chair}", count="chair").truth == "1"
    scene = load(body)
    assert building_of(scene).furniture.all()


def test_rooms_are_known_by_a_plans_abbreviations():
    rooms = {"CONFERENCE RM": "meeting room", "MENS RR": "bathroom", "ELEV": "lift", "ELEV EQ RM": None}
    assert {name: room_category_in(name) for name in rooms} == rooms


@given(st.sampled_from(sorted(THINGS.categories)), st.sampled_from(["{}_01", "SM_{}_A2", "aws_robomaker_{}B_01_003"]))
def test_what_tools_add_to_a_name_changes_no_category(category, form):
    assert read_name(form.format(category.title().replace(" ", ""))).category == category


@given(st.text() | st.text("Chair_w-:(DoorTable1 sé"))
def test_any_name_can_be_read(name):
    category = read_name(name).category
    assert category is None or set(with_broader(category)) <= THINGS.categories


@pytest.mark.parametrize(
    ("body", "counts"),
    [
        (cube("Chair_1", 0) + cube("Chair_2", 0.5) + cube("Chair_3", 1), {"chair": 3}),
        (cube("Cabinet_1", 0) + cube("Cabinet_2", 0.5, size=(1.2, 0.5, 2)), {"cabinet": 2}),
        (cube("Crate_1", 0) + cube("Crate_2", 0, size=(0.3, 0.3, 0.3), z=0.9), {"crate": 2}),
        ("".join(cube(f"Chair_{n}_Seat", n / 2) + cube(f"Chair_{n}_Back", n / 2, z=0.9) for n in (1, 2)), {"chair": 2}),
        (prim("Xform", "Wardrobe", cube("Body", 0), cube("Door_L", 0.5), cube("Door_R", 1)), {"wardrobe": 1}),
        (prim("Xform", "Desk", cube("Top", 0), cube("Laptop", 0, z=0.9)), {"computer": 1, "desk": 1, "laptop": 1}),
        (
            prim("Xform", "Floor_1", cube("Sofa", 0), prim("Xform", "Wall", cube("Mesh", 2), cube("Door", 3))),
            {"door": 1, "sofa": 1, "wall": 1},
        ),
        (prim("Xform", "TV_Room", cube("Wall", 0), cube("Sofa", 5)), {"sofa": 1, "wall": 1}),
        (
            labelled("A", "chair", labelled("B", "chair", cube("M", 0)), labelled("C", "leg", cube("M", 1))),
            {"chair": 1},
        ),
        (labelled("Seats", "chair", cube("A", 0), cube("B", 0.5)), {"chair": 2}),
        (labelled("Table", "Couch", cube("Chair", 0)), {"sofa": 1}),
        (labelled("X", "pipette", cube("M", 0)), {"pipette": 1}),
        (prim("Xform", "Bed", cube("Pillow", 0), cube("Lamp", 1), meta='kind = "component"'), {"bed": 1}),
        (prim("Xform", "Export", cube("Bed", 0), cube("Lamp", 5), meta='kind = "component"'), {"bed": 1, "lamp": 1}),
    ],
)
def test_each_thing_has_one_identity(body, counts):
    scene = load(body)
    assert building_of(scene).counts() == counts


@pytest.mark.parametrize(
    ("body", "question", "cause"),
    [
        (ROOM + cube("asset_7", 2), {"count": "chair"}, r"1 thing with no category \(asset\)"),
        (ROOM + cube("Chairs", 2), {"count": "chair"}, "one mesh with a plural name"),
        (ROOM + cube("Counter", 2), {"exists": "sink"}, "/Counter may have one modelled into it"),
        (ROOM + cube("Table", 2), {"exists": "coffee table"}, "/Table may be one"),
        (ROOM, {"count": "window"}, "unnamed part of the building"),
        (ROOM, {"exists": "kitchen"}, "marks out no rooms"),
        (ROOM, {"exists": "green box"}, "not a category"),
    ],
)
def test_what_the_model_cannot_settle_is_refused(body, question, cause):
    with pytest.raises(SimyardError, match=cause):
        _truth(body, **question)


@pytest.mark.parametrize(
    ("labels", "truth"),
    [
        ("categories: {asset: Chair}", "3"),
        ("categories: {asset: \uff43\uff48\uff41\uff49\uff52.}", "3"),  # in full-width letters
        ("categories: {/asset_7: chair, Chair_1: stool}", "1"),
        ("things: [{name: chair, box: [[1.9, -0.1, 0], [2.6, 0.6, 1]]}]", "2"),
        ("things: [{name: chair, box: [[-0.01, -0.01, 0], [0.51, 0.51, 0.91]]}]", "1"),
        ("things: [{name: the throne, box: [[-0.01, -0.01, 0], [0.51, 0.51, 0.91]]}]", "1"),
    ],
)
def test_labels_correct_and_add_to_the_model_and_count_nothing_twice(labels, truth):
    assert _truth(cube("Chair_1", 0) + cube("asset_7", 2) + cube("asset_8", 4), labels, count="chair").truth == truth


def test_a_count_names_what_it_leaves_out_until_the_labels_are_said_to_be_complete():
    body = cube("Chair_1", 0) + cube("asset_7", 2)
    assert "asset" in _truth(body, count="chair").warning
    assert _truth(body, "complete: true", count="chair").warning is None
    assert _truth(body, "complete: true", exists="sofa").truth == "no"


def test_a_label_is_told_as_it_was_written():
    Path("labels.yaml").write_text("things: [{name: Mia's treasure box, box: [[0, 0, 0], [1, 1, 1]]}]")
    scene = load(cube("asset", 0), labels="labels.yaml")
    assert goal_prompt(GoalConfig(reach="Mia's treasure box"), scene) == "Find Mia's treasure box and get close to it."


def test_inspect_shows_each_category_with_its_source_and_corrects_one():
    scene = write_stage(cube("ChairA_01", 0) + cube("Hyllis_2", 2) + labelled("X", "sofa", cube("M", 4)))
    shown = simyard("twin", "inspect", scene).stdout
    assert all(words in shown for words in ("chair  by its name", "sofa   by its semantics", "unknown    hyllis (1)"))
    assert "did you mean hyllis" in simyard("twin", "inspect", scene, "--category", "hylis=shelf", expect=2).stderr
    assert not Path("scene.labels.yaml").exists()
    simyard("twin", "inspect", scene, "--category", "Hyllis=shelves")
    report = simyard_json("twin", "inspect", scene, "--labels", "scene.labels.yaml")
    assert report["things"] == {"chair": 1, "shelf": 1, "sofa": 1}
    assert [thing["source"] for thing in report["each_thing"]] == ["name", "label", "semantics"]


def test_a_stray_object_is_named_and_is_no_part_of_the_building():
    scene = load(ROOM + cube("Ball", 2, z=-343_000))
    assert scene.warnings == ["far from all the rest, and so not counted or measured: /Ball (343 km away)"]
    assert scene.bounds[0, 2] == pytest.approx(-0.1) and "ball" not in building_of(scene).counts()
