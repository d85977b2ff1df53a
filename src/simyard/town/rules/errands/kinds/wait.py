"""Stand still for some minutes."""

from simyard.causes import Cause
from simyard.town.rules.errands.kinds.base import Attempt, Lookups, Slot, StepKind, StepStatus, Work
from simyard.town.rules.errands.times import minutes_in
from simyard.town.state.clock import MINUTE
from simyard.town.state.scenario import Step


class WaitCause(Cause):
    """Why an evaluation fails a wait."""

    WRONG_WAIT = "wrong_wait", "the wait was of the wrong length"


class Wait(StepKind):
    name = "wait"
    title = "Wait for some minutes"
    label = "Wait"
    slots = (Slot("minutes", "for", "How long should I wait?"),)
    patterns = (r"wait (?:here )?(?:for )?(?P<minutes>.+)",)

    def read(self, words: dict[str, str], lookups: Lookups) -> Step:
        return Step(kind=self.name, minutes=minutes_in(words["minutes"]))

    def act(self, work: Work) -> StepStatus:
        if not work.spend(work.action["minutes"] * MINUTE, "Waiting"):
            return StepStatus.BUSY
        work.add_evidence("waited", f"{work.person.name} waited for {work.action['minutes']} min.")
        return StepStatus.DONE

    def failure_of(self, attempt: Attempt) -> Cause | None:
        return None if attempt.given["minutes"] == attempt.wanted["minutes"] else WaitCause.WRONG_WAIT
