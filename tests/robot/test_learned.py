import asyncio
import json
import subprocess
import sys
from pathlib import Path

import pytest
from strands import Agent
from support.command_line import simyard, simyard_json
from support.robot import needs_gl, of_type, run_robot, served
from support.scripted_caller import ScriptedCaller

from simyard.robot import SimEnv, SteppedSimEnv
from simyard.robot.policies.learned import WEIGHTS

MILK = {"suite": "libero_object", "task": 7, "policy": "learned", "fast_camera": True}
TOLD = "pick up the milk and place it in the basket"


def _endings(events):
    return [(end["outcome"], end["step"]) for end in of_type(events, "end")]


def test_it_fetches_a_moved_object_by_sight_and_fails_when_blind():
    moved = MILK | {"perturb": ["layout"], "episodes": 2, "max_steps": 180}
    seeing, blind = (run_robot(**moved, blind=is_blind)[0].outcome for is_blind in (False, True))
    assert (seeing["successes"], blind["successes"], seeing["stand_in"]) == (2, 0, False)
    assert WEIGHTS.stat().st_size <= 10_000_000


def test_told_to_fetch_another_object_it_goes_for_that_one():
    summary, events = run_robot(
        **MILK, instruction="pick up the cream cheese and place it in the basket", max_steps=150
    )
    assert summary.outcome["causes"] == {"wrong_object": 1} and "cream_cheese" in of_type(events, "end")[0]["message"]


def test_it_says_when_it_knows_no_object_or_cannot_load_its_weights():
    assert "not understood" in of_type(run_robot(**MILK, instruction="open the drawer")[1], "end")[0]["message"]
    Path("bad.onnx").write_text("no network")
    assert (
        "cannot load bad.onnx"
        in simyard("robot", "run", "--policy", "learned", "--checkpoint", "bad.onnx", expect=2).stderr
    )


@pytest.mark.parametrize("protocol", ["openpi", "groot"])
def test_a_protocol_changes_nothing(protocol):
    with served("--policy", "learned", "--protocol", protocol) as port:
        summary, events = run_robot(**MILK | {"policy": protocol, "policy_options": {"port": port}})
    assert _endings(events) == _endings(run_robot(**MILK)[1]) and summary.outcome["successes"] == 1
    assert not summary.outcome["stand_in"]


def test_a_planner_directs_it_step_by_step():
    replies = ["Instruction: pick up the milk", "Instruction: place it in the basket"]
    summary, events = run_robot(**MILK, planner={"model": {"replies": replies}, "steps_per_turn": 60})
    assert summary.outcome["successes"] == 1
    assert [each["text"] for each in of_type(events, "instruction")][:2] == [
        "pick up the milk",
        "place it in the basket",
    ]


@needs_gl
@pytest.mark.parametrize("protocol", ["openpi", "groot"])
def test_it_is_served_under_both_strands_tools(protocol):
    with served("--policy", "learned", "--protocol", protocol) as port:
        policy = {"instruction": TOLD, "policy_provider": protocol, "policy_port": port}
        whole = ScriptedCaller({"action": "execute", "max_episodes": 1, "record_video": False, **policy})
        Agent(model=whole, tools=[tool := SimEnv("sim", task_suite="libero_object")], callback_handler=None)("Go.")
        tool.cleanup()
        reset = {"action": "reset_episode", "task_name": TOLD.replace(" ", "_"), "record_video": False}
        stepped = ScriptedCaller(reset, {"action": "execute_steps", "num_steps": 200, **policy})
        tool = SteppedSimEnv("sim", task_suite="libero_object")
        Agent(model=stepped, tools=[tool], callback_handler=None)("Go.")
        asyncio.run(tool.cleanup())
    assert "Success rate: 100.0%" in whole.results[0]["content"][0]["text"]
    assert "Episode Reward: 1.000" in stepped.results[1]["content"][0]["text"]


@pytest.mark.slow
@needs_gl
def test_it_passes_four_in_five_of_the_standard_episodes():
    result = simyard_json("robot", "run", "--suite", "libero_object", "--policy", "learned", "--episodes", 10)
    assert result["episodes"] == 100 and result["successes"] >= 80


@pytest.mark.slow
def test_the_recipe_makes_weights_that_run_and_uses_no_standard_start():
    script = Path(__file__).parents[2] / "examples/robot/learned/rebuild.py"
    pytest.importorskip("onnxscript", reason="needs the dependency group `train`")
    subprocess.run([sys.executable, script, "made", "--share", "0.02"], check=True, capture_output=True)
    starts = [json.loads(file.read_text().partition("\n")[0]) for file in Path("made/runs").glob("*/run.jsonl")]
    assert {start["suite"] for start in starts} == {"own"}
    _, events = run_robot(**MILK, policy_options={"checkpoint": "made/learned.onnx"}, max_steps=10)
    assert _endings(events) == [("failure", 10)]
