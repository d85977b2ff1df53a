import asyncio
import contextlib
import io
import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import pytest
import safetensors.numpy
from PIL import Image
from support.command_line import simyard, simyard_json
from support.robot import Repeats, needs_gl, of_type, run_robot, toward_target

from simyard.errors import SimyardError
from simyard.robot import create_policy
from simyard.robot.dataset.from_run import write_dataset
from simyard.robot.policies.lerobot.checkpoint import LeRobotCheckpoint
from simyard.robot.policies.lerobot.releases import CURRENT, OLD, extras_for, lerobot_python, releases_for
from simyard.robot.specs.actions import InvalidAction
from simyard.robot.specs.observations import from_state_vector
from simyard.runs import open_run

IMAGES = "observation.images."
MOVED_CAMERA = {"observation.image": {"type": "VISUAL", "shape": [3, 480, 480]}}
TASK = ("--suite", "90", "--task", "20")


def test_only_successes_are_written_and_each_action_goes_with_what_was_seen_before_it():
    seen = []

    def fails_second(observation):
        seen.append(observation)
        episode = sum(not each["robot0_eef_pos"].any() for each in seen)
        return [{"action": [0, 0, 1, 0, 0, 0, 0]}] if episode == 2 else toward_target(observation)

    summary, events = run_robot(Repeats(fails_second), mock_environment=True, task=0, episodes=3, max_steps=20)
    written = write_dataset(run := open_run(summary.run_dir), Path("set"), as_png=True)
    rows = pq.read_table("set/data").to_pylist()
    assert (written.episodes, len(rows)) == (2, len(seen) - 20)
    assert rows[1]["action"] == pytest.approx(np.clip(of_type(events, "steps")[0]["actions"][1], -1, 1))
    assert np.array_equal(Image.open(io.BytesIO(rows[1]["observation.images.image"]["bytes"])), seen[1]["front_camera"])
    stats = json.loads(Path("set/meta/stats.json").read_text())
    pixels = np.array([Image.open(io.BytesIO(row[f"{IMAGES}image"]["bytes"])) for row in rows]).reshape(-1, 3) / 255
    for key, values in (("action", np.array([row["action"] for row in rows])), (f"{IMAGES}image", pixels)):
        low, high = np.quantile(values, [0.01, 0.99], axis=0)
        for name, expected in (("std", values.std(0)), ("min", values.min(0)), ("q01", low), ("q99", high)):
            assert np.ravel(stats[key][name]) == pytest.approx(expected, abs=1e-5), (key, name)
    with pytest.raises(SimyardError, match="already exists"):
        write_dataset(run, Path("set"))


def _checkpoint(cameras=("image", "image2"), renamed=None, action_size=7, **config):
    """A checkpoint's JSON files, with no weights."""
    features = {IMAGES + name: {"type": "VISUAL", "shape": [3, 256, 256]} for name in cameras}
    outputs = {"action": {"type": "ACTION", "shape": [action_size]}}
    rename_map = {IMAGES + old: IMAGES + new for old, new in (renamed or {}).items()}
    Path("model").mkdir()
    Path("model/config.json").write_text(
        json.dumps({"type": "smolvla", "input_features": features, "output_features": outputs} | config)
    )
    Path("model/policy_preprocessor.json").write_text(json.dumps({"steps": [{"config": {"rename_map": rename_map}}]}))
    return "model"


@pytest.mark.parametrize(
    ("cameras", "renamed", "options", "roles"),
    [
        (("image", "wrist_image"), None, {}, {"image": "front", "wrist_image": "wrist"}),
        (("image2", "image", "empty_camera_0"), None, {}, {"image": "front", "image2": "wrist"}),
        (("agentview_image",), None, {}, {"agentview_image": "front"}),
        (("c1", "c2", "c3"), {"image": "c1", "image2": "c2"}, {}, {"image": "front", "image2": "wrist"}),
        (("left", "right", "top"), None, {"front": "top", "wrist": IMAGES + "left"}, {"top": "front", "left": "wrist"}),
        (("image", "arm"), None, {"wrist": "arm"}, {"image": "front", "arm": "wrist"}),
    ],
)
def test_each_of_a_checkpoints_cameras_gets_its_picture(cameras, renamed, options, roles):
    found = LeRobotCheckpoint.read(_checkpoint(cameras, renamed)).camera_roles(**options)
    assert found == {IMAGES + name: role for name, role in roles.items()}


