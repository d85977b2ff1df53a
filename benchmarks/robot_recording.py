"""The CPU time and disk that `simyard robot record` takes for each episode of libero_object, with its defaults.

It also gives the share of frames in which an axis of the action is at its limit. The expert is `skills`, a privileged
stand-in.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
from reporting import parser, report


def cpu_seconds(arguments: list[object], folder: str) -> float:
    """Runs a Simyard command, and gives the CPU time that it and its children took."""
    before = os.times()
    subprocess.run([sys.executable, "-m", "simyard", *map(str, arguments)], cwd=folder, check=True, capture_output=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def measure(flags: list[object]) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        command = ["robot", "record", "--suite", "libero_object"]
        cpu_seconds([*command, "--task", 0, "-o", "warm"], folder)  # compiles the kernels
        data = Path(folder, "set")
        seconds = cpu_seconds([*command, *flags, "-o", data], folder)
        episodes = json.loads((data / "meta/info.json").read_text())["total_episodes"]
        actions = np.array(pq.read_table(data / "data", columns=["action"])["action"].to_pylist())
        size = sum(file.stat().st_size for file in data.rglob("*") if file.is_file())
    return {
        "episodes": episodes,
        "cpu_s_each": round(seconds / episodes, 2),
        "mb_each": round(size / 1e6 / episodes, 2),
        "saturated_share": round(float((abs(actions[:, :6]) >= 0.999).any(axis=1).mean()), 3),
    }


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--episodes", type=int, default=50, help="of each of the ten tasks")
    options = arguments.parse_args()
    report(measure(["--episodes", options.episodes]), options.json)
