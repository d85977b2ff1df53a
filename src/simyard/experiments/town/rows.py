"""The rows of an experiment's tables. docs/town/experiments.md explains the columns."""

from typing_extensions import TypedDict

from simyard.people.claims import Stance


class _OfARun(TypedDict):
    arm: str
    seed: int


class _Timed(_OfARun):
    time: str
    hour: float


class AnswerRow(_Timed):
    """One resident's answer to one wave of a survey."""

    resident: str
    survey: str
    answer: str | None
    by: str
    value: float | None


class CurveRow(_Timed):
    """One measure at one time."""

    measure: str
    value: float


class TellingRow(_Timed):
    """One time that someone heard a claim. An intervention has no speaker."""

    speaker: str | None
    listener: str
    claim: str
    stance: Stance
    is_first: bool


class RunRow(_OfARun):
    """How one arm ended with one seed."""

    status: str
    by: str
    stand_in: bool
    requests: int
    decisions: int
    fallbacks: int
    state_hash: str
    message: str
    record: str


class EffectRow(TypedDict):
    """One arm against the control, on one measure."""

    arm: str
    against: str
    measure: str
    time: str
    control: float
    treated: float
    difference: float
    low: float | None
    high: float | None
    seeds: int
    verdict: str


class ExperimentTables(TypedDict):
    """All of an experiment's tables. Two are only written out, and a town's attributes decide the columns of one."""

    answers: list[AnswerRow]
    residents: list[dict[str, object]]
    curves: list[CurveRow]
    tellings: list[TellingRow]
    actions: list[dict[str, object]]
    runs: list[RunRow]
    effects: list[EffectRow]
