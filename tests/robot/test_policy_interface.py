import asyncio
import contextlib
import threading
import time
from pathlib import Path

import numpy as np
import pytest
from support.robot import FakeGr00t, Repeats, of_type, run_robot, served, toward_target

from simyard import robot
from simyard.robot.policies.base import Report, ReportCode
from simyard.robot.policies.protocols.extension import report_fields, report_in
from simyard.robot.policies.stopping import Stopped, call_until
from simyard.runs import StandIn, open_run

MOCK = {"mock_environment": True, "task": 0}
PLAIN = """
from simyard.robot import RobotPolicy

class Reaches(RobotPolicy):
    uses_images = False

    def act(self, observation):
        sensors = observation.sensors
        return [[*(20 * (sensors.get("target_pos", 0) - sensors["robot0_eef_pos"])), 0, 0, 0, -1]]
"""


def test_a_policy_is_one_method_and_is_named_after_its_class():
    Path("p.py").write_text(PLAIN)
    summary, _ = run_robot(policy="p.py:Reaches", **MOCK)
    assert (summary.outcome["successes"], summary.typed_outcome.policy) == (1, "Reaches")
    with served("--policy", "p.py:Reaches", "--protocol", "groot") as port:
        summary, _ = run_robot(policy="groot", policy_options={"port": port}, max_steps=2, **MOCK)
    assert (summary.outcome["errors"], summary.outcome["policy"]) == (0, "Reaches over groot")


def test_create_policy_gives_a_plain_policy_the_async_methods():
    Path("p.py").write_text(PLAIN)
    policy = robot.create_policy("p.py:Reaches")
    actions = asyncio.run(policy.get_actions({"robot0_eef_pos": np.array([0.05, 0, 0])}, "go"))
    assert isinstance(policy, robot.Policy) and actions == [{"action": [-1, 0, 0, 0, 0, 0, -1]}]
    assert run_robot(policy, **MOCK)[0].outcome["successes"] == 1


def test_the_random_baseline_acts_alike_through_either_interface():
    plain, through_async = (run_robot(each, policy="mock", max_steps=9, **MOCK) for each in (None, robot.MockPolicy()))
    assert of_type(plain[1], "steps")[0]["actions"] == of_type(through_async[1], "steps")[0]["actions"]
    assert StandIn.RANDOM in open_run(plain[0].run_dir).manifest.stand_in_kinds


@pytest.mark.parametrize("in_a_notebook", [False, True])
def test_an_async_policy_keeps_to_one_loop_and_to_the_callers_thread_if_that_is_free(in_a_notebook):
    places = set()

    def answer(observation):
        places.add((asyncio.get_running_loop(), threading.current_thread()))
        return toward_target(observation)

    async def cell():
        return run_robot(Repeats(answer), episodes=2, **MOCK)

    summary, _ = asyncio.run(cell()) if in_a_notebook else run_robot(Repeats(answer), episodes=2, **MOCK)
    ((_, thread),) = places
    assert summary.outcome["successes"] == 2 and (thread is threading.current_thread()) != in_a_notebook


def test_an_await_on_a_silent_server_leaves_the_loop_free_and_can_be_cancelled():
    seen = {"front_camera": np.zeros((4, 4, 3), np.uint8), "wrist_camera": np.zeros((4, 4, 3), np.uint8)}
    seen |= {"robot0_eef_pos": [0] * 3, "robot0_eef_quat": [1, 0, 0, 0], "robot0_gripper_qpos": [0, 0]}

    async def program(policy, server):
        waiting = asyncio.ensure_future(policy.get_actions(seen, "go"))
        while server.answers:
            await asyncio.sleep(0.01)
        waiting.cancel()
        with pytest.raises(asyncio.CancelledError):
            await waiting
        return await policy.get_actions(seen, "go")

    with FakeGr00t() as server, contextlib.closing(robot.Gr00tPolicy(port=server.port, timeout_s=600)) as policy:
        server.answers = [None]
        assert len(asyncio.run(program(policy, server))) == 16


def test_a_stop_cancels_an_async_policy_that_never_answers():
    stop, cancelled = threading.Event(), []

    class Hangs(Repeats):
        async def get_actions(self, observation_dict, instruction, **kwargs):
            stop.set()
            try:
                await asyncio.sleep(600)
            finally:
                cancelled.append(True)

    began = time.monotonic()
    with pytest.raises(Stopped):
        call_until(stop, lambda: Hangs(None).act(robot.Observation({}, "go")))
    assert cancelled and time.monotonic() - began < 60


@pytest.mark.parametrize(("code", "second"), [(ReportCode.FAILED, "pick"), (ReportCode.DONE, "place")])
def test_the_planner_goes_by_a_reports_code_and_not_its_words(code, second):
    class Reports(robot.RobotPolicy):
        def begin_episode(self, seed):
            self.report = None

        def act(self, observation):
            self.report = Report(code, "raté")
            return np.zeros((1, 7))

    _, events = run_robot(Reports(), planner={"model": {"replies": ["A"]}, "mode": "choice", "max_turns": 2}, **MOCK)
    assert of_type(events, "instruction")[1]["text"].startswith(second) and events[-1]["cause"] == "out_of_turns"
    assert report_in(report_fields(Report(code, "raté"))) == Report(code, "raté")


def test_overrides_win_over_variables_and_variables_over_the_file(monkeypatch):
    Path("run.yaml").write_text("{suite: libero_goal, episodes: 2, seed: 1, policy_options: {a: 1}}")
    monkeypatch.setenv("SIMYARD_ROBOT_EPISODES", "3")
    monkeypatch.setenv("SIMYARD_ROBOT_SEED", "4")
    config = robot.load_config("run.yaml", {"seed": 5, "suite": None, "policy_options": {"b.c": None}})
    assert (config.suite, config.episodes, config.seed) == ("libero_goal", 3, 5)
    assert config.policy_options == {"a": 1, "b.c": None}


TELLS_WHAT_IT_GOT = """
from simyard.robot import RobotPolicy

class Tells(RobotPolicy):
    ended = 0

    def act(self, observation):
        return [[observation.seed % 1000 / 1000, observation.step / 10, self.ended / 10, 0, 0, 0, -1]]

    def end_episode(self):
        self.ended += 1
"""


@pytest.mark.parametrize("protocol", ["groot", "openpi"])
def test_a_served_policy_gets_its_seed_and_step_and_the_end_of_each_episode(protocol):
    def actions(**settings):
        _, events = run_robot(mock_environment=True, task=0, episodes=2, max_steps=3, **settings)
        return np.vstack([event["actions"] for event in of_type(events, "steps")])

    Path("tells.py").write_text(TELLS_WHAT_IT_GOT)
    with served("--policy", "tells.py:Tells", "--protocol", protocol) as port:
        over_the_wire = actions(policy=protocol, policy_options={"port": port})
    assert over_the_wire == pytest.approx(actions(policy="tells.py:Tells"), abs=1e-6)
    assert len(np.unique(over_the_wire, axis=0)) == 6


def test_a_crash_after_the_episode_is_noted_and_keeps_its_outcome():
    class Crashes(Repeats):
        def end_episode(self):
            raise KeyError("cache")

    summary, events = run_robot(Crashes(toward_target), mock_environment=True, task=0, episodes=2)
    assert (summary.status, summary.outcome["success_rate"]) == ("finished", 1)
    assert ["KeyError" in end["message"] for end in of_type(events, "end")] == [True, True]
