"""Times the same LIBERO episodes through stock LIBERO and through Simyard, and compares outcomes and pixels.

Two 256x256 cameras, a new observation every 8 steps, no video, reset and settling included. The actions are those of
the skills policy, worked out beforehand. Each side runs in a process of its own, so that its memory is its own.
"""

import asyncio
import statistics
import time
from typing import Any

import numpy as np
import psutil
from reporting import in_own_process, parser, peak_mb, report

from simyard.robot.actions import SETTLE, SETTLING_STEPS
from simyard.robot.observations import FRONT, WRIST
from simyard.robot.sim.simulator import Simulator
from simyard.robot.sim.stock import stock_environment
from simyard.robot.skills.policy import SkillsPolicy
from simyard.robot.tasks import INIT_STATES, PROTOCOL_SEED, STEP_LIMITS, Task, find_task

OBSERVE_EVERY = 8
Actions = list[list[float]]


def plan(task: Task, episodes: int) -> list[Actions]:
    async def episode(simulator: Simulator, number: int) -> Actions:
        simulator.reset(number)
        policy, actions = SkillsPolicy(), []
        while not simulator.success and not policy.finished and len(actions) < STEP_LIMITS[task.suite]:
            actions.append((await policy.get_actions({}, task.instruction, scene=simulator.scene_state()))[0]["action"])
            simulator.step(actions[-1])
        # Every other episode is cut short, so that there are failures to agree on too.
        return actions[: len(actions) * 3 // 4] if number % 2 else actions

    with Simulator(task) as simulator:
        return [asyncio.run(episode(simulator, number)) for number in range(episodes)]


def through_stock(task: Task, plans: list[Actions]) -> dict[str, Any]:
    env = stock_environment(task, camera_heights=256, camera_widths=256)
    env.step(SETTLE)  # compiles the controller
    env.seed(PROTOCOL_SEED)
    episodes = []
    for state, actions in zip(task.init_states(), plans, strict=False):
        started, pictures = time.perf_counter(), []
        env.reset()
        env.set_init_state(state)
        for _ in range(SETTLING_STEPS):
            observation, _, success, _ = env.step(SETTLE)
        for step, action in enumerate(actions):
            if step % OBSERVE_EVERY == 0:
                pictures.append(_pixels(observation))
            observation, _, success, _ = env.step(action)
        episodes.append({"seconds": time.perf_counter() - started, "success": bool(success), "pictures": pictures})
    env.close()
    return {"episodes": episodes, "peak_mb": peak_mb()}


def through_simyard(task: Task, plans: list[Actions], memory_episodes: int, fast_camera: bool) -> dict[str, Any]:
    episodes, sizes_mb = [], []
    with Simulator(task, fast_camera=fast_camera) as simulator:
        simulator.step(SETTLE)
        simulator.observe()
        for number, actions in enumerate(plans + [plans[0][:OBSERVE_EVERY]] * (memory_episodes - len(plans))):
            started, pictures = time.perf_counter(), []
            simulator.reset(number % INIT_STATES)
            for step, action in enumerate(actions):
                if step % OBSERVE_EVERY == 0:
                    pictures.append(_pixels(simulator.observe()))
                success = simulator.step(action)
            if number < len(plans):
                episodes.append({"seconds": time.perf_counter() - started, "success": success, "pictures": pictures})
            sizes_mb.append(psutil.Process().memory_info().rss / 1e6)
    return {"episodes": episodes, "peak_mb": peak_mb(), "sizes_mb": sizes_mb}


def _pixels(observation: dict[str, Any]) -> np.ndarray:
    return np.stack([observation[FRONT], observation[WRIST]])


def compared(stock: dict[str, Any], ours: dict[str, Any]) -> dict[str, Any]:
    pairs = list(zip(stock["episodes"], ours["episodes"], strict=True))
    seconds = [statistics.mean(episode["seconds"] for episode in side["episodes"]) for side in (stock, ours)]
    differences = [
        float(np.abs(a.astype(np.int16) - b).mean())
        for one, other in pairs
        for a, b in zip(one["pictures"], other["pictures"], strict=True)
    ]
    return {
        "speedup": round(seconds[0] / seconds[1], 2),
        "speedups": [round(one["seconds"] / other["seconds"], 2) for one, other in pairs],
        "stock_s": round(seconds[0], 2),
        "simyard_s": round(seconds[1], 2),
        "outcomes": [other["success"] for _, other in pairs],
        "outcome_agreement": statistics.mean(float(one["success"] == other["success"]) for one, other in pairs),
        "pixel_agreement": differences.count(0) / len(differences),
        "mean_pixel_difference_of_255": round(statistics.mean(differences), 2),
        "observations": len(differences),
        "stock_peak_mb": stock["peak_mb"],
        "peak_mb": ours["peak_mb"],
    }


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--suite", default="libero_spatial")
    arguments.add_argument("--task", default="0")
    arguments.add_argument("--episodes", type=int, default=3, help="timed on both sides")
    arguments.add_argument(
        "--memory-episodes", type=int, default=50, help="ours in all; those past --episodes are 8 steps"
    )
    options = arguments.parse_args()
    task = find_task(options.suite, options.task)
    plans = in_own_process(plan, task, options.episodes)
    stock = in_own_process(through_stock, task, plans)
    ours = in_own_process(through_simyard, task, plans, options.memory_episodes, False)
    fast = in_own_process(through_simyard, task, plans, 0, True)
    result = {
        "task": f"{task.suite} {task.index}",
        "actions_from": "skills (privileged stand-in)",
        "steps": [len(actions) for actions in plans],
        **compared(stock, ours),
        "memory_episodes": len(ours["sizes_mb"]),
        "memory_growth": round(ours["sizes_mb"][-1] / ours["sizes_mb"][0], 3),
        "fast_camera": compared(stock, fast),
    }
    report(result, options.json)


if __name__ == "__main__":
    main()