@pytest.mark.parametrize(
    ("files", "policy", "options", "message"),
    [
        ({"cameras": ("image", "side")}, "lerobot", {}, "side should get.*wrist_camera"),
        ({"cameras": ("image", "left_wrist", "right_wrist")}, "lerobot", {}, "left_wrist.*right_wrist should get"),
        ({}, "lerobot", {"wrist_camera": "hand"}, "no camera hand; it has image, image2"),
        ({"action_size": 6}, "lerobot", {}, r"shape \[6\]"),
        ({"action_size": 4, "input_features": MOVED_CAMERA}, "lerobot", {}, "LeRobot's own Meta-World moves"),
        ({}, "pi05", {}, "holds a smolvla policy"),
        ({"type": "act],torch"}, "lerobot", {}, "is not LeRobot's: type"),
        ({}, "smolvla", {"release": "newest"}, "written like"),
        ({}, "lerobot", {"python": "./no-such-python"}, "cannot start"),
    ],
)
def test_a_checkpoint_that_cannot_run_rightly_is_refused_before_lerobot_is_set_up(
    monkeypatch, files, policy, options, message
):
    monkeypatch.delenv("SIMYARD_LEROBOT_PYTHON", raising=False)
    with pytest.raises(SimyardError, match=message):
        create_policy(policy, checkpoint=_checkpoint(**files), **options)


def test_a_checkpoint_from_before_processors_is_told_how_to_convert():
    (Path(_checkpoint()) / "policy_preprocessor.json").unlink()
    with pytest.raises(SimyardError, match="migrate_policy_normalization --pretrained-path model"):
        create_policy("lerobot", checkpoint="model")


@pytest.mark.parametrize(
    ("config", "releases", "extras"),
    [
        ({}, (OLD, CURRENT), ["smolvla"]),
        ({"pretrained_revision": None, "use_peft": True}, (CURRENT,), ["smolvla", "peft"]),
        ({"type": "pi05"}, (CURRENT,), ["pi"]),
    ],
)
def test_the_release_is_chosen_by_the_checkpoint(config, releases, extras):
    checkpoint = LeRobotCheckpoint.read(_checkpoint(**config))
    assert (releases_for(checkpoint), extras_for(checkpoint)) == (releases, extras)


def _follow(policy, rows):
    """The policy's actions for a data set's frames, asked for as an episode would ask."""

    async def follow():
        await policy.reset(5)
        actions = []
        while len(actions) < len(rows):
            row = rows[len(actions)]
            front, wrist = (np.array(Image.open(io.BytesIO(row[IMAGES + key]["bytes"]))) for key in ("image", "image2"))
            observation = {"front_camera": front, "wrist_camera": wrist}
            observation |= from_state_vector(np.array(row["observation.state"]))
            actions += [each["action"] for each in await policy.get_actions(observation, "turn on the stove")]
        return np.array(actions)

    return asyncio.run(follow())


def _altered(name, change):
    """A copy of the ACT checkpoint, with other weights."""
    weights = Path(shutil.copytree("act", name)) / "model.safetensors"
    safetensors.numpy.save_file(change(safetensors.numpy.load_file(weights)), weights)
    return name


@pytest.fixture(scope="module")
def recorded_set(tmp_path_factory):
    with contextlib.chdir(folder := tmp_path_factory.mktemp("recorded")):
        simyard_json(
            "robot", "record", *TASK, "--episodes", 2, "--depth", "--masks", "--calibration", "--png", "-o", "set"
        )
    return folder / "set"


