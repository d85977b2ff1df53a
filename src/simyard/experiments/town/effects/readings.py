"""Turns the tables into numbers that can be compared: a value of a measure for each run and resident."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from simyard.experiments.town.plan import ExperimentPlan
from simyard.experiments.town.rows import AnswerRow, BeliefRow, ExperimentTables
from simyard.stats.rates import Interval
from simyard.town.experiments.design import Survey
from simyard.town.experiments.forms import Form
from simyard.town.experiments.measurements import STANCES

SHARE, UNBOUNDED = (0.0, 1.0), (-math.inf, math.inf)
WHOLE_TOWN = ""  # in place of a resident, for a figure that is the town's
SURVEY, GROUP = "survey", "group"  # the first word of a measure that is made of answers


class Run(NamedTuple):
    model: str
    arm: str
    seed: int


class Measure(NamedTuple):
    """Something that is compared. Its `wording` counts from 1."""

    name: str
    time: str
    limits: Interval
    is_survey: bool
    wording: int = 1
    is_for_parts: bool = False  # it is compared only for parts of a town, since the whole has a measure of its own


@dataclass
class Readings:
    """One measure's values, by run and then by resident. None is a missing answer."""

    values: dict[Run, dict[str, list[float | None]]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(list))
    )
    makers: dict[Run, set[str]] = field(default_factory=lambda: defaultdict(set))  # who gave the answers


def is_share(measure: str) -> bool:
    """True for a share of the residents: those who gave a choice, or hold a stance."""
    return ": " in measure


def is_answered(measure: str) -> bool:
    """True for a measure of a survey, a meeting or a game."""
    return measure.partition(" ")[0] in (SURVEY, GROUP)


def readings_of(plan: ExperimentPlan, tables: ExperimentTables) -> dict[Measure, Readings]:
    """Gives every measure, with the surveys first. A survey that nobody was asked has no values."""
    found = defaultdict[Measure, Readings](Readings)
    for survey in plan.file.surveys:
        for time in survey.at:
            for wording in range(1, len(survey.questions) + 1):
                found |= {measure: Readings() for measure in _measures_of(survey.id, survey, time, wording)}
    forms = plan.file.forms()
    for row in tables["answers"]:
        run = Run(row["model"], row["arm"], row["seed"])
        form = forms[row["survey"]]
        measures = _measures_of(row["survey"], form, row["time"], row["wording"])
        for measure, value in zip(measures, values_of(row, form), strict=True):
            found[measure].values[run][row["resident"]].append(value)
            if value is not None:
                found[measure].makers[run].add(row["by"])
    is_undecided = any(row["stance"] is None for row in tables["beliefs"])
    has_parts = bool(is_undecided or plan.file.by or tables["assignments"] or not plan.residents_interact)
    for measure, run, resident, figure in _at_the_end(plan, tables, has_parts=has_parts):
        found[measure].values[run][resident].append(figure)
    return found


def values_of(row: AnswerRow, form: Form) -> list[float | None]:
    """Gives an answer as a share of each choice, or as one number. Probabilities take the place of the answer drawn."""
    chances = row["chances"]
    if not form.choices:
        expected = sum(float(point) * chance for point, chance in chances.items()) if chances else row["value"]
        return [expected] if form.is_numeric else []
    if row["answer"] is None:
        return [None] * len(form.choices)
    return [chances[choice] if chances else float(row["answer"] == choice) for choice in form.choices]


def _measures_of(key: str, form: Form, time: str, wording: int) -> list[Measure]:
    name = f"{SURVEY if isinstance(form, Survey) else GROUP} {key}"
    if form.is_numeric:
        return [Measure(name, time, form.limits, True, wording)]
    return [Measure(f"{name}: {choice}", time, SHARE, True, wording) for choice in form.choices]


def _at_the_end(
    plan: ExperimentPlan, tables: ExperimentTables, *, has_parts: bool
) -> Iterator[tuple[Measure, Run, str, float | None]]:
    """Gives the last point of each curve. With `has_parts`, stances and actions are given for each resident."""
    end = max((row["hour"] for row in tables["curves"]), default=0)
    stances = {(row["model"], row["arm"], row["seed"], row["resident"], row["claim"]): row for row in tables["beliefs"]}
    deeds = Counter(
        (row["model"], row["arm"], row["seed"], row["resident"], row["action"]) for row in tables["actions"]
    )
    actions = {row["action"] for row in tables["actions"]}
    residents = [persona.id for persona in plan.scenario.residents]
    for last in (point for point in tables["curves"] if point["hour"] == end):
        name = last["measure"]
        run = Run(last["model"], last["arm"], last["seed"])
        measure = Measure(name, last["time"], SHARE if is_share(name) else UNBOUNDED, False)
        stance, _, claim = name.partition(": ")
        if has_parts and stance in ("heard", *STANCES):
            for resident in residents:
                holds = _holds(stances.get((*run, resident, claim)), stance)
                yield measure, run, resident, None if last["value"] is None else holds
        elif plan.residents_interact:
            yield measure, run, WHOLE_TOWN, last["value"]
        if has_parts and name in actions:
            each = measure._replace(name=f"{name}, for each resident", is_for_parts=True)
            yield from ((each, run, resident, deeds[(*run, resident, name)]) for resident in residents)


def _holds(belief: BeliefRow | None, stance: str) -> float | None:
    """Gives 1 for a resident with that stance. A belief that the model never made is missing, as an answer can be."""
    if belief is None or stance == "heard":
        return float(belief is not None)
    return None if belief["stance"] is None else float(belief["stance"] == stance)
