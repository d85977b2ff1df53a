"""Against vla-eval's own server. Only the model behind it is a stand-in."""

import contextlib
import functools
import time

import anyio.from_thread
import numpy as np
import pytest
from support.robot import of_type, run_robot, served
from vla_eval.model_servers.predict import PredictModelServer
from vla_eval.model_servers.serve import serve_async
from vla_eval.rotation import quat_to_axisangle

from simyard.errors import SimyardError
from simyard.robot import Observation
from simyard.robot.policies import load_policy
from simyard.robot.specs.observations import FRONT, WRIST

MOCK = {"mock_environment": True, "task": 0, "policy": "vla-eval", "max_steps": 6}


class StandIn(PredictModelServer):
    def __init__(self, actions, chunk_size=None, **asks):
        super().__init__(chunk_size=chunk_size)
        self.actions, self.asks, self.seen, self.tasks = actions, asks, [], []

    def get_observation_params(self):
        return self.asks

    async def on_episode_start(self, config, ctx):
        self.tasks.append(config["task"]["name"])
        await super().on_episode_start(config, ctx)

    def predict(self, obs, ctx):
        self.seen.append(obs)
        if isinstance(self.actions, Exception):
            raise self.actions
        return {"actions": np.array(self.actions, np.float32)}


@contextlib.contextmanager
def _serving(model):
    with anyio.from_thread.start_blocking_portal() as portal:
        task, port = portal.start_task(functools.partial(serve_async, model, "127.0.0.1", 0))
        try:
            yield {"host": "127.0.0.1", "port": port}
        finally:
            task.cancel()


def test_the_servers_chunks_are_followed_and_start_afresh_in_each_episode():
    chunk = [[n / 8, 0, 0, 0, 0, 0, gripper] for n, gripper in enumerate((-0.2, 0, 0.3, -1))]
    with _serving(model := StandIn(chunk, chunk_size=4, success_mode="truncation")) as address:
        _, events = run_robot(**MOCK, episodes=2, policy_options=address)
    taken = [[(action[0], action[6]) for action in steps["actions"]] for steps in of_type(events, "steps")]
    assert taken == [[(0, -1), (0.125, 1), (0.25, 1), (0.375, -1), (0, -1), (0.125, 1)]] * 2
    assert len(model.seen) == 4 and model.tasks == [model.seen[0]["task_description"]] * 2
    assert list(model.seen[0]["images"]) == ["agentview"] and "states" not in model.seen[0]
    end = of_type(events, "end")[0]
    assert end["preprocessing"]["server_settings_not_followed"] == {"success_mode": "truncation"} and not end["seeded"]


def test_episodes_that_run_at_once_share_the_servers_batches_and_keep_their_own_chunks():
    class Batches(PredictModelServer):
        def predict_batch(self, obs_batch, ctx_batch):
            sizes.append(len(obs_batch))
            time.sleep(0.2)  # while the other episodes' requests arrive
            return [{"actions": np.outer([0.25, 0.5, 0.75], np.ones(7))} for _ in obs_batch]

    sizes = []
    with _serving(Batches(chunk_size=3, max_batch_size=3)) as address:
        _, events = run_robot(**MOCK, episodes=3, envs=3, policy_options=address)
    taken = [[action[0] for action in steps["actions"]] for steps in of_type(events, "steps")]
    assert sum(sizes) == 6 and max(sizes) > 1 and taken == [[0.25, 0.5, 0.75] * 2] * 3


@pytest.mark.parametrize("keeps_sign", [False, True])
def test_the_server_gets_the_pictures_and_the_state_that_it_asks_for(keeps_sign):
    front, wrist = np.random.default_rng(0).integers(0, 256, (2, 8, 8, 3), np.uint8)
    turn = np.array([0.8, 0, 0, -0.6])
    sensors = {FRONT: front, WRIST: wrist, "robot0_eef_quat": turn}
    sensors |= {"robot0_eef_pos": np.array([1.0, 2, 3]), "robot0_gripper_qpos": np.array([0.04, -0.04])}
    model = StandIn([0] * 7, send_wrist_image=True, send_state=True, quat_no_antipodal=keeps_sign)
    with _serving(model) as address, contextlib.closing(load_policy("vla_eval", address)) as policy:
        policy.act(Observation(sensors, "lift it"))
    (seen,) = model.seen
    assert np.array_equal(seen["images"]["agentview"], front) and np.array_equal(seen["images"]["wrist"], wrist)
    rotation = [2 * np.arccos(-0.6), 0, 0] if keeps_sign else quat_to_axisangle(turn)
    assert seen["states"] == pytest.approx([1, 2, 3, *rotation, 0.04, -0.04], abs=1e-6)


@pytest.mark.parametrize(
    ("actions", "asks", "outcome", "cause"),
    [
        (RuntimeError("out of memory"), {}, "error", "RuntimeError: out of memory"),
        ([0] * 14, {}, "failure", "shape (14,)"),
    ],
)
def test_a_server_that_fails_or_does_not_fit_says_why(actions, asks, outcome, cause):
    with _serving(StandIn(actions, **asks)) as address:
        _, events = run_robot(**MOCK, policy_options=address)
    (end,) = of_type(events, "end")
    assert end["outcome"] == outcome and cause in end["message"]


@pytest.mark.parametrize(
    ("asks", "settings", "cause"),
    [
        ({"absolute_action": True}, {}, "gives absolute poses"),
        ({"seed": 0}, {}, "asks for seed 0, and this run has 7; pass --seed 0"),
        ({"seed": 7, "env_seed": 0}, {}, "asks for env_seed 0"),
        ({"max_steps": 5}, {"max_steps": None}, "pass --max-steps 5"),
        ({"num_steps_wait": 20}, {}, "the preset waits 10 steps"),
        ({"send_state": "twice"}, {}, "send_state"),
        ({}, {"action_horizon": 2}, "set its chunk_size"),
    ],
)
def test_a_run_that_is_not_what_the_server_asks_for_is_refused(asks, settings, cause):
    with _serving(model := StandIn([0] * 7, **asks)) as address:
        try:
            message = run_robot(**MOCK | settings, policy_options=address)[0].message
        except SimyardError as error:
            message = str(error)
    assert cause in message and not model.seen


@pytest.mark.parametrize(
    ("settings", "params", "not_followed"),
    [({"seed": 0}, {}, {}), ({"seed": 3}, {}, {"env_seed": "0"}), ({}, {"env_seed": None}, {})],
)
def test_the_users_own_settings_come_before_the_servers(settings, params, not_followed):
    with _serving(model := StandIn([0] * 7, env_seed=0)) as address:
        options = address | {"params": params | {"send_wrist_image": True}}
        _, events = run_robot(**MOCK, **settings, policy_options=options)
    assert of_type(events, "end")[0]["preprocessing"]["server_settings_not_followed"] == not_followed
    assert list(model.seen[0]["images"]) == ["agentview", "wrist"]


@pytest.mark.slow
def test_an_openpi_server_on_the_same_port_is_told_apart():
    with served("--policy", "mock", "--protocol", "openpi") as port:
        _, events = run_robot(**MOCK, policy_options={"host": "127.0.0.1", "port": port})
    assert "check that it is one of vla-eval's" in of_type(events, "end")[0]["message"]
