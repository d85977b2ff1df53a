"""Sets the simulated answers against the people's, as the rows of the `agreement` table."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from simyard.experiments.town.humans.reading import RealAnswers, as_text
from simyard.experiments.town.humans.spec import ARM
from simyard.experiments.town.rows import AgreementRow, ExperimentTables
from simyard.stats import agreement
from simyard.stats.agreement import Agreement, Weights
from simyard.town.experiments.forms import Form

DECIMALS = 6
POINTS_OF_A_NUMBER = 11  # over the people's range, for the plot and the trivial guess
_Row = Mapping[str, Any]


class _Figure(NamedTuple):
    statistic: str
    of: str = ""  # the choice or the point, for a share or its effect
    people: float | None = None
    agreement: Agreement = Agreement(None, None, None)
    interval: tuple[float | None, float | None] = (None, None)


def agreement_rows(checks: Sequence[RealAnswers], tables: ExperimentTables) -> Iterator[AgreementRow]:
    """Gives the figures of each check, for each model and each wording."""
    for number, real in enumerate(checks, 1):
        for (model, wording), by_condition in _simulated(real, tables).items():
            given = [row for rows in by_condition.values() for row in rows if row["answer"] is not None]
            by = "; ".join(sorted({row["by"] for row in given}))
            for condition, against, figure in _figures(real, by_condition):
                low, high = figure.interval
                yield AgreementRow(
                    check=number,
                    measure=real.spec.measure,
                    model=model,
                    wording=wording,
                    condition=condition,
                    against=against,
                    statistic=figure.statistic,
                    of=figure.of,
                    people=_rounded(figure.people),
                    low=_rounded(low),
                    high=_rounded(high),
                    simulated=_rounded(figure.agreement.simulated),
                    split_half=_rounded(figure.agreement.split_half),
                    guess=_rounded(figure.agreement.guess),
                    by=by,
                )


def _rounded(figure: float | None) -> float | None:
    return None if figure is None else round(float(figure), DECIMALS) + 0.0


def _simulated(real: RealAnswers, tables: ExperimentTables) -> dict[tuple[str, int], dict[str, list[_Row]]]:
    """Gathers the simulated answers by model and wording, and then by condition."""
    levels = {as_text(condition): condition for condition in real.conditions}
    residents = {_whose(row): row for row in tables["residents"]}
    found: dict[tuple[str, int], dict[str, list[_Row]]] = defaultdict(lambda: {key: [] for key in real.conditions})
    for row in _rows_of(real, tables):
        if real.arm not in (None, row["arm"]) or real.time not in (None, row["time"]):
            continue
        own = row if real.factor == ARM else residents.get(_whose(row), {})
        condition = levels.get(as_text(own.get(real.factor))) if real.factor else ""
        if condition is not None:
            found[row["model"], row.get("wording", 1)][condition].append(row)
    return found or {("", 1): {key: [] for key in real.conditions}}  # so that the report says that there are none


def _whose(row: _Row) -> tuple[object, ...]:
    return row["arm"], row["seed"], row["model"], row["resident"]


def _rows_of(real: RealAnswers, tables: ExperimentTables) -> Iterator[_Row]:
    measure = real.spec.measure
    if not real.spec.round:
        return (row for row in tables["answers"] if row["survey"] == measure)
    return (line for line in tables["transcript"] if (line["measure"], line["round"]) == (measure, real.spec.round))


def _figures(real: RealAnswers, simulated: Mapping[str, list[_Row]]) -> Iterator[tuple[str, str, _Figure]]:
    """Yields each figure with its condition, and for an effect the condition that it is against."""
    people = {key: [answer.value for answer in real.answers if answer.condition == key] for key in real.conditions}
    pooled = {condition: _pooled(rows, real.form) for condition, rows in simulated.items()}
    for condition, rows in simulated.items():
        figures = [*_counts(people[condition], rows)]
        if pooled[condition]:
            figures += _of_distributions(real, people[condition], pooled[condition])
            figures += _of_persons(real, condition, rows)
        yield from ((condition, "", figure) for figure in figures)
    control, *others = real.conditions
    for condition in (other for other in others if pooled[control] and pooled[other]):
        effects = _of_effects(real.form, (people[control], people[condition]), (pooled[control], pooled[condition]))
        yield from ((condition, control, figure) for figure in effects)


def _pooled(rows: Sequence[_Row], form: Form) -> dict[float, float]:
    """Adds answers up. One with probabilities counts toward each option by its probability."""
    weights = defaultdict[float, float](float)
    for row in (row for row in rows if row["answer"] is not None):
        for option, chance in (row["chances"] or {row["answer"]: 1.0}).items():
            weights[form.choices.index(option) if form.choices else float(option)] += chance
    return weights


def _counts(people: Sequence[float], rows: Sequence[_Row]) -> Iterator[_Figure]:
    missing = sum(row["answer"] is None for row in rows)
    yield _Figure("answers", people=len(people), agreement=Agreement(len(rows) - missing, None, None))
    yield _Figure("missing", agreement=Agreement(missing, None, None))
    yield _Figure("from probabilities", agreement=Agreement(sum(bool(row["chances"]) for row in rows), None, None))


def _of_distributions(real: RealAnswers, people: Sequence[float], simulated: Weights) -> Iterator[_Figure]:
    is_ordered = real.form.is_numeric
    points = _points(real)
    guess = dict.fromkeys(points.values(), 1.0)
    if is_ordered:
        means = Agreement(agreement.mean_of(simulated), None, agreement.mean_of(guess))
        yield _Figure("mean", people=fmean(people), agreement=means)
    yield _Figure("distance", agreement=agreement.distance(people, simulated, guess, is_ordered=is_ordered))
    yield _Figure("variance ratio", agreement=agreement.variance_ratio(people, simulated, guess, is_ordered=is_ordered))
    shares = (_shares_near(list(guess), weights) for weights in (Counter(people), simulated))
    for name, real_share, simulated_share in zip(points, *shares, strict=True):
        yield _Figure("share", name, real_share, Agreement(simulated_share, None, 1 / len(points)))


def _points(real: RealAnswers) -> dict[str, float]:
    """Gives the answers that the question allows, by name. A free number gets even steps over the people's range."""
    if real.form.choices:
        return {choice: place for place, choice in enumerate(real.form.choices)}
    values = [answer.value for answer in real.answers]
    points = real.form.points or np.linspace(min(values), max(values), POINTS_OF_A_NUMBER)
    return {f"{point:.12g}": float(point) for point in points}


