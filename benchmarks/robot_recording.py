"""The CPU time and disk of `simyard robot record` on libero_object, beside an earlier commit's, each with its defaults.

The earlier one records fewer episodes, since it is slow, so the figures are for each episode. It also gives the share
of frames in which an axis of the action is at its limit. The expert is `skills`, a privileged stand-in.
"""

import json
import os
import tempfile
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
from releases import cpu_seconds, release
from reporting import parser, report


def measure(flags: list[object], environment: Mapping[str, str]) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        command = ["robot", "record", "--suite", "libero_object"]
        cpu_seconds([*command, "--task", 0, "-o", "warm"], folder, environment)  # compiles the kernels
        seconds = cpu_seconds([*command, *flags, "-o", data := Path(folder, "set")], folder, environment)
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
    arguments.add_argument("--peer-episodes", type=int, default=6, help="of task 0")
    arguments.add_argument("--peer", default="7f7267c", help="a commit; by default the last that wrote only PNG")
    options = arguments.parse_args()
    with release(options.peer) as earlier:
        theirs = measure(["--task", 0, "--episodes", options.peer_episodes], earlier)
    ours = measure(["--episodes", options.episodes], os.environ)
    ratios = {
        f"{name}_ratio": round(ours[key] / theirs[key], 3) for name, key in (("cpu", "cpu_s_each"), ("size", "mb_each"))
    }
    report({"ours": ours, options.peer: theirs, **ratios}, options.json)
