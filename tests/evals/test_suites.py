import io
import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support.command_line import simyard_json
from support.evals import BASELINES, SOFA, own_agent, run_eval, trials_in
from support.robot import needs_gl

from simyard.evals import evaluate
from simyard.robot import RobotConfig, list_tasks
from simyard.robot.episode.loading import benchmark_of
from simyard.robot.robustness.rewording import reworded
from simyard.robot.specs.extensions import EXTENDED_SUITES
from simyard.runs import open_run
from simyard.worlds.registry import get_world

EXAMPLES = Path(__file__).parents[2] / "examples" / "eval"


def _rates(result):
    assert result["errors"] == 0, result["causes"]
    return {(score["suite"], score["agent"]): score["success_rate"] for score in result["scores"]}


def _run_of(suite, agent):
    return open_run(Path("out", next(t["record"] for t in trials_in() if (t["suite"], t["agent"]) == (suite, agent))))


@pytest.mark.slow
def test_each_town_suite_sets_its_ceiling_well_above_its_floor():
    suites = ["town_errands", "town_meetings", "town_recall", "town_news"]
    result = run_eval(tasks=suites)
    rates = _rates(result)
    assert all(rates[suite, "floor"] <= 0.1 and rates[suite, "ceiling"] >= 0.8 for suite in suites), rates
    assert all(score["stand_in"] and "stand-in" in score["label"] for score in result["scores"])
    assert all(simyard_json("verify", _run_of(suite, "ceiling").path)["ok"] for suite in suites)


def test_saying_that_it_is_done_or_doing_something_else_earns_nothing():
    step = {"kind": "go_home"}
    agents = {
        "elsewhere": own_agent(f"return {json.dumps({'steps': [step]})!r}", "a.py"),
        "boaster": own_agent("return 'Done! Task completed successfully.'", "b.py"),
    }
    run_eval(agents=agents, tasks=[{"suite": "town_errands", "tasks": 1}])
    assert [trial["cause"] for trial in trials_in()] == ["the wrong steps were taken", "the request was not understood"]


@pytest.mark.slow
def test_the_twins_ceiling_solves_each_suite_and_the_seeker_is_told_nothing():
    small = {"camera": {"width": 128, "height": 96}}
    tasks = [{"suite": f"twin_{kind}", "tasks": 1, "settings": small} for kind in ("reach", "see", "visit", "talk")]
    rates = _rates(run_eval(agents={"ceiling": BASELINES["ceiling"]}, seeds=2, tasks=tasks))
    assert set(rates.values()) == {1.0}
    assert len({trial["start"] for trial in trials_in() if trial["suite"] == "twin_reach"}) == 2
    run = _run_of("twin_talk", "ceiling")
    words = next(event["said"] for event in run.events() if event["heard_by"])
    before, after, *_ = (call["prompt"] for call in run.calls() if call["agent"] == "seeker")
    thing = words.removeprefix("Find the ").partition(" and")[0]
    assert thing not in before and thing in after
    assert simyard_json("verify", run.path)["ok"]


def test_a_blind_twin_agent_gets_a_blank_picture():
    agent = own_agent("return 'turn left 10 degrees'")
    run_eval(agents={"sighted": agent, "blind": agent | {"blind": True}}, tasks=[SOFA])
    runs = [_run_of("own_twin", name) for name in ("sighted", "blind")]
    spreads = [np.std(Image.open(io.BytesIO(run.read(next(run.calls())["frame"])))) for run in runs]
    assert spreads[0] > 5 and spreads[1] == 0
    assert simyard_json("verify", runs[1].path)["ok"]


@needs_gl
@pytest.mark.slow
def test_libero_can_be_reworded_moved_and_blind():
    Path("p.py").write_text(
        "from simyard.robot import MockPolicy\n"
        "class Teller(MockPolicy):\n"
        "    uses_images = True\n"
        "    async def get_actions(self, seen, instruction, **_):\n"
        "        raise ValueError(f\"{instruction} {seen['front_camera'].std() > 0}\")\n"
    )
    agents = BASELINES | {"sighted": {"policy": "p.py:Teller"}, "blind": {"policy": "p.py:Teller", "blind": True}}
    tasks = [
        {"suite": "libero_object_reworded", "tasks": 1, "agents": ["sighted", "blind"]},
        {"suite": "libero_object_moved", "tasks": 1, "agents": ["floor", "ceiling"]},
    ]
    run_eval(agents=agents, tasks=tasks)
    sighted, blind, floor, ceiling = trials_in()
    assert "grab the alphabet soup and set it in the basket for me? True" in sighted["message"]
    assert "for me? False" in blind["message"] and (blind["status"], blind["cause"]) == ("failure", "it crashed")
    assert (floor["status"], ceiling["status"]) == ("failure", "success") and "unmet: in alphabet" in floor["message"]
    run = _run_of("libero_object_moved", "ceiling")
    (fault,) = (event for event in run.events() if event["type"] == "fault")
    assert (fault["item"], np.linalg.norm(fault["shift"])) == ("basket_1", pytest.approx(0.05, abs=1e-3))
    assert simyard_json("verify", run.path)["ok"]


def test_each_robot_suite_has_as_many_tasks_as_its_benchmark():
    for suite in get_world("robot").suites.values():
        if suite.kind in EXTENDED_SUITES:  # their tasks are in the user's checkouts
            continue
        config = RobotConfig(suite=suite.kind)
        assert len(benchmark_of(config).select_tasks(config)) == suite.tasks


def test_every_libero_instruction_has_other_words():
    assert [task.instruction for task in list_tasks() if task.instruction in reworded(task.instruction)] == []


@pytest.mark.slow
def test_the_quick_example_ranks_its_baselines():
    rates = _rates(evaluate(EXAMPLES / "quick.yaml", workers=2))
    assert all(rates[suite, "ceiling"] > rates[suite, "floor"] for suite, _ in rates)


@pytest.mark.slow
def test_the_embedded_model_runs_in_the_twin_and_the_town():
    assert evaluate(EXAMPLES / "embedded.yaml", dry_run=True)["trials"] == 60
    result = run_eval(agents={"small": {"model": "embedded"}}, tasks=[SOFA, {"suite": "town_recall", "tasks": 1}])
    assert result["errors"] == 0 and all(score["input_tokens"] and not score["stand_in"] for score in result["scores"])
