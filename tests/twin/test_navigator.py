"""The navigator, with a mock for its eyes: it takes what is red for the goal. Slow tests use the real models."""

import dataclasses
import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import scenes
from support.command_line import simyard, simyard_json
from support.evals import run_eval, trials_in
from support.forgery import forged
from support.scenes import box, prim, write_stage
from support.twin_runs import room_settings, verified_events

from simyard import twin
from simyard.config.settings import check
from simyard.embodied.camera import CameraConfig, png
from simyard.embodied.language.colours import COLOURS
from simyard.embodied.navigation.colour_fit import colour_fit
from simyard.embodied.navigation.perception import ChatPerception, Detection, DetectorPerception
from simyard.embodied.navigation.sightings import SURE, locate
from simyard.embodied.navigation.view import DepthView
from simyard.embodied.navigation.vocabulary import INDOOR_THINGS
from simyard.errors import SimyardError
from simyard.models import Message, Model, ModelConfig, Reply, Request
from simyard.runs import open_run
from simyard.spatial.pose import Pose
from simyard.twin.apps.dataset.export import export_dataset
from simyard.twin.config import TwinConfig
from simyard.twin.replay import differences

EXAMPLES = Path(__file__).parents[2] / "examples" / "twin"
SEES_RED = """
import io
import numpy as np
from PIL import Image
from simyard.models import Reply

def answer(request, seed):
    if request.purpose.startswith("room"):
        return Reply("Yes" if "store" in request.messages[-1].text else "No")
    rgb = np.asarray(Image.open(io.BytesIO(request.messages[-1].images[0]))).astype(int)
    share = ((rgb[..., 0] > 60) & (rgb[..., 0] > 3 * rgb[..., 1:].max(axis=2))).mean()
    chance = 0.6 + 0.4 * share**0.5 if share > 0.004 else 0.0
    return Reply("Yes" if chance else "No", scores={"Yes": chance, "No": 1 - chance})
"""
WALLS = scenes.ROOM[: scenes.ROOM.index('def Cube "RedBox"')]
RED = (1, 0, 0)
ROOM = (
    WALLS + box("RedBox", (8.5, 0.5, 0), (9.3, 1.5, 1.8), RED) + box("BlueBox", (0.1, 5, 0), (0.9, 5.9, 1.8), (0, 0, 1))
)


def navigate(body=ROOM, task=None, labels=None, **agents):
    Path("eyes.py").write_text(SEES_RED)
    settings = room_settings(
        scene={"usd_path": write_stage(body, name="building.usda"), "labels": labels},
        camera={"width": 256, "height": 192},
        agents={"action_mode": "navigate", **agents},
        task=task or {"goal": {"reach": "red box", "needs_done": True}},
    )
    settings |= {"simulation": {}, "vlm": {"backend": "python", "model": "eyes.py:answer", "check_vision": False}}
    summary = twin.run(check(TwinConfig, settings, "test"))
    return summary, verified_events(summary.run_dir)


def test_it_walks_round_a_wall_to_the_goal_and_says_done():
    summary, events = navigate()
    assert summary.outcome["success"] and events[-1]["done"] and summary.outcome["spl"] > 0.4
    assert "with depth" in events[0]["model"] and not summary.outcome["stand_in"]
    assert {"exploring", "approaching", "found"} <= {event["navigation"]["activity"] for event in events}
    run = open_run(summary.run_dir)
    assert sum(call["purpose"] == "decide" for call in run.calls()) < len(events)  # only new views are asked about
    first, last = (np.asarray(Image.open(run.path / events[n]["map_frame"])) for n in (0, -1))
    assert (first == 255).all(axis=2).mean() < (last == 255).all(axis=2).mean()

    def step_aside(events):
        events[12]["raw_text"] = "Exploring: move left 0.9 m"

    assert "step 12" in next(differences(forged(summary.run_dir, step_aside)))


def test_it_gets_there_with_typical_noise():
    summary, events = navigate(noise="typical")
    assert summary.outcome["success"] and summary.outcome["spl"] > 0.3
    assert events[0]["model"].endswith("depth (noisy), pose (noisy), colour, motion noise")


def test_it_gets_sensors_only():
    assert [field.name for field in dataclasses.fields(DepthView)] == ["rgb", "depth", "pose", "eye_height", "camera"]
    # Neither the scene's names nor which thing is the goal can change what it does.
    renamed = ROOM.replace("RedBox", "Crate").replace("BlueBox", "RedBox").replace("Wall", "Side")
    (_, ours), (summary, theirs) = navigate(), navigate(renamed)
    assert [event["raw_text"] for event in ours] == [event["raw_text"] for event in theirs]
    assert summary.outcome["success"] is False


