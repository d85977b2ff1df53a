"""Times MuJoCo's camera, through whichever OpenGL the machine has, against the fast camera.

Two simulators take the same actions, and take turns to draw both cameras at every step. Only the drawing is timed,
reading the pixels back included. `pixel_difference` is between the two sides' pictures, of 255.
"""

import statistics
import time
from typing import Any

import numpy as np
from libero_episodes import ACTIONS_FROM, chosen_tasks, parser_with_tasks
from reporting import report

from simyard.physics.cameras.opengl.renderer import check_gl
from simyard.robot import RobotConfig
from simyard.robot.benchmarks.libero.simulator import LiberoSimulator
from simyard.robot.benchmarks.libero.tasks import LiberoTask
from simyard.robot.policies.base import Observation
from simyard.robot.policies.skills import SkillsPolicy

WARM_UP_STEPS = 3


def timed_pictures(simulator: LiberoSimulator) -> tuple[float, np.ndarray]:
    started = time.perf_counter()
    pictures = simulator.cameras.pictures()
    return 1000 * (time.perf_counter() - started), np.array(list(pictures.values()), np.int16)


def figures(task: LiberoTask, size: int, steps: int) -> dict[str, Any]:
    rows = []
    policy = SkillsPolicy()
    with (
        LiberoSimulator(task, RobotConfig(image_size=size)) as exact,
        LiberoSimulator(task, RobotConfig(image_size=size, fast_camera=True)) as fast,
    ):
        exact.reset(0)
        fast.reset(0)
        for _ in range(WARM_UP_STEPS + steps):
            action = policy.act(Observation({}, task.instruction, exact.scene_state()))[0]
            exact.step(action)
            fast.step(action)
            exact_ms, exact_pixels = timed_pictures(exact)
            fast_ms, fast_pixels = timed_pictures(fast)
            rows.append((exact_ms, fast_ms, np.abs(exact_pixels - fast_pixels).mean()))
    exact_ms, fast_ms, difference = np.mean(rows[WARM_UP_STEPS:], axis=0).tolist()
    return {
        "exact_ms": round(exact_ms, 2),
        "fast_ms": round(fast_ms, 2),
        "exact_over_fast": round(exact_ms / fast_ms, 3),
        "pixel_difference": round(difference, 2),
    }


def main() -> None:
    arguments = parser_with_tasks(__doc__)
    arguments.add_argument("--size", type=int, default=256, help="in pixels a side")
    arguments.add_argument("--steps", type=int, default=100)
    options = arguments.parse_args()
    by_task = {name: figures(task, options.size, options.steps) for name, task in chosen_tasks(options).items()}
    ratio = statistics.geometric_mean(task["exact_over_fast"] for task in by_task.values())
    work = {"opengl": check_gl(), "size": options.size, "actions_from": ACTIONS_FROM}
    report({"exact_over_fast": round(ratio, 3)} | by_task | work, options.json)


if __name__ == "__main__":
    main()
