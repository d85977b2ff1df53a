"""Checks that a town experiment finds an effect where one was planted, and nowhere else.

`planted` runs real towns with the offline mind. The other figures simulate many experiments: the designs, the random
assignment and the analysis are the product's, and only the answers are drawn here. `naive` is what the same answers
give if every answer counts as an observation and no verdict is corrected.
"""

import random
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import reporting
import yaml
from scipy.stats import ttest_ind

from simyard.experiments import run_experiment
from simyard.experiments.town.effects.table import SETTLED, effects_of
from simyard.experiments.town.plan import ExperimentPlan, read_plan
from simyard.experiments.town.tables import COLUMNS
from simyard.town.experiments import assignment

PARTIES = ("red", "green", "blue")
SURVEYS = [
    {"id": "vote", "question": "How will you vote?", "choices": ["yes", "no", "unsure"], "rule": "'yes'"},
    {"id": "trust", "question": "How far do you trust the council?", "scale": [1, 5], "rule": "3"},
    {"id": "march", "question": "Would you join a march?", "choices": ["yes", "no"], "rule": "'no'"},  # few would
    {"id": "gift", "question": "How much would you give?", "number": True, "rule": "0"},  # it has a long tail
]
ARMS = {"control": [], "leaflet": [{"announce": "A grant would pay."}], "rain": [{"weather": "rain"}]}
FRAME = {"frame": {"conditions": ["plain", "gain", "loss"], "weights": {"plain": 3}}}
DESIGNS: dict[str, dict[str, Any]] = {
    "towns": {"residents": 24, "hours": 1, "seeds": 8, "arms": ARMS},
    "conditions in towns": {"residents": 24, "hours": 1, "seeds": 4, "assign": FRAME},
    "survey study, arms": {"residents": 90, "arms": ARMS},
    "survey study, conditions": {"residents": 120, "assign": FRAME},
    "small survey study": {"residents": 30, "assign": FRAME},
}
Shift = Callable[[str, str, str], float]  # what an arm, a condition and a party add to the leaning behind `trust`


def experiment_file(folder: Path, residents: int, **keys: Any) -> Path:
    """Writes a panel with three parties and two sexes, and an experiment on it."""
    rows = [f"p{n},{20 + n % 50},{PARTIES[n % 3]},{'fm'[n // 3 % 2]}" for n in range(residents)]
    (folder / "panel.csv").write_text("\n".join(["name,age,party,sex", *rows]))
    file = folder / "study.yaml"
    file.write_text(yaml.safe_dump({"people": "panel.csv", "by": ["party", "sex"], **keys}, sort_keys=False))
    return file


def planted(folder: Path, seeds: int) -> dict[str, list[str]]:
    """Runs towns in which news moves the greens alone, and gives the parties in which an effect is settled."""
    rule = "1 + 2 * me.leaning('levy') + (2 if me.party == 'green' and me.believes('grant') else 0)"
    news = {"tell": {"share": 0.5, "block": "party"}, "claim": "grant", "text": "A grant would pay."}
    survey = {"id": "levy", "question": "How much do you want the levy?", "scale": [1, 5], "rule": rule}
    keys = {"hours": 0.1, "seeds": seeds, "by": "party", "arms": {"control": [], "told": [news]}, "surveys": [survey]}
    effects = run_experiment(experiment_file(folder, 24, **keys), output_dir=folder / "out")["effects"]
    rows = [row for row in effects if row["measure"] == "survey levy" and row["group"] and row["verdict"] in SETTLED]
    return {
        "between arms": [row["group"] for row in rows if not row["within"]],
        "within towns": [row["group"] for row in rows if row["within"]],
    }


def drawn_tables(plan: ExperimentPlan, number: int, shift: Shift) -> dict[str, Any]:
    """Draws one experiment's answers. Each resident has a leaning, and where residents meet, so has each town."""
    chance = random.Random(number)
    tables: dict[str, Any] = {name: [] for name in COLUMNS}
    leanings = {persona.id: chance.gauss(0, 0.7) for persona in plan.scenario.residents}
    when = {"time": plan.file.surveys[0].at[0], "hour": plan.file.hours}
    for seed in plan.file.seeds:
        dealt = assignment.conditions_of(plan.file.assign, plan.scenario, 1000 * number + seed).get("frame", {})
        for arm in plan.arms:
            run = {"arm": arm, "seed": seed, "model": plan.agents[0].name}
            tables["runs"].append(run | {"status": "finished"})
            mood = chance.gauss(0, 0.5) if plan.residents_interact else 0
            for persona in plan.scenario.residents:
                own = run | when | {"resident": persona.id}
                condition = dealt.get(persona.id, "")
                if condition:
                    tables["assignments"].append(own | {"factor": "frame", "condition": condition})
                added = shift(arm, condition, str(persona.columns["party"]))
                for survey in plan.file.surveys:
                    leaning = leanings[persona.id] + mood + chance.gauss(0, 0.7) + added * (survey.id == "trust")
                    answer = _answer(survey.id, leaning)
                    cells = {"answer": str(answer), "value": None if isinstance(answer, str) else answer, "by": "drawn"}
                    tables["answers"].append(own | cells | {"survey": survey.id, "wording": 1, "chances": None})
    return tables


