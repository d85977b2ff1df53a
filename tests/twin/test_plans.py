import itertools
import shlex
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import shapely
from matplotlib.figure import Figure
from PIL import Image
from support.command_line import simyard_json
from support.scenes import ROOM, box, load, moved, prim, write_stage

from simyard.errors import SimyardError
from simyard.scenes.config import SceneConfig
from simyard.scenes.load import load_scene
from simyard.scenes.model import Storey
from simyard.spatial.collision_world import CollisionWorld
from simyard.twin.apps.plan.drawing import draw_plan
from simyard.twin.apps.plan.editor import PlanEditor
from simyard.twin.apps.plan.floor_plan import floor_plans, storey_of
from simyard.twin.apps.plan.lettering import Lettering
from simyard.twin.apps.plan.sheet import write_sheet
from simyard.twin.apps.plan.walkable import CellGrid
from simyard.twin.config import AgentSettings

SHELL = ROOM.partition('def Mesh "PartitionWall"')[0]  # ten metres by six, and empty
ROOF = box("Roof", (-0.2, -0.2, 3), (10.2, 6.2, 3.2))
DOWN = (0, 0, -1)


def _plans(body, **settings):
    return floor_plans(CollisionWorld(load(body)), AgentSettings(**settings))


def _is_walkable(plan, x, y):
    return plan.walkable.flat[np.linalg.norm(CellGrid(plan.extent).centres(0) - (x, y, 0), axis=2).argmin()]


@pytest.fixture(scope="module")
def flat():
    return floor_plans(CollisionWorld(load_scene(SceneConfig())))


@pytest.mark.parametrize("radius", [0.25, 0.5])
def test_the_walkable_area_is_the_floor_less_the_bodys_radius_along_each_wall(radius):
    (plan,) = _plans(SHELL + ROOF, wall_clearance=radius)
    assert (plan.elevation, plan.walkable_m2) == (0, pytest.approx((10 - 2 * radius) * (6 - 2 * radius), rel=0.015))


def test_table_tops_low_beams_and_the_insides_of_pillars_are_not_walkable_but_a_step_is():
    table, pillar = box("Table", (1, 1, 0), (3, 3, 0.7)), box("Pillar", (4, 1, -0.05), (5.5, 2.5, 3))
    beam, step = box("Beam", (6, 0, 1.5), (7, 6, 1.8)), box("Dais", (8, 0, 0), (10, 6, 0.2))
    (plan,) = _plans(SHELL + table + pillar + beam + step)
    places = {(2, 2): False, (4.75, 1.75): False, (6.5, 3): False, (9, 3): True, (2, 5): True}
    assert {place: _is_walkable(plan, *place) for place in places} == places


def test_walls_are_filled_and_the_room_that_they_enclose_is_not():
    (plan,) = _plans(ROOM + box("Hut", (2, 2, 0), (4, 4, 2)))
    solid = shapely.union_all([shape for _, shape in plan.section.solids])
    assert shapely.contains_xy(solid, [-0.1, 5, 3, 7], [3, 6.1, 3, 3]).tolist() == [True, True, False, False]
    assert shapely.multilinestrings(plan.section.lines).distance(shapely.Point(5, 3)) < 1e-6


def test_the_picture_lies_where_the_things_are_even_at_a_surveys_coordinates():
    x, y = 500_000, 4_000_000
    (plan,) = _plans(prim("Xform", "Site", moved(x, y, 120), SHELL, box("Mat", (7, 4, 0), (8, 5, 0.5), (1, 0, 0))))
    rows, columns = np.nonzero(plan.picture[..., 0] - plan.picture[..., 1].astype(int) > 60)
    (west, east, south, north), (height, width, _) = plan.extent, plan.picture.shape
    xs, ys = west + (columns + 0.5) / width * (east - west), north - (rows + 0.5) / height * (north - south)
    assert [xs.min() - x, xs.max() - x, ys.min() - y, ys.max() - y] == pytest.approx([7, 8, 4, 5], abs=0.03)
    assert (plan.elevation, plan.walkable_m2) == (120, pytest.approx(50, rel=0.02))


def test_a_lawn_and_a_roof_are_no_storeys_and_the_lawn_is_cropped():
    (plan,) = _plans(SHELL + ROOF + box("Lawn", (-60, -60, -0.6), (60, 60, -0.5)))
    assert plan.elevation == 0 and plan.extent == pytest.approx((-3, 13, -3, 9), abs=1)


def test_a_terrace_is_left_out_of_the_area_and_the_floor_under_a_skylight_is_not():
    roof = box("Roof", (-0.2, -0.2, 3), (4, 6.2, 3.2)) + box("Roof_2", (5, -0.2, 3), (12, 6.2, 3.2))
    (plan,) = _plans(SHELL + roof + box("Terrace", (10, 0, -0.1), (14, 6, 0)))
    assert plan.walkable_m2 == pytest.approx(9.5 * 5.5, rel=0.015) and plan.summary.endswith("walkable indoors")


