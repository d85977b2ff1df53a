"""Compares the fast camera's pixels with MuJoCo's own, on LIBERO's tasks.

Both draw the same moments of episode 0 from both cameras at 256x256: its start, and step 40 of the skills policy
(a privileged stand-in). The error is the mean absolute difference over pixels and channels, of 255.
"""

import sys
from collections import defaultdict
from contextlib import ExitStack

import numpy as np
from PIL import Image
from reporting import parser, report

from simyard.robot import RobotConfig
from simyard.robot.benchmarks.libero.simulator import LiberoSimulator
from simyard.robot.benchmarks.libero.tasks import list_tasks
from simyard.robot.policies.base import Observation
from simyard.robot.policies.skills import SkillsPolicy
from simyard.robot.specs.observations import FRONT, WRIST

STEPS = (0, 40)


def moments(exact: LiberoSimulator, fast: LiberoSimulator) -> np.ndarray:
    """By moment, renderer and camera, upright."""
    exact.reset(0)
    policy, pictures = SkillsPolicy(), []
    for step in range(STEPS[-1] + 1):
        if step in STEPS:
            fast.set_state(exact.get_state())
            pictures.append(
                [[side.cameras.pictures()[name][::-1] for name in (FRONT, WRIST)] for side in (exact, fast)]
            )
        exact.step(policy.act(Observation({}, exact.task.instruction, exact.scene_state()))[0])
    return np.array(pictures)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--every", type=int, default=9, help="takes every n-th task; 1 for all 130")
    arguments.add_argument(
        "--picture", help="a file for a task of three suites: MuJoCo's above, the fast camera's below"
    )
    options = arguments.parse_args()
    errors, by_suite, shown, loaded = {}, defaultdict(list), {}, ExitStack()
    for task in list_tasks()[:: options.every]:
        # The last task's simulators stay open meanwhile, so that what the two scenes share is loaded once.
        with loaded:
            loaded = ExitStack()
            configs = RobotConfig(), RobotConfig(fast_camera=True)
            pictures = moments(*(loaded.enter_context(LiberoSimulator(task, config)) for config in configs))
        error = np.abs(pictures[:, 0].astype(np.int16) - pictures[:, 1]).mean(axis=(0, 2, 3, 4))
        errors[f"{task.suite} {task.index}"] = error
        by_suite[task.suite].append(error)
        shown.setdefault(task.suite, np.vstack([np.hstack(side) for side in pictures[1]]))
        print(task.suite, task.index, error.round(2), file=sys.stderr)
    loaded.close()
    if options.picture:
        Image.fromarray(np.hstack(list(shown.values())[:3])).save(options.picture, quality=92)
    front, wrist = np.mean(list(errors.values()), axis=0).tolist()
    worst = max(errors, key=lambda name: errors[name].mean())
    result = {
        "mean_error_of_255": round((front + wrist) / 2, 2),
        "by_camera": {"front": round(front, 2), "wrist": round(wrist, 2)},
        "by_suite": {suite: round(float(np.mean(own)), 2) for suite, own in by_suite.items()},
        "worst_task": {worst: round(float(errors[worst].mean()), 2)},
        "tasks": len(errors),
        "tasks_over_3": sum(int(error.mean() > 3) for error in errors.values()),
        "actions_from": "skills (privileged stand-in)",
    }
    report(result, options.json)


if __name__ == "__main__":
    main()
