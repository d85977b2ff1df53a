"""Noise in depth, pose and motion: its size, who gets it, and that the record stays true."""

import json
import math
from dataclasses import astuple
from pathlib import Path

import numpy as np
import pytest
from support.twin_runs import room_settings, run_in_room

from simyard.config.settings import check
from simyard.embodied import camera
from simyard.embodied.language.command import Command
from simyard.errors import SimyardError
from simyard.runs import open_run
from simyard.spatial.pose import Pose
from simyard.twin import load_config
from simyard.twin.apps.dataset.export import export_dataset
from simyard.twin.config import TwinConfig
from simyard.twin.interfaces.gym import TwinEnv
from simyard.twin.interfaces.tools import TwinTools
from simyard.twin.sensors.noise import SHORTHANDS, NoiseConfig
from simyard.twin.session import Session, open_scene
from simyard.twin.sim.noise import AgentNoise

TYPICAL = NoiseConfig(**SHORTHANDS["typical"])
WALK = ["move forward 1 m", "turn left 90 degrees", "move forward 1 m", "go to pixel (48, 60)"]
START = Pose(2, 1, 0)


def _config(**agents):
    return check(TwinConfig, room_settings(WALK, agents=agents), "test")


def _session(**agents):
    config = _config(**agents)
    return Session(config, open_scene(config))


def test_depth_error_grows_with_the_square_of_the_depth_and_some_pixels_drop():
    true = np.repeat(np.float32([[1], [5], [np.inf]]), 20_000, axis=1)
    read = AgentNoise(TYPICAL, 0, "agent").depth(true, 0)
    near, far, sky = (row[np.isfinite(row)] for row in read)
    assert (near.std(), far.std()) == pytest.approx((0.0013, 0.0325), rel=0.03)
    assert (far.mean(), len(far) / 20_000, len(sky)) == pytest.approx((5, 0.99, 0), abs=0.003)
    assert read.dtype == np.float32 and (AgentNoise(TYPICAL, 0, "agent").depth(true * 200, 0) > 0).all()


def test_the_seed_the_agent_and_the_step_decide_the_noise():
    keys = [(0, "a", 0), (0, "a", 0), (1, "a", 0), (0, "b", 0), (0, "a", 1)]
    poses = [AgentNoise(TYPICAL, seed, name).pose(START, step) for seed, name, step in keys]
    assert poses[0] == poses[1] and len(set(poses)) == 4


def test_a_moves_error_has_the_size_that_was_set_and_a_short_move_has_less():
    noise = AgentNoise(TYPICAL, 0, "agent")

    def spread(command):
        made = [noise.carried_out(command, step) for step in range(1000)]
        return np.std([(*own.shift_from(START)[:2], own.yaw_delta) for own in made], axis=0)

    assert spread(Command(1)) == pytest.approx([0.06, 0.06, 4.6], rel=0.08)
    assert spread(Command(0.025)) == pytest.approx([0.006, 0.006, 0.46], rel=0.08)
    assert spread(Command(yaw_delta=90)) == pytest.approx([0, 0, 3.7], rel=0.08)
    assert noise.carried_out(Command(pitch_delta=10), 0) == Command(pitch_delta=10)


def test_drift_grows_with_the_root_of_the_way_walked_and_pose_error_does_not():
    def spread(metres, **settings):
        errors = []
        for seed in range(200):
            noise = AgentNoise(NoiseConfig(**settings), seed, "agent")
            for step in range(metres):
                noise.add_drift(Pose(step, 0, 0), Pose(step + 1, 0, 0), step)
            errors.append(noise.pose(Pose(0, 0, 0), metres).y)
        return np.std(errors)

    assert spread(16, pose_drift_m=0.01) == pytest.approx(0.04, rel=0.2)
    assert spread(16, pose_error_m=0.01) == pytest.approx(0.01, rel=0.2)
    assert spread(16, pose_drift_deg=1) == pytest.approx(math.radians(math.sqrt(16**3 / 3)), rel=0.25)


def test_the_record_keeps_true_poses_and_the_prompt_does_not():
    exact, exact_events = run_in_room(WALK)
    noisy, events = run_in_room(WALK, agents={"noise": {"pose_error_m": 0.5, "pose_drift_deg": 5}, "memory_map": True})
    for key in ("pose_before", "pose_after", "path"):
        assert [event[key] for event in events] == [event[key] for event in exact_events]
    prompts = [[call["prompt"] for call in open_run(own.run_dir).calls()] for own in (exact, noisy)]
    assert "2.00" in prompts[0][0] and "2.00" not in prompts[1][0]


