"""Times a LIBERO step with no camera, and a reset to another initial state, against stock LIBERO and bare MuJoCo.

The sides take turns, an episode at a time, with the same actions: those of the skills policy, a stand-in.
"""

import copy
import statistics
import time
from collections import defaultdict

import mujoco
import numpy as np
from reporting import parser, peak_mb, report
from robot_steps import plan

from simyard.robot.actions import SETTLE, SETTLING_STEPS
from simyard.robot.sim.simulator import Simulator
from simyard.robot.sim.stock import stock_environment
from simyard.robot.tasks import PROTOCOL_SEED, find_task

PHYSICS_STEPS = 25


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--suite", default="libero_spatial")
    arguments.add_argument("--task", default="0")
    arguments.add_argument("--episodes", type=int, default=6)
    options = arguments.parse_args()
    task = find_task(options.suite, options.task)
    plans, ours = plan(task, options.episodes), Simulator(task)
    stock = stock_environment(task, use_camera_obs=False, has_offscreen_renderer=False)
    stock.step(SETTLE)
    stock.seed(PROTOCOL_SEED)
    ms, same = defaultdict(list), []
    for number, (state, actions) in enumerate(zip(task.init_states(), plans, strict=False)):
        actions = [SETTLE] * SETTLING_STEPS + actions
        marks = [time.perf_counter()]
        stock.reset()
        stock.set_init_state(state)
        marks.append(time.perf_counter())
        for action in actions:
            stock.step(action)
        marks.append(time.perf_counter())
        ours.reset(number, settle=False)
        marks.append(time.perf_counter())
        for action in actions:
            ours.step(action)
        marks.append(time.perf_counter())
        for name, spent in zip(("stock_reset", "stock_step", "reset", "step"), np.diff(marks), strict=True):
            ms[name].append(1000 * spent / (len(actions) if "step" in name else 1))
        same.append(np.array_equal(stock.sim.data.qpos, ours.data.qpos))
        ours.reset(number, settle=False)
        spent = 0.0
        for action in actions:  # the same contacts, with the torques held
            ours.step(action)
            bare = copy.copy(ours.data)
            started = time.perf_counter()
            mujoco.mj_step(ours.model, bare, PHYSICS_STEPS)
            spent += time.perf_counter() - started
        ms["bare_mj_step"].append(1000 * spent / len(actions))

    def ratio(slow: str, quick: str) -> dict[str, float]:
        each = [a / b for a, b in zip(ms[slow], ms[quick], strict=True)]
        return {"median": round(statistics.median(each), 2), "least": round(min(each), 2), "most": round(max(each), 2)}

    result = {
        "step_speedup": ratio("stock_step", "step"),
        "step_over_bare_mj_step": ratio("step", "bare_mj_step"),
        "reset_speedup": ratio("stock_reset", "reset"),
        "ms": {name: round(statistics.median(each), 2) for name, each in ms.items()},
        "same_final_state": f"{sum(same)} of {len(same)}",
        "peak_mb_with_both": peak_mb(),
    }
    report(result, options.json)


if __name__ == "__main__":
    main()
