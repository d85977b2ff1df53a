"""What the robot's benchmarks share: their tasks, their actions, and episodes timed in turns with stock LIBERO."""

import argparse
import statistics
import time
from typing import Any

import numpy as np
from reporting import parser
from stock_libero import StockLibero

from simyard.robot.benchmarks.libero.simulator import LiberoSimulator
from simyard.robot.benchmarks.libero.tasks import LiberoTask, find_task
from simyard.robot.policies.base import Observation
from simyard.robot.policies.skills import SkillsPolicy
from simyard.robot.specs.actions import SETTLE
from simyard.robot.specs.observations import FRONT, WRIST
from simyard.robot.specs.presets import DEFAULT_PRESET

MAIN_SUITES = ("libero_spatial", "libero_object", "libero_goal", "libero_10")
ACTIONS_FROM = "skills (privileged stand-in)"

Actions = list[list[float]]
Timed = dict[str, Any]


def parser_with_tasks(description: str | None) -> argparse.ArgumentParser:
    arguments = parser(description)
    arguments.add_argument("--suite", nargs="+", default=MAIN_SUITES)
    arguments.add_argument("--task", default="0", help="in each suite")
    return arguments


def chosen_tasks(options: argparse.Namespace) -> dict[str, LiberoTask]:
    tasks = (find_task(suite, options.task) for suite in options.suite)
    return {f"{task.suite} {task.index}": task for task in tasks}


def in_turns(
    stock: StockLibero, simulator: LiberoSimulator, episodes: int, max_steps: int, draw_every: int | None
) -> list[tuple[Timed, Timed]]:
    """Stock LIBERO's episode and then ours, from initial state 1 on. State 0 warms both sides up, untimed."""
    stock.load(simulator.task, cameras=bool(draw_every), hard_reset=False)
    plans = [[list(SETTLE)], *(planned(simulator, number + 1, max_steps) for number in range(episodes))]
    return [
        (stock.episode(number, actions, draw_every=draw_every), _episode(simulator, number, actions, draw_every))
        for number, actions in enumerate(plans)
    ][1:]


def speedups(pairs: list[tuple[Timed, Timed]]) -> dict[str, Any]:
    def ratio(key: str) -> float:
        return round(sum(theirs[key] for theirs, _ in pairs) / sum(ours[key] for _, ours in pairs), 2)

    return {
        "speedup": ratio("seconds"),
        "by_episode": [round(theirs["seconds"] / ours["seconds"], 2) for theirs, ours in pairs],
        "in_cpu_time": ratio("cpu_s"),
        "outcome_agreement": statistics.mean(float(theirs["success"] == ours["success"]) for theirs, ours in pairs),
    }


def summary(by_task: dict[str, dict[str, Any]]) -> dict[str, Any]:
    each = [figures["speedup"] for figures in by_task.values()]
    agreement = statistics.mean(figures["outcome_agreement"] for figures in by_task.values())
    speedup = {"speedup": round(statistics.geometric_mean(each), 2), "least": min(each), "most": max(each)}
    return speedup | {"outcome_agreement": agreement} | by_task


def planned(simulator: LiberoSimulator, init_state: int, max_steps: int) -> Actions:
    """Gives the actions that `skills` takes from this initial state."""
    simulator.reset(init_state)
    policy, actions = SkillsPolicy(), []
    while not simulator.success and not policy.report and len(actions) < max_steps:
        actions.append(policy.act(Observation({}, simulator.task.instruction, simulator.scene_state()))[0].tolist())
        simulator.step(actions[-1])
    return actions


def _episode(simulator: LiberoSimulator, init_state: int, actions: Actions, draw_every: int | None) -> Timed:
    """The same work and the same figures as `StockLibero.episode`, whose every step reads all the other sensors."""
    started, cpu_started, pictures, steps = time.perf_counter(), time.process_time(), [], 0
    simulator.reset(init_state, settle=False)
    reset_s = time.perf_counter() - started
    for step, action in enumerate([SETTLE] * DEFAULT_PRESET.settling_steps + actions, -DEFAULT_PRESET.settling_steps):
        draws = bool(draw_every and step >= 0 and step % draw_every == 0)
        observation = simulator.observe(images=draws)
        if draws:
            pictures.append(np.stack([observation[FRONT], observation[WRIST]]))
        steps += 1
        if simulator.step(action) and step >= 0:
            break
    times = {"seconds": time.perf_counter() - started, "cpu_s": time.process_time() - cpu_started, "reset_s": reset_s}
    return times | {"steps": steps, "success": simulator.success, "pictures": pictures}