@pytest.mark.parametrize(("start_z", "goal_z"), [(0, 2.88), (2.88, 0)])
def test_it_takes_the_stairs(start_z, goal_z):
    steps = "".join(box(f"Step{n}", (3 + 0.28 * n, 0, 0), (3.28 + 0.28 * n, 1.2, 0.18 * (n + 1))) for n in range(16))
    shell = WALLS[: WALLS.index('def Mesh "Partition')].replace(", 3)", ", 6)").replace(", 1.5)", ", 3)")
    upstairs = box("Upper", (0, 1.2, 2.7), (10, 6, 2.88)) + box("Landing", (7.48, 0, 2.7), (10, 1.2, 2.88))
    goal = box("RedBox", (0.2, 5, goal_z), (1, 5.8, goal_z + 1), RED)
    summary, events = navigate(shell + steps + upstairs + goal, start_x=8.5, start_y=4, start_z=start_z)
    assert summary.outcome["success"] and events[-1]["pose_after"]["z"] == pytest.approx(goal_z, abs=0.01)


def test_it_learns_of_glass_by_walking_into_it():
    glass = box("Glass", (3.5, 0, 0), (3.52, 3.5, 3)).replace(
        "double size", "float[] primvars:displayOpacity = [0.1]\ndouble size"
    )
    hall = WALLS[: WALLS.index('def Mesh "Partition')]
    summary, events = navigate(hall + glass + box("RedBox", (6, 0.5, 0), (6.8, 1.5, 1), RED))
    assert summary.outcome["success"] and "/Glass" in {event["collided_with"] for event in events}


def test_it_goes_on_after_a_false_sighting():
    decoy = box("Decoy", (0.1, 2.5, 0), (0.6, 3.1, 1), RED)
    summary, events = navigate(ROOM + decoy, task={"goal": {"reach": "red box"}})
    arrival = next(event for event in events if event["navigation"]["activity"] == "found")
    assert arrival["pose_after"]["x"] < 2 and not arrival["success"] and summary.outcome["success"]


def test_a_thing_that_is_not_there_ends_the_search_with_that_result():
    summary, events = navigate(WALLS, task={"prompt": "Find the unicorn."})
    assert "did not find the unicorn" in summary.message and summary.status == "finished"
    assert len(events) < 100 and max(event["pose_after"]["x"] for event in events) > 5


@pytest.mark.parametrize(
    ("question", "answer"), [("How many red boxes are there?", "2"), ("Is there a red box?", "yes")]
)
def test_it_answers_from_what_it_has_found(question, answer):
    boxes = box("RedBox_1", (8.5, 0.5, 0), (9, 1, 1), RED) + box("RedBox_2", (0.5, 5, 0), (1, 5.5, 1), RED)
    summary, events = navigate(WALLS + prim("Xform", "Stock", boxes), task={"question": question})
    assert (events[-1]["answer"], summary.outcome["success"]) == (answer, True)


@pytest.fixture
def tight_boxes(monkeypatch):
    """Eyes that outline what is red, as a detector would. A chat model's tiles are too coarse to measure by."""

    def detect(self, ask, rgb, name):
        rows, columns = np.nonzero((rgb[..., 0] > 60) & (rgb[..., 0] > 3 * rgb[..., 1:].max(axis=2).astype(int)))
        return [Detection((columns.min(), rows.min(), columns.max() + 1, rows.max() + 1), 1.0)] if len(rows) else []

    monkeypatch.setattr(ChatPerception, "detect", detect)


def exit_hall(*things):
    """A hall with a red exit door, 1.4 m wide, in its east wall."""
    return (
        WALLS[: WALLS.index('def Mesh "Partition')] + box("Exit", (9.94, 2.3, 0), (10, 3.7, 2.1), RED) + "".join(things)
    )


def test_it_measures_a_doors_width_by_its_own_depth(tight_boxes):
    _, events = navigate(exit_hall(), task={"question": {"clear_width": "exit"}})
    # It takes 0.16 m off for a frame, which this door lacks.
    assert float(events[-1]["answer"].removesuffix(" m")) == pytest.approx(1.4 - 0.16, abs=0.2)


def test_it_picks_the_nearest_width_on_offer(tight_boxes):
    choices = ["0 m", "0.7 m", "140 cm", "2 m"]  # the wall behind this door has no opening, so the truth is 0 m
    _, events = navigate(exit_hall(), task={"question": {"clear_width": "exit", "choices": choices}})
    assert events[-1]["answer"] == "140 cm"


