"""Habitat's protocol: the preset, discrete actions, the success rule, the measures and episode files."""

import gzip
import json
import math
from pathlib import Path

import numpy as np
import pytest
import trimesh

import simyard
from simyard.config.settings import check
from simyard.embodied.language.command import Command
from simyard.errors import SimyardError
from simyard.runs import open_run
from simyard.runs.format import CONFIG
from simyard.twin import load_config, run
from simyard.twin.config import MAX_VIEWPOINTS, GoalConfig, TwinConfig
from simyard.twin.events import DecisionEvent
from simyard.twin.interfaces.gym import TwinEnv
from simyard.twin.runner import run_session
from simyard.twin.session import Session, open_scene

SMALL = {"preset": "habitat", "camera.width": 32, "camera.height": 24, "visualization.save_frames": False}
FORWARD = "move forward 0.25 m"
FACING_EAST = [0, -math.sqrt(0.5), 0, math.sqrt(0.5)]


@pytest.fixture
def episodes(tmp_path):
    """A data set of one bare scan: a floor of 8 x 4 m, with a wall at x = 7. Its goal's viewpoint is at (4, 2)."""
    scan = tmp_path / "data/scene_datasets/hm3d/val/abc.basis.glb"
    scan.parent.mkdir(parents=True)
    boxes = [trimesh.creation.box(bounds=own) for own in ([[0, 0, -0.1], [8, 4, 0]], [[7, 0, 0], [7.1, 4, 2.5]])]
    trimesh.util.concatenate(boxes).export(scan)
    folder = tmp_path / "data/datasets/val"
    (folder / "content").mkdir(parents=True)
    goal = {"position": [4.5, 1, -2], "view_points": [{"agent_state": {"position": [4, 0.1, -2]}, "iou": 1}]}
    episode = {"scene_id": "hm3d/val/abc.basis.glb", "object_category": "tv_monitor", "goals": []}
    content = {
        "goals_by_category": {"abc.basis.glb_tv_monitor": [goal]},
        "episodes": [
            episode | {"start_position": [2, 0.1, -2], "start_rotation": FACING_EAST},
            episode | {"start_position": [1, 0.1, -3], "start_rotation": [0, 0, 0, 1]},
        ],
    }
    (folder / "content/abc.json.gz").write_bytes(gzip.compress(json.dumps(content).encode()))
    (folder / "val.json.gz").write_bytes(gzip.compress(b'{"episodes": []}'))
    return folder / "val.json.gz"


def _config(episodes, **keys):
    return load_config(None, SMALL | {"task.episodes_file": str(episodes)} | keys)


def _scripted(episodes, replies, **keys):
    script = {"vlm.backend": "scripted", "vlm.replies": replies, "simulation.duration": len(replies)}
    return run(_config(episodes, **script, **keys))


def _events(summary):
    return list(open_run(summary.run_dir).typed_events(DecisionEvent))


def test_the_preset_gives_habitats_body_and_camera_and_own_keys_win():
    own = {"preset": "habitat", "agents": {"turn_angle": 10, "team": [{}, {}]}, "task": {"goal": {"reach": "bed"}}}
    config = check(TwinConfig, own, "test")
    assert config.camera.view_width_deg == pytest.approx(79, abs=1e-3)
    assert (config.camera.width, config.camera.height, config.simulation.duration) == (640, 480, 500)
    agent = config.agent_configs[1]
    assert (agent.eye_height, agent.wall_clearance, agent.slides, agent.turn_angle) == (0.88, 0.18, False, 10)
    assert (agent.task.goal.needs_done, agent.task.goal.viewpoints) == (True, True)
    with pytest.raises(SimyardError, match=r"preset: .*habitat"):
        load_config(None, {"preset": "thor"})


def test_any_command_becomes_one_discrete_action(episodes):
    config = _config(episodes)
    agent = Session(config, open_scene(config)).agents["agent"]
    forward, left, right, up, down = moves = config.agents.discrete.moves
    wanted = {move: move for move in (*moves, Command())} | {
        Command(3, yaw_delta=10): forward,
        Command(1, bearing=-90): right,
        Command(1, yaw_delta=50, pitch_delta=5): left,
        Command(pitch_delta=70): up,
        Command(pitch_delta=-1): down,
        Command(vertical=1): Command(),
    }
    assert {command: agent.body.limited(command, agent.pose) for command in wanted} == wanted


