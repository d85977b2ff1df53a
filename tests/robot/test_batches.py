"""One policy, many environments."""

import threading

import numpy as np
import pytest
from support.robot import of_type, run_robot

from simyard import robot
from simyard.robot.replay import differences
from simyard.runs import open_run

MOCK = {"mock_environment": True, "task": "0-2", "episodes": 3, "max_steps": 40}


class Wanders(robot.BatchPolicy):
    """Its moves depend on the episode, the step and the pictures, so that a mix-up would show."""

    stand_in = True

    def __init__(self, trouble=lambda calls, chunks: chunks):
        self.sizes, self.threads, self._trouble = [], set(), trouble

    def act_batch(self, observations):
        self.sizes.append(len(observations))
        self.threads.add(threading.current_thread())
        return self._trouble(len(self.sizes), [self._chunk(each) for each in observations])

    def _chunk(self, observation):
        sensors = observation.sensors
        rng = np.random.default_rng([observation.seed, observation.step, int(sensors["front_camera"].sum())])
        chunk = rng.uniform(-0.2, 0.2, (4, 7))
        chunk[:, :3] += sensors.get("target_pos", 0) * (observation.seed % 3)
        return chunk


def _untimed(events):
    return [{key: value for key, value in event.items() if key not in ("policy_ms", "hash")} for event in events]


def test_batches_leave_the_record_that_one_environment_does():
    (alone, one_by_one), (together, batched) = (run_robot(policy := Wanders(), **MOCK, envs=envs) for envs in (1, 4))
    assert _untimed(batched) == _untimed(one_by_one) and together.outcome == alone.outcome
    assert len({end["step"] for end in of_type(batched, "end")}) > 2
    assert policy.sizes[0] == 4 and policy.sizes == sorted(policy.sizes, reverse=True)
    assert policy.threads == {threading.current_thread()}


def test_groups_take_turns_and_leave_that_record_too():
    _, batched = run_robot(policy := Wanders(), **MOCK, envs=5, batch_size=3)
    assert _untimed(batched) == _untimed(run_robot(Wanders(), **MOCK)[1])
    assert policy.sizes[:4] == [3, 2, 3, 2]


def test_a_stopped_run_leaves_no_gap_for_an_episode_that_never_began():
    def trouble(calls, chunks):
        if calls == 12:
            raise KeyboardInterrupt
        return chunks if calls % 2 else [chunks[0] * np.nan]  # the second group's episodes end at once

    _, events = run_robot(Wanders(trouble), **MOCK | {"max_steps": 500, "task": "0,1"}, envs=2, batch_size=1)
    starts = of_type(events, "start")
    assert [start["episode"] for start in starts] == list(range(len(starts))) and len(starts) >= 4


def test_so_do_batches_in_mujoco():
    settings = {"suite": "libero_goal", "task": "0,1", "episodes": 2, "max_steps": 12, "fast_camera": True}
    settings |= {"image_size": 64, "perturb": "light"}
    (_, one_by_one), (summary, batched) = (run_robot(Wanders(), **settings, envs=envs) for envs in (1, 3))
    assert _untimed(batched) == _untimed(one_by_one)
    assert not list(differences(open_run(summary.run_dir)))


@pytest.mark.parametrize(
    ("trouble", "ending"),
    [
        (ValueError("no luck"), ("failure", "crashed")),
        (ConnectionError(), ("error", None)),
        (np.full((1, 7), np.nan), ("failure", "invalid_action")),
    ],
)
def test_one_episodes_trouble_leaves_the_rest_of_its_batch_alone(trouble, ending):
    class Unlucky(Wanders):
        seeds = ()

        def _chunk(self, observation):
            self.seeds = tuple(dict.fromkeys([*self.seeds, observation.seed]))
            if self.seeds.index(observation.seed) != 1:
                return super()._chunk(observation)
            if isinstance(trouble, Exception):
                raise trouble
            return trouble

    alone, batched = (run_robot(Unlucky(), **MOCK, envs=envs)[1] for envs in (1, 4))
    endings = [(end["outcome"], end["cause"]) for end in of_type(batched, "end")]
    assert endings[1] == ending and endings.count(ending) == 1
    assert _untimed(batched) == _untimed(alone)


def test_too_few_answers_are_not_dealt_out():
    _, events = run_robot(Wanders(lambda calls, chunks: chunks[1:]), **MOCK, envs=3)
    assert {end["message"] for end in of_type(events, "end")} == {"act_batch got 1 observation, and gave 0 answers"}


@pytest.mark.parametrize(("error", "status"), [(KeyboardInterrupt, "interrupted"), (ConnectionError, "error")])
def test_a_run_that_stops_keeps_every_episode_that_began(error, status):
    def trouble(calls, chunks):
        if calls >= 2:
            raise error
        return chunks

    before = set(threading.enumerate())
    summary, events = run_robot(Wanders(trouble), **MOCK, envs=3)
    ends = of_type(events, "end")
    assert summary.status == status and [end["step"] for end in ends[:3]] == [4, 4, 4]
    assert [end["episode"] for end in ends] == [start["episode"] for start in of_type(events, "start")]
    assert not list(differences(open_run(summary.run_dir)))
    for thread in set(threading.enumerate()) - before:
        thread.join(10)
        assert not thread.is_alive()
