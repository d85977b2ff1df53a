"""Cameras, depth, masks, calibration, action spaces and latency, wherever they can be set."""

import json
from contextlib import closing

import mujoco
import numpy as np
import pyarrow.parquet as pq
import pytest
from gymnasium.utils.env_checker import check_env
from scipy.spatial.transform import Rotation
from support.robot import needs_gl, of_type, run_robot

from simyard.errors import SimyardError
from simyard.robot import RobotConfig, RobotPolicy, load_config
from simyard.robot.benchmarks.libero.stock import stock_environment
from simyard.robot.benchmarks.libero.tasks import find_task
from simyard.robot.dataset.from_run import write_dataset
from simyard.robot.episode.loading import SimulatorCache
from simyard.robot.gym import RobotEnv
from simyard.robot.replay import differences
from simyard.robot.session import Session
from simyard.runs import open_run

SOUP = {"suite": "libero_object", "task": 0}
SENSING = {"cameras": ("front", "wrist", "sideview"), "image_size": 128, "fast_camera": True}
SENSING |= {"depth": True, "masks": True, "calibration": True}


class Watches(RobotPolicy):
    stand_in = True

    def __init__(self, action=(0.5, 0, 0, 0, 0, 0, 1), uses_images=True):
        self.action, self.seen, self.uses_images = action, [], uses_images

    def act(self, observation):
        self.seen.append(observation)
        return [self.action]


def _points(sensors, camera):
    """Each pixel's place in the world."""
    depth, to_world = sensors[f"{camera}_depth"], sensors[f"{camera}_extrinsics"]
    rows, columns = np.indices(depth.shape)
    rays = np.stack([columns, rows, np.ones_like(rows)], axis=-1) @ np.linalg.inv(sensors[f"{camera}_intrinsics"]).T
    return (rays * depth[..., None]) @ to_world[:3, :3].T + to_world[:3, 3]


@pytest.mark.parametrize("more", [{}, {"perturb": "camera:5"}, pytest.param({"fast_camera": False}, marks=needs_gl)])
def test_depth_masks_and_calibration_put_each_object_where_it_is(more):
    config = RobotConfig(**SOUP, **SENSING | more)
    with closing(SimulatorCache()) as simulators:
        sensors = Session(simulators.of(find_task(*SOUP.values()), config), config, 0).observe(objects=True)
    names, checked = list(sensors["mask_names"]), 0
    for camera in config.cameras:
        points, mask = _points(sensors, camera), sensors[f"{camera}_mask"]
        assert sensors[f"{camera}_image"].shape == (128, 128, 3)
        assert (np.abs(points[..., 2]) < 0.001).mean() > 0.25  # the floor
        for label in set(mask.ravel()) - {0, names.index("robot"), names.index("basket_1")}:
            assert np.linalg.norm((points[mask == label] - sensors[f"{names[label]}_pos"])[:, :2], axis=1).max() < 0.06
            checked += 1
    assert checked >= 12


@needs_gl
def test_depth_is_mujocos():
    config, task = RobotConfig(**SOUP, **SENSING), find_task(*SOUP.values())
    with closing(SimulatorCache()) as simulators:
        simulator = simulators.of(task, config)
        ours, qpos = simulator.observe()["agentview_depth"], simulator.physics.joint_state()[0]
    env = stock_environment(task, use_camera_obs=False, has_offscreen_renderer=False).env
    model, data = env.sim.model._model, env.sim.data._data
    data.qpos[:] = qpos
    mujoco.mj_forward(model, data)
    turn, eye = data.camera("agentview").xmat.reshape(3, 3), data.camera("agentview").xpos
    focal, errors = 64 / np.tan(np.radians(model.camera("agentview").fovy[0]) / 2), []
    for row, column in np.random.default_rng(0).integers(128, size=(200, 2)):
        ray = turn @ [(column - 63.5) / focal, (row - 63.5) / focal, -1]
        visual = np.array([0, 1, 0, 0, 0, 0], np.uint8)
        errors.append(
            abs(mujoco.mj_ray(model, data, eye, ray, visual, 1, -1, np.zeros(1, np.int32)) - ours[row, column])
        )
    assert np.percentile(errors, 95) < 0.003


def test_a_run_and_gymnasium_give_the_same_observations_and_wait_alike():
    policy, settings = Watches(), SENSING | {"latency": 0.075}
    summary, events = run_robot(policy, **SOUP, **settings, max_steps=8)
    assert [each.step for each in policy.seen] == [0, 2, 5, 7]
    moves = [action[0] for action in of_type(events, "steps")[0]["actions"]]
    assert moves == [0, 0.5, 0, 0, 0.5, 0, 0.5, 0]
    assert {"cameras", "image_size", "depth", "masks", "latency"} <= set(
        open_run(summary.run_dir).manifest.details["departures"]
    )
    with RobotEnv(*SOUP.values(), **settings) as env:
        observation, _ = env.reset(seed=0)
        for seen in policy.seen:
            assert observation in env.observation_space
            for key, name in (("image", "agentview_image"), ("wrist_depth", "robot0_eye_in_hand_depth")):
                assert np.array_equal(observation[key], seen.sensors[name])
            assert np.array_equal(observation["sideview_mask"], seen.sensors["sideview_mask"])
            observation, *_ = env.step(np.array(policy.action))
        assert env.mask_names == list(policy.seen[0].sensors["mask_names"])


