"""The script that times the two cameras gives both the same work. No test here asks for a speed."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from support.robot import needs_gl

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "camera_speed.py"


@pytest.mark.slow
@needs_gl
def test_the_two_cameras_are_timed_on_the_same_moments():
    command = [sys.executable, SCRIPT, "--suite", "libero_goal", "--steps", "5", "--json"]
    result = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    task = result["libero_goal 0"]
    assert 0.5 < task["pixel_difference"] < 5
    assert result["exact_over_fast"] == pytest.approx(task["exact_ms"] / task["fast_ms"], rel=0.05)
