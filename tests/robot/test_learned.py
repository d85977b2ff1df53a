import asyncio
import json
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
from simyard.robot.diagnosis.rules import diagnose
from simyard.robot.episode.loading import SimulatorCache
from simyard.robot.interfaces.tools.toolset import RobotTools
from simyard.robot.policies.learned import WEIGHTS, LearnedPolicy
from simyard.robot.policies.learned_language import OBJECTS, object_to_fetch
from simyard.robot.robustness.perturbations.language import rephrased
from simyard.robot.robustness.rewording import reworded
from simyard.robot.session import Session
from simyard.tools import SimEnv, SteppedSimEnv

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


@pytest.mark.parametrize(
    "instruction",
    [
        *("stop and open the gripper", "do not touch the milk", "put the milk on the floor", "pick up the basket"),
        *("take the milk out of the basket", "put the milk and the butter in the basket", "Stop. Pick up the milk."),
        *("pick up the milk next to the ketchup", "move the gripper toward the milk", ""),
    ],
)
def test_it_takes_no_other_instruction_for_its_one_job(instruction):
    assert object_to_fetch(instruction) is None


def test_it_reads_its_job_in_every_wording_of_the_suites():
    for name in OBJECTS:
        plain = f"pick up the {name} and place it in the basket"
        varied = [rephrased(plain, level, np.random.default_rng(seed)) for level in range(1, 6) for seed in range(9)]
        wordings = [plain, reworded(plain), f"Put the {name} into the basket.", f"grab {name}", *varied]
        assert {object_to_fetch(words) for words in wordings} == {name}


def test_told_to_stop_it_says_that_it_cannot_and_keeps_still_with_what_it_holds():
    with closing(RobotTools("runs", RobotConfig(policy="learned", fast_camera=True))) as tools:
        tools.robot_start("libero_object", 7)
        assert "hold milk_1" in tools.robot_instruct("pick up the milk", 65).text
        told = tools.robot_instruct("stop and open the gripper").text
    assert told.startswith("learned: not understood") and "step 66 of" in told and "hold milk_1" in told


def test_a_box_that_is_still_in_the_hand_has_not_been_dropped():
    """It slips from one finger at about step 100, and stays wedged in the hand until about step 190."""
    config = RobotConfig(suite="libero_object", perturb="camera:4", fast_camera=True)
    with closing(SimulatorCache()) as simulators:
        simulator = simulators.of(find_task("libero_object", 1), config)
        session, policy = Session(simulator, config, 42), LearnedPolicy()
        for steps in (110, 40, 130):
            session.follow(policy, simulator.task.instruction, steps)
            trace = session.trace()
            found = diagnose(trace)
            if found and found.cause in ("dropped", "misplaced"):
                assert not trace.subgoals[0].subject.is_touched[found.step : found.step + 8].all()
    assert trace.subgoals[0].subject.is_gripped[100]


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