@pytest.mark.parametrize(("crate", "answer"), [("", "yes"), (box("Crate", (9, 2.6, 0), (9.6, 3.4, 0.6)), "no")])
def test_it_sees_whether_a_door_is_blocked(crate, answer, tight_boxes):
    _, events = navigate(exit_hall(crate), task={"question": {"is_clear": "exit"}})
    assert events[-1]["answer"] == answer


def test_it_names_the_room_that_its_eyes_choose_beside_the_thing():
    rooms = [
        {"name": "kitchen", "box": [[0, 0, 0], [5, 6, 3]]},
        {"name": "store", "box": [[5, 0, 0], [10, 6, 3]]},
    ]
    Path("labels.yaml").write_text(json.dumps({"rooms": rooms}))
    summary, events = navigate(task={"question": {"room_of": "red box"}}, labels="labels.yaml")
    assert (events[-1]["answer"], summary.outcome["success"]) == ("store", True)
    assert events[-1]["pose_after"]["x"] > 5
    asked = {call["step"] for call in open_run(summary.run_dir).calls() if call["purpose"].startswith("room")}
    assert len({round(events[step]["pose_before"]["yaw"]) for step in asked}) == 5


def test_the_detectors_boxes_are_kept_unless_a_rival_fits_far_better():
    found = [
        {"box": [0, 0, 0.5, 0.5], "scores": {"sofa | couch": 0.15, "bed": 0.1}},
        {"box": [0.5, 0.5, 1, 1], "scores": {"sofa | couch": 0.1, "bed": 0.9}},
    ]
    asked = []

    def ask(queries):
        asked.extend(queries)
        return [Reply(json.dumps(found))]

    (detection,) = DetectorPerception(("couch", "bed")).detect(ask, np.zeros((100, 200, 3), np.uint8), "sofa")
    assert (detection.box, detection.strength, asked[0].options) == ((0, 0, 100, 50), 1, ("sofa | couch", "bed"))


def test_the_classifier_weighs_a_box_against_its_rivals_and_names_the_room():
    asked = []

    def ask(queries):
        asked.extend(queries)
        return [Reply("", scores=dict(zip(queries[0].options, (0.2, 0.8, 0, 0, 0), strict=False)))]

    eyes, rgb = DetectorPerception(("bed", "piano")), np.zeros((200, 400, 3), np.uint8)
    best, outdone = (eyes.check(ask, rgb, "sofa", Detection((100, 50, 200, 150), share), 1) for share in (1, 0.3))
    assert 0 < outdone < best < 0.5
    assert (asked[0].options[:4], asked[0].rgb.shape) == (("sofa", "bed", "piano", "wall"), (124, 124, 3))
    assert eyes.rooms(ask, ("kitchen", "store")) == {"kitchen": 0.2, "store": 0.8}


@pytest.mark.parametrize(
    ("lit", "fitting"), [((190, 190, 190), "white"), ((110, 110, 110), "grey"), ((20, 40, 150), "blue")]
)
def test_a_things_colour_allows_for_shade_and_leaves_out_the_wall_behind(lit, fitting):
    rgb = np.full((384, 512, 3), (150, 30, 30), np.uint8)
    rgb[150:250, 235:265] = lit  # a thin thing, so that its box is mostly the red wall
    view = DepthView(rgb, np.full((384, 512), 2.0), Pose(0, 0, 0, 0, 0), 1.5, CameraConfig())
    look = locate(view, (200, 150, 300, 250))
    assert [colour for colour in COLOURS if colour_fit(view, look, colour) > 0.5] == [fitting]


def test_its_moves_are_exported_with_the_task_and_not_with_what_its_eyes_were_asked():
    export_dataset([navigate()[0].run_dir], Path("set"))
    rows = [json.loads(line) for line in Path("set/metadata.jsonl").read_text().splitlines()]
    assert rows and all(row["prompt"] == row["task"] for row in rows)
    assert [row["messages"][1]["content"][0]["text"] for row in rows] == [row["action"] for row in rows]


def test_a_models_thinking_is_not_its_yes_or_no():
    def ask(queries):
        return [Reply("<think>No bed on the left.</think>Yes")] * len(queries)

    assert ChatPerception().rooms(ask, ("bedroom",)) == {"bedroom": 1}


