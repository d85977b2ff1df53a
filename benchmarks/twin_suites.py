"""Scores the privileged oracle, and scripts that use no picture, on twin_find and twin_answer.

The scripts are stand-ins. They get the prompt, which holds the pose and the collisions. The best guess at an answer is
learnt on the first half of the tasks, for each wording of a question, and scored on the second half.
"""

import collections
import json
import re
import statistics
import tempfile
from pathlib import Path

from reporting import parser, report

from simyard.embodied.language.answer_forms import length_in
from simyard.evals import evaluate
from simyard.evals.scoring.rows import TrialRow
from simyard.stats.rates import wilson_interval

SCRIPTS = Path(__file__).with_name("blind_scripts.py").resolve()
# No one looks at the pictures, and neither suite's success depends on their size.
SETTINGS = {"camera": {"width": 64, "height": 48}, "visualization": {"save_frames": False}}
KINDS = {
    "How many": "count",
    "Is there": "exists",
    "In which": "room_of",
    "How wide": "clear_width",
    "Is the": "is_clear",
}


def rate(results: list[bool]) -> dict[str, object]:
    return {
        "successes": sum(results),
        "trials": len(results),
        "interval_95": wilson_interval(sum(results), len(results)),
    }


def options_of(row: TrialRow) -> list[str]:
    question = row["evidence"]["question"]
    if listed := re.search(r"one of these: (.*)\.$", question):
        return listed[1].split(", ")
    return ["1", "2", "3", "4"] if question.startswith("How many") else ["yes", "no"]


def truth_of(row: TrialRow) -> str:
    truth = row["evidence"]["truth"]
    if (metres := length_in(truth)) is not None and truth.endswith(" m"):
        return min(options_of(row), key=lambda option: abs(length_in(option) - metres))
    return truth


def best_guess(rows: list[TrialRow]) -> dict[str, object]:
    seen, half = collections.Counter(), len(rows) // 2

    def keys(row: TrialRow, option: str) -> list[tuple[str, str]]:
        sentence = row["evidence"]["question"].partition("?")[0]
        return [(sentence, option), (sentence[:8], option)]

    for row in rows[:half]:
        seen.update(keys(row, truth_of(row)))
    by_kind = collections.defaultdict(list)
    for row in rows[half:]:
        guess = max(options_of(row), key=lambda option, row=row: [seen[key] for key in keys(row, option)])
        by_kind[next(KINDS[start] for start in KINDS if row["evidence"]["question"].startswith(start))].append(
            guess == truth_of(row)
        )
    chance = statistics.mean(1 / len(options_of(row)) for row in rows[half:])
    everything = [each for results in by_kind.values() for each in results]
    return rate(everything) | {
        "chance": round(chance, 3),
        "by_kind": {kind: rate(each) for kind, each in by_kind.items()},
    }


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--buildings", type=int, default=200, help="for the oracle; each has four tasks")
    arguments.add_argument("--script-buildings", type=int, default=10)
    arguments.add_argument("--workers", type=int, default=1)
    arguments.add_argument("--output-dir", type=Path, help="to keep the trials, and resume")
    options = arguments.parse_args()
    scripts = {name: {"python": f"{SCRIPTS}:{name}"} for name in ("stop_at_once", "stop_at_a_bump", "wander_then_stop")}
    agents = {"oracle": {"baseline": "oracle"}, "random": {"baseline": "random"}, **scripts}
    tasks = [
        {"suite": "twin_find", "tasks": 4 * options.buildings, "agents": ["oracle"]},
        {"suite": "twin_answer", "tasks": 4 * options.buildings, "agents": ["oracle"]},
        {"suite": "twin_find", "tasks": 4 * options.script_buildings, "agents": list(agents)[1:]},
    ]
    with tempfile.TemporaryDirectory() as scratch:
        file, folder = Path(scratch, "suites.yaml"), options.output_dir or Path(scratch, "out")
        file.write_text(json.dumps({"agents": agents, "tasks": [task | {"settings": SETTINGS} for task in tasks]}))
        evaluate(file, output_dir=folder, workers=options.workers)
        results = json.loads((folder / "results.json").read_text())
    figures = collections.defaultdict(dict)
    for score in results["scores"]:
        kept = ("successes", "failures", "errors", "interval_these_tasks", "metrics")
        figures[score["suite"]][f"{score['agent']} (stand-in)"] = {key: score[key] for key in kept}
    answered = [row for row in results["trials"] if row.get("evidence")]
    figures["twin_answer"]["best guess (stand-in)"] = best_guess(answered)
    report(dict(figures), options.json)


if __name__ == "__main__":
    main()
