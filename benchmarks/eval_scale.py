"""Times the evaluator itself: two workers against one, its cost on top of the trials, and 10,000 trials against 1,000.

All agents are stand-ins. Each timing is of the whole command, start-up and report included.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import psutil
import yaml
from reporting import parser, report

FLOOR = {"floor": {"baseline": "floor"}}
SLOW_AGENT = "import time\ndef answer(request, seed):\n    time.sleep(0.2)\n    return 'turn left 30 degrees'\n"


def timed(content: dict[str, Any], workers: int = 1) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "eval.yaml").write_text(yaml.safe_dump(content))
        Path(folder, "slow.py").write_text(SLOW_AGENT)
        command = [sys.executable, "-m", "simyard", "eval", "eval.yaml", "--output-dir=out", f"--workers={workers}"]
        started, peak = time.perf_counter(), 0
        with psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as driver:
            while driver.poll() is None:
                try:
                    peak = max(peak, sum(each.memory_info().rss for each in (driver, *driver.children())))
                    driver.wait(0.25)
                except (psutil.NoSuchProcess, psutil.TimeoutExpired):
                    continue
        seconds, results = time.perf_counter() - started, json.loads(Path(folder, "out/results.json").read_bytes())
    trials = results["trials"]
    assert all(trial["status"] != "error" for trial in trials), results["causes"]
    in_trials = sum(trial["wall_s"] for trial in trials)
    return {
        "s": seconds,
        "in_trials_s": in_trials,
        "trials": len(trials),
        "mb": peak / 1e6,
        "hash": results["results_hash"],
    }


def workers(seeds: int) -> dict[str, Any]:
    """Town trials use one core each, and take about a second."""
    news = {"suite": "town_news", "settings": {"residents": 18}}
    one, two = (timed({"agents": FLOOR, "seeds": seeds, "tasks": [news]}, count) for count in (1, 2))
    return {
        "trials": one["trials"],
        "trial_s": round(one["in_trials_s"] / one["trials"], 2),
        "two_workers_over_one": round(one["s"] / two["s"], 2),
        # Above 1, the machine's two cores slow each other down, whatever runs them.
        "trial_s_with_two_over_one": round(two["in_trials_s"] / one["in_trials_s"], 2),
        "same_hash": one["hash"] == two["hash"],
        "overhead_share": round(one["s"] / one["in_trials_s"] - 1, 4),
    }


def waiting() -> dict[str, Any]:
    """The agent takes 0.2 s to answer, as a server would, and no CPU."""
    task = {"task": {"goal": {"reach": "sofa"}}, "simulation": {"duration": 20}}
    content = {"agents": {"slow": {"python": "slow.py:answer"}}, "seeds": 12}
    one, four = (timed(content | {"tasks": [{"world": "twin", "name": "sofa", "settings": task}]}, n) for n in (1, 4))
    return {"four_waiting_workers_over_one": round(one["s"] / four["s"], 2)}


def many() -> dict[str, Any]:
    tiny = {"settings": {"mock_environment": True, "max_steps": 1}}
    agents = FLOOR | {"other": {"policy": "mock"}}
    suites = (["libero_10"], ["libero_10", "libero_90"])
    few, lots = (timed({"agents": agents, "tasks": [{"suite": name} | tiny for name in names]}) for names in suites)
    each_ms = {str(run["trials"]): round(1000 * run["s"] / run["trials"], 2) for run in (few, lots)}
    return {
        "ms_per_tiny_trial": each_ms,
        "cost_10000_over_1000": round(each_ms["10000"] / each_ms["1000"], 2),
        "peak_mb": {str(run["trials"]): round(run["mb"]) for run in (few, lots)},
    }


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--seeds", type=int, default=10, help="of ten tasks, for the first two figures")
    options = arguments.parse_args()
    report({"agents": "stand-ins", **workers(options.seeds), **waiting(), **many()}, options.json)


if __name__ == "__main__":
    main()
