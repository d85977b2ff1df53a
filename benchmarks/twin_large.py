"""Sets up a large office block with an empty cache and with a full one, and sends the oracle to its top storey."""

import os
import tempfile
import time
from pathlib import Path
from typing import Any

from large_building import STOREY_M, write_building
from reporting import in_own_process, parser, peak_mb, report

from simyard import disk_cache as cache
from simyard import twin
from simyard.twin.events import DecisionEvent
from simyard.twin.runner import run_session
from simyard.twin.session import Session, list_episodes, open_scene


def oracle_run(folder: Path, settings: dict[str, object]) -> dict[str, Any]:
    """Set-up is everything from the config to the end of the first decision, and includes loading the file."""
    cache.cache_folder = lambda *_: folder / "cache"
    overrides = {
        "scene.usd_path": str(folder / "block.usda"),
        "agents.baseline": "shortest_path",
        "simulation.duration": 400,
        "visualization.output_dir": str(folder / "runs"),
        "visualization.save_frames": False,
    }
    started, times, heights = (time.perf_counter(), time.process_time()), [], list[float]()

    def on_event(event: DecisionEvent) -> None:
        times.append((time.perf_counter() - started[0], time.process_time() - started[1]))
        heights.extend((event.pose_before.z, event.pose_after.z))

    config = twin.load_config(None, overrides | settings)
    scene = open_scene(config)
    loading_cpu_s = time.process_time() - started[1]
    outcome = run_session(Session(config, scene), on_event=on_event).outcome
    return {
        "loading_cpu_s": round(loading_cpu_s, 1),
        "setup_s": round(times[0][0], 1),
        "setup_cpu_s": round(times[0][1], 1),
        "run_cpu_s": round(times[-1][1], 1),
        "peak_mb": peak_mb(),
        "storeys": [_storey(heights[0]), _storey(heights[-1])],
        "shortest_path_m": outcome["agents"][0]["shortest_path_m"],
    } | {key: outcome[key] for key in ("success", "spl", "decisions")}


def episodes(folder: Path, count: int) -> dict[str, Any]:
    cache.cache_folder = lambda *_: folder / "cache"
    started = time.process_time()
    made = list_episodes(twin.load_config(None, {"scene.usd_path": str(folder / "block.usda")}), count, print)
    return {
        "count": count,
        "targets": len({episode.goal.reach for episode in made}),
        "storeys": sorted({_storey(episode.start.z) for episode in made}),
        "cpu_s": round(time.process_time() - started, 1),
        "peak_mb": peak_mb(),
    }


def _compile_kernels(folder: Path) -> None:
    """So that the cold run does not pay for what is done once for each installation."""
    overrides = {"agents.baseline": "shortest_path", "visualization.output_dir": str(folder / "runs")}
    twin.run(twin.load_config(None, overrides))


def _storey(z: float) -> int:
    return round(z / STOREY_M)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--size", type=float, nargs=2, default=(100, 60), metavar=("WIDTH", "DEPTH"))
    arguments.add_argument("--storeys", type=int, default=3)
    arguments.add_argument("--episodes", type=int, default=10)
    options = arguments.parse_args()
    to_the_piano = {"agents.start": "office 101", "task.goal": {"reach": "piano"}}
    runs = {
        "cold": to_the_piano,
        "warm": to_the_piano,
        "warm_new_start_and_goal": {"agents.start": "office 205", "task.goal": {"reach": "office 108"}},
        "warm_see": {"agents.start": "office 101", "task.goal": {"see": "piano"}},
    }
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_building(folder / "block.usda", options.size[0], options.size[1], options.storeys)
        in_own_process(_compile_kernels, folder)
        result = {label: in_own_process(oracle_run, folder, settings) for label, settings in runs.items()}
        result["episodes"] = in_own_process(episodes, folder, options.episodes)
        cache_mb = round(sum(map(os.path.getsize, (folder / "cache").glob("*"))) / 1e6)
    totals = {"peak_mb": max(each["peak_mb"] for each in result.values()), "cache_mb": cache_mb}
    report({"agent": "shortest_path baseline (privileged stand-in)"} | result | totals, options.json)


if __name__ == "__main__":
    main()