def test_failures_are_grouped():
    Path("eyes.py").write_text(SEES_RED)
    shut = box("Shut", (4.9, 4.4, 0), (5.1, 6, 3))
    cases = {
        "never_saw": (ROOM + shut, "red box"),
        "saw_and_missed": (WALLS + box("BlueBox", (0.1, 5, 0), (0.9, 5.9, 1.8), (0, 0, 1)), "blue box"),
        "wrong_thing": (ROOM, "blue box"),
    }
    common = {"camera": {"width": 256, "height": 192}, "agents": {"start_x": 2, "start_y": 1}}
    tasks = [
        {
            "world": "twin",
            "name": cause,
            "settings": common
            | {
                "scene": {"usd_path": write_stage(body, name=f"{cause}.usda")},
                "task": {"goal": {"reach": goal, "needs_done": True}},
            },
        }
        for cause, (body, goal) in cases.items()
    ]
    run_eval(agents={"mock": {"python": "eyes.py:answer", "action_mode": "navigate"}}, tasks=tasks)
    assert [each["cause_code"] for each in trials_in()] == list(cases)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"movement": "fly"}, "needs agents.movement: walk"),
        ({"task": {"goal": {"reach": [3, 3, 0]}}}, "in words"),
        ({"task": {"goal": {"visit": ["red box", [3, 3, 0]]}}}, "in words"),
    ],
)
def test_what_it_cannot_do_is_refused(changes, cause):
    with pytest.raises(SimyardError, match=cause):
        navigate(**changes)


@pytest.mark.slow
def test_a_missing_detector_is_named():
    Path("empty").mkdir()
    done = simyard("twin", "run", "--headless", "--backend", "detector", "--model", "empty", expect=2)
    assert "cannot load the model empty" in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize(("thing", "room", "absent"), [("stove", "kitchen", "toilet"), ("toilet", "bathroom", "stove")])
def test_the_real_models_outline_a_thing_name_its_room_and_see_no_other(thing, room, absent):
    goal = {"see": thing, "min_view_share": 0.04}
    changes = {"scene.usd_path": "builtin:building:2", "agents.baseline": "shortest_path", "task.goal": goal}
    config = twin.load_config(None, changes | {"agents.start": room})
    arrival = list(open_run(twin.run(config).run_dir).events())[-1]
    (view,) = twin.capture(config, [arrival["pose_after"].values()])
    is_the_thing = np.isin(view.masks, [seen.id for seen in view.objects if thing in seen.prim_path.lower()])
    model, eyes = Model(ModelConfig(backend="detector")), DetectorPerception(INDOOR_THINGS)

    def ask(queries):
        (query,) = queries
        message = Message(query.text, (png(view.rgb if query.rgb is None else query.rgb),))
        return [model.ask(Request((message,), options=query.options, schema=query.schema))]

    def believed(name):
        return [
            found for found in eyes.detect(ask, view.rgb, name) if eyes.check(ask, view.rgb, name, found, 1) >= SURE
        ]

    is_boxed = np.zeros_like(is_the_thing)
    for left, top, right, bottom in (found.box for found in believed(thing)):  # a bowl and a cistern may have one each
        is_boxed[top:bottom, left:right] = True
    inside = is_the_thing[is_boxed]
    assert inside.mean() > 0.4 and inside.sum() > 0.6 * is_the_thing.sum()
    assert believed(absent) == []
    rooms = eyes.rooms(ask, ("bathroom", "bedroom", "kitchen", "living room"))
    assert max(rooms, key=rooms.get) == room


@pytest.mark.slow
def test_the_real_models_find_a_stove_rooms_away():
    result = simyard_json("twin", "run", "-c", EXAMPLES / "find.yaml", "--headless")
    assert result["success"] and not result["stand_in"] and result["agents"][0]["shortest_path_m"] > 5
    assert simyard_json("verify", result["run_dir"])["ok"]
    assert simyard_json("video", result["run_dir"])["frames"] == 10 * result["decisions"]


@pytest.mark.slow
def test_the_real_models_find_a_labelled_thing_in_kibo(shared_data):
    label = {"name": "red circle", "box": [[-0.2, -9.2, 0.7], [0.35, -8.9, 1.15]]}
    Path("labels.yaml").write_text(json.dumps({"things": [label]}))
    # The airlock stands out before it, as in examples/twin/kibo.yaml.
    Path("config.yaml").write_text("task: {goal: {reach: red circle, within_m: 1.5, needs_done: true}}")
    flags = ("--labels", "labels.yaml", "--action-mode", "navigate", "--headless")
    assert simyard_json("twin", "run", "--usd", shared_data / "twin/kibo/kibo.usdc", *flags)["success"]
