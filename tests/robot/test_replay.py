import platform
from pathlib import Path

import pytest
from support.command_line import simyard, simyard_json
from support.forgery import forged
from support.robot import of_type

from simyard.robot.replay import differences
from simyard.robot.world import RobotWorld
from simyard.runs import open_run

FIRST_RELEASE = Path(__file__).parents[1] / "release" / "stored" / "1" / "robot-run"
# It pounds the table and what is on it, where rounding errors grow fastest.
POUNDS = """
from simyard.robot import MockPolicy
class Pounds(MockPolicy):
    async def get_actions(self, seen, instruction, **_):
        action = self._rng.uniform(-1, 1, 7) - (*2 * (seen["robot0_eef_pos"][:2] - (0, 0.05)), 0.5, 0, 0, 0, 0)
        return [{"action": action}] * 5
"""

on_x86 = pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="SandyBridge is an x86 processor")


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recorded")
    result = simyard_json("robot", "run", "--suite", "libero_goal", "--task", 7, "--output-dir", folder)
    assert (result["episodes"], result["successes"], result["stand_in"]) == (1, 1, True)
    return Path(result["run_dir"])


@pytest.fixture
def other_processor(monkeypatch):
    return lambda: monkeypatch.setenv("OPENBLAS_CORETYPE", "SandyBridge")


def _nudge_an_action(events):
    of_type(events, "steps")[0]["actions"][3][0] += 0.001


def _move_a_thing(events):
    of_type(events, "steps")[0]["qpos"][9] += 0.001


def _claim_the_goal(events):
    of_type(events, "steps")[0]["predicates"][0] = "1"


def _deny_the_success(events):
    events[-1]["outcome"] = "failure"


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (_nudge_an_action, "not as it was recorded"),
        (_move_a_thing, "not as it was recorded"),
        (_claim_the_goal, "other goal predicates"),
        (_deny_the_success, "recorded as a failure"),
    ],
)
def test_a_change_is_found_even_with_mended_hashes(recorded, change, problem):
    assert problem in next(differences(forged(recorded, change)))


def test_on_its_own_processor_a_run_replays_to_the_last_bit(recorded):
    assert "rounding" not in simyard("verify", recorded).stderr


@on_x86
@pytest.mark.slow
def test_a_run_full_of_hard_contacts_verifies_on_another_processor(other_processor):
    Path("p.py").write_text(POUNDS)
    result = simyard_json("robot", "run", "--suite", "goal", "--task", 8, "--episodes", 2, "--policy", "p.py:Pounds")
    other_processor()
    assert "up to rounding" in simyard("verify", result["run_dir"]).stderr


@on_x86
def test_an_altered_run_fails_on_another_processor_too(recorded, other_processor):
    other_processor()
    (problem,) = simyard_json("verify", forged(recorded, _nudge_an_action).path, expect=1)["problems"]
    assert "not as it was recorded" in problem


def test_a_record_with_no_joints_is_checked_by_its_hashes_and_not_replayed():
    result = simyard("verify", FIRST_RELEASE)
    assert "0.1.0" in result.stdout + result.stderr
    assert not RobotWorld().has_current_rules(open_run(FIRST_RELEASE))


def test_a_record_that_lacks_the_joints_of_a_later_state_fails(recorded):
    def drop_joints(events):
        del of_type(events, "steps")[0]["qpos"]

    assert "holds no joints" in next(differences(forged(recorded, drop_joints)))