def test_a_decision_is_one_action_and_the_prompt_lists_them(episodes):
    summary = _scripted(episodes, ["move forward 0.25 m, then done", "look around", *["look up"] * 3])
    events = _events(summary)
    assert [(event.done, event.looked_around) for event in events] == [(False, False)] * 5
    assert [round(event.pose_after.pitch) for event in events] == [0, 0, 30, 60, 60]
    assert f"exactly one of these: {FORWARD}, turn left 30 degrees" in (summary.run_dir / "calls.jsonl").read_text()


def test_the_menu_offers_the_discrete_actions(episodes):
    (event,) = _events(_scripted(episodes, ["E"], **{"agents.action_mode": "choice"}))
    assert (event.choice.offered["A"], len(event.choice.offered)) == (FORWARD, 6)
    assert event.command == Command(pitch_delta=-30)


@pytest.mark.parametrize(("slides", "y"), [(False, 2.185), (True, 2.75)])
def test_a_body_that_does_not_slide_stops_where_it_meets_a_wall(episodes, slides, y):
    keys = {"agents.slides": slides, "agents.start_x": 6.5, "agents.start_yaw": 30}
    end = _events(_scripted(episodes, [FORWARD] * 6, **keys))[-1].pose_after
    assert (end.x, end.y) == pytest.approx((6.82, y), abs=0.02)


def test_gymnasium_takes_habitats_six_actions_and_limits_depth(episodes):
    env = TwinEnv(_config(episodes), sensors=["depth"])
    assert env.action_space.n == 6
    env.reset(seed=0)
    poses = [env.step(action)[0]["pose"].round(2).tolist() for action in (1, 2, 3, 4, np.int64(5))]
    assert [(x, yaw, pitch) for x, _, _, yaw, pitch in poses] == [
        (2.25, *gaze) for gaze in ((0, 0), (30, 0), (0, 0), (0, 30), (0, 0))
    ]
    with pytest.raises(SimyardError, match="0 to 5"):
        env.step(6)
    assert [env.step(1)[1] for _ in range(7)] == [0] * 7
    assert env.step(0)[1:3] == (1, True)
    far = TwinEnv(_config(episodes, **{"agents.start_x": 1.5}), sensors=["depth"])
    assert far.reset(seed=0)[0]["depth"][11, 16] == 0
    assert [far.step(1)[0]["depth"][11, 16] for _ in range(3)][-1] == pytest.approx(4.75, abs=0.01)


@pytest.mark.parametrize(
    ("replies", "success", "spl", "soft_spl", "left_m"),
    [
        ([FORWARD] * 8 + ["done"], True, 1, 1, 0),
        ([FORWARD] * 8, False, 0, 1, 0),
        ([FORWARD] * 7 + ["done"], False, 0, 0.875, 0.25),
        ([FORWARD] * 12 + ["done"], False, 0, 1 / 3, 1),
        ([FORWARD] * 10 + ["turn left"] * 6 + [FORWARD] * 2 + ["done"], True, 2 / 3, 2 / 3, 0),
    ],
)
def test_success_and_the_measures_follow_habitats_definitions(episodes, replies, success, spl, soft_spl, left_m):
    summary = _scripted(episodes, replies)
    (agent,) = summary.typed_outcome.agents
    assert agent.success is success
    assert (agent.spl, agent.soft_spl, agent.distance_to_goal_m) == pytest.approx((spl, soft_spl, left_m), abs=0.01)
    assert simyard.verify(summary.run_dir).problems == []


def test_a_reach_goal_has_the_measures_without_the_preset(episodes):
    goal = {"reach": [5, 2, 1], "within_m": 1}
    keys = {"preset": None, "task.goal": goal, "agents.actions": "continuous"}
    outcome = _scripted(episodes, ["move forward 1 m"], **keys).typed_outcome
    assert (outcome.soft_spl, outcome.distance_to_goal_m) == pytest.approx((0.5, 1), abs=0.13)


