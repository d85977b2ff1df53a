"""Sums up each survey's answers, for each arm, and for each condition and subgroup within it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from simyard.experiments.town.effects.readings import values_of
from simyard.experiments.town.plan import ExperimentPlan
from simyard.experiments.town.rows import AnswerRow, ExperimentTables
from simyard.town.experiments.forms import Form

MAX_QUOTED = 5


@dataclass(frozen=True)
class Tally:
    """The answers to one wave and wording of a survey, over all seeds. `condition` is blank for a whole arm,
    and otherwise names a condition or a subgroup.
    """

    survey: str
    time: str
    wording: int
    model: str
    arm: str
    condition: str
    asked: int
    missing: int
    shares: dict[str, float]  # of those who answered
    mean: float | None
    commonest: list[tuple[str | None, int]]
    by: str
    has_chances: bool


def tallies_of(plan: ExperimentPlan, tables: ExperimentTables) -> list[Tally]:
    """Gives the tallies in the order of the surveys, and then of time."""
    conditions = defaultdict(list)
    for dealt in tables["assignments"]:
        factor, condition = dealt["factor"], dealt["condition"]
        label = f"{factor}={condition}" if factor in plan.file.assign else f"{condition} {factor}"
        conditions[dealt["model"], dealt["arm"], dealt["seed"], dealt["resident"]].append(label)
    subgroups = defaultdict(list)
    for label, members in plan.subgroups.items():
        for resident in members:
            subgroups[resident].append(label)
    groups = defaultdict[tuple[str, float, int, str, str], dict[str, list[AnswerRow]]](lambda: defaultdict(list))
    for row in tables["answers"]:
        for label in (
            "",
            *conditions[row["model"], row["arm"], row["seed"], row["resident"]],
            *subgroups[row["resident"]],
        ):
            groups[row["survey"], row["hour"], row["wording"], row["model"], row["arm"]][label].append(row)
    forms = plan.file.forms()
    places = {survey: place for place, survey in enumerate(forms)}
    ordered = sorted(groups, key=lambda key: (places[key[0]], key[1], key[2]))
    return [tally for key in ordered for tally in _tallies(groups[key], forms[key[0]])]


def _tallies(by_condition: dict[str, list[AnswerRow]], form: Form) -> Iterator[Tally]:
    for condition, rows in sorted(by_condition.items()):
        first = rows[0]
        given = [row for row in rows if row["answer"] is not None]
        columns = zip(*(values_of(row, form) for row in given), strict=True)
        means = [fmean(value for value in column if value is not None) for column in columns]
        yield Tally(
            survey=first["survey"],
            time=first["time"],
            wording=first["wording"],
            model=first["model"],
            arm=first["arm"],
            condition=condition,
            asked=len(rows),
            missing=len(rows) - len(given),
            shares=dict(zip(form.choices, means, strict=False)),
            mean=means[0] if form.is_numeric and means else None,
            commonest=Counter(row["answer"] for row in given).most_common(MAX_QUOTED),
            by="; ".join(sorted({row["by"] for row in given or rows})),
            has_chances=any(row["chances"] for row in given),
        )
