"""The scripts behind the README's speeds run, and give both sides equal work. No test here asks for a speed."""

import json
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support.robot import needs_gl

ROOT = Path(__file__).parents[2]
BENCHMARKS = ROOT / "benchmarks"
SHORT_EPISODE = ("--suite", "libero_object", "--episodes", 1, "--max-steps", 10)

needs_stock = pytest.mark.skipif(
    not (ROOT / ".ci/tools/stock-libero").exists(), reason="needs stock LIBERO: bash .ci/stock-libero"
)


def figures_of(script, *arguments):
    command = [sys.executable, BENCHMARKS / script, *map(str, arguments), "--json"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


@pytest.mark.slow
@needs_gl
@needs_stock
@pytest.mark.parametrize(
    ("script", "frames", "least_difference", "most_difference"),
    [("robot_steps.py", 2, 0, 0.5), ("robot_cameras.py", 10, 0.5, 5)],
)
def test_both_robots_draw_the_same_frames(script, frames, least_difference, most_difference):
    result = figures_of(script, *SHORT_EPISODE)
    task = result["libero_object 0"]
    assert task["frames_drawn"] == [frames, frames]
    assert least_difference <= result["pixel_difference"] < most_difference
    assert (result["stock"]["mujoco"], result["outcome_agreement"]) == ("3.2.3", 1)
    assert result["speedup"] == pytest.approx(task["stock_s"] / task["simyard_s"], rel=0.2)


@pytest.mark.slow
@needs_gl
@needs_stock
def test_a_whole_run_draws_the_frames_that_stock_libero_does():
    fast = figures_of("robot_run.py", *SHORT_EPISODE)
    for result, frames, most_difference in ((fast, 10, 5), (fast["exact_camera"], 2, 0.5)):
        task = result["libero_object 0"]
        assert task["frames_drawn"] == [frames, frames] and task["pixel_difference"] < most_difference
        assert result["speedup"] == pytest.approx(task["stock_s"] / task["simyard_s"], rel=0.2)


@pytest.mark.slow
@needs_stock
def test_the_physics_ratio_is_of_the_two_steps_that_it_prints():
    result = figures_of("robot_physics.py", *SHORT_EPISODE)
    task = result["libero_object 0"]
    assert result["outcome_agreement"] == 1
    assert result["speedup"] == pytest.approx(task["stock_step_ms"] / task["simyard_step_ms"], rel=0.02)


@pytest.mark.slow
@needs_gl
def test_vtk_draws_the_twins_views_and_its_fastest_layout_is_the_peer():
    result = figures_of("twin_render.py", "--views", 4, "--rounds", 1)
    assert min(result["picture_correlation_by_layout"].values()) > 0.5
    assert result["vtk_ms_by_layout"][result["fastest_vtk_layout"]] == min(result["vtk_ms_by_layout"].values())
    frame_ms = result["ms_per_frame"]
    assert result["speedup"] == pytest.approx(frame_ms["vtk"] / frame_ms["simyard"], rel=0.02)


@pytest.mark.slow
def test_the_twins_step_is_timed_with_the_frame_that_it_draws():
    result = figures_of("twin_steps.py", "builtin:flat", "--steps", 10, "--rounds", 1, "--copies", 2)
    colour = result["colour"]
    assert colour["frames_per_step"] == 1 and result["overhead"] == colour["ratio"] > 1
    assert colour["ratio"] == pytest.approx(colour["step_ms"] / colour["frame_ms"], rel=0.03)
    assert result["vector"]["steps_per_cpu_s"] > 0


@pytest.mark.slow
def test_the_town_is_timed_with_its_saving():
    result = figures_of("town_scale.py", "--populations", 25, 50, "--hours", 1, "--days", 1)
    assert "stand-in" in result["mind"]
    assert 0 < result["database_mb_per_hour"]["25"] < result["database_mb_per_hour"]["50"]
    for residents, tick_ms in result["tick_mean_ms"].items():
        assert result["us_per_resident_tick"][residents] == pytest.approx(1000 * tick_ms / int(residents), rel=0.05)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_game_is_timed_while_it_draws_a_running_town():
    result = figures_of("town_browser.py", "--seconds", 2)
    for residents in ("25", "1000"):
        assert result[residents]["frame_ms"].keys() == {"still", "panning", "panning_in_rain"}
        assert result[residents]["bytes_per_second"] > 0


@pytest.mark.slow
def test_one_worker_and_two_run_the_same_trials(monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)
    result = runpy.run_path(str(BENCHMARKS / "eval_scale.py"))["workers"](seeds=1)
    assert (result["trials"], result["same_hash"]) == (10, True)
    assert result["overhead_share"] > 0
