import itertools
import runpy
from pathlib import Path

import numpy as np
import pytest
from support.command_line import simyard_json
from support.evals import run_eval, trials_in

from simyard.robot import RobotConfig
from simyard.robot.benchmarks.libero.simulator import LiberoSimulator
from simyard.robot.benchmarks.libero.tasks import find_task
from simyard.robot.diagnosis.rules import diagnose
from simyard.robot.diagnosis.trace import Subgoal, Trace, Track
from simyard.robot.diagnosis.tracer import _held
from simyard.robot.policies.skills import SkillsPolicy
from simyard.robot.session import Session

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"
CONFIG = RobotConfig(max_steps=1000)


@pytest.fixture(scope="module")
def simulator():
    with LiberoSimulator(find_task("libero_object", 4)) as loaded:  # the ketchup into the basket
        yield loaded


def _after(simulator, steps):
    session = Session(simulator, CONFIG, 0)
    session.follow(SkillsPolicy(), simulator.task.instruction, steps)
    return session


def _repeat(session, steps, gripper):
    for _ in range(steps):
        session.act([0, 0, 0, 0, 0, 0, gripper])


def test_a_drop_is_named_at_the_step_at_which_the_fingers_opened(simulator):
    session = _after(simulator, 50)
    _repeat(session, 15, gripper=-1)
    end = session.end()
    assert (end.cause, end.message) == ("dropped", f"dropped ketchup_1 at step {end.cause_step}; out of steps")
    assert 50 < end.cause_step <= 56


def test_a_policy_that_was_cut_short_has_done_nothing_wrong_until_it_stalls(simulator):
    end = _after(simulator, 50).end()
    assert (end.cause, end.cause_step) == ("out_of_steps", None)
    session = _after(simulator, 50)
    _repeat(session, 35, gripper=0)
    assert session.end().cause == "stalled" and 45 <= session.end().cause_step <= 52


def test_a_drop_is_still_the_cause_when_the_second_try_runs_out_of_steps():
    heights = np.r_[np.linspace(0, 0.1, 10), np.zeros(10), np.linspace(0, 0.1, 10)]
    path, held, zeros = np.outer(heights, (0, 0, 1)), np.repeat([True, False, True], 10), np.zeros(30)
    cup = Track("cup", True, path, tilt_deg=zeros, travel=zeros, gap_m=zeros, is_touched=held, is_gripped=held)
    subgoal = Subgoal("on cup plate", zeros > 0, cup, place=np.ones((30, 3)), carrier=None)
    found = diagnose(Trace(hand=path, is_closing=zeros == 0, tracks=[cup], subgoals=[subgoal]))
    assert (found.cause, found.step) == ("dropped", 10)


def test_a_box_that_slips_from_one_finger_and_stays_in_the_hand_is_still_held():
    steps = np.arange(40)
    both_fingers, touched, heights = (steps >= 5) & (steps < 15), steps >= 5, np.linspace(0, 0.2, 40)
    assert _held(both_fingers, touched, is_borne=touched, heights=heights).tolist() == touched.tolist()


def test_an_instruction_that_is_not_understood_is_no_fault_of_the_hands(simulator):
    session = Session(simulator, CONFIG, 0)
    session.follow(SkillsPolicy(), "sing a song", 100)
    assert session.end().cause == "policy_stopped"


@pytest.mark.slow
def test_each_planted_fault_is_named(monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)
    benchmark, named = runpy.run_path(str(BENCHMARKS / "robot_causes.py")), {}
    for tasks, count in (({"90": (46,)}, 7), ({"10": (0,)}, 7)):
        named |= {fault: end.cause for fault, _, end in itertools.islice(benchmark["failures"](tasks), count)}
    assert len(named) == 8 and list(named) == list(named.values())


@pytest.mark.slow
def test_the_command_and_the_report_link_to_the_moment():
    wrong = {"suite": "libero_object", "task": 0, "instruction": "pick up the milk"}
    result = simyard_json("robot", "run", *np.ravel([(f"--{key}", value) for key, value in wrong.items()]))
    (failure,) = result["failed_episodes"]
    assert result["causes"] == {"wrong_object": 1} and "took milk_1 in place of alphabet_soup_1" in failure["message"]
    assert failure["link"].endswith(f"?run={Path(result['run_dir']).name}#episode=0&step={failure['step']}")
    run_eval(agents={"oracle": {"baseline": "oracle"}}, tasks=[{"world": "robot", "name": "milk", "settings": wrong}])
    (trial,) = trials_in()
    assert (trial["cause_code"], trial["step"]) == ("wrong_object", failure["step"])
    assert Path("out/report.html").read_text().count(f'{trial["record"]}#step={trial["step"]}"') == 2
