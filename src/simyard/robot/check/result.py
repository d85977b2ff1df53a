"""What a check found. Its run's folder keeps this as check.json."""

from collections.abc import Sequence
from typing import Literal, Self

import numpy as np

from simyard.robot.check.candidates import Convention
from simyard.robot.check.probes import Changes, Probe
from simyard.robot.check.search import Confirmation
from simyard.robot.specs.conventions import as_flags
from simyard.runs.format import RecordModel
from simyard.wording import counted

Verdict = Literal["wrong_convention", "works", "weak", "unfinished"]


class Score(RecordModel):
    """How some probes went."""

    episodes: list[int]  # their numbers in the record
    successes: int
    progress: float  # the mean, from 0 to 1
    steps: float  # the mean

    @classmethod
    def of(cls, probes: Sequence[Probe]) -> Self:
        return cls(
            episodes=[probe.episode for probe in probes],
            successes=sum(probe.succeeded for probe in probes),
            progress=round(float(np.mean([probe.progress for probe in probes])), 2),
            steps=round(float(np.mean([probe.steps for probe in probes])), 1),
        )

    @property
    def in_words(self) -> str:
        episodes = counted(len(self.episodes), "episode")
        return f"{self.successes} of {episodes}, progress {self.progress:.2f}, {self.steps:.0f} steps on average"


class Finding(RecordModel):
    """A wrong convention, the setting that cures it, and the pairs of episodes that show it."""

    convention: Convention
    setting: str  # as it is typed on the command line
    conventions: Changes  # the same, as keys of the config's `conventions`
    sign: str | None
    with_setting: Score
    without_setting: Score
    wins: int
    losses: int
    p_value: float

    @classmethod
    def of(cls, confirmation: Confirmation) -> Self:
        cure = confirmation.cure
        cured, uncured = zip(*confirmation.pairs, strict=True)
        return cls(
            convention=cure.candidate.convention,
            setting=as_flags(cure.changes),
            conventions=cure.changes,
            sign=cure.candidate.sign,
            with_setting=Score.of(cured),
            without_setting=Score.of(uncured),
            wins=confirmation.wins,
            losses=confirmation.losses,
            p_value=round(confirmation.p_value, 4),
        )


class CheckResult(RecordModel):
    """The findings, and what may be concluded if there are none."""

    version: Literal[1] = 1
    verdict: Verdict
    message: str
    findings: list[Finding]
    policy: str
    as_given: Score
    episodes: int
    steps: int
    run_dir: str
