"""Each arm against the control, paired by seed. A whole town is one observation, since residents sway each other."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from statistics import fmean

from simyard.experiments.town.plan import ExperimentPlan
from simyard.experiments.town.rows import AnswerRow, CurveRow, EffectRow
from simyard.stats.paired_mean import PairedMean
from simyard.stats.rates import Interval
from simyard.stats.verdicts import directions
from simyard.town.experiments.design import Survey

Run = tuple[str, int]  # an arm and a seed
DECIMALS = 6
SHARE, UNBOUNDED = (0.0, 1.0), (-math.inf, math.inf)
_VERDICTS = {1: "higher", -1: "lower", 0: "not settled"}


@dataclass(frozen=True)
class _Measure:
    name: str
    time: str
    limits: Interval
    is_survey: bool


@dataclass(frozen=True)
class _Effect:
    measure: _Measure
    arm: str
    means: list[tuple[float, float]]  # the control's and the arm's, for each seed that has both
    evidence: PairedMean
    shares_its_runs: bool  # the arm does just what the control does


_Readings = dict[_Measure, dict[Run, list[float | None]]]


def is_share(measure: str) -> bool:
    """True for a share of the residents: those who gave a choice, or hold a stance."""
    return ": " in measure


def effects_of(
    plan: ExperimentPlan, answers: list[AnswerRow], curves: list[CurveRow], lost: Collection[Run]
) -> Iterator[EffectRow]:
    """Gives the rows of the effects table. `lost` has the runs that began and did not finish."""
    effects = list(_effects(plan, _readings(plan.file.surveys, answers, curves), lost))
    found = _directions(effects)
    for effect in effects:
        interval = (0.0, 0.0) if effect.shares_its_runs else effect.evidence.interval()
        control, treated = map(fmean, zip(*effect.means, strict=True))
        yield EffectRow(
            arm=effect.arm,
            against=next(iter(plan.file.arms)),
            measure=effect.measure.name,
            time=effect.measure.time,
            control=_rounded(control),
            treated=_rounded(treated),
            difference=_rounded(treated - control),
            low=_rounded(interval[0]) if interval else None,
            high=_rounded(interval[1]) if interval else None,
            seeds=len(effect.means),
            verdict=_verdict(effect, found.get((effect.measure.is_survey, tuple(effect.evidence.pairs)), 0)),
        )


def _rounded(figure: float) -> float:
    return round(figure, DECIMALS) + 0.0  # adding zero turns -0.0 into 0.0


def _effects(plan: ExperimentPlan, readings: _Readings, lost: Collection[Run]) -> Iterator[_Effect]:
    control, *others = plan.file.arms
    designs = {trial.task.name: trial.task.key for trial in plan.trials}
    for measure, values in readings.items():
        means = {run: fmean(given) for run, own in values.items() if (given := [v for v in own if v is not None])}
        ranges = dict.fromkeys(lost, measure.limits) | {run: _range(own, measure.limits) for run, own in values.items()}
        for arm in others:
            pairs = [((control, seed), (arm, seed)) for seed in plan.file.seeds]
            whole = [(means[before], means[after]) for before, after in pairs if before in means and after in means]
            if not whole:
                continue
            begun = [(ranges[before], ranges[after]) for before, after in pairs if before in ranges and after in ranges]
            gaps = [(_tidy(after[0] - before[1]), _tidy(after[1] - before[0])) for before, after in begun]
            evidence = PairedMean(gaps, measure.limits[1] - measure.limits[0])
            yield _Effect(measure, arm, whole, evidence, designs[arm] == designs[control])


def _readings(surveys: Collection[Survey], answers: list[AnswerRow], curves: list[CurveRow]) -> _Readings:
    """Gives each run's values: one from each resident for a survey, and the last point of a curve."""
    by_id = {survey.id: survey for survey in surveys}
    seen: _Readings = defaultdict(lambda: defaultdict(list))
    for row in answers:
        survey = by_id[row["survey"]]
        run = row["arm"], row["seed"]
        for choice in survey.choices:
            chose_it = None if row["answer"] is None else float(row["answer"] == choice)
            seen[_Measure(f"survey {survey.id}: {choice}", row["time"], SHARE, True)][run].append(chose_it)
        if survey.scale or survey.number or row["value"] is not None:
            measure = _Measure(f"survey {survey.id}", row["time"], survey.scale or UNBOUNDED, True)
            seen[measure][run].append(row["value"])
    end = max((row["hour"] for row in curves), default=0)
    for last in (point for point in curves if point["hour"] == end):
        limits = SHARE if is_share(last["measure"]) else UNBOUNDED
        seen[_Measure(last["measure"], last["time"], limits, False)][last["arm"], last["seed"]].append(last["value"])
    return seen


def _range(values: list[float | None], limits: Interval) -> Interval:
    """Gives the least and the most that the mean can be, whatever the missing answers would have been."""
    least, most = (fmean(end if value is None else value for value in values) for end in limits)
    return least, most


def _tidy(gap: float) -> float:
    return round(gap, 9)  # or rounding would part differences that agree


def _directions(effects: list[_Effect]) -> dict[tuple[bool, tuple[Interval, ...]], int]:
    """Judges the surveys as one family, and the other measures as a second.

    Rows with the same differences, or with opposite ones as for yes and no, are one test.
    """
    found = {}
    for is_survey in (True, False):
        tests = dict[tuple[Interval, ...], PairedMean]()
        for effect in effects:
            pairs = tuple(effect.evidence.pairs)
            if effect.measure.is_survey == is_survey and effect.evidence.has_spread and _opposite(pairs) not in tests:
                tests[pairs] = effect.evidence
        for pairs, direction in zip(tests, directions(list(tests.values())), strict=True):
            found[is_survey, _opposite(pairs)] = -direction
            found[is_survey, pairs] = direction
    return found


def _opposite(pairs: tuple[Interval, ...]) -> tuple[Interval, ...]:
    return tuple((-most, -least) for least, most in pairs)


def _verdict(effect: _Effect, direction: int) -> str:
    if effect.shares_its_runs:
        return "the same"
    return "one seed has no interval" if len(effect.evidence.pairs) < 2 else _VERDICTS[direction]
