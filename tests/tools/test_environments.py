from pathlib import Path

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test
from support.command_line import simyard_json
from support.robot import needs_gl

from simyard.errors import SimyardError
from simyard.tools import RobotEnv, TownParallelEnv, TwinEnv, TwinParallelEnv
from simyard.twin import load_config

SMALL = {"camera.width": 64, "camera.height": 48, "simulation.duration": 8}
pytestmark = pytest.mark.filterwarnings("ignore:.*not having a spec")


@pytest.mark.parametrize("text_actions", [False, True])
def test_the_twin_passes_gymnasiums_checker(text_actions):
    check_env(TwinEnv(load_config(overrides=SMALL), text_actions=text_actions, render_mode="rgb_array"))


@needs_gl
def test_the_robot_passes_gymnasiums_checker():
    with RobotEnv("libero_goal", 7, fast_camera=True, render_mode="rgb_array") as env:
        check_env(env)
        assert not np.array_equal(env.reset(seed=0)[0]["image"], env.reset()[0]["image"])


@pytest.mark.parametrize(
    "make",
    [
        lambda: TwinParallelEnv(load_config(overrides=SMALL | {"agents.team": [{"name": "a"}, {"name": "b"}]})),
        lambda: TownParallelEnv(hours=0.3),
    ],
)
def test_teams_pass_pettingzoos_checkers(make):
    parallel_api_test(make(), num_cycles=30)
    parallel_seed_test(make)


def _twin_episode(env, seed=None):
    observation, info = env.reset(seed=seed)
    return info["seed"], observation["task"], observation["pose"].tolist()


def test_twins_repeat_no_episode_unless_they_are_given_one_seed():
    config = load_config(overrides=SMALL | {"task.episode": 0})
    envs = [TwinEnv(config) for _ in range(3)]
    unseeded = [_twin_episode(env) for env in envs]
    assert len({str(episode[1:]) for episode in unseeded}) > 1
    assert _twin_episode(envs[1], unseeded[0][0]) == unseeded[0]
    # As in a vector, whose environments get the seeds 0, 1 and 2.
    played = [[_twin_episode(env, seed), _twin_episode(env)] for seed, env in enumerate(envs)]
    assert len({str(episode[1:]) for own in played for episode in own}) == 6
    in_the_config = TwinEnv(load_config(overrides=SMALL | {"task.episode": 0, "simulation.seed": 2}))
    assert [_twin_episode(in_the_config) for _ in range(2)] == played[2]


def test_towns_repeat_no_seed_unless_they_are_given_one():
    def seeds(first):
        env = TownParallelEnv(players=1)
        taken = [env.reset(seed)[1]["player_0"]["seed"] for seed in (first, None)]
        env.close()
        return taken

    assert len({seed for first in (None, None, 0, 1) for seed in seeds(first)}) == 8
    assert seeds(5) == seeds(5)


def test_the_twin_pays_once_for_its_goal_and_leaves_a_record_that_replays():
    start = {"agents.start_x": 7.4, "agents.start_y": 2.6, "agents.start_yaw": 180}
    with TwinEnv(load_config(overrides=SMALL | start), record=True) as env:
        env.reset()
        observation, *_ = env.step([0, 0, 0, 0, -0.2])
        assert observation["pose"] == pytest.approx([7.4, 2.6, 0, 180, -9], abs=0.02)
        steps = [env.step([1, 0, 0, 0, 0])[1:4]]
        while not any(steps[-1]):
            steps.append(env.step([1, 0, 0, 0, 0])[1:4])
        assert steps[-1] == (1.0, True, False)
        with pytest.raises(SimyardError, match="call reset"):
            env.step("stay")
    assert simyard_json("verify", next(Path("runs").iterdir()))["ok"]


def test_the_twin_runs_out_of_decisions():
    env = TwinEnv(load_config(overrides=SMALL | {"simulation.duration": 2}))
    env.reset()
    assert [env.step("stay")[1:4] for _ in range(2)] == [(0, False, False), (0, False, True)]
