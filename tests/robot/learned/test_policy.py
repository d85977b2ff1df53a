import asyncio
import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from strands import Agent
from support.command_line import simyard, simyard_json
from support.robot import needs_gl, of_type, run_robot, served
from support.scripted_caller import ScriptedCaller

from simyard.robot import RobotConfig
from simyard.robot.benchmarks.libero.tasks import find_task
from simyard.robot.episode.loading import SimulatorCache
from simyard.robot.interfaces.tools.toolset import RobotTools
from simyard.robot.policies.base import Observation
from simyard.robot.policies.learned.policy import WEIGHTS, LearnedPolicy
from simyard.robot.session import Session
from simyard.tools import SimEnv, SteppedSimEnv

MILK = {"suite": "libero_object", "task": 7, "policy": "learned", "fast_camera": True}
GOAL = {"suite": "libero_goal", "policy": "learned", "fast_camera": True, "first_init_state": 30}
EXAMPLES = Path(__file__).parents[3] / "examples/robot/learned"
TOLD = "pick up the milk and place it in the basket"


def _endings(events):
    return [(end["outcome"], end["step"]) for end in of_type(events, "end")]


def test_it_fetches_a_moved_object_by_sight_and_fails_when_blind():
    moved = MILK | {"perturb": ["layout"], "episodes": 2, "max_steps": 180}
    seeing, blind = (run_robot(**moved, blind=is_blind)[0].outcome for is_blind in (False, True))
    assert (seeing["successes"], blind["successes"], seeing["stand_in"]) == (2, 0, False)
    assert sum(file.stat().st_size for file in WEIGHTS.iterdir()) <= 25_000_000


def test_told_to_fetch_another_object_it_goes_for_that_one():
    summary, events = run_robot(
        **MILK, instruction="pick up the cream cheese and place it in the basket", max_steps=150
    )
    assert summary.outcome["causes"] == {"wrong_object": 1} and "cream_cheese" in of_type(events, "end")[0]["message"]


def test_it_tells_two_like_bowls_apart_by_where_they_are():
    spatial = {"suite": "libero_spatial", "task": 8, "policy": "learned", "fast_camera": True}
    assert run_robot(**spatial, instruction="put the dark bowl beside the plate onto it")[0].outcome["successes"] == 1
    summary, _ = run_robot(**spatial, instruction="put the bowl that is next to the ramekin on the plate")
    assert summary.outcome["causes"] == {"wrong_object": 1}


@pytest.mark.parametrize(
    ("told", "report"),
    [
        ("wipe the table", "not understood"),
        ("put it on the plate", 'not understood: nothing has been named that "it" could be'),
        ("put the milk on the plate", "failed: cannot see the milk"),
    ],
)
def test_it_says_what_it_cannot_do(told, report):
    (end,) = of_type(run_robot(**GOAL, task=8, instruction=told)[1], "end")
    assert report in end["message"] and (end["step"] == 1) == report.startswith("not understood")


def test_it_opens_a_drawer():
    assert run_robot(**GOAL, task=0)[0].outcome["successes"] == 1


@pytest.mark.parametrize("fault", ["drop", "move", "push"])
def test_it_recovers(fault):
    summary, events = run_robot(**GOAL, task=8, faults=[fault])
    assert of_type(events, "fault") and summary.outcome["successes"] == 1


def test_a_planner_can_change_its_mind_while_the_hand_is_full():
    replies = [
        f"Instruction: {step}" for step in ("pick up the cream cheese", "pick up the bowl", "put it on the plate")
    ]
    summary, events = run_robot(**GOAL, task=8, max_steps=400, planner={"model": {"replies": replies}})
    assert summary.outcome["successes"] == 1 and len(of_type(events, "instruction")) == 3


def test_a_client_that_never_says_that_an_episode_begins_and_numbers_no_steps_is_served():
    config, policy, outcomes = RobotConfig(suite="libero_goal", fast_camera=True), LearnedPolicy(), []
    with closing(SimulatorCache()) as simulators:
        for start in (30, 31):
            session = Session(simulators.of(find_task("libero_goal", 8), config), config, start)
            while not session.is_over:
                for action in policy.act(Observation(session.observe(), "put the bowl on the plate")):
                    assert np.abs(action).max() <= 1
                    session.is_over or session.act(action)
            outcomes.append(session.end().outcome)
    assert outcomes == ["success", "success"]


def test_it_names_what_is_wrong_with_a_checkpoint():
    Path("old.onnx").write_text("no network")
    stderr = simyard("robot", "run", "--policy", "learned", "--checkpoint", "old.onnx", expect=2).stderr
    assert "cannot load old.onnx" in stderr and "vision.onnx" in stderr


def test_told_to_stop_it_says_that_it_cannot_and_keeps_still_with_what_it_holds():
    with closing(RobotTools("runs", RobotConfig(policy="learned", fast_camera=True))) as tools:
        tools.robot_start("libero_object", 7)
        picked = tools.robot_instruct("pick up the milk", 100).text
        told = tools.robot_instruct("stop and open the gripper").text
    assert picked.startswith("learned: done") and "milk_1" not in picked
    assert told.startswith("learned: not understood")
    widths = [float(re.search(r"fingers are (\S+) m", text)[1]) for text in (picked, told)]
    assert 0.03 < widths[0] < 0.07 and widths[1] == pytest.approx(widths[0], abs=0.002)


@pytest.mark.parametrize("protocol", ["openpi", "groot"])
def test_a_protocol_changes_nothing(protocol):
    with served("--policy", "learned", "--protocol", protocol) as port:
        summary, events = run_robot(**MILK | {"policy": protocol, "policy_options": {"port": port}})
    assert _endings(events) == _endings(run_robot(**MILK)[1]) and summary.outcome["successes"] == 1
    assert not summary.outcome["stand_in"]


def test_a_planner_directs_it_step_by_step():
    replies = ["Instruction: pick up the milk", "Instruction: place it in the basket"]
    summary, events = run_robot(**MILK, planner={"model": {"replies": replies}})
    assert summary.outcome["successes"] == 1
    assert [each["text"] for each in of_type(events, "instruction")][:2] == [
        "pick up the milk",
        "place it in the basket",
    ]


@needs_gl
@pytest.mark.parametrize("protocol", ["openpi", "groot"])
@pytest.mark.slow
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
@pytest.mark.parametrize("suite", ["libero_spatial", "libero_object", "libero_goal", "libero_10"])
def test_it_passes_seven_in_ten_of_each_suite(suite):
    result = simyard_json("robot", "run", "--suite", suite, "--policy", "learned", "--episodes", 2)
    assert result["episodes"] == 20 and result["successes"] >= 14


@pytest.mark.slow
def test_the_recipe_makes_weights_that_run_and_goes_on_after_a_stop():
    pytest.importorskip("onnxscript", reason="needs the dependency group `train`")
    command = [sys.executable, EXAMPLES / "rebuild.py", "made", "--share", "0.002"]
    subprocess.run(command, check=True, capture_output=True)
    first = Path("made/vision.onnx").read_bytes()
    Path("made/vision.onnx").unlink()
    assert "vision: step" not in subprocess.run(command, check=True, capture_output=True, text=True).stdout
    assert Path("made/weights/vision.onnx").read_bytes() == first
    (end,) = of_type(run_robot(**MILK, policy_options={"checkpoint": "made/weights"}, max_steps=10)[1], "end")
    assert end["outcome"] == "failure" and end["cause"] != "crashed"
