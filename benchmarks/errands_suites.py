"""Runs the errands' three stand-ins on each suite: the privileged oracle, and two scripts that use no picture.

It keeps no records, and builds each house once. The intervals are Wilson's, over tasks.
"""

from collections import defaultdict
from statistics import fmean

from reporting import parser, rate, report

from simyard.errands.config import STEPS, ErrandConfig
from simyard.errands.events import ErrandOutcome
from simyard.errands.runner import BASELINES, baseline_for
from simyard.errands.session import Session


def play(config: ErrandConfig) -> ErrandOutcome:
    session = Session(config)
    agent = baseline_for(session)
    while not session.is_over:
        session.act(*agent.decide(session.observe()))
    return session.outcome()


def figures(outcomes: list[ErrandOutcome]) -> dict[str, object]:
    solved = sum(outcome.success for outcome in outcomes)
    return rate(solved, len(outcomes)) | {"mean_steps": round(fmean(outcome.steps for outcome in outcomes), 1)}


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--first", type=int, default=200, help="the first task; those below 200 were for tuning")
    arguments.add_argument("--tasks", type=int, default=200)
    arguments.add_argument("--baselines", nargs="+", choices=BASELINES, default=list(BASELINES))
    options = arguments.parse_args()
    outcomes = defaultdict(list)
    for task in range(options.first, options.first + options.tasks):
        for suite in STEPS:
            for baseline in options.baselines:
                config = ErrandConfig(suite=suite, task=task, baseline=baseline)
                outcomes[f"errand_{suite}, {BASELINES[baseline]}"].append(play(config))
    report({name: figures(found) for name, found in outcomes.items()}, options.json)


if __name__ == "__main__":
    main()
