"""LeRobot data sets, played in the mock environment."""

import json
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support.robot import Repeats, run_robot, toward_target
from typer.testing import CliRunner

from simyard.cli.robot import app
from simyard.errors import SimyardError
from simyard.robot.dataset.from_run import write_dataset
from simyard.robot.dataset.replaying.player import replay
from simyard.robot.dataset.replaying.sources import ReplayOptions, playable
from simyard.runs import open_run

STARTS = Path("set/meta/simyard_starts.json")
MILK = "pick up the milk and place it in the basket"


@pytest.fixture
def episodes():
    """Records `set`, and gives the actions of its three episodes."""
    settings = {"mock_environment": True, "image_size": 32, "task": 2, "episodes": 3, "first_init_state": 7}
    summary, _ = run_robot(Repeats(toward_target), **settings)
    write_dataset(open_run(summary.run_dir), Path("set"), as_png=True)
    files = sorted(Path("set/data").rglob("*.parquet"))
    return [np.array(pq.read_table(file)["action"].to_pylist()) for file in files]


def others_set(episodes, version="v2.1", key="action", task=MILK, fps=20):
    """Writes `other` as LeRobot lays it out: a file for each episode in version 2, and one for all in version 3."""
    Path("other/data/chunk-000").mkdir(parents=True)
    Path("other/meta").mkdir()
    tables = [
        pa.table(
            {
                key: pa.array(np.float32(actions).tolist(), pa.list_(pa.float32())),
                "frame_index": np.arange(len(actions)),
                "episode_index": [number] * len(actions),
                "task_index": [4] * len(actions),
            }
        )
        for number, actions in enumerate(episodes)
    ]
    if version.startswith("v2"):
        Path("other/meta/tasks.jsonl").write_text(json.dumps({"task_index": 4, "task": task}) + "\n")
        for number, table in enumerate(tables):
            pq.write_table(table, f"other/data/chunk-000/episode_{number:06d}.parquet")
    else:
        pq.write_table(pa.table({"task_index": [4], "__index_level_0__": [task]}), "other/meta/tasks.parquet")
        pq.write_table(pa.concat_tables(tables), "other/data/chunk-000/file-000.parquet")
    info = {"codebase_version": version, "fps": fps, "total_episodes": len(episodes), "features": {key: {}}}
    Path("other/meta/info.json").write_text(json.dumps(info))
    return Path("other")


def starts_in(result):
    return [event["init_state"] for event in open_run(result.run_dir).events() if event["type"] == "start"]


def test_our_data_set_plays_from_its_own_starts(episodes):
    result = replay("set")
    assert (result.starts, result.successes, starts_in(result), result.warnings) == ("stored", 3, [7, 8, 9], [])
    assert [(row.steps, row.drift) for row in result.demonstrations] == [(len(actions), 0) for actions in episodes]
    assert replay("set", ReplayOptions(episodes=2)).episodes == 2


def test_the_command_names_the_demonstration_that_no_longer_succeeds(episodes):
    table = pq.read_table(file := "set/data/chunk-000/file-001.parquet")
    backwards = pa.array((-episodes[1]).tolist(), table["action"].type)
    pq.write_table(table.drop_columns("action").append_column("action", backwards), file)
    result = json.loads(CliRunner().invoke(app, ["replay", "set", "--json"]).stdout)
    assert [row["outcome"] for row in result["demonstrations"]] == ["success", "failure", "success"]
    assert result["demonstrations"][1]["drift"] > 0.1
    said = CliRunner().invoke(app, ["replay", "set"]).stdout
    assert "episode 1 (--episode 1 in the record): out of steps" in said and "2 of 3 demonstrations" in said


def test_a_start_that_the_settings_no_longer_give_is_not_played(episodes):
    starts = json.loads(STARTS.read_text())
    starts["episodes"][0]["qpos"][0] += 0.01
    STARTS.write_text(json.dumps(starts))
    result = replay("set")
    assert list(result.skipped) == ["episode 0"] and starts_in(result) == [8, 9]
    STARTS.write_text(json.dumps(starts | {"episodes": starts["episodes"][1:]}))
    with pytest.raises(SimyardError, match="2 starts for 3 episodes"):
        replay("set")


@pytest.mark.parametrize(("version", "key"), [("v2.0", "actions"), ("v2.1", "action"), ("v3.0", "action")])
def test_episodes_get_the_starts_of_the_originals_that_make_the_same_moves(episodes, version, key):
    paused = np.insert(episodes[2], 1, 0, axis=0)
    recoded = np.c_[episodes[0][:, :6], np.ones(len(episodes[0]))]
    other = others_set([paused, episodes[1][1:], recoded], version, key, fps=10)
    result = replay(other, ReplayOptions(starts_from=Path("set")))
    assert (result.starts, result.successes, starts_in(result)) == ("matched", 2, [9, 7])
    assert result.skipped == {"episode 1": "nothing in --starts-from makes the same moves"}
    assert "10 frames a second" in result.warnings[0]


@pytest.mark.parametrize("version", ["v2.1", "v3.0"])
def test_a_set_with_no_starts_is_refused_unless_the_user_says_that_they_are_the_standard_ones(version):
    other = others_set([[[0.1] * 6 + [0], [0.1] * 6 + [1]]] * 2, version)
    with pytest.raises(SimyardError, match=r"does not say where its episodes start.*--starts-from.*--standard-starts"):
        replay(other)
    source, _ = playable(other, ReplayOptions(standard_starts=True))
    starts = [(row.start.task.suite, row.start.task.index, row.start.init_state) for row in source.demonstrations]
    assert (source.starts, starts) == ("assumed", [("libero_object", 7, 0), ("libero_object", 7, 1)])
    assert "gripper=zero_closes" in source.warnings[0]


def test_an_instruction_of_several_tasks_needs_its_suite():
    other = others_set([np.ones((2, 7))], task="Turn on the stove.")
    with pytest.raises(SimyardError, match="3 tasks have the instruction"):
        playable(other, ReplayOptions(standard_starts=True))
    source, _ = playable(other, ReplayOptions(standard_starts=True, suite="libero_goal"))
    assert source.demonstrations[0].start.task.index == 7


@pytest.mark.parametrize(
    ("actions", "file", "content", "cause"),
    [
        (np.ones((2, 6)), "README.md", "", "have 6 numbers, and delta_pose has 7"),
        (np.full((2, 7), np.nan), "README.md", "", "NaN or infinity at step 0"),
        (np.ones((2, 7)), "data/chunk-000/episode_000000.parquet", "version https://git-lfs", "Git LFS pointer"),
        (np.ones((2, 7)), "meta/info.json", "{}", "info.json is damaged.*codebase_version"),
        (np.ones((2, 7)), "meta/tasks.jsonl", "[", "tasks.jsonl is damaged"),
    ],
)
def test_a_set_that_cannot_be_played_is_refused_with_the_cause(actions, file, content, cause):
    (others_set([actions]) / file).write_text(content)
    with pytest.raises(SimyardError, match=cause):
        replay("other", ReplayOptions(standard_starts=True))
    assert not Path("runs").exists()
