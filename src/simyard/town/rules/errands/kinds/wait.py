"""Stand still for some minutes."""

import re

from simyard.causes import Cause
from simyard.town.rules.errands.kinds.base import Attempt, Lookups, StepKind, StepStatus, Work
from simyard.town.state.clock import MINUTE
from simyard.town.state.scenario import Step

_NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9}
_NUMBERS |= {"ten": 10, "fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "sixty": 60}


class WaitCause(Cause):
    """Why an evaluation fails a wait."""

    WRONG_WAIT = "wrong_wait", "the wait was of the wrong length"


class Wait(StepKind):
    name = "wait"
    patterns = (r"wait (?:here )?(?:for )?(?P<minutes>.+)",)
    prompt = "wait (minutes)"
    needs = ("minutes",)

    def read(self, words: dict[str, str], lookups: Lookups) -> Step:
        return Step(kind=self.name, minutes=minutes_in(words["minutes"]))

    def act(self, work: Work) -> StepStatus:
        if not work.spend(work.action["minutes"] * MINUTE, "Waiting"):
            return StepStatus.BUSY
        work.add_evidence("waited", f"{work.person.name} waited for {work.action['minutes']} min.")
        return StepStatus.DONE

    def failure_of(self, attempt: Attempt) -> Cause | None:
        return None if attempt.given["minutes"] == attempt.wanted["minutes"] else WaitCause.WRONG_WAIT


def minutes_in(span: str) -> int:
    """Reads "ten minutes", "2 hours" or "hour", but not a bare "minutes"."""
    if span == "half hour":
        return 30
    match = re.fullmatch(r"(?:([a-z]+) |(\d{1,4}) ?)?(minute|min|hour)(s?)", span)
    if not match or (match[4] and not (match[1] or match[2])):
        raise ValueError(span)
    return (_NUMBERS[match[1]] if match[1] else int(match[2] or 1)) * (60 if match[3] == "hour" else 1)
