"""The robot's environments for trainers: training starts, a policy's observations, and the privileged signals."""

from pathlib import Path

import numpy as np
import pytest
from support.robot import run_robot

from simyard import verify
from simyard.errors import SimyardError
from simyard.robot.policies.base import RobotPolicy
from simyard.runs import open_run
from simyard.tools import RobotEnv, RobotVectorEnv
from simyard.worlds.splits import FIRST_TRAINING, draw

BOWL_ON_PLATE = {"suite": "libero_goal", "task": 8}
EVERYTHING = ["progress", "reward", "oracle"]
OWN_TASKS = sorted((Path(__file__).parents[2] / "examples/robot/tasks").glob("*.bddl"))


class Watches(RobotPolicy):
    stand_in = True

    def act(self, observation):
        self.seen = observation
        return [np.zeros(7)]


@pytest.fixture(scope="module")
def env():
    with RobotEnv(**BOWL_ON_PLATE, images=False, split="train", privileged=EVERYTHING) as env:
        yield env


def play(env, seed, wandering_steps=0, noise=0.0):
    """Acts at random and then as the oracle says. Returns the rewards' sum, and the first and the last info."""
    rng = np.random.default_rng(seed)
    _, info = env.reset(seed=seed)
    first = info
    total = 0.0
    for step in range(1000):
        action = info["privileged"]["oracle_action"]
        assert action in env.action_space
        action = rng.uniform(-1, 1, action.shape) if step < wandering_steps else action
        _, reward, terminated, truncated, info = env.step(action + rng.normal(0, noise, action.shape))
        total += reward
        if terminated or truncated:
            break
    return total, first, info


def test_training_starts_differ_and_come_again_in_any_order(env):
    def start(**how):
        _, info = env.reset(**how)
        assert info["init_state"] >= FIRST_TRAINING
        return info["init_state"], info["privileged"]["distance_m"]

    starts = [start(seed=10**9), start(), start()]
    assert len({distance for _, distance in starts}) == 3
    assert start(options={"init_state": starts[1][0]}) == starts[1]
    with pytest.raises(SimyardError, match="from 1000000000 in training, not 3"):
        env.reset(options={"init_state": 3})


def test_the_oracle_finishes_from_wherever_a_learner_has_wandered(env):
    total, first, last = play(env, seed=0, wandering_steps=4)
    assert 0.2 < first["privileged"]["distance_m"] < 0.8
    assert (first["privileged"]["subgoals_done"], last["privileged"]["subgoals_done"]) == (0, 1)
    assert last["success"]
    assert total == pytest.approx(3)


@pytest.mark.slow
def test_the_oracle_guides_a_learner_whose_every_action_is_a_little_off(env):
    assert sum(play(env, seed, noise=0.1)[2]["success"] for seed in range(4)) >= 3


@pytest.mark.slow
def test_the_oracle_goes_on_from_a_restored_state(env):
    _, info = env.reset(seed=0)
    while env.save_state().steps < 60:
        info = env.step(info["privileged"]["oracle_action"])[4]
    saved = env.save_state()
    env.reset(seed=1)
    _, restored = env.reset(options={"state": saved})
    assert restored["privileged"]["distance_m"] == pytest.approx(info["privileged"]["distance_m"], abs=0.005)
    info, is_over = restored, False
    while not is_over:
        _, _, terminated, truncated, info = env.step(info["privileged"]["oracle_action"])
        is_over = terminated or truncated
    assert info["success"]


@pytest.mark.slow
def test_an_observation_has_what_a_policy_gets_in_the_same_training_episode():
    settings = {"fast_camera": True, "image_size": 32, "depth": True, "perturb": ["camera:3", "language:3"]}
    policy = Watches()
    summary, _ = run_robot(policy, **BOWL_ON_PLATE, **settings, first_init_state=FIRST_TRAINING + 5, max_steps=1)
    assert open_run(summary.run_dir).manifest.details["departures"]["fresh_starts"] is True
    assert verify(summary.run_dir).ok
    with RobotEnv(**BOWL_ON_PLATE, **settings, fresh_starts=True) as env:
        observation, info = env.reset(seed=5)
    assert observation in env.observation_space
    assert info["instruction"] == policy.seen.instruction != "put the bowl on the plate"
    np.testing.assert_equal({name: observation[name] for name in policy.seen.sensors}, policy.seen.sensors)


@pytest.mark.slow
@pytest.mark.parametrize(
    "task",
    [
        {"suite": "libero_goal", "task": 0},
        {"suite": "libero_10", "task": 0},
        {"suite": "libero_spatial_moved", "task": 2, "action_space": "absolute_pose"},
        {"task": OWN_TASKS[0]},
        {"suite": "metaworld_mt10", "task": "pick-place-v3"},
        {"suite": "metaworld_mt10", "task": "reach-v3"},
    ],
)
def test_the_oracle_and_the_reward_work_in_every_kind_of_task(task):
    with RobotEnv(**task, images=False, split="train", privileged=EVERYTHING) as env:
        total, first, last = play(env, seed=1, wandering_steps=0 if "action_space" in task else 5)
        assert env.reset(seed=2)[1]["privileged"]["distance_m"] != first["privileged"]["distance_m"]
    assert last["success"]
    assert total == pytest.approx(3)


@pytest.mark.slow
def test_a_vector_takes_bddl_files_and_repeats_no_training_start():
    envs = RobotVectorEnv(2, task=OWN_TASKS[0], images=False, split="train")
    starts = [*envs.reset(seed=0)[1]["init_state"], *envs.reset()[1]["init_state"]]
    envs.close()
    assert len(set(starts)) == 4
    assert min(starts) >= FIRST_TRAINING


@pytest.mark.parametrize(("options", "words"), [({"split": "val"}, "'train' or 'test'"), ({"task": "0-3"}, "one task")])
def test_bad_arguments_are_refused(options, words):
    with pytest.raises(SimyardError, match=words):
        RobotEnv(**options)


def test_a_suites_name_is_enough_to_draw_an_episode():
    assert draw("libero_goal", "train", 13) == (3, FIRST_TRAINING + 1)
    with pytest.raises(SimyardError, match="did you mean libero_goal"):
        draw("libero_gaol", "train", 0)


def test_fresh_starts_are_refused_in_the_test_split():
    with pytest.raises(SimyardError, match="cannot go with split='test'"):
        RobotEnv(split="test", fresh_starts=True)
