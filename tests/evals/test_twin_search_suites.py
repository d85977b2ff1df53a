"""twin_find and twin_answer, and the user's own questions and labels in an evaluation."""

import collections
import json
from pathlib import Path

import pytest
from support.evals import BASELINES, own_agent, run_eval, trials_in
from support.scenes import FURNISHED, FURNISHED_ROOMS, ROOM, box, load, write_stage
from support.twin_runs import run_in_room, verified_events

from simyard.errors import SimyardError
from simyard.runs import open_run
from simyard.scenes.config import SceneConfig
from simyard.scenes.load import load_scene
from simyard.spatial.collision_world import CollisionWorld
from simyard.twin.interfaces.suites import scene_settings
from simyard.twin.replay import stored_config
from simyard.twin.tasks.questions.any_building import question_in
from simyard.twin.tasks.questions.balanced import question_for
from simyard.twin.tasks.questions.truth import ask

SMALL = {"camera": {"width": 128, "height": 96}}
ORACLE = {"oracle": BASELINES["ceiling"]}


@pytest.mark.slow
def test_the_oracle_finds_and_answers_and_an_agent_that_gives_up_at_once_fails():
    agents = ORACLE | {
        "quitter": own_agent("return 'answer \"99\"' if 'Answer with' in request.messages[-1].text else 'done'")
    }
    tasks = [{"suite": suite, "tasks": [4, 7], "settings": SMALL} for suite in ("twin_find", "twin_answer")]
    run_eval(agents=agents, tasks=tasks)
    trials = trials_in()
    assert collections.Counter((each["suite"], each["agent"], each["cause_code"]) for each in trials) == {
        ("twin_find", "oracle", ""): 2,
        ("twin_find", "quitter", "done_elsewhere"): 2,
        ("twin_answer", "oracle", ""): 2,
        ("twin_answer", "quitter", "wrong_answer"): 2,
    }
    found, answered = (next(t for t in trials if t["suite"] == task["suite"]) for task in tasks)
    assert open_run(Path("out", found["record"])).config()["scene"]["usd_path"] == "builtin:building:1"
    assert verified_events(Path("out", found["record"]))[-1]["done"]
    assert verified_events(Path("out", answered["record"]))[-1]["answer"] == answered["evidence"]["truth"]
    frames = sum(len(each["evidence"]["frames"]) for each in trials if "evidence" in each)
    assert Path("out/report.html").read_text().count("data:image/jpeg") == frames > 4


@pytest.mark.parametrize(
    ("replies", "success"),
    [
        (("turn left 90 degrees", "move forward 1 m", "stay"), False),
        (("turn left 90 degrees", "move forward 1 m", "done"), True),
        (("done",), False),
        (("move left 1 m", "move right 1 m", "done"), False),
    ],
)
def test_success_needs_done_at_the_goal(replies, success):
    agents, goal = {"start_x": 1.2, "start_y": 3.4}, {"reach": "blue box", "needs_done": True}
    assert run_in_room(replies, agents=agents, task={"goal": goal})[0].outcome["success"] is success


def test_the_search_suites_take_a_users_building():
    Path("labels.yaml").write_text(json.dumps({"rooms": FURNISHED_ROOMS}))
    settings = SMALL | {"scene": {"usd_path": write_stage(FURNISHED), "labels": "labels.yaml"}}
    goals = {
        "twin_find": {"chair", "bed", "fridge", "stove"},
        "twin_find_room": {"bedroom", "kitchen"},
        "twin_find_colour": {"red chair", "blue chair"},
        "twin_find_near": {"chair by the bed", "chair by the fridge"},
    }
    suites = [*goals, "twin_find_passed", "twin_answer"]
    run_eval(agents=ORACLE, tasks=[{"suite": suite, "tasks": 2, "settings": settings} for suite in suites])
    trials = trials_in()
    assert [each["status"] for each in trials] == ["success"] * 12
    for each in trials:
        if names := goals.get(each["suite"]):
            (goal,) = stored_config(open_run(Path("out", each["record"])), None).task.goal.targets
            assert str(goal) in names
    assert [each["metrics"]["last_leg_spl"] > 0.9 for each in trials if "passed" in each["suite"]] == [True, True]


def test_a_building_with_nothing_to_ask_for_is_refused_before_any_trial():
    with pytest.raises(SimyardError, match="no furnished room"):
        run_eval(tasks=[{"suite": "twin_find_room", "settings": {"scene": {"usd_path": write_stage(FURNISHED)}}}])


def test_one_suite_in_two_buildings_is_one_row():
    files = [write_stage(body, name=name) for name, body in (("a.usda", FURNISHED), ("b.usda", ROOM))]
    tasks = [{"suite": "twin_find", "tasks": 1, "settings": SMALL | {"scene": {"usd_path": file}}} for file in files]
    run_eval(agents=ORACLE, tasks=tasks)
    assert {(each["suite"], each["task"]) for each in trials_in()} == {
        ("twin_find", "a.usda 0"),
        ("twin_find", "b.usda 0"),
    }


def test_questions_in_a_users_building_take_turns_with_their_answers():
    space = CollisionWorld(load(FURNISHED))
    truths = collections.Counter(ask(question_in(space, number), space).truth for number in range(12))
    assert truths["1"] == truths["2"] >= 3
    with pytest.raises(SimyardError, match="cannot make fair questions"):
        question_in(CollisionWorld(load(box("Thing", (0, 0, 0), (1, 1, 1)))), 0)


@pytest.mark.parametrize("is_built_in", [False, True])
@pytest.mark.slow
def test_a_changed_labels_file_is_another_task(is_built_in):
    scene = {"usd_path": "builtin:flat" if is_built_in else write_stage(ROOM), "labels": "names/labels.yaml"}
    task = {
        "world": "twin",
        "name": "q",
        "settings": SMALL | {"scene": scene, "task": {"question": {"count": "crate"}}},
    }
    Path("names").mkdir()
    for count in (1, 2):
        Path("names/labels.yaml").write_text("things:\n" + "- {name: crate, box: [[1, 1, -0.1], [2, 2, 1]]}\n" * count)
        run_eval(agents=ORACLE, tasks=[task])
        assert [(each["status"], each["evidence"]["truth"]) for each in trials_in()] == [("success", str(count))]


def _truth(number):
    scene = load_scene(SceneConfig(**{key[6:]: value for key, value in scene_settings("answer", number).items()}))
    return ask(question_for(number, scene), CollisionWorld(scene)).truth


def test_the_exit_is_clear_beside_a_pallet_and_not_behind_one():
    assert (_truth(3), _truth(11)) == ("yes", "no")