@pytest.mark.parametrize(("x", "success"), [(3.85, False), (3.97, True)])
def test_generated_viewpoints_lie_within_a_metre_of_the_thing(episodes, x, success):
    keys = {"task.goal": {"reach": [5, 2, 0.5]}, "agents.start_x": x}
    assert _scripted(episodes, ["done"], **keys).typed_outcome.success is success


def test_the_oracle_succeeds_in_discrete_actions_and_the_random_baseline_keeps_to_them():
    scene = open_scene(load_config(None, SMALL))
    for number, kind in enumerate(("reach", "reach", "reach", "see", "visit")):
        keys = {"agents.baseline": "shortest_path", "task.episode": number, "task.episode_kind": kind}
        summary = run_session(Session(load_config(None, SMALL | keys), scene))
        assert (summary.typed_outcome.success, summary.typed_outcome.collisions) == (True, 0)
        assert summary.typed_outcome.spl > 0.85
        assert _events(summary)[-1].done
    config = load_config(None, SMALL | {"agents.baseline": "random", "simulation.duration": 20})
    replies = {event.raw_text for event in _events(run_session(Session(config, scene)))}
    assert replies - {"done"} == {FORWARD, "turn left 30 degrees", "turn right 30 degrees"}


def test_an_episode_gives_its_scene_start_and_goal_with_z_up(episodes):
    config = _config(episodes, **{"task.episode": 1})
    agent = config.agents
    assert (Path(config.scene.usd_path).name, config.scene.up_axis) == ("abc.basis.glb", "z")
    assert (agent.start_x, agent.start_y, agent.start_z, agent.start_yaw) == (1, 3, 0.1, 90)
    assert (config.task.goal.reach, config.task.goal.listed_viewpoints) == ("television", [(4, 2, 0.1)])


def test_a_records_config_runs_again_with_the_most_viewpoints(episodes):
    viewpoints = [(round(-10 - number / 1000, 3), -20.123, -1.25) for number in range(MAX_VIEWPOINTS - 1)] + [(2, 2, 0)]
    summary = _scripted(episodes, ["done"], **{"task.goal.viewpoints": viewpoints})
    assert summary.typed_outcome.success
    assert len(load_config(summary.run_dir / CONFIG).task.goal.listed_viewpoints) == MAX_VIEWPOINTS
    with pytest.raises(SimyardError, match="at most 40,000"):
        check(GoalConfig, {"reach": "bed", "viewpoints": [*viewpoints, (0, 0, 0)]}, "test")


def test_a_bad_episodes_file_is_refused_with_its_cause(episodes, tmp_path):
    with pytest.raises(SimyardError, match="no episode 2; its own are 0 to 1"):
        _config(episodes, **{"task.episode": 2})
    with pytest.raises(SimyardError, match=r"found no scene hm3d/val/abc\.basis\.glb"):
        _config(episodes, **{"task.scenes_dir": str(tmp_path)})
    episodes.write_bytes(gzip.compress(b'{"episodes": [{"scene_id": "a"}]}'))
    with pytest.raises(SimyardError, match=r"episodes\.0\.start_position"):
        _config(episodes)
    episodes.write_text("{}")
    with pytest.raises(SimyardError, match="not a whole gzip file"):
        _config(episodes)


def test_an_evaluation_makes_a_task_of_each_episode(episodes, tmp_path):
    settings = {"preset": "habitat", "camera": {"width": 32, "height": 24}, "task": {"episodes_file": str(episodes)}}
    file = {
        "agents": {"oracle": {"baseline": "oracle"}},
        "tasks": [{"world": "twin", "name": "val", "settings": settings}],
    }
    (tmp_path / "eval.yaml").write_text(json.dumps(file))
    result = simyard.evaluate(tmp_path / "eval.yaml", output_dir=tmp_path / "out", workers=1)
    (score,) = result["scores"]
    assert (score["successes"], result["trials"]) == (2, 2)
    assert score["metrics"]["soft_spl"] > 0.85
    assert score["metrics"]["distance_to_goal_m"] < 0.1
