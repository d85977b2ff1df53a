"""Times the same episodes through stock LIBERO on MuJoCo 3.2.3 and through Simyard, on a task of each main suite.

Both sides draw the same frames from two 256x256 cameras: MuJoCo's own pixels, every 5 steps.
They take turns, an episode at a time, reset and settling included, and neither loads the scene again.
"""

import statistics
from typing import Any

import numpy as np
from libero_episodes import ACTIONS_FROM, Timed, chosen_tasks, in_turns, parser_with_tasks, speedups, summary
from reporting import report
from stock_libero import StockLibero

from simyard.robot import RobotConfig
from simyard.robot.benchmarks.libero.simulator import LiberoSimulator
from simyard.robot.specs.presets import DEFAULT_PRESET


def figures(pairs: list[tuple[Timed, Timed]]) -> dict[str, Any]:
    sides = list(zip(*pairs, strict=True))
    differences = [
        float(np.abs(a.astype(np.int16) - b).mean())
        for theirs, ours in pairs
        for a, b in zip(theirs["pictures"], ours["pictures"], strict=False)
    ]
    stock_s, our_s = (round(statistics.mean(each["seconds"] for each in side), 2) for side in sides)
    return speedups(pairs) | {
        "stock_s": stock_s,
        "simyard_s": our_s,
        "frames_drawn": [sum(len(each["pictures"]) for each in side) for side in sides],
        "pixel_difference": round(statistics.mean(differences), 3),
    }


def main(description: str | None, *, fast_camera: bool, draw_every: int, max_steps: int) -> None:
    arguments = parser_with_tasks(description)
    arguments.add_argument("--draw-every", type=int, default=draw_every, help="in steps")
    arguments.add_argument("--episodes", type=int, default=1)
    arguments.add_argument("--max-steps", type=int, default=max_steps)
    options, by_task = arguments.parse_args(), {}
    with StockLibero() as stock:
        for name, task in chosen_tasks(options).items():
            with LiberoSimulator(task, RobotConfig(fast_camera=fast_camera)) as simulator:
                pairs = in_turns(stock, simulator, options.episodes, options.max_steps, options.draw_every)
            by_task[name] = figures(pairs)
        work = {
            "pixel_difference": round(statistics.mean(each["pixel_difference"] for each in by_task.values()), 3),
            "camera": "fast" if fast_camera else "MuJoCo's",
            "draw_every": options.draw_every,
        }
        report(summary(by_task) | work | {"actions_from": ACTIONS_FROM, "stock": stock.about()}, options.json)


if __name__ == "__main__":
    main(__doc__, fast_camera=False, draw_every=DEFAULT_PRESET.action_horizon, max_steps=150)
