"""The truth about buildings as other tools write them."""

import functools
import os
from pathlib import Path

import numpy as np
import pytest
from support.command_line import simyard_json

from simyard import twin
from simyard.config.settings import check
from simyard.embodied.language.question import QuestionConfig
from simyard.errors import SimyardError
from simyard.scenes.building.model import building_of
from simyard.scenes.config import SceneConfig
from simyard.scenes.load import load_scene
from simyard.spatial.body import Body
from simyard.spatial.collision_world import CollisionWorld
from simyard.spatial.reachable import reachable_from
from simyard.twin.apps.checklist import read_checklist
from simyard.twin.apps.plan.floor_plan import floor_plans
from simyard.twin.apps.plan.walkable import CellGrid
from simyard.twin.config import BodySettings, TwinConfig
from simyard.twin.session import list_episodes
from simyard.twin.tasks.questions.truth import ask

ifcopenshell = pytest.importorskip("ifcopenshell")
INPUTS = Path(__file__).parent / "inputs"
HOUSE, WAREHOUSE = (f"twin/gazebo/small_{name}/worlds/small_{name}.world" for name in ("house", "warehouse"))
SAMPLE_HOUSE, FZK, OFFICE = "Ifc4_SampleHouse.ifc", "AC20-FZK-Haus.ifc", "Office_A_20110811.ifc"


@functools.cache
def _space(file, **settings):
    return CollisionWorld(load_scene(SceneConfig(usd_path=str(file), **settings)))


def _truth(file, question, **settings):
    return ask(check(QuestionConfig, question, "test"), _space(file, **settings)).truth


def _walk(file, start, goal, **agents):
    settings = {
        "scene": {"usd_path": str(file)},
        "agents": {"start": start, "baseline": "shortest_path", **agents},
        "task": {"goal": {"reach": goal}},
        "camera": {"width": 32, "height": 24},
        "simulation": {"duration": 80},
    }
    (agent,) = twin.run(TwinConfig.model_validate(settings)).outcome["agents"]
    return agent


def _public(name):
    """A public IFC file, which docs/twin/scenes.md says where to find."""
    path = Path(os.environ.get("SIMYARD_IFC_SAMPLES", "/nowhere"), name)
    if not path.is_file():
        pytest.skip(f"needs the public model {name} in the folder that SIMYARD_IFC_SAMPLES names")
    return path


@pytest.mark.parametrize(
    ("file", "question", "truth"),
    [
        ("ring_corridor.ifc", "Where is the printer?", "Store"),
        ("gross_area.ifc", "How many chairs are there in the kitchen?", "2"),
        ("gross_area.ifc", "How many chairs are there in the gross area?", "3"),
        ("gross_area.ifc", "How many rooms are there?", "2"),
        ("gross_area.ifc", "In which room is the fridge?", "Kitchen"),
        ("rooms_lifted.ifc", "How many chairs are there in the kitchen?", "2"),
        ("room_numbers.ifc", "How many chairs are there in room 102?", "1"),
        ("room_numbers.ifc", "How many chairs are there in the offices?", "3"),
        ("noun_in_middle.ifc", "How many chairs are there?", "5"),
        ("door_in_parts.ifc", "How many doors are there?", "1"),
        ("door_of_parts.ifc", "Is there a pantry?", "yes"),
        ("clearance_zone.ifc", "Is the way from the kitchen to the lobby clear?", "yes"),
        ("two_group_names.obj", "How many chairs are there?", "2"),
        ("semantic_labels.usda", "How many chairs are there?", "3"),
    ],
)
def test_the_truth_follows_the_files_structure(file, question, truth):
    assert _truth(INPUTS / file, question) == truth


def test_numbered_parts_are_one_thing():
    assert _truth(INPUTS / "parts_numbered.obj", {"count": "chair"}, scale=0.01) == "2"


def test_rooms_of_one_name_that_differ_are_refused_with_their_numbers():
    with pytest.raises(SimyardError, match="101 Office, 102 Office"):
        _truth(INPUTS / "room_numbers.ifc", "How many chairs are there in the office?")


