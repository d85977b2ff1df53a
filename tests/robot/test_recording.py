import hashlib
import json
import subprocess
from pathlib import Path

import av
import numpy as np
import pyarrow.parquet as pq
import pytest
from support.command_line import first, simyard, simyard_json, started

from simyard.robot.policies.lerobot.releases import CURRENT, lerobot_python
from simyard.runs import open_run

RECORD = ("robot", "record", "--suite", "libero_object", "--task", 0, "--episodes", 4, "--image-size", 64)
RECORD += ("--perturb", "layout:1", "--fault", "push", "--first-init-state", 60)  # past the 50 standard starts


def _hashes(folder):
    """meta/simyard.json names the run, which is another each time."""
    files = (file for file in Path(folder).rglob("*") if file.is_file() and file.name != "simyard.json")
    return {file.relative_to(folder): hashlib.sha256(file.read_bytes()).hexdigest() for file in files}


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recorded")
    return simyard_json(*RECORD, "-o", folder / "set", "--output-dir", folder / "runs")


def test_demonstrations_start_afresh_move_smoothly_and_recover_from_pushes(recorded):
    folder, run = Path(recorded["dataset"]), open_run(recorded["run_dir"])
    assert run.config()["fresh_starts"] and simyard_json("verify", run.path)["ok"]
    table = pq.read_table(folder / "data")
    actions, pushed = np.array(table["action"].to_pylist()), np.array(table["pushed"].to_pylist())
    assert recorded["dataset_episodes"] >= 3 and 0 < pushed.mean() < 0.3
    assert (abs(actions[:, :6]) >= 0.999).any(axis=1).mean() < 0.05
    assert (
        json.loads((folder / "meta/info.json").read_text())["features"]["observation.images.image"]["dtype"] == "video"
    )
    assert recorded["frames"] / recorded["dataset_episodes"] < 150  # a missed grasp adds about 40
    frames = 0
    for file in (folder / "videos/observation.images.image").rglob("*.mp4"):
        with av.open(file) as video:
            frames += sum(1 for _ in video.decode(video=0))
    assert frames == len(actions) == recorded["frames"]


def test_each_episode_has_its_statistics_and_each_number_its_name(recorded):
    folder = Path(recorded["dataset"])
    features = json.loads((folder / "meta/info.json").read_text())["features"]
    for key in ("observation.state", "action"):
        assert len(set(features[key]["names"])) == features[key]["shape"][0]
    assert features["action"]["names"][-1] == "gripper"
    frames, whole = pq.read_table(folder / "data"), json.loads((folder / "meta/stats.json").read_text())
    episodes = pq.read_table(folder / "meta/episodes").to_pylist()
    for episode in episodes:
        assert all(
            np.shape(episode[f"stats/{key}/{name}"]) == np.shape(whole[key][name])
            for key in features
            for name in whole[key]
        )
        actions = np.array(frames["action"].to_pylist())[episode["dataset_from_index"] : episode["dataset_to_index"]]
        assert episode["stats/action/std"] == pytest.approx(actions.std(0)) and episode["stats/action/count"] == [
            len(actions)
        ]
    means = [episode["stats/observation.images.image/mean"] for episode in episodes]
    pooled = np.average(means, axis=0, weights=[episode["length"] for episode in episodes])
    assert pooled == pytest.approx(np.array(whole["observation.images.image"]["mean"])) and means[0] != means[1]


@pytest.mark.slow
def test_lerobots_own_tools_keep_a_cut_data_set_normalised(recorded, tmp_path):
    script = Path(__file__).parents[1] / "support/lerobot_cuts.py"
    subprocess.run([*lerobot_python(None, CURRENT, ["dataset"]), script, recorded["dataset"], tmp_path], check=True)
    for cut in (tmp_path / "fewer", tmp_path / "split/train"):
        stats = json.loads((cut / "meta/stats.json").read_text())
        actions = np.array(pq.read_table(cut / "data")["action"].to_pylist())
        assert len(actions) < recorded["frames"] and np.shape(stats["observation.images.image"]["std"]) == (3, 1, 1)
        assert stats["action"]["mean"] == pytest.approx(actions.mean(0), abs=1e-6)
        assert stats["action"]["std"] == pytest.approx(actions.std(0), abs=1e-6)


@pytest.mark.slow
def test_killed_and_resumed_with_two_workers_it_gives_the_same_data_set(recorded):
    with started(*RECORD, "-o", "set") as process:
        first(lambda: list(Path("set.part").rglob("events.jsonl")))
        process.kill()
    assert not Path("set").exists()
    assert "set.part" in simyard(*RECORD, "--seed", 5, "-o", "set", expect=2).stderr
    simyard(*RECORD, "--workers", 2, "-o", "set")
    assert _hashes("set") == _hashes(recorded["dataset"]) and not Path("set.part").exists()
