"""Installs into empty environments outside the checkout, with no lock file, as a user would."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support.evals import eval_file

from simyard.robot.benchmarks.libero.assets import VARIABLE, assets_folder

ROOT = Path(__file__).parents[2]
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("uv"), reason="needs uv")]


def _run(*command, expect=0, **variables):
    clean = {name: value for name, value in os.environ.items() if name not in ("VIRTUAL_ENV", "PYTHONPATH")}
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, env=clean | variables)
    assert done.returncode == expect and "Traceback" not in done.stderr, done.stderr[-3000:]
    return done


def _documented(source, extras):
    """The manual's line, with this checkout's path and these extras."""
    lines = re.findall(r"^pip install .*", (ROOT / "docs" / "installing.md").read_text(), re.M)
    (line,) = [each for each in lines if ("git+" in each) == (source == "git")]
    return shlex.split(re.sub(r"\[.*\]", f"[{extras}]", line).replace("/path/to/simyard", ROOT.as_posix()))


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_manuals_line_works_with_the_pip_of_a_fresh_environment(source):
    if source == "wheel":
        _run("uv", "build", "--wheel", "--out-dir", "dist", ROOT)
    _run(sys.executable, "-m", "venv", "fresh")
    pip, *arguments = _documented(source, "town")
    _run(Path("fresh", "bin", pip), *arguments)
    assert json.loads(_run("fresh/bin/simyard", "town", "run", "--json").stdout)["status"] == "finished"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_each_world_runs_from_an_install_of_its_own_extra(source):
    if source == "wheel":
        _run("uv", "build", "--wheel", "--out-dir", "dist", ROOT)

    def installed(folder, extras):
        _run("uv", "venv", "--allow-existing", folder)
        _run("uv", *_documented(source, extras), "--python", folder)
        return Path(folder, "bin", "simyard")

    town = installed("town", "town")
    packages = {
        each["name"] for each in json.loads(_run("uv", "pip", "list", "--python", "town", "--format", "json").stdout)
    }
    assert not packages & {"mujoco", "usd-core", "torch", "numba"}
    run_dir = json.loads(_run(town, "town", "run", "--json").stdout)["run_dir"]
    assert json.loads(_run(town, "video", run_dir, "--json").stdout)["frames"] > 0
    assert json.loads(_run(town, "export", run_dir, "--json").stdout)["bytes"] > 100_000
    for extra, command in (
        ("twin", ["twin", "run"]),
        ("robot", ["robot", "run"]),
        ("eval", ["eval", "x"]),
        ("mcp", ["mcp"]),
    ):
        assert f'pip install "simyard[{extra}]"' in _run(town, *command, expect=2).stderr
    _run("uv", "pip", "install", "--python", "town", "simyard[eval]")
    assert json.loads(_run(town, "eval", eval_file(), "--json").stdout)["errors"] == 0

    Path("trial.yaml").write_text("{hours: 1, arms: {control: [], wet: [{at: '08:00', weather: rain}]}}")
    assert Path(json.loads(_run(town, "town", "experiment", "trial.yaml", "--json").stdout)["report"]).exists()

    twin, search = installed("twin", "twin,transformers"), shutil.copy(ROOT / "examples/twin/find.yaml", ".")
    assert json.loads(_run(twin, "twin", "run", "-c", search, "--json").stdout)["success"]

    job = ["robot", "run", "--suite", "libero_object", "--task", "7", "--policy", "learned"]
    job += ["--video", "--fast-camera", "--json"]
    assert (
        json.loads(_run(installed("robot", "robot"), *job, **{VARIABLE: str(assets_folder())}).stdout)["successes"] == 1
    )
