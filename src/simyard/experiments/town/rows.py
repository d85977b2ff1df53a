"""The rows of an experiment's tables. docs/town/experiments.md explains the columns."""

from typing_extensions import TypedDict

from simyard.people.claims import Stance


class _OfARun(TypedDict):
    arm: str
    seed: int
    model: str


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
    wording: int
    order: str
    chances: dict[str, float] | None
    off_scale: float | None


class AssignmentRow(_Timed):
    """The condition that a random draw gave one resident."""

    resident: str
    factor: str
    condition: str


class BeliefRow(_OfARun):
    """A resident's stance at the end on a claim that they heard. It is None if their model never decided."""

    resident: str
    claim: str
    stance: Stance | None
    by: str | None


class ActionRow(_Timed):
    """One thing that a resident did."""

    resident: str
    action: str
    price: int | None
    text: str


class CurveRow(_Timed):
    """One measure at one time. A stance's share is None if no hearer's belief was made."""

    measure: str
    value: float | None


class TellingRow(_Timed):
    """One time that someone heard a claim. An intervention has no speaker."""

    speaker: str | None
    listener: str
    claim: str
    stance: Stance
    is_first: bool


class TranscriptRow(_Timed):
    """One speech, choice, result or payoff in a meeting or a game."""

    group: str
    game: int
    round: int
    step: str
    measure: str
    kind: str
    resident: str | None
    role: str | None
    answer: str | None
    value: float | None
    chances: dict[str, float] | None
    by: str
    seen_by: str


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
    unmade: int
    input_tokens: int
    output_tokens: int


class EffectRow(TypedDict):
    """One arm against another, or two conditions `within` an arm, on one measure."""

    arm: str
    against: str
    measure: str
    time: str
    control: float | None
    treated: float | None
    difference: float | None
    low: float | None
    high: float | None
    seeds: int
    verdict: str
    group: str
    within: str
    unit: str
    observations: int
    model: str
    wording: int
    by: str


class RobustnessRow(TypedDict):
    """One effect, over all the models and wordings with which it was measured."""

    arm: str
    against: str
    within: str
    measure: str
    time: str
    group: str
    variants: int
    least: float | None
    most: float | None
    verdict: str
    fails_with: str


class AgreementRow(TypedDict):
    """One figure of a check against real people. `check` counts the entries of `humans` from 1."""

    check: int
    measure: str
    model: str
    wording: int
    condition: str
    against: str
    statistic: str
    of: str
    people: float | None
    low: float | None
    high: float | None
    simulated: float | None
    split_half: float | None
    guess: float | None
    by: str


class ArmSummary(TypedDict):
    """How one arm ended with one model, over its finished runs."""

    arm: str
    model: str
    runs: int
    figures: list[str]
    by: str


class Cost(TypedDict):
    """What one model's runs would take, if it got all the requests that it may. `money` needs a price."""

    input_tokens: int
    output_tokens: int
    money: float | None


class ExperimentTables(TypedDict):
    """All of an experiment's tables. The people's own columns decide those of `residents`."""

    answers: list[AnswerRow]
    residents: list[dict[str, object]]
    curves: list[CurveRow]
    tellings: list[TellingRow]
    actions: list[ActionRow]
    assignments: list[AssignmentRow]
    beliefs: list[BeliefRow]
    transcript: list[TranscriptRow]
    runs: list[RunRow]
    effects: list[EffectRow]
    robustness: list[RobustnessRow]
    agreement: list[AgreementRow]
