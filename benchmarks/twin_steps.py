"""Times a Gymnasium step of the twin against the drawing of its frame, and counts a vector environment's steps.

The drawing is timed inside the same steps. Times are the CPU time of all threads, which other programs hardly change.
"""

import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest import mock

from reporting import parser, report

from simyard.embodied.renderer import SoftwareRenderer
from simyard.tools import TwinEnv, TwinVectorEnv
from simyard.twin import load_config
from simyard.twin.config import TwinConfig

TARGET_RATIO = 1.5
CASES: dict[str, dict[str, object]] = {
    "colour": {},
    "depth": {"agents.sensors": ["depth"]},
    "depth, typical noise": {"agents.sensors": ["depth"], "agents.noise": "typical"},
    "depth, Habitat's preset": {"agents.sensors": ["depth"], "preset": "habitat"},
}
ENDLESS = {"simulation.duration": 10**6, "task.stop_on_success": False}


@contextmanager
def timed_drawing() -> Iterator[list[float]]:
    """Collects the CPU seconds of each frame that is drawn."""
    seconds, render = [], SoftwareRenderer.render

    def timed(*arguments: Any) -> Any:
        start = time.process_time()
        frame = render(*arguments)
        seconds.append(time.process_time() - start)
        return frame

    with mock.patch.object(SoftwareRenderer, "render", timed):
        yield seconds


def one_round(env: TwinEnv, seed: int, steps: int) -> tuple[float, float, int]:
    """Returns the milliseconds of a step and of a frame, and how many frames were drawn."""
    env.reset(seed=seed)
    env.action_space.seed(seed)
    samples = (env.action_space.sample() for _ in range(steps))
    actions = [sample if sample.ndim else sample or 1 for sample in samples]  # a discrete 0 would end the episode
    with timed_drawing() as frames:
        start = time.process_time()
        for action in actions:
            env.step(action)
        seconds = time.process_time() - start
    return 1000 * seconds / steps, 1000 * statistics.mean(frames), len(frames)


def step_figures(config: TwinConfig, steps: int, rounds: int) -> dict[str, Any]:
    with TwinEnv(config) as env:
        _, *timed = (one_round(env, seed, steps) for seed in range(rounds + 1))  # the first loads the kernels
    step_ms, frame_ms, frames = zip(*timed, strict=True)
    ratios = [step / frame for step, frame, _ in timed]
    return {
        "step_ms": round(statistics.mean(step_ms), 2),
        "frame_ms": round(statistics.mean(frame_ms), 2),
        "ratio": round(sum(step_ms) / sum(frame_ms), 2),
        "ratio_spread": [round(min(ratios), 2), round(max(ratios), 2)],
        "frames_per_step": round(statistics.mean(frames) / steps, 2),
    }


def vector_figures(config: TwinConfig, copies: int, steps: int) -> dict[str, Any]:
    envs = TwinVectorEnv(copies, config)
    envs.reset(seed=0)
    start = time.process_time()
    envs.reset(seed=copies)
    reset_s = time.process_time() - start
    envs.action_space.seed(0)
    actions = [envs.action_space.sample() for _ in range(steps)]
    cpu, wall = time.process_time(), time.perf_counter()
    for action in actions:
        envs.step(action)
    cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
    envs.close()
    return {
        "copies": copies,
        "steps_per_cpu_s": round(copies * steps / cpu),
        "steps_per_wall_s": round(copies * steps / wall),
        "reset_ms": round(1000 * reset_s / copies),
    }


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("scene", nargs="?", default="builtin:building:2")
    arguments.add_argument("--size", type=int, default=256, help="the picture's side, in pixels")
    arguments.add_argument("--steps", type=int, default=100, help="random actions in each round")
    arguments.add_argument("--rounds", type=int, default=5)
    arguments.add_argument("--copies", type=int, default=8, help="in the vector environment")
    options = arguments.parse_args()
    size = {"camera.width": options.size, "camera.height": options.size}
    shared = {"scene.usd_path": options.scene, "task.episode": 0} | size | ENDLESS
    result: dict[str, Any] = {
        name: step_figures(load_config(None, shared | keys), options.steps, options.rounds)
        for name, keys in CASES.items()
    }
    result["vector"] = vector_figures(load_config(None, shared), options.copies, options.steps)
    report(
        result | {"overhead": result["colour"]["ratio"], "target_ratio": TARGET_RATIO, "scene": options.scene},
        options.json,
    )


if __name__ == "__main__":
    main()
