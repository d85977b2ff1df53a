"""Compares an errand, as the world saw it done, with the steps that its task names."""

from simyard.causes import Cause
from simyard.people.names import folded
from simyard.town.rules.errands.kinds import kind_of
from simyard.town.rules.errands.kinds.base import Attempt
from simyard.town.state.errand_values import ErrandData, StepData


class ErrandCause(Cause):
    """Why an errand of any kind fails. A kind of step may have causes of its own, in its file."""

    NOT_UNDERSTOOD = "not_understood", "the request was not understood"
    WRONG_STEPS = "wrong_steps", "the wrong steps were taken"
    NOT_FINISHED = "not_finished", "the errand was not finished"


def failure_of(errand: ErrandData, wanted: list[StepData], started: int) -> Cause | None:
    """Returns why the errand fails, or None for a success. `started` is when the resident took it on."""
    if errand["status"] in ("not_understood", "asking"):
        return ErrandCause.NOT_UNDERSTOOD
    pairs = _paired(errand["steps"], wanted)
    if pairs is None:
        return ErrandCause.WRONG_STEPS
    for number, step in pairs.items():
        began = max((proof["time"] for proof in errand["evidence"] if proof["step"] < number), default=started)
        evidence = [proof for proof in errand["evidence"] if proof["step"] == number]
        attempt = Attempt(errand["steps"][number], step, errand["resident"], began, evidence)
        if cause := kind_of(step["kind"]).failure_of(attempt):
            return cause
    return None if errand["status"] == "completed" else ErrandCause.NOT_FINISHED


def _paired(given: list[StepData], wanted: list[StepData]) -> dict[int, StepData] | None:
    """Each wanted step, by the number of the given one that matches it."""
    pairs = {}
    remaining = list(wanted)
    for number, step in enumerate(given):
        if remaining and _names(step) == _names(remaining[0]):
            pairs[number] = remaining.pop(0)
        elif not kind_of(step["kind"]).is_harmless:
            return None
    return None if remaining else pairs


def _names(step: StepData) -> list[str]:
    return [folded(str(step.get(field) or "")) for field in ("kind", *kind_of(step["kind"]).compared)]