@pytest.mark.slow
@needs_gl
@pytest.mark.parametrize("release", [OLD, CURRENT])
def test_lerobot_opens_a_recorded_set_and_its_untrained_policies_act_as_in_its_own_loop(recorded_set, release):
    kinds = ("act", "diffusion", "smolvla")
    script = Path(__file__).parents[1] / "support" / "lerobot_checks.py"
    python = lerobot_python(None, release, ["smolvla", "diffusion", "dataset"])
    done = subprocess.run([*python, script, recorded_set, *kinds], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    opened, rows = json.loads(done.stdout.splitlines()[-1]), pq.read_table(recorded_set / "data").to_pylist()
    assert (opened["episodes"], opened["frames"], opened["task"]) == (2, len(rows), "turn on the stove")
    assert opened["shapes"] == {f"{IMAGES}image2": [3, 256, 256], "observation.state": [8], "action": [7]}
    assert opened["geometry"] == {"depth": [256, 256], "mask": [256, 256], "extrinsics": [4, 4]}
    assert opened["action"] == pytest.approx(rows[-1]["action"])
    assert opened["q99"] == pytest.approx(np.quantile([row["action"] for row in rows], 0.99, axis=0), abs=1e-5)

    for kind in kinds:
        with contextlib.closing(create_policy(kind, checkpoint=kind)) as policy:
            assert f"lerobot {release}" in policy.preprocessing["server"]
            for _episode in range(2):
                assert _follow(policy, rows[:8]) == pytest.approx(np.array(opened["actions"][kind]), abs=1e-3), kind
            if kind == "diffusion":  # with no crop, it takes one size alone
                _, events = run_robot(policy, suite="90", task=20, max_steps=4, preset="lerobot")
                (end,) = of_type(events, "end")
                assert end["outcome"] == "error" and "only pictures of 256x256" in end["message"]

    flags = ("--policy", "lerobot", "--checkpoint", "act", "--preset", "lerobot", "--policy-option", "n_action_steps=2")
    result = simyard_json("robot", "run", *TASK, *flags, "--max-steps", 8)
    (end,) = of_type(open_run(result["run_dir"]).events(), "end")
    assert (result["policy"], end["step"], end["policy_calls"]) == ("act", 8, 4)

    small = (*TASK, "--policy", "lerobot", "--max-steps", 8, "--episodes", 3, "--fast-camera", "--checkpoint")
    records = [open_run(simyard_json("robot", "run", *small, "act", "--envs", envs)["run_dir"]) for envs in (1, 3)]
    alone, batched = ([event["actions"] for event in of_type(each.events(), "steps")] for each in records)
    assert np.shape(alone) == (3, 8, 7) and np.allclose(alone, batched, atol=1e-3)
    assert "`envs` must be 1" in simyard("robot", "run", *small, "diffusion", "--envs", 2, expect=2).stderr

    diverged = _altered("diverged", lambda weights: {name: each * np.nan for name, each in weights.items()})
    with contextlib.closing(create_policy("act", checkpoint=diverged)) as policy, pytest.raises(InvalidAction):
        _follow(policy, rows[:1])
    headless = _altered("headless", lambda weights: {name: weights[name] for name in weights if "head" not in name})
    with pytest.raises(SimyardError, match="not all weights loaded"):
        create_policy("act", checkpoint=headless, release=release)


@pytest.mark.slow
def test_a_checkpoint_for_our_metaworld_data_runs_and_takes_lerobots_settings():
    task = {"suite": "metaworld_mt10", "task": 0, "image_size": 64, "fast_camera": True}
    Path("task.yaml").write_text(json.dumps(task))
    simyard_json("robot", "record", "-c", "task.yaml", "--depth", "--masks", "--calibration", "--png", "-o", "set")
    script = Path(__file__).parents[1] / "support" / "lerobot_checks.py"
    python = lerobot_python(None, CURRENT, ["smolvla", "diffusion", "dataset"])
    done = subprocess.run([*python, script, "set", "act"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    opened = json.loads(done.stdout.splitlines()[-1])
    assert (opened["shapes"]["observation.state"], opened["shapes"]["action"]) == ([4], [4])

    def run(**settings):
        options = {"checkpoint": "act"} | {f"policy.{name}": value for name, value in settings.items()}
        _, events = run_robot(**task, policy="act", policy_options=options, max_steps=4)
        return np.array(of_type(events, "steps")[0]["actions"]), of_type(events, "end")[0]

    chunk, _ = run()
    assert chunk == pytest.approx(np.clip(opened["actions"]["act"][:4], -1, 1), abs=1e-3)
    latest, _ = run(n_action_steps=1)
    averaged, end = run(n_action_steps=1, temporal_ensemble_coeff=0.0, device="cpu")
    assert averaged[0] == pytest.approx(chunk[0]) and latest[1] != pytest.approx(chunk[1], abs=1e-5)
    assert averaged[1] == pytest.approx((chunk[1] + latest[1]) / 2, abs=1e-5)
    assert end["policy_calls"] == 4 and end["preprocessing"]["settings"]["temporal_ensemble_coeff"] == 0
    with pytest.raises(SimyardError, match="does not take no_such_setting=1"):
        run(no_such_setting=1)
    with pytest.raises(SimyardError, match="actions of 4 numbers, and one in delta_pose is 7"):
        run_robot(mock_environment=True, task=0, policy="act", policy_options={"checkpoint": "act"})
