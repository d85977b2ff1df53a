"""Sets arms against each other, and the conditions within an arm, each with the right unit of observation.

Where residents sway each other, two arms are compared town by town. Where they never meet, resident by resident.
Conditions were dealt to residents, so they are always compared by resident.
"""

import itertools
import math
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from simyard.experiments.town.effects.readings import WHOLE_TOWN, Measure, Readings, Run
from simyard.experiments.town.plan import ExperimentPlan
from simyard.experiments.town.rows import AssignmentRow
from simyard.stats.paired_mean import PairedMean
from simyard.stats.rates import Interval
from simyard.stats.two_samples import TwoSamples
from simyard.town.experiments.trial import NOT_TOLD, TOLD
from simyard.town.state.clock import seconds_at

ALL_PAIRS_UP_TO = 6  # arms or conditions; with more, each is set only against the first
Answers = Sequence[float | None]


class Contrast(NamedTuple):
    """What is set against what: two arms, or two conditions of a `factor` within one arm."""

    treated: str
    control: str
    is_with_first: bool  # the control is the first arm, or the first condition
    within: str = ""
    factor: str = ""


@dataclass(frozen=True)
class Comparison:
    """One contrast, on one measure, for one model and group. A mean is None where nobody answered."""

    measure: Measure
    contrast: Contrast
    model: str
    group: str
    unit: str
    control: float | None
    treated: float | None
    runs: list[Run]
    evidence: PairedMean | TwoSamples
    observations: int

    @property
    def differences(self) -> tuple[Interval, ...]:
        """The data behind its verdict, in a form that is the opposite for yes and for no."""
        if isinstance(self.evidence, PairedMean):
            return tuple(self.evidence.pairs)
        values = [*self.evidence.treated, *self.evidence.control]
        middle = fmean(values[0]) if self.evidence.has_spread else 0
        return tuple((_tidy(least - middle), _tidy(most - middle)) for least, most in values)