def test_a_noisy_run_replays_and_exports_and_its_label_says_what_was_noisy():
    summary, events = run_in_room(WALK, agents={"noise": "typical"}, visualization={"save_frames": False})
    assert events[0]["model"].endswith("depth (noisy, for go to pixel), pose (noisy), colour, collisions, motion noise")
    assert events[0]["command"]["distance"] == 1 and 0 < abs(events[0]["pose_after"]["y"] - 1) < 0.2
    assert export_dataset([summary.run_dir], Path("set")).rows == len(WALK)


def test_a_label_calls_noisy_only_what_is():
    (agent,) = _session(noise={"depth_dropout": 0.1}, action_mode="choice", choice_by="looking").details().agents
    assert agent.model.endswith("with depth (noisy), pose (exact), colour")


def test_memory_holds_only_what_was_sensed():
    session = _session(noise={"pose_error_m": 0.3})
    before = session.observe("agent").pose
    (event,) = session.act({"agent": "move forward 1 m"}).values()
    seen = session.observe("agent")
    assert seen.history[0].moved_m == math.dist(before.feet, seen.pose.feet) != pytest.approx(event.travelled_m)


def test_an_environment_and_the_tools_get_the_sensed_pose_and_depth():
    config = _config(noise={"pose_error_m": 0.3, "pose_error_deg": 5, "depth_error_m": 0.01})
    sensors = ["depth", "camera"]
    seen, _ = TwinEnv(config, sensors=sensors).reset(seed=0)
    true, _ = TwinEnv(_config(), sensors=sensors).reset(seed=0)
    assert (seen["image"] == true["image"]).all() and (seen["depth"] != true["depth"]).mean() > 0.7
    assert (seen["pose"] != astuple(START)).tolist() == [True, True, False, True, False]
    assert seen["camera_to_world"][:2, 3] == pytest.approx(seen["pose"][:2])
    tools = TwinTools(config, "runs")
    assert f"x = {seen['pose'][0]:.2f} m" in tools.twin_start(sensors=sensors).text
    assert json.loads(tools.twin_measure(48, 36).text)["depth_m"] == pytest.approx(seen["depth"][36, 48], abs=1e-3)
    tools.close()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("actions", ["continuous", "discrete"])
@pytest.mark.parametrize("goal", [{"reach": "red box"}, {"see": "red box"}])
def test_the_oracle_arrives_under_motion_noise(goal, actions, seed):
    agents = {"baseline": "shortest_path", "noise": "typical", "actions": actions}
    task, simulation = {"goal": goal | {"needs_done": True}}, {"duration": 150, "seed": seed}
    summary, events = run_in_room(agents=agents, task=task, simulation=simulation, visualization={"save_frames": False})
    assert summary.outcome["spl"] > 0.7
    assert events[0]["model"] == "shortest_path baseline (privileged stand-in), with motion noise"


def test_members_inherit_noise_and_one_key_of_a_shorthand_can_be_changed(monkeypatch):
    Path("team.yaml").write_text("agents: {noise: Typical, team: [{}, {noise: none}]}")
    assert [agent.noise for agent in load_config("team.yaml").agent_configs] == [TYPICAL, NoiseConfig()]
    first, second = load_config("team.yaml", {"agents.noise.pose_drift_m": 0.1}).agent_configs
    assert (first.noise.move_error_m, first.noise.pose_drift_m, second.noise.pose_drift_m) == (0.06, 0.1, 0.1)
    monkeypatch.setenv("SIMYARD_TWIN_AGENTS__NOISE", "typical")
    assert load_config().agents.noise == TYPICAL
    assert load_config(None, {"agents.noise.move_error_m": 0}).agents.noise == TYPICAL.model_copy(
        update={"move_error_m": 0}
    )


@pytest.mark.parametrize(
    ("noise", "message"),
    [("loud", "expected none or typical"), ({"depth_eror_m": 1}, "depth_error_m"), ({"depth_dropout": 2}, "dropout")],
)
def test_wrong_noise_is_refused(noise, message):
    with pytest.raises(SimyardError, match=message):
        load_config(None, {"agents.noise": noise})


@pytest.mark.parametrize("record", [False, True])
def test_a_step_encodes_no_picture_that_nobody_reads(record, monkeypatch):
    monkeypatch.setattr(camera, "Image", None)
    config = _config(memory_frames=2, memory_map=True).with_values("visualization", save_frames=False)
    with TwinEnv(config, record=record) as env:
        env.reset(seed=0)
        env.step("move forward 1 m")
        assert len(env.step("look around")[4]["pictures"]) > 3