def _answer(survey: str, leaning: float) -> str | float:
    return {
        "vote": "yes" if leaning > 0.3 else "no" if leaning < -0.3 else "unsure",
        "trust": max(1, min(5, round(3 + leaning))),
        "march": "yes" if leaning > 1.4 else "no",
        "gift": round(10 * 2.7**leaning),
    }[survey]  # type: ignore[return-value]


def naive_finding(tables: dict[str, Any]) -> bool:
    """True if an uncorrected t-test over single answers finds any difference in the two numeric surveys."""
    conditions = {(row["arm"], row["seed"], row["resident"]): row["condition"] for row in tables["assignments"]}
    values = defaultdict[str, dict[object, list[float]]](lambda: defaultdict(list))
    for row in (row for row in tables["answers"] if row["value"] is not None):
        cell = row["arm"], conditions.get((row["arm"], row["seed"], row["resident"]))
        values[row["survey"]][cell].append(row["value"])
    pairs = [(first, other) for first, *others in (cells.values() for cells in values.values()) for other in others]
    return any(ttest_ind(first, other).pvalue < 0.05 for first, other in pairs)


def simulated(folder: Path, design: str, experiments: int, effect: float = 0) -> Counter[str]:
    """Counts the experiments with a wrong finding, and those that find the `effect` that one party alone has."""
    keys = DESIGNS[design]
    if effect and "assign" in keys:  # a fifth of one party is too few to show any effect
        keys = keys | {"assign": {"frame": ["plain", "gain"]}}
    plan = read_plan(experiment_file(folder, surveys=SURVEYS, **keys))
    treated = "frame=gain" if plan.file.assign else "leaflet"

    def shift(arm: str, condition: str, party: str) -> float:
        return effect * (party == "green" and treated in (f"frame={condition}", arm))

    counts = Counter[str]()
    for number in range(experiments):
        tables = drawn_tables(plan, number, shift)
        rows = effects_of(plan, tables, [])  # type: ignore[arg-type]
        settled = [row for row in rows if row["verdict"] in SETTLED]
        real = [
            row
            for row in settled
            if effect and row["measure"] == "survey trust" and row["group"] not in ("party=red", "party=blue")
            if treated in (row["arm"], row["against"])
        ]
        counts["rows"] = len(rows)
        counts["wrong"] += len(real) < len(settled)
        counts["found"] += any(row["group"] == "party=green" for row in real)
        counts["naive"] += naive_finding(tables)
        intervals = [(row["low"], row["high"]) for row in rows if row["low"] is not None and row["high"] is not None]
        counts["intervals"] += len(intervals)
        counts["covering"] += sum(low <= 0 <= high for low, high in intervals)
    return counts


def main() -> None:
    arguments = reporting.parser(__doc__)
    arguments.add_argument("--experiments", type=int, default=400, help="simulated, for each design")
    given = arguments.parse_args()
    result: dict[str, Any] = {}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        result["planted"] = planted(folder, seeds=8)
        for design in DESIGNS:
            counts = simulated(folder, design, given.experiments)
            result[f"no effect, {design}"] = {
                "rows": counts["rows"],
                "any_false_finding": reporting.rate(counts["wrong"], given.experiments),
                "naive": counts["naive"] / given.experiments,
                "intervals_that_cover_zero": round(counts["covering"] / counts["intervals"], 3),
            }
        for design in list(DESIGNS)[:-1]:
            fewer = given.experiments // 4
            counts = simulated(folder, design, fewer, effect=2.5)
            result[f"an effect in one party, {design}"] = {
                "found_there": reporting.rate(counts["found"], fewer),
                "found_elsewhere": reporting.rate(counts["wrong"], fewer),
            }
    reporting.report(result, given.json)


if __name__ == "__main__":
    main()
