"""Compares Simyard with stock LIBERO on MuJoCo 3.2.3: the pictures of every task, and the outcomes of the main suites.

Pictures are a policy's first look, after settling. For outcomes, the skills policy, a privileged stand-in, is recorded
in Simyard, and its actions are replayed in stock LIBERO with no feedback.
"""

import json
import statistics
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from libero_episodes import MAIN_SUITES
from reporting import parser, rate, report
from stock_libero import StockLibero

from simyard import robot
from simyard.robot.benchmarks.libero.simulator import LiberoSimulator
from simyard.robot.benchmarks.libero.tasks import LiberoTask, list_tasks
from simyard.robot.specs.actions import SETTLE
from simyard.robot.specs.observations import FRONT, WRIST
from simyard.runs import open_run

FURTHER_STEPS = 3


def pixel_differences(stock: StockLibero, task: LiberoTask) -> list[float]:
    """For the front and the wrist camera, the mean difference of 255."""
    stock.load(task, cameras=True)
    (theirs,) = stock.episode(0, [list(SETTLE)], draw_every=1)["pictures"]
    with LiberoSimulator(task) as simulator:
        simulator.reset(0)
        pictures = simulator.cameras.pictures()
    return np.abs(theirs.astype(int) - [pictures[FRONT], pictures[WRIST]]).mean(axis=(1, 2, 3)).tolist()


def outcomes(stock: StockLibero, task: LiberoTask, episodes: int) -> list[list[bool]]:
    """Whether each episode succeeded in Simyard, in stock LIBERO and, if those differ, there a moment later."""
    with tempfile.TemporaryDirectory() as folder:
        config = robot.RobotConfig(suite=task.suite, task=str(task.index), episodes=episodes, output_dir=folder)
        events = list(open_run(robot.run(config).run_dir).events())
    stock.load(task, cameras=False)
    pairs = []
    for end in (event for event in events if event["type"] == "end"):
        own = (event for event in events if event["episode"] == end["episode"])
        actions = [action for event in own for action in event.get("actions", ())]
        pairs.append([end["outcome"] == "success", stock.episode(end["episode"], actions)["success"]])
        if pairs[-1] == [True, False]:
            # The record stops at the first step at which the goal holds, which may come a moment later there.
            pairs[-1].append(stock.episode(end["episode"], actions + actions[-1:] * FURTHER_STEPS)["success"])
    return pairs


def measure(
    tasks: list[LiberoTask], kind: str, work: Callable[[LiberoTask], Any], progress: Path | None
) -> dict[str, Any]:
    lines = progress.read_text().splitlines() if progress and progress.exists() else []
    done = {name: value for earlier, name, value in map(json.loads, lines) if earlier == kind}
    names = {f"{task.suite} {task.index}": task for task in tasks}
    for name, task in names.items():
        if name not in done:
            done[name] = work(task)
            print(kind, name, done[name], file=sys.stderr)
            if progress:
                with progress.open("a") as file:
                    print(json.dumps([kind, name, done[name]]), file=file)
    return {name: done[name] for name in names}


def pixel_summary(by_task: dict[str, list[float]]) -> dict[str, Any]:
    worst = max(by_task, key=lambda name: max(by_task[name]))
    front, wrist = zip(*by_task.values(), strict=True)
    return {
        "tasks": len(by_task),
        "mean_front": round(statistics.mean(front), 4),
        "mean_wrist": round(statistics.mean(wrist), 4),
        "worst": round(max(by_task[worst]), 4),
        "worst_task": worst,
    }


def outcome_summary(by_task: dict[str, list[list[bool]]]) -> dict[str, Any]:
    pairs = [(name, ours, theirs) for name, episodes in by_task.items() for ours, theirs, *_ in episodes]
    differing = [name for name, ours, theirs in pairs if ours != theirs]
    return {
        "tasks": len(by_task),
        "actions_from": "skills (privileged stand-in)",
        "share_equal": round(1 - len(differing) / len(pairs), 4),
        "equal": rate(len(pairs) - len(differing), len(pairs)),
        "successes_in_simyard": sum(ours for _, ours, _ in pairs),
        "successes_in_stock": sum(theirs for _, _, theirs in pairs),
        "differing": differing,
        "of_those_met_just_later": sum(each[2:] == [True] for episodes in by_task.values() for each in episodes),
    }


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--only", choices=("pixels", "outcomes"))
    arguments.add_argument("--episodes", type=int, default=3, help="for each task's outcomes")
    arguments.add_argument("--progress", type=Path, help="a file of finished tasks, so that a stopped run can go on")
    options, result = arguments.parse_args(), {}
    with StockLibero() as stock:
        if options.only != "outcomes":
            found = measure(list_tasks(), "pixels", lambda task: pixel_differences(stock, task), options.progress)
            result["pixel_difference_of_255"] = pixel_summary(found)
        if options.only != "pixels":
            tasks, kind = (
                [task for task in list_tasks() if task.suite in MAIN_SUITES],
                f"outcomes of {options.episodes}",
            )
            found = measure(tasks, kind, lambda task: outcomes(stock, task, options.episodes), options.progress)
            result["outcomes"] = outcome_summary(found)
        result["stock"] = stock.about()
    report(result, options.json)


if __name__ == "__main__":
    main()