@pytest.mark.parametrize(
    ("file", "start", "goal"),
    [
        ("ring_corridor.ifc", "store", "corridor"),
        ("room_numbers.ifc", "101", "102"),
        ("door_of_parts.ifc", "kitchen", "bedroom"),
    ],
)
def test_the_oracle_has_to_walk_from_one_room_to_the_other(file, start, goal):
    agent = _walk(INPUTS / file, start, goal)
    assert agent["success"] and agent["path_m"] > 1


def test_a_generated_building_answers_what_it_can_and_refuses_the_rest():
    def truth_or_refusal(line):
        try:
            return _truth("builtin:building:3", line)
        except SimyardError:
            return None

    paths = _space("builtin:building:3").scene.prim_paths
    chairs = [
        {path.rpartition("/")[0] for path in paths if f"/Storey_{n}/" in path and "/Chair_" in path} for n in (1, 2, 3)
    ]
    ground, upstairs = len(chairs[0]), len(chairs[1] | chairs[2])
    truths = [truth_or_refusal(line) for line in (INPUTS / "questions.txt").read_text().splitlines()]
    assert upstairs and truths[:7] == [str(ground + upstairs), str(upstairs), str(ground), "yes", "yes", None, None]
    assert truths[9:] == ["10", "3", "3", "1", "2", "1"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_checklist_may_be_a_numbered_list(encoding):
    Path("list.txt").write_text((INPUTS / "numbered_list.txt").read_text(), encoding)
    first, second = (item.question for item in read_checklist(Path("list.txt")).questions)
    assert (first.count, second.is_clear) == ("chairs", "exit")


@pytest.mark.parametrize(
    ("question", "truth"),
    [
        ("How many windows are there?", "24"),
        ("Is there a kitchen?", "yes"),
        ("How many doors are there in the foyer?", "2"),
        ("How many exits are there?", "4"),
        ("How many floors are there?", "2"),
        ("How wide is door 13?", "0.76 m"),  # its frame is only a trim on the wall's faces
        ({"clear_width": "door 13"}, "0.76 m"),
        ("How wide is the stair?", "0.91 m"),
        ("Is there a piano?", "no"),
        ("How many skylights are there?", "2"),
        ("How many rooms are on level 2?", "10"),  # the roof is on no storey
        ("How many rooms are upstairs?", "10"),
        ("How many external doors are there?", "4"),
        ("How many interior doors are there?", "10"),
    ],
)
def test_the_duplex(shared_data, question, truth):
    assert _truth(shared_data / "twin/ifc/duplex.ifc", question) == truth


def test_the_oracle_walks_from_a_room_of_the_duplex_by_its_number_to_an_exit(shared_data):
    agent = _walk(shared_data / "twin/ifc/duplex.ifc", "A202", "exit")
    assert agent["success"] and 8 < agent["path_m"] < 18


@pytest.mark.slow
def test_the_duplexs_audit_covers_every_room_and_door(shared_data):
    from bcf.bcfxml import load

    file = shared_data / "twin/ifc/duplex.ifc"
    audit, model = simyard_json("twin", "audit", file, "--output-dir", "out"), ifcopenshell.open(file)
    assert {room["number"] for room in audit["rooms"]} == {space.Name for space in model.by_type("IfcSpace")}
    assert [room["name"] for room in audit["rooms"] if room["exit_distance_m"] is None] == ["Roof"]
    assert {finding["kind"] for finding in audit["findings"]} == {"not step-free", "narrow door"}
    assert all(door["clear_way_m"] == door["clear_width_m"] for door in audit["doors"])
    widths = {door.GlobalId: door.OverallWidth for door in model.by_type("IfcDoor")}
    assert {door["id"]: door["clear_width_m"] for door in audit["doors"]} == pytest.approx(widths, abs=0.02)
    findings = load(Path(audit["bcf"]))
    views = [view for topic in findings.topics.values() for view in topic.viewpoints.values()]
    kinds = {model.by_guid(own).is_a() for view in views for own in view.get_selected_guids()}
    assert len(views) == len(audit["findings"]) and kinds == {"IfcSpace", "IfcDoor"}


@pytest.mark.parametrize(
    ("world", "counts"),
    [
        (HOUSE, {"chair": 8, "window": 9, "table": 3, "bed": 1, "television": 2, "picture": 20, "ball": 2}),
        (WAREHOUSE, {"shelf": 7, "bucket": 3, "pallet jack": 1, "bin": 1}),
    ],
)
def test_a_gazebo_world_has_each_model_once(shared_data, world, counts):
    building = building_of(_space(shared_data / world).scene)
    assert counts.items() <= building.counts().items()
    assert len(building.things) == {HOUSE: 87, WAREHOUSE: 26}[world]


@pytest.mark.slow
def test_nobody_starts_or_walks_on_the_gazebo_houses_furniture(shared_data):
    episodes = list_episodes(TwinConfig.model_validate({"scene": {"usd_path": str(shared_data / HOUSE)}}), 30, print)
    assert max(episode.start.z for episode in episodes) < 0.03
    space = _space(shared_data / HOUSE)
    (plan,), (bed,) = floor_plans(space), building_of(space.scene).of_category("bed")
    walkable = CellGrid(plan.extent).centres(0)[plan.walkable, :2]
    assert not ((bed.box[0, :2] < walkable) & (walkable < bed.box[1, :2])).all(axis=1).any()


@pytest.mark.parametrize(("world", "name"), [(HOUSE, "sink"), (HOUSE, "stove"), (WAREHOUSE, "box")])
def test_what_is_modelled_into_another_mesh_is_never_said_to_be_absent(shared_data, world, name):
    with pytest.raises(SimyardError, match=f"cannot show that there is no {name}"):
        _truth(shared_data / world, {"exists": name})


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [SAMPLE_HOUSE, FZK, OFFICE, "Ifc2x3_Duplex_Architecture.ifc", "IfcOpenHouse_IFC4.ifc", "tested_sample_project.ifc"],
)
def test_doors_windows_and_rooms_agree_with_a_public_models_entities(name):
    building, model = building_of(_space(_public(name)).scene), ifcopenshell.open(_public(name))
    found = [len(building.doors), len(building.of_category("window")), len(building.rooms)]
    assert found == [len(model.by_type(kind)) for kind in ("IfcDoor", "IfcWindow", "IfcSpace")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("Ifc2s3_Duplex_Electrical.ifc", {"sconces": "6", "wall lights": "6", "light switches": "14"}),
        (OFFICE, {"towel dispensers": "5"}),
    ],
)
def test_a_public_models_things_are_counted_by_their_names(name, counts):
    assert {kind: _truth(_public(name), {"count": kind}) for kind in counts} == counts


@pytest.mark.slow
def test_the_sample_house():
    questions = ("How many chairs are there?", "How many tables are there?", "Is there a sofa?", "Is door 2 clear?")
    assert [_truth(_public(SAMPLE_HOUSE), question) for question in questions] == ["8", "2", "yes", "no"]
    assert _truth(_public(SAMPLE_HOUSE), "How wide is door 2?") == "0.69 m"  # 0.73 m in its lining, less two stops


@pytest.mark.slow
@pytest.mark.parametrize("x", [1.0, 1.04, 2.53, 3.07])
def test_a_body_of_70_cm_gets_through_the_78_cm_door_of_the_fzk_house(x):
    agent = _walk(_public(FZK), None, "Bad", wall_clearance=0.35, start_x=x, start_y=5.0)
    assert agent["success"] and agent["shortest_path_m"] > 1


@pytest.mark.slow
def test_an_office_with_no_slabs_is_walked_on_both_storeys():
    graph = reachable_from(Body(_space(_public(OFFICE)), BodySettings().body_size), (25.0, -13.0, 0.0))
    areas = np.bincount(graph.spots[:, 2] > 4) * 0.125**2
    assert areas.min() > 1200