def test_the_files_own_storeys_are_used_less_those_with_nowhere_to_stand():
    scene = replace(load(SHELL), storeys=(Storey("Footings", -1.5), Storey("Level 0", 0)))
    assert [plan.name for plan in floor_plans(CollisionWorld(scene))] == ["Level 0"]


def test_a_scene_with_no_floor_still_gets_a_plan():
    (plan,) = _plans(box("Die", (0, 0, 0), (0.1, 0.1, 0.1)))
    assert (plan.name, plan.walkable_m2) == ("No floor", 0) and plan.picture[..., 3].mean() > 200


def test_the_flat_has_two_storeys_each_with_its_own_names(flat):
    assert [plan.elevation for plan in flat] == [0, 2.8]
    assert storey_of(flat, [0, 1.2, 1.6, 2.8]).tolist() == [0, 0, 1, 1]
    rooms = [sorted(each.text for each in plan.captions if each.kind == "room") for plan in flat]
    assert rooms[0] == ["hall", "kitchen", "laundry", "living room"] and len(rooms[1]) == 5
    assert [{"sofa", "bed"} & {each.text for each in plan.captions} for plan in flat] == [{"sofa"}, {"bed"}]


@pytest.mark.parametrize("inches", [3, 8])
def test_no_name_covers_another(flat, inches):
    figure = Figure((inches, inches))
    draw_plan(axes := figure.subplots(), flat[0])
    figure.savefig("plan.png")
    (written,) = [each.written for each in axes.get_children() if isinstance(each, Lettering)]
    assert {"KITCHEN", "sofa"} <= {text.get_text() for text in written}
    assert not any(a.overlaps(b) for a, b in itertools.combinations([t.get_window_extent() for t in written], 2))


def test_the_command_draws_a_scene_with_its_labels():
    Path("l.yaml").write_text(r"things: [{name: '赤い箱 $\bad$', box: [[5, 0, 0], [6, 2, 2]]}]")
    done = simyard_json("twin", "plan", write_stage(SHELL), "--labels", "l.yaml", "-o", "out/Plan.PNG")
    assert done["storeys"] == [{"name": "Storey 1", "elevation": 0, "walkable_m2": pytest.approx(52.25, rel=0.015)}]
    red, green, _ = np.moveaxis(np.array(Image.open(done["path"]).convert("RGB"), int), 2, 0)
    assert (green - red > 25).mean() > 0.3 and (red - green > 100).sum() > 500


def test_a_plan_is_written_in_the_format_that_its_name_asks_for():
    plans = _plans(box("Die", (0, 0, 0), (0.1, 0.1, 0.1)))
    for name, start in (("plan.svg", b"<?xml"), ("plan.pdf", b"%PDF")):
        write_sheet(plans, "die", Path(name))
        assert Path(name).read_bytes().startswith(start)
    with pytest.raises(SimyardError, match=r"must end in \.png, \.svg or \.pdf"):
        write_sheet(plans, "die", Path("plan.jpg"))


def test_a_click_gives_the_thing_and_a_place_to_stand_on_the_near_side():
    editor = PlanEditor(SceneConfig(usd_path=write_stage(ROOM)), AgentSettings())
    floor = editor.pick({"origin": (2, 3, 1.2), "direction": DOWN})
    assert (floor.feet, floor.goal, floor.box) == ((2, 3, 0), (2, 3, 0), None)
    assert editor.pick({"origin": (9, 1, 1), "direction": (-2, 0, 0)}).goal == "red box"
    assert editor.pick({"origin": (2, 3, 1), "direction": (1, 0, 0)}).feet == pytest.approx((4.73, 3, 0), abs=0.03)
    assert editor.pick({"origin": (20, 3, 1.2), "direction": DOWN}) is None
    assert not editor.labels.path.exists()


def test_the_command_uses_flags_where_they_say_it_all():
    editor = PlanEditor(SceneConfig(usd_path=(scene := write_stage(ROOM))), AgentSettings())
    editor.edit({"kind": "room", "new": {"name": "Jo's; room", "box": [(0, 0, 0), (5, 6, 3)]}})
    flags = ["--usd", scene, "--labels", str(Path("scene.labels.yaml").absolute()), "--start", "Jo's; room"]
    assert shlex.split(editor.recipe({"start": "Jo's; room"}).command) == ["simyard", "twin", "run", *flags]
    assert editor.recipe({"goal": [1, 2, 0]}).command == "simyard twin run -c picked.yaml"
