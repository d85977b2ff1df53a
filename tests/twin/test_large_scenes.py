import json
import os
import runpy
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from support.twin_runs import verified_events

from simyard import disk_cache as cache
from simyard import twin
from simyard.spatial import nav_graph, placement
from simyard.twin.session import list_episodes

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "cache_folder", lambda *_: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def block(monkeypatch):
    """Two storeys of 22 by 14 m, with the limits lowered until that is a large building."""
    for module in (nav_graph, placement):
        monkeypatch.setattr(module, "LARGE_SPOTS", 12_000)
    monkeypatch.setattr(nav_graph, "MAX_FLOOR_SPOTS", 12_000)
    monkeypatch.setattr("simyard.twin.tasks.view_estimates.MAX_ESTIMATES", 12_000)
    write_building = runpy.run_path(str(BENCHMARKS / "large_building.py"))["write_building"]
    return lambda width_m=22: {"scene.usd_path": str(write_building(Path("block.usda"), width_m, 14, 2))}


@pytest.fixture
def floods(monkeypatch):
    """The size of each whole lattice that is searched for."""
    sizes, flood = [], nav_graph.flood

    def counted(*arguments):
        found = flood(*arguments)
        sizes.extend([len(found[0])] if len(found[0]) > 12_000 else [])
        return found

    monkeypatch.setattr(nav_graph, "flood", counted)
    return sizes


def _oracle(scene, start, **goal):
    overrides = {"agents.baseline": "shortest_path", "agents.start": start, "task.goal": goal}
    overrides |= {"simulation.duration": 80, "visualization.save_frames": False, "camera": {"width": 96, "height": 72}}
    return twin.run(twin.load_config(overrides=scene | overrides))


@pytest.mark.parametrize("kind", ["reach", "see"])
def test_the_oracle_gets_to_a_goal_on_another_storey(block, kind):
    summary = _oracle(block(), "office 101", **{kind: "piano"})
    events = verified_events(summary.run_dir)
    assert [events[0]["pose_before"]["z"], events[-1]["pose_after"]["z"]] == [0, 3.2]
    assert summary.outcome["spl"] > 0.95


def test_one_of_many_things_all_over_a_building_is_seen_nearby(block):
    outcome = _oracle(block(34), "office 201", see="chair").outcome
    assert outcome["success"] and outcome["agents"][0]["shortest_path_m"] < 1


def test_a_building_is_searched_once_for_all_starts_and_runs(block, floods):
    scene = block()
    cold = _oracle(scene, "office 202", reach="sofa").outcome
    assert _oracle(scene, "office 103", reach="office 104").outcome["success"]
    assert _oracle(scene, "office 202", reach="sofa").outcome == cold and len(floods) == 1


def test_a_changed_file_of_the_same_name_is_searched_again(block, floods):
    lengths = [
        _oracle(block(width), "office 206", reach="piano").outcome["agents"][0]["shortest_path_m"] for width in (22, 24)
    ]
    assert len(floods) == 2 and lengths[0] < lengths[1]


def test_episodes_vary_in_target_and_storey(block):
    episodes = list_episodes(twin.load_config(overrides=block()), 8, print)
    assert len({episode.goal.reach for episode in episodes}) >= 3
    assert {round(episode.start.z, 1) for episode in episodes} >= {0, 3.2}


def _numbers(key, size=1000):
    return cache.cached([key], lambda: [np.full(size, key), np.arange(3)])


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:4000], lambda data: data[:999] + b"?" + data[1000:]]
)
def test_a_damaged_file_is_made_again(folder, damage):
    _numbers(7)
    (path,) = folder.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert (_numbers(7)[0] == 7).all()
    assert (cache.cached([7], lambda: pytest.fail("it was not stored again"))[0] == 7).all()


def test_the_cache_drops_what_was_used_longest_ago(folder, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 20_000)
    (folder / ".killed00.part").mkdir(parents=True)
    _numbers(1), _numbers(2)
    for path in folder.iterdir():
        os.utime(path, (0, 0))
    _numbers(1), _numbers(3)
    assert sorted(np.load(path)["arr_0"][0] for path in folder.iterdir()) == [1, 3]


def test_a_cache_that_cannot_be_written_only_costs_time(folder):
    folder.write_text("a file is in the way")
    assert (_numbers(7)[0] == 7).all()


def test_writers_that_race_and_evict_each_other_all_get_whole_arrays(folder, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 2_000_000)
    keys = [number % 5 for number in range(100)]
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda key: _numbers(key, 100_000), keys))
    assert [int(result[0].sum()) for result in results] == [100_000 * key for key in keys]
    assert {path.suffix for path in folder.iterdir()} == {".npz"}


@pytest.mark.slow
def test_a_building_of_100_by_60_m_and_three_storeys_is_solved_in_2_gb():
    command = [sys.executable, str(BENCHMARKS / "twin_large.py"), "--json"]
    result = json.loads(subprocess.run(command, check=True, capture_output=True, text=True).stdout)
    for run in ("cold", "warm", "warm_see"):
        assert result[run]["storeys"] == [0, 2] and result[run]["spl"] > 0.95
    assert result["warm_new_start_and_goal"]["storeys"] == [1, 0] and result["warm_new_start_and_goal"]["spl"] > 0.95
    assert result["episodes"]["targets"] >= 3 and result["episodes"]["storeys"] == [0, 1, 2]
    assert result["peak_mb"] < 2000
