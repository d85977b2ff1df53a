"""Times a step of an errand with five residents against one in the same house with none.

Both take the same walk of turns and strides, in turn, and times are CPU time. A step with a picture is a Gymnasium
step. A step without one is the rules alone, as the oracle and the blind scripts take it.
"""

import time
from collections.abc import Callable
from random import Random

from reporting import parser, report

from simyard.errands.agents.language import read_action
from simyard.errands.config import TASKS_A_HOUSE, ErrandConfig
from simyard.errands.interfaces.gym import ErrandsEnv
from simyard.errands.session import Session

TARGET_RATIO = 2.0
RESIDENTS = (0, 5)

Timer = Callable[[ErrandConfig, list[str]], float]


def with_pictures(config: ErrandConfig, walk: list[str]) -> float:
    env = ErrandsEnv(config, split="test")
    env.reset(seed=config.task)
    start = time.process_time()
    for sentence in walk:
        env.step(sentence)
    return time.process_time() - start


def rules_alone(config: ErrandConfig, walk: list[str]) -> float:
    session = Session(config)
    actions = [read_action(sentence, config.camera) for sentence in walk]
    start = time.process_time()
    for action in actions:
        session.act(action)
    return time.process_time() - start


def figures(timer: Timer, houses: int, steps: int) -> dict[str, object]:
    seconds: list[list[float]] = []
    for house in range(houses):
        rng = Random(house)
        walk = [f"turn left {rng.randint(1, 120)} degrees and move forward 1 m" for _ in range(steps)]
        configs = [ErrandConfig(suite="tidy", task=house * TASKS_A_HOUSE, residents=count) for count in RESIDENTS]
        timer(configs[1], walk[:5])  # loads the kernels
        seconds.append([timer(config, walk) for config in configs])
    empty, five = (1000 * sum(column) / (houses * steps) for column in zip(*seconds, strict=True))
    ratios = [busy / alone for alone, busy in seconds]
    return {
        "empty_ms": round(empty, 3),
        "five_people_ms": round(five, 3),
        "ratio": round(five / empty, 2),
        "ratio_spread": [round(min(ratios), 2), round(max(ratios), 2)],
    }


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--houses", type=int, default=4, choices=range(1, 11))
    arguments.add_argument("--steps", type=int, default=150, choices=range(1, 601), metavar="1..600")
    options = arguments.parse_args()
    pictured = figures(with_pictures, options.houses, options.steps)
    alone = figures(rules_alone, options.houses, options.steps)
    result = {"ratio": pictured["ratio"], "target": TARGET_RATIO, "with_pictures": pictured, "rules_alone": alone}
    report(result, options.json)


if __name__ == "__main__":
    main()
