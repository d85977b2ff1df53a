"""Runs the errands' built-in agent on each suite, and on errand_ask also forbidden to ask, on the same tasks.

Tasks 0 to 2 were for tuning. Tasks 1000 to 1039 are kept for one report of the finished agent.
"""

import sys
import tempfile
import time
from collections import Counter, defaultdict

from reporting import parser, rate, report

from simyard.errands import run
from simyard.errands.config import ErrandConfig
from simyard.errands.events import ErrandOutcome
from simyard.stats.sign_test import sign_test

CASES: dict[str, dict[str, object]] = {
    "fetch": {"suite": "fetch"},
    "tidy": {"suite": "tidy"},
    "ask": {"suite": "ask"},
    "ask-forbidden": {"suite": "ask", "may_ask": False},
    **{f"{suite}-blind": {"suite": suite, "blind": True} for suite in ("fetch", "tidy", "ask")},
}


def play(case: str, task: int, folder: str) -> ErrandOutcome:
    start = time.process_time()
    summary = run(ErrandConfig.model_validate(CASES[case] | {"task": task, "frames": False, "output_dir": folder}))
    if summary.status != "finished":
        raise SystemExit(summary.message)
    outcome = summary.typed_outcome
    print(f"{case} {task}: {outcome.in_words()}; {time.process_time() - start:.0f} s of CPU", file=sys.stderr)
    return outcome


def figures(outcomes: list[ErrandOutcome]) -> dict[str, object]:
    causes = Counter(outcome.cause for outcome in outcomes if outcome.cause)
    return rate(sum(outcome.success for outcome in outcomes), len(outcomes)) | {"causes": dict(causes)}


def paired(asking: list[ErrandOutcome], silent: list[ErrandOutcome]) -> dict[str, float]:
    gains = Counter(one.success - other.success for one, other in zip(asking, silent, strict=True))
    return {"only_asking": gains[1], "only_forbidden": gains[-1], "p": round(sign_test(gains[1], gains[-1]), 4)}


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--tasks", type=int, nargs="+", default=range(200, 240))
    arguments.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    options = arguments.parse_args()
    outcomes = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        for task in options.tasks:
            for case in options.cases:
                outcomes[case].append(play(case, task, folder))
    result: dict[str, object] = {case: figures(found) for case, found in outcomes.items()}
    if {"ask", "ask-forbidden"} <= outcomes.keys():
        result["asking"] = paired(outcomes["ask"], outcomes["ask-forbidden"])
    report(result, options.json)


if __name__ == "__main__":
    main()
