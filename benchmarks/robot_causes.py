"""How often the cause that Simyard names for a failed episode is the fault that was planted in it."""

import itertools
import sys
from collections import Counter
from collections.abc import Iterator

import numpy as np
from planted_faults import FAULTS, DoesNotApply, GoodEpisode
from reporting import parser, rate, report

from simyard.robot.benchmarks.libero.simulator import LiberoSimulator
from simyard.robot.benchmarks.libero.tasks import find_task
from simyard.robot.config import RobotConfig
from simyard.robot.events import EndEvent
from simyard.robot.policies.base import Observation
from simyard.robot.policies.skills import SkillsPolicy
from simyard.robot.session import Session

# The rules' thresholds were set on the first list alone.
TUNING = {"spatial": (0, 6), "object": (0, 4), "goal": (0, 1, 2, 5), "10": (0, 2, 4), "90": (46,)}
HELD_OUT = {
    "10": (1, 6, 7, 8),
    "object": (2, 5, 7, 9),
    "spatial": (2, 3, 8),
    "goal": (4, 6, 7, 8, 9),
    "90": (21, 45, 55),
}
IDLE_STEPS = 35  # after each fault, as a policy that has nothing more to do waits for the step limit
CONFIG = RobotConfig(max_steps=1000)


def good_episode(simulator: LiberoSimulator, init_state: int) -> GoodEpisode | None:
    session, policy = Session(simulator, CONFIG, init_state), SkillsPolicy()
    loose, actions, heights, met = [item.name for item in simulator.items.layout.items if item.movable], [], [], []
    while not (session.is_over or policy.report):
        heights.append([simulator.items.position_of(name)[2] for name in loose])
        met.append(sum(simulator.holding))
        actions += policy.act(Observation({}, simulator.task.instruction, simulator.scene_state()))
        session.act(actions[-1])
    first_met = next((step for step, count in enumerate(met) if count > met[0]), len(met))
    heights_m = (np.array(heights[:first_met]) - heights[0]).max(axis=1)
    return GoodEpisode(simulator, np.array(actions), first_met, heights_m) if simulator.success else None


def failures(tasks: dict[str, tuple[int, ...]]) -> Iterator[tuple[str, str, EndEvent]]:
    """The planted fault, the episode and its end. An episode that succeeds in spite of its fault is left out."""
    in_turn = itertools.zip_longest(*([find_task(suite, n) for n in numbers] for suite, numbers in tasks.items()))
    order = [task for row in in_turn for task in row if task]
    for init_state, task in itertools.product(range(50), order):
        with LiberoSimulator(task) as simulator:
            good = good_episode(simulator, init_state)
            for number, fault in enumerate(FAULTS if good else ()):
                session = Session(simulator, CONFIG, init_state)
                actions = fault(good, np.random.default_rng([task.index, len(task.name), init_state, number]))
                try:
                    has_failed = not any(map(session.act, itertools.chain(actions, np.zeros((IDLE_STEPS, 7)))))
                except DoesNotApply:
                    continue
                if has_failed:
                    yield fault.__name__, f"{task.suite} {task.index}, state {init_state}", session.end()


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--episodes", type=int, default=100)
    arguments.add_argument("--tuning", action="store_true", help="use the tasks that the thresholds were set on")
    options = arguments.parse_args()
    planted, right, wrong = Counter[str](), Counter[str](), []
    for fault, episode, end in itertools.islice(failures(TUNING if options.tuning else HELD_OUT), options.episodes):
        planted[fault] += 1
        right[fault] += end.cause == fault
        print(line := f"{episode}: planted {fault}, named {end.cause} ({end.message})", file=sys.stderr)
        wrong += [line] if end.cause != fault else []
    by_fault = {fault: f"{right[fault]} of {count}" for fault, count in planted.items()}
    result = {"accuracy": right.total() / planted.total(), **rate(right.total(), planted.total())}
    report(result | {"by_fault": by_fault, "wrong": wrong, "stand_in": True}, options.json)


if __name__ == "__main__":
    main()