def _shares_near(points: Sequence[float], weights: Mapping[float, float]) -> list[float]:
    """Gives the share of answers that are nearest to each point."""
    borders = (np.array(points[1:]) + np.array(points[:-1])) / 2
    nearest = np.searchsorted(borders, list(weights))
    return list(np.bincount(nearest, list(weights.values()), len(points)) / sum(weights.values()))


def _of_persons(real: RealAnswers, condition: str, rows: Sequence[_Row]) -> Iterator[_Figure]:
    """Sets each person against their own resident, where the real answers are from the people's file."""
    own = defaultdict(list)
    for row in (row for row in rows if row["resident"] and row["answer"] is not None):
        own[row["resident"]].append(row)
    answers = [answer for answer in real.answers if answer.condition == condition and answer.resident in own]
    if len(answers) < agreement.FEWEST_PEOPLE:
        return
    people = [answer.value for answer in answers]
    simulated = [_pooled(own[answer.resident], real.form) for answer in answers]
    errors = agreement.error_for_a_person(people, simulated, is_ordered=real.form.is_numeric)
    yield _Figure("error for a person", agreement=errors)
    if real.form.is_numeric:
        yield _Figure("correlation", agreement=agreement.correlation(people, simulated))


def _of_effects(form: Form, people: Sequence[Sequence[float]], simulated: Sequence[Weights]) -> Iterator[_Figure]:
    """Compares the effect on the mean, or on each choice's share. Of two choices, the second mirrors the first."""
    choices = form.choices[:1] if len(form.choices) == 2 else form.choices
    for place, choice in enumerate(choices or [""]):
        control, treated = ([float(value == place) for value in own] if choices else own for own in people)
        before, after = (
            own.get(place, 0.0) / sum(own.values()) if choices else agreement.mean_of(own) for own in simulated
        )
        if choices and not any((*control, *treated, before, after)):
            continue  # nobody gave this choice
        effect = agreement.effect(control, treated, after - before)
        yield _Figure("effect", choice, effect.people, Agreement(effect.simulated, None, 0.0), effect.interval)
        yield _Figure("effect error", choice, agreement=effect.error)
        yield _Figure("same sign", choice, agreement=effect.same_sign)