def test_a_measured_latency_is_the_time_that_the_policy_took(monkeypatch):
    ticks = iter(np.arange(1000) * 0.2)
    monkeypatch.setattr("simyard.robot.session.time", type("Clock", (), {"perf_counter": lambda: next(ticks)}))
    policy = Watches(uses_images=False)
    run_robot(policy, mock_environment=True, task=0, latency="Measured", max_steps=12)
    assert [each.step for each in policy.seen] == [0, 5, 10]


@pytest.mark.parametrize(("space", "size"), [("absolute_pose", 7), ("joint_positions", 8)])
def test_skills_records_a_data_set_in_another_action_space(space, size, tmp_path):
    sensing = SENSING | {"cameras": "sideview", "image_size": 32}
    summary, _ = run_robot(**SOUP, **sensing, action_space=space, faults=["drop@3"])
    assert summary.outcome["successes"] == 1
    assert not list(differences(open_run(summary.run_dir)))
    write_dataset(open_run(summary.run_dir), tmp_path / "set", as_png=True)
    info = json.loads((tmp_path / "set/meta/info.json").read_text())
    table = pq.read_table(tmp_path / "set/data/chunk-000/file-000.parquet")
    assert set(info["features"]) == set(table.column_names)
    actions = np.array(table["action"].to_pylist())
    now = np.array(table["joints" if size == 8 else "observation.state"].to_pylist())
    assert actions.shape[1] == size and np.abs(actions[:, :3] - now[:, :3]).max() < (0.5 if size == 8 else 0.051)
    assert np.abs(np.diff(actions[:, :-1], axis=0)).max() < 1.5  # no jump of a whole turn
    assert np.shape(table["depth.sideview"][0].as_py()) == (32, 32)
    assert "alphabet_soup_1" in json.loads((tmp_path / "set/meta/simyard.json").read_text())["mask_names"]["0"]


def test_an_absolute_pose_moves_the_arm_as_robosuites_own_controller_does():
    task = find_task(*SOUP.values())
    stock = stock_environment(task, use_camera_obs=False, has_offscreen_renderer=False)
    stock.reset()
    stock.set_init_state(task.init_states()[0])
    for _ in range(10):
        stock.step([0, 0, 0, 0, 0, 0, -1])
    stock.robots[0].controller.use_delta = False
    turn = Rotation.from_euler("z", 30, degrees=True) * Rotation.from_rotvec([2.22, 2.22, 0])
    action = np.r_[-0.05, 0.1, 0.3, turn.as_rotvec(), 1]
    with RobotEnv(*SOUP.values(), images=False, action_space="absolute_pose") as env:
        env.reset(seed=0)
        for _ in range(30):
            ours, theirs = env.step(action)[0]["state"], stock.step(action)[0]
            assert np.abs(ours[:3] - theirs["robot0_eef_pos"]).max() < 1e-5
    assert np.abs(ours[:3] - action[:3]).max() < 0.005


def test_the_joints_go_where_they_are_sent():
    with RobotEnv(*SOUP.values(), images=False, action_space="joint_positions") as env:
        check_env(env, skip_render_check=True)
        goal = env.reset(seed=0)[0]["joints"] + [0.2, -0.2, 0.1, 0.2, -0.3, 0.1, 0.5]
        for _ in range(25):
            observation, *_ = env.step(np.append(goal, -1))
        assert np.abs(observation["joints"] - goal).max() < 0.01
        with pytest.raises(SimyardError, match="an action is 8 numbers"):
            env.step(np.zeros(7))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"cameras": "sidevew"}, "did you mean sideview"),
        ({"latency": "slow"}, "seconds from 0 to 60"),
        ({"latency": -1}, "seconds from 0 to 60"),
        ({"image_size": 5000}, "image_size"),
        ({"action_space": "delta_position"}, "LIBERO has the other three"),
        ({"depth": True, "mock_environment": True}, "needs a real simulator"),
        ({"envs": 2, "latency": "measured"}, "`envs` must be 1"),
        ({"envs": 2}, "skills takes no batches"),
    ],
)
def test_a_setting_that_cannot_work_is_refused_before_any_record(settings, message, tmp_path):
    with pytest.raises(SimyardError, match=message):
        run_robot(**load_config(None, SOUP | settings).model_dump())
    assert not (tmp_path / "runs").exists()
