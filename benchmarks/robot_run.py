"""Times a whole recorded run against stock LIBERO on MuJoCo 3.2.3, on a task of each main suite.

Ours is the runner that `simyard robot run` calls: the session, the failure tracing, the record and its result. Its
policy is a stand-in that repeats a list of actions, and stock LIBERO steps through the same list. Both draw two 256x256
cameras: for `speedup` at every step, ours with the fast camera; for `exact_camera` every 5 steps, with MuJoCo's pixels.
They take turns, an episode at a time, reset and settling included. Loading the scene, which a run does once for all of
a task's episodes, is left out on both sides, and given as `loading_s`.
"""

import tempfile
import time
from contextlib import closing
from typing import Any

import numpy as np
from libero_episodes import ACTIONS_FROM, Actions, Timed, chosen_tasks, parser_with_tasks, planned, summary
from reporting import peak_mb, report
from robot_steps import figures
from stock_libero import StockLibero

from simyard.robot import Observation, RobotConfig, RobotPolicy
from simyard.robot.benchmarks.libero.tasks import LiberoTask
from simyard.robot.episode.loading import SimulatorCache
from simyard.robot.runner import run_on
from simyard.robot.specs.actions import SETTLE
from simyard.robot.specs.observations import FRONT, WRIST
from simyard.robot.specs.presets import DEFAULT_PRESET

FAST_CAMERA = {"fast_camera": True, "action_horizon": 1}
EXACT_CAMERA = {"fast_camera": False, "action_horizon": DEFAULT_PRESET.action_horizon}
ONE_STEP = [list(SETTLE)]  # after which a side has loaded all that it draws with


class Repeats(RobotPolicy):
    """Gives the next of its actions, and keeps the pictures that it was shown."""

    stand_in = True

    def __init__(self, actions: Actions) -> None:
        self.pictures: list[np.ndarray] = []
        self._actions = actions

    def act(self, observation: Observation) -> Actions:
        self.pictures.append(np.stack([observation.sensors[FRONT], observation.sensors[WRIST]]))
        return self._actions[observation.step : observation.step + DEFAULT_PRESET.action_horizon]


def recorded_run(simulators: SimulatorCache, config: RobotConfig, init_state: int, actions: Actions) -> Timed:
    policy = Repeats(actions)
    config = config.model_copy(update={"first_init_state": init_state, "max_steps": len(actions)})
    started = time.perf_counter()
    cpu_started = time.process_time()
    outcome = run_on(simulators, config, policy).typed_outcome
    times = {"seconds": time.perf_counter() - started, "cpu_s": time.process_time() - cpu_started}
    if not outcome.judged:
        raise SystemExit("the run had an error")
    as_drawn = [pictures[:, ::-1, ::-1] for pictures in policy.pictures]
    return times | {"success": bool(outcome.successes), "pictures": as_drawn}


def compare(stock: StockLibero, task: LiberoTask, config: RobotConfig, starts: range, max_steps: int) -> dict[str, Any]:
    """Times both sides. Stock LIBERO places the fixtures anew at each reset, so it must have run each earlier start."""
    with closing(SimulatorCache()) as simulators:
        loading_s = recorded_run(simulators, config, 0, ONE_STEP)["seconds"]
        pairs = []
        for init_state in starts:
            actions = planned(simulators.of(task, config), init_state, max_steps)
            theirs = stock.episode(init_state, actions, draw_every=config.action_horizon)
            pairs.append((theirs, recorded_run(simulators, config, init_state, actions)))
    return figures(pairs) | {"loading_s": round(loading_s, 1)}


def main() -> None:
    arguments = parser_with_tasks(__doc__)
    arguments.add_argument("--episodes", type=int, default=1)
    arguments.add_argument("--max-steps", type=int, default=100)
    options = arguments.parse_args()
    fast, exact, stock_loading_s = {}, {}, {}
    with StockLibero() as stock, tempfile.TemporaryDirectory() as folder:
        for name, task in chosen_tasks(options).items():
            started = time.perf_counter()
            stock.load(task, cameras=True, hard_reset=False)
            stock.episode(0, ONE_STEP, draw_every=1)
            stock_loading_s[name] = round(time.perf_counter() - started, 1)
            settings = {"suite": task.suite, "task": str(task.index), "output_dir": folder}
            for turn, (by_task, camera) in enumerate(((fast, FAST_CAMERA), (exact, EXACT_CAMERA))):
                starts = range(1 + turn * options.episodes, 1 + (turn + 1) * options.episodes)
                config = RobotConfig(**settings, **camera)
                by_task[name] = compare(stock, task, config, starts, options.max_steps)
        peer = stock.about() | {"loading_s": stock_loading_s}
    about = {"actions_from": ACTIONS_FROM, "peak_mb": peak_mb(), "stock": peer}
    report(summary(fast) | {"exact_camera": summary(exact)} | about, options.json)


if __name__ == "__main__":
    main()
