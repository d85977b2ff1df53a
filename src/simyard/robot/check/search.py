"""Screens the candidate cures at one start, and confirms a promising one by pairs of episodes at other starts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from simyard.robot.check.candidates import Candidate, candidates
from simyard.robot.check.probes import Changes, Probe, Prober
from simyard.robot.diagnosis.progress import REACHING, TAKING
from simyard.stats.sign_test import sign_test

BASELINE_STARTS = 6
MAX_PAIRS = 10
ALPHA = 0.05
TO_CONFIRM_TWO = 15  # episodes: five starts, with both cures and with each alone
MOST_BEHIND = 3  # pairs that a cure did not win, less those that it did
SOONER_AMONG_CURES = 0.9
COMPETENT = REACHING + TAKING  # mean progress: it takes hold of the right thing


@dataclass(frozen=True)
class Cure:
    """A change that did better at the screening start."""

    candidate: Candidate
    changes: Changes
    probe: Probe


@dataclass(frozen=True)
class Confirmation:
    """A cure, and its pairs of episodes: one with it, and one without."""

    cure: Cure
    pairs: list[tuple[Probe, Probe]]

    @property
    def wins(self) -> int:
        return sum(cured.beats(uncured) for cured, uncured in self.pairs)

    @property
    def losses(self) -> int:
        return sum(uncured.beats(cured) for cured, uncured in self.pairs)

    @property
    def p_value(self) -> float:
        return sign_test(self.wins, self.losses)

    @property
    def holds(self) -> bool:
        """True if the cure wins beyond chance, and the cured policy does more than wander nearer."""
        return self.p_value <= ALPHA and bool(np.mean([cured.progress for cured, _ in self.pairs]) >= COMPETENT)

    @property
    def is_hopeless(self) -> bool:
        at_best = sign_test(self.wins + MAX_PAIRS - len(self.pairs), self.losses)
        return at_best > ALPHA or len(self.pairs) - 2 * self.wins >= MOST_BEHIND


def search(prober: Prober) -> list[Confirmation]:
    """Finds one cure, or two that work only together. It raises OutOfEpisodes if the episodes end first."""
    baseline = _worst_baseline(prober)
    partial: list[Cure] = []
    for cure in _screen(prober, baseline):
        if not cure.probe.succeeded:
            partial.append(cure)
        elif confirmed := _confirm(prober, [cure]):
            return confirmed
    if not partial:
        return []
    first = max(partial, key=lambda cure: cure.probe.progress)
    if first.probe.progress >= COMPETENT and (confirmed := _confirm(prober, [first])):
        return confirmed
    for second in _screen(prober, first.probe, reserve=TO_CONFIRM_TWO):
        if second.probe.succeeded and (confirmed := _confirm(prober, [first, second])):
            return confirmed
    return []


def _worst_baseline(prober: Prober) -> Probe:
    """Runs the policy as given until it fails. If it never does, the slowest episode has most to gain."""
    probes = []
    for start in range(BASELINE_STARTS):
        probes.append(prober.probe(start, {}))
        if not probes[-1].succeeded:
            return probes[-1]
    return max(probes, key=lambda probe: probe.steps)


def _screen(prober: Prober, baseline: Probe, reserve: int = 0) -> Iterator[Cure]:
    """Yields each candidate's best cure, on top of the baseline's changes, if it beats the baseline.

    It ends early if fewer than `reserve` episodes would be left.
    """
    for candidate in candidates(baseline, prober.config, uses_images=prober.policy.uses_images):
        if reserve and prober.episodes_left - len(candidate.cures) < reserve:
            return
        best = None
        for changes in candidate.cures:
            probe = prober.probe(baseline.start, baseline.changes | changes, baseline)
            if probe.beats(baseline) and (not best or probe.beats(best.probe, SOONER_AMONG_CURES)):
                best = Cure(candidate, changes, probe)
        if best:
            yield best


def _confirm(prober: Prober, cures: Sequence[Cure]) -> list[Confirmation]:
    """Tests each cure against the others without it. It gives nothing unless all hold."""
    together = cures[-1].probe.changes
    # The screening start chose the cure, so it cannot also vouch for it.
    starts = [start for start in range(MAX_PAIRS + 1) if start != cures[-1].probe.start]
    confirmations = []
    for cure in cures:
        without = {name: value for name, value in together.items() if name not in cure.changes}
        confirmation = Confirmation(cure, [])
        for start in starts:
            confirmation.pairs.append((prober.probe(start, together), prober.probe(start, without)))
            if confirmation.p_value <= ALPHA or confirmation.is_hopeless:
                break
        if not confirmation.holds:
            return []
        confirmations.append(confirmation)
    return confirmations
