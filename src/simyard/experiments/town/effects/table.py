"""Judges all of an experiment's comparisons together, and gives the rows of its table of effects."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping

from simyard.experiments.town.effects.comparisons import Comparer, Comparison
from simyard.experiments.town.effects.readings import Readings, Run, readings_of
from simyard.experiments.town.plan import ExperimentPlan
from simyard.experiments.town.rows import EffectRow, ExperimentTables, RunRow
from simyard.stats.rates import Interval
from simyard.stats.verdicts import directions
from simyard.town.experiments.asking import NOBODY

DECIMALS = 6
HIGHER, LOWER, NOT_SETTLED, NO_ANSWERS = "higher", "lower", "not settled", "no answers"
ONE_SEED, THE_SAME = "one seed has no interval", "the same"
SETTLED = (HIGHER, LOWER)


def effects_of(plan: ExperimentPlan, tables: ExperimentTables, lost: Collection[Run]) -> list[EffectRow]:
    """Gives a row for each comparison. `lost` has the runs that began and did not finish."""
    runs = {Run(row["model"], row["arm"], row["seed"]): row for row in tables["runs"] if row["status"] == "finished"}
    comparer = Comparer(plan, tables["assignments"], runs, set(lost))
    readings = readings_of(plan, tables)
    comparisons = [found for measure, own in readings.items() for found in comparer.comparisons(measure, own)]
    designs = {trial.task.name: trial.task.key for trial in plan.trials}
    rows = []
    for comparison, direction in zip(comparisons, _directions(comparisons, plan.agents[0].name), strict=True):
        contrast = comparison.contrast
        shares_its_runs = not contrast.within and designs[contrast.treated] == designs[contrast.control]
        by = _makers(comparison, readings[comparison.measure], runs)
        rows.append(_row(plan, comparison, _verdict(comparison, direction, shares_its_runs=shares_its_runs), by))
    return rows


def _directions(comparisons: list[Comparison], first_model: str) -> list[int]:
    """Judges the surveys as one family, and the other measures as a second.

    The main comparisons of a family share half of its 5%, so that adding groups or wordings costs them little.
    Those with the same data, or with opposite data as for yes and no, are one test.
    """
    found = [0] * len(comparisons)
    for is_survey in (True, False):
        tests = dict[Hashable, list[tuple[int, int]]]()  # the places of a test's comparisons, each with its sign
        for place, comparison in enumerate(comparisons):
            if comparison.measure.is_survey == is_survey and comparison.evidence.has_spread:
                own = comparison.differences
                upright = max(own, _opposite(own))
                kind = comparison.group, comparison.contrast.within and comparison.contrast
                tests.setdefault((kind, upright), []).append((place, 1 if own == upright else -1))
        are_main = [any(_is_main(comparisons[place], first_model) for place, _ in alike) for alike in tests.values()]
        sizes = Counter(are_main)
        evidence = [comparisons[alike[0][0]].evidence for alike in tests.values()]
        settled = directions(evidence, [1 / sizes[is_main] for is_main in are_main])
        for alike, direction in zip(tests.values(), settled, strict=True):
            for place, sign in alike:
                found[place] = direction * sign * alike[0][1]
    return found


def _is_main(comparison: Comparison, first_model: str) -> bool:
    is_first_variant = comparison.model == first_model and comparison.measure.wording == 1
    return comparison.contrast.is_with_first and is_first_variant and not comparison.group


def _opposite(pairs: tuple[Interval, ...]) -> tuple[Interval, ...]:
    return tuple((-most, -least) for least, most in pairs)


def _verdict(comparison: Comparison, direction: int, *, shares_its_runs: bool) -> str:
    if None in (comparison.control, comparison.treated):
        return NO_ANSWERS
    if shares_its_runs:
        return THE_SAME
    if comparison.unit == "town" and comparison.observations < 2:
        return ONE_SEED
    return {1: HIGHER, -1: LOWER, 0: NOT_SETTLED}[direction]


def _makers(comparison: Comparison, readings: Readings, runs: Mapping[Run, RunRow]) -> str:
    """Says who made a figure: those who answered a survey, or else those who lived the runs."""
    if comparison.measure.is_survey:
        return "; ".join(sorted({by for run in comparison.runs for by in readings.makers[run]})) or NOBODY
    if None in (comparison.control, comparison.treated):
        return NOBODY
    return who_decided(runs[run] for run in comparison.runs)


def who_decided(runs: Iterable[RunRow]) -> str:
    """Says who made the decisions of some runs of one model."""
    rows = list(runs)
    labels = {run["by"] for run in rows}
    fallbacks, decisions = (sum(run[count] for run in rows) for count in ("fallbacks", "decisions"))
    if fallbacks:
        return f"{rows[0]['model']}, and rules for {fallbacks:,} of {decisions:,} decisions"
    makers = {label for label in labels if not label.startswith(NOBODY)}
    return "; ".join(sorted(makers or labels))


def _row(plan: ExperimentPlan, comparison: Comparison, verdict: str, by: str) -> EffectRow:
    contrast = comparison.contrast
    control = comparison.control
    treated = comparison.treated
    interval = (0.0, 0.0) if verdict == THE_SAME else None if verdict == NO_ANSWERS else comparison.evidence.interval()

    def label(side: str) -> str:
        if not contrast.factor:
            return side
        return f"{contrast.factor}={side}" if contrast.factor in plan.file.assign else f"{side} {contrast.factor}"

    return EffectRow(
        arm=label(contrast.treated),
        against=label(contrast.control),
        measure=comparison.measure.name,
        time=comparison.measure.time,
        control=_rounded(control),
        treated=_rounded(treated),
        difference=None if control is None or treated is None else _rounded(treated - control),
        low=_rounded(interval[0]) if interval else None,
        high=_rounded(interval[1]) if interval else None,
        seeds=len({run.seed for run in comparison.runs}),
        verdict=verdict,
        group=comparison.group,
        within=contrast.within,
        unit=comparison.unit,
        observations=comparison.observations,
        model=comparison.model,
        wording=comparison.measure.wording,
        by=by,
    )


def _rounded(figure: float | None) -> float | None:
    return None if figure is None else round(figure, DECIMALS) + 0.0  # adding zero turns -0.0 into 0.0
