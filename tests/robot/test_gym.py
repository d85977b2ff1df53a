import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from support.robot import needs_gl

from simyard.errors import SimyardError
from simyard.robot.episode.start_order import STRIDE_AFTER_A_SEED, StartOrder
from simyard.tools import RobotEnv, RobotVectorEnv

ID = "simyard.robot.gym:simyard/Libero-v0"
STOVE = {"suite": "libero_90", "task": 20, "images": False}
ACTIONS = np.random.default_rng(0).uniform(-1, 1, (3, 3, 7))

FORKS_AFTER_DRAWING = """
import gymnasium, numpy as np
from simyard.tools import RobotEnv

parent = RobotEnv("libero_90", 20)
parent.reset(seed=3)
wanted = parent.step(np.ones(7))[0]
envs = gymnasium.vector.AsyncVectorEnv([lambda: RobotEnv("libero_90", 20)], context="fork")
envs.reset(seed=3)
got = envs.step(np.ones((1, 7)))[0]
assert all(np.array_equal(got[key][0], wanted[key]) for key in wanted)
envs.close()
assert parent.step(np.ones(7))[0]["image"].any()
"""


@pytest.fixture(scope="module")
def env():
    with gymnasium.make(ID, **STOVE) as env:
        yield env


def test_an_initial_state_is_chosen_by_option_then_by_seed_then_in_order(env):
    by_seed, _ = env.reset(seed=7)
    by_option, info = env.reset(seed=1, options={"init_state": np.int64(7)})
    assert info["init_state"] == 7 and np.array_equal(by_seed["state"], by_option["state"])
    following, info = env.reset()
    assert info["init_state"] == 8 and not np.array_equal(following["state"], by_seed["state"])


def test_after_a_seed_every_start_comes_once_and_neighbouring_seeds_keep_apart(env):
    orders = [[env.reset(seed=seed)[1], *(env.reset()[1] for _ in range(7))] for seed in range(4)]
    assert len({info["init_state"] for order in orders for info in order}) == 32
    order = StartOrder(3, STRIDE_AFTER_A_SEED)
    assert sorted(order.take() for _ in range(50)) == list(range(50))


def test_unseeded_environments_do_not_all_begin_alike():
    starts = set()
    for _ in range(6):  # by chance, all are the same once in 300 million runs
        with RobotEnv(**STOVE) as other:
            starts.add(other.reset()[1]["init_state"])
        if len(starts) > 1:
            break
    assert len(starts) > 1


def test_seeded_environments_of_a_vector_share_out_each_tasks_starts():
    envs = gymnasium.make_vec(ID, num_envs=4, **STOVE | {"task": [20, 21]})
    rounds = [envs.reset(seed=0)[1]["init_state"], *(envs.reset()[1]["init_state"] for _ in range(3))]
    for task in (0, 1):
        assert np.array(rounds)[:, task::2].ravel().tolist() == list(range(8))
    envs.reset(seed=0)
    only_the_first = np.array([True, False, False, False])
    assert [envs.reset(options={"reset_mask": only_the_first})[1]["init_state"][0] for _ in range(2)] == [2, 3]
    envs.close()


def test_a_step_says_whether_it_was_out_of_range_or_follows_a_restored_state(env):
    env.reset(seed=0)
    assert env.step(np.full(7, 3.0))[4] == {"success": False, "restored": False, "out_of_range": True}
    env.reset(options={"state": env.unwrapped.save_state()})
    assert env.step(np.ones(7))[4] == {"success": False, "restored": True, "out_of_range": False}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"init_state": 50}, "0 to 49, not 50"),
        ({"init_state": "3"}, "whole number"),
        ({"state": np.zeros(3)}, "what save_state returned, not ndarray"),
        ({"state": 1, "init_state": 1}, "both"),
    ],
)
def test_a_wrong_option_is_refused(env, options, message):
    with pytest.raises(SimyardError, match=message):
        env.reset(options=options)


def test_a_restored_episode_keeps_its_place_and_its_step_limit(env):
    env.reset(seed=2)
    for _ in range(398):
        env.step(np.zeros(7))
    state = pickle.loads(pickle.dumps(env.unwrapped.save_state()))
    wanted = [env.step(action)[:4] for action in ACTIONS[0, :2]]
    assert [step[3] for step in wanted] == [False, True]
    with RobotEnv(**STOVE) as other:
        for each in (env, other):
            assert each.reset(options={"state": state})[1]["init_state"] == 2
            np.testing.assert_equal([each.step(action)[:4] for action in ACTIONS[0, :2]], wanted)


def test_each_of_many_environments_steps_as_it_would_alone(env):
    envs = gymnasium.make_vec(ID, num_envs=3, **STOVE | {"task": [20, 21]})
    assert isinstance(envs, RobotVectorEnv)
    assert [envs.reset()[1]["init_state"].tolist() for _ in range(2)] == [[0, 0, 1], [2, 1, 3]]
    envs.reset(options={"init_state": [5, 6, 7]})
    saved = envs.save_state()
    together = [envs.step(actions)[0]["state"] for actions in ACTIONS]
    env.reset(seed=7)
    assert np.array_equal([env.step(actions[2])[0]["state"] for actions in ACTIONS], np.array(together)[:, 2])
    envs.reset(options={"state": saved})
    assert np.array_equal(envs.step(ACTIONS[0])[0]["state"], together[0])
    with pytest.raises(SimyardError, match="2 values for 3 environments"):
        envs.reset(options={"init_state": [1, 2]})
    envs.close()


@pytest.mark.slow
@needs_gl
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks by default")
def test_a_fork_draws_the_same_pictures_after_its_parent_has_drawn():
    done = subprocess.run([sys.executable, "-c", FORKS_AFTER_DRAWING], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr[-2000:]