class Comparer:
    """Makes an experiment's comparisons. `lost` has the runs that began and did not finish."""

    def __init__(
        self, plan: ExperimentPlan, assignments: list[AssignmentRow], finished: Collection[Run], lost: Collection[Run]
    ) -> None:
        self._plan = plan
        self._finished = finished
        self._lost = lost
        self._members = defaultdict[tuple[Run, str, str], dict[str, None]](dict)  # by run, factor and condition
        self._dealt_at: dict[tuple[str, str], int] = {}  # by arm and factor
        for row in assignments:
            run = Run(row["model"], row["arm"], row["seed"])
            self._members[run, row["factor"], row["condition"]][row["resident"]] = None
            self._dealt_at[row["arm"], row["factor"]] = seconds_at(row["time"])
        file = plan.file
        factors = [name for name, expression in file.by.items() if name in file.assign and not expression]
        self._assigned = {f"{name}={own}": (name, own) for name in factors for own in file.assign[name].conditions}
        self._contrasts = list(self._every_contrast())

    def comparisons(self, measure: Measure, readings: Readings) -> Iterator[Comparison]:
        """Gives the whole town's first. A group gets one only where both sides have answers."""
        is_the_towns = any(WHOLE_TOWN in values for values in readings.values.values())
        groups = [""] if is_the_towns else ["", *self._plan.subgroups, *self._assigned]
        models = [agent.name for agent in self._plan.agents]
        for model, group, contrast in itertools.product(models, groups, self._contrasts):
            if not contrast.within:
                found = (
                    None
                    if measure.is_for_parts and not group
                    else self._arms(measure, readings, contrast, model, group)
                )
            elif is_the_towns or seconds_at(measure.time) < self._dealt_at[contrast.within, contrast.factor]:
                found = None
            else:
                found = self._conditions(measure, readings, contrast, model, group)
            if found and not (group and None in (found.control, found.treated)):
                yield found

    def _every_contrast(self) -> Iterator[Contrast]:
        file = self._plan.file
        first = next(iter(file.arms))
        pairs = _pairs(list(file.arms))
        if file.compare is not None:
            pairs = list(dict.fromkeys([*(pair for pair in pairs if pair[1] == first), *file.compare]))
        yield from (Contrast(treated, control, control == first) for treated, control in pairs)
        for arm, factor in self._dealt_at:
            conditions = list(file.assign[factor].conditions) if factor in file.assign else [NOT_TOLD, TOLD]
            for treated, control in _pairs(conditions):
                yield Contrast(treated, control, control == conditions[0], arm, factor)

    def _of_group(self, readings: Readings, run: Run, group: str) -> Mapping[str, Answers]:
        values = readings.values.get(run, {})
        if not group:
            return values
        members = (
            self._members[(run, *self._assigned[group])] if group in self._assigned else self._plan.subgroups[group]
        )
        return {resident: own for resident, own in values.items() if resident in members}

    def _arms(
        self, measure: Measure, readings: Readings, contrast: Contrast, model: str, group: str
    ) -> Comparison | None:
        """Pairs two arms' runs by seed. A lost run counts as if it could have given anything."""
        is_by_town = self._plan.residents_interact
        gaps = defaultdict[Hashable, list[Interval]](list)  # by seed, or by resident
        means = []
        runs: list[Run] = []
        for seed in self._plan.file.seeds:
            pair = Run(model, contrast.control, seed), Run(model, contrast.treated, seed)
            if not all(run in self._finished or run in self._lost for run in pair):
                continue
            control, treated = (self._of_group(readings, run, group) for run in pair)
            if is_by_town:
                control, treated = ({str(seed): _joined(side.values())} if side else {} for side in (control, treated))
            if any(run in self._lost for run in pair):
                everyone = [str(seed)] if is_by_town else [persona.id for persona in self._plan.scenario.residents]
                unknown = {unit: [None] for unit in control or treated or everyone}
                control, treated = control or unknown, treated or unknown
            else:
                runs += pair
                means.append((_mean(_joined(control.values())), _mean(_joined(treated.values()))))
            for unit in (unit for unit in control if unit in treated):
                before, after = _range(control[unit], measure.limits), _range(treated[unit], measure.limits)
                gaps[unit].append((after[0] - before[1], after[1] - before[0]))
        if not runs:
            return None
        whole = [pair_of_means for pair_of_means in means if None not in pair_of_means]
        control_mean, treated_mean = map(_mean, zip(*(whole or means), strict=True))
        pairs = [
            (_tidy(fmean([gap[0] for gap in own])), _tidy(fmean([gap[1] for gap in own]))) for own in gaps.values()
        ]
        evidence = PairedMean(pairs, measure.limits[1] - measure.limits[0])
        unit = "town" if is_by_town else "resident"
        return Comparison(measure, contrast, model, group, unit, control_mean, treated_mean, runs, evidence, len(pairs))

    def _conditions(
        self, measure: Measure, readings: Readings, contrast: Contrast, model: str, group: str
    ) -> Comparison | None:
        """Pools an arm's seeds, since each deals the conditions anew."""
        every_run = [Run(model, contrast.within, seed) for seed in self._plan.file.seeds]
        runs = [run for run in every_run if run in self._finished]
        if not runs:
            return None
        control: list[Answers] = []
        treated: list[Answers] = []
        by_town = []
        for run in runs:
            values = self._of_group(readings, run, group)
            before, after = (
                [values[resident] for resident in self._members[run, contrast.factor, condition] if resident in values]
                for condition in (contrast.control, contrast.treated)
            )
            control += before
            treated += after
            if (low := _mean(map(_mean, before))) is not None and (high := _mean(map(_mean, after))) is not None:
                by_town.append(high - low)
        if readings.values and not (control and treated):
            return None  # a survey of one condition alone
        lost = sum(run in self._lost for run in every_run)
        ranges = [
            [_range(own, measure.limits) for own in side] + [measure.limits] * (lost * -(-len(side) // len(runs)))
            for side in (treated, control)
        ]
        evidence = TwoSamples(ranges[0], ranges[1], measure.limits, by_town if self._plan.residents_interact else ())
        means = _mean(map(_mean, control)), _mean(map(_mean, treated))
        count = len(control) + len(treated)
        return Comparison(measure, contrast, model, group, "resident", *means, runs, evidence, count)


def _pairs(names: list[str]) -> list[tuple[str, str]]:
    """Sets each name against the first, and where they are few, against every other one before it."""
    pairs = [(later, earlier) for earlier, later in itertools.combinations(names, 2)]
    return pairs if len(names) <= ALL_PAIRS_UP_TO else pairs[: len(names) - 1]


def _joined(lists: Iterable[Answers]) -> list[float | None]:
    return list(itertools.chain.from_iterable(lists))


def _mean(values: Iterable[float | None]) -> float | None:
    given = [value for value in values if value is not None]
    return math.fsum(given) / len(given) if given else None


def _range(values: Answers, limits: Interval) -> Interval:
    """Gives the least and the most that the mean can be, whatever the missing answers would have been."""
    given = [value for value in values if value is not None]
    total = math.fsum(given)
    if missing := len(values) - len(given):
        return (total + missing * limits[0]) / len(values), (total + missing * limits[1]) / len(values)
    return total / len(values), total / len(values)


def _tidy(gap: float) -> float:
    return round(gap, 9) + 0.0  # or rounding would part differences that agree
