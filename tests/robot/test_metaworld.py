"""Meta-World through the Benchmark protocol, against Meta-World itself."""

import json
import subprocess
import sys
from contextlib import closing

import metaworld
import numpy as np
import pytest
from metaworld.policies import ENV_POLICY_MAP
from support.evals import run_eval, trials_in
from support.robot import needs_gl, of_type, run_robot

from simyard.errors import SimyardError
from simyard.robot import RobotConfig, RobotPolicy, load_config
from simyard.robot.dataset.from_run import write_dataset
from simyard.robot.episode.loading import SimulatorCache, benchmark_of
from simyard.robot.interfaces.viewer.view import RobotView
from simyard.robot.replay import differences
from simyard.robot.session import Session
from simyard.robot.specs.benchmarks import METAWORLD_SPEC
from simyard.runs import open_run
from simyard.worlds.world import Locations

pytestmark = pytest.mark.filterwarnings("ignore:Constant")


def _own_episode(benchmark, name, start):
    """Its outcome, its length and where the joints end, in a new environment of Meta-World's."""
    env, expert = benchmark.train_classes[name](), ENV_POLICY_MAP[name]()
    env.set_task(benchmark.train_tasks[start])
    assert 1 / env.dt == pytest.approx(METAWORLD_SPEC.steps_per_second)
    state, _ = env.reset()
    for step in range(1, 501):
        state, *_, info = env.step(expert.get_action(state))
        if info["success"]:
            return "success", step, env.data.qpos.tolist()
    return "failure", 500, env.data.qpos.tolist()


@pytest.mark.parametrize("name", ["door-open-v3", "stick-pull-v3"])
def test_the_expert_does_just_what_it_does_in_metaworld(name):
    summary, events = run_robot(suite="Meta-World", task=name, episodes=3, seed=3)
    last_joints = {event["episode"]: event["qpos"] for event in of_type(events, "steps")}
    ours = [(end["outcome"], end["step"], last_joints[end["episode"]]) for end in of_type(events, "end")]
    benchmark = metaworld.MT1(name, seed=3)
    assert ours == [_own_episode(benchmark, name, start) for start in range(3)]
    assert summary.outcome["out_of_range_share"] == 0
    assert summary.outcome["successes"] and summary.outcome["policy"] == "expert (privileged stand-in)"
    assert not list(differences(open_run(summary.run_dir)))


def test_a_run_is_viewed_and_made_into_a_data_set(tmp_path):
    summary, _ = run_robot(suite="metaworld_mt10", task="reach", fast_camera=True, image_size=32)
    write_dataset(run := open_run(summary.run_dir), tmp_path / "set")
    info = json.loads((tmp_path / "set/meta/info.json").read_text())
    assert (info["fps"], info["robot_type"], info["features"]["action"]["shape"]) == (80, "sawyer", [4])
    view = RobotView(run, Locations())
    assert list(view.resource(["episode", "0"]).action_parts) == ["Move", "Gripper"]
    assert view.resource(["episode", "0"]).steps_per_second == view.video((640, 360)).fps == 80
    assert np.array(view.resource(["picture", "0", "5"])).std() > 20


def test_only_a_privileged_policy_gets_the_objects_and_the_goal():
    class Looks(RobotPolicy):
        def act(self, observation):
            self.sensors = observation.sensors
            return [[0, 0, 0, 0]]

    sensing = {"fast_camera": True, "image_size": 128, "depth": True, "masks": True, "calibration": True}
    run_robot(policy := Looks(), suite="mt10", task="push", max_steps=1, **sensing)
    sensors = policy.sensors
    assert "metaworld_state" not in sensors and sensors["agent_pos"].shape == (4,)
    seen = sensors["agentview_intrinsics"] @ (np.linalg.inv(sensors["agentview_extrinsics"]) @ [0, 0, 0.2, 1])[:3]
    column, row = np.rint(seen[:2] / seen[2]).astype(int)
    assert sensors["mask_names"][sensors["agentview_mask"][row, column]] == "robot"  # its base is at the origin


@needs_gl
@pytest.mark.parametrize(("is_fast", "within"), [(False, 1), (True, 5)])
def test_a_policys_picture_is_metaworlds_own_turned_upright(is_fast, within, tmp_path):
    draw = """
import metaworld, numpy
benchmark = metaworld.MT1("drawer-open-v3", seed=0)
env = benchmark.train_classes["drawer-open-v3"](render_mode="rgb_array", camera_name="corner2")
env.set_task(benchmark.train_tasks[0])
env.reset()
numpy.save("own", env.render())
env.close()
"""
    subprocess.run([sys.executable, "-c", draw], check=True)
    config = RobotConfig(suite="mt10", task="drawer open", fast_camera=is_fast, cameras="front")
    with closing(SimulatorCache()) as simulators:
        ours = Session(simulators.of(benchmark_of(config).select_tasks(config)[0], config), config, 0).observe()
    assert np.abs(ours["front_camera"] - np.load(tmp_path / "own.npy")[::-1, ::-1].astype(int)).mean() < within


def test_an_evaluation_has_the_expert_for_its_oracle():
    agents = {"oracle": {"baseline": "oracle"}, "chance": {"baseline": "random"}}
    run_eval(agents=agents, seeds=2, tasks=[{"suite": "metaworld_mt10", "tasks": [2], "settings": {"max_steps": 120}}])
    assert sorted((trial["agent"], trial["status"]) for trial in trials_in()) == [
        *[("chance", "failure")] * 2,
        *[("oracle", "success")] * 2,
    ]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"suite": "metaworld", "task": "pick-plase"}, "pick-place-v3"),
        ({"suite": "metaworld", "perturb": "light"}, "for LIBERO's suites"),
        ({"suite": "metaworld", "action_space": "absolute_pose"}, "one action space"),
        ({"preset": "metaworld"}, "is for the suites"),
        ({"suite": "metaworld_mt10", "preset": "openpi"}, "Meta-World has only its own"),
    ],
)
def test_what_metaworld_lacks_is_refused(settings, message):
    with pytest.raises(SimyardError, match=message):
        run_robot(**load_config(None, settings).model_dump())
