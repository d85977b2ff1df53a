"""The three functions at the package's root."""

import subprocess
import sys
from pathlib import Path

import simyard

EVALUATION = """
agents: {mock: {policy: mock}}
tasks: [{suite: libero_goal, tasks: [0], seeds: 1, settings: {mock_environment: true, max_steps: 3}}]
"""


def test_a_trial_of_an_evaluation_opens_and_verifies_until_it_is_altered():
    Path("eval.yaml").write_text(EVALUATION)
    assert simyard.evaluate("eval.yaml", output_dir="out")["ran"] == 1
    (folder,) = Path("out/records").glob("*/*")
    assert [event["type"] for event in simyard.open_run(folder).events()][-1] == "end"
    checked = simyard.verify(folder)
    assert (checked.ok, checked.replayed, checked.replays_with) == (True, {"episodes": 1}, None)
    log = folder / "run.jsonl"
    log.write_text(log.read_text().replace('"failure"', '"success"'))
    altered = simyard.verify(folder)
    assert checked and not altered and "was altered" in altered.problems[0]


def test_importing_it_loads_no_heavy_library():
    code = "import sys, simyard; print(sorted({'numpy', 'pydantic', 'scipy', 'mujoco', 'torch'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"
