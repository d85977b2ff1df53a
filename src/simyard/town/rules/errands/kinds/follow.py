"""Keep close to someone for a while. Only the time that is spent near them counts."""

from simyard.causes import Cause
from simyard.town.rules.body import walking
from simyard.town.rules.errands.kinds.base import Attempt, Slot, StepKind, StepStatus, Work
from simyard.town.rules.errands.kinds.wait import WaitCause
from simyard.town.state.clock import MINUTE, TICK_S
from simyard.town.state.errand_values import StepData

USUAL_MINUTES = 30
AT_HEEL, NEAR = 2, 4  # tiles: where a follower stops, and how far behind still counts as following


class Follow(StepKind):
    name = "follow"
    title = "Follow someone"
    label = "Follow"
    slots = (Slot("person", question="Who should I follow?", is_often_me=True), Slot("minutes", "for"))

    def act(self, work: Work) -> StepStatus:
        world = work.world
        person = work.person
        other = world.people[work.action["person"]]
        if other is person or not world.grid.sees(person.tile, other.tile, NEAR):
            work.seek(other)
            return StepStatus.BUSY
        person.doing = f"Following {other.name}"
        if world.grid.sees(person.tile, other.tile, AT_HEEL):
            walking.halt(person)
        else:
            walking.walk_to(world, person, other.tile)
        spent = work.errand.progress.get("spent", 0) + TICK_S
        work.errand.progress = {"spent": spent, "trail": other.tile}
        minutes = _minutes(work.action)
        if spent < minutes * MINUTE:
            return StepStatus.BUSY
        text = f"{person.name} followed {other.name} for {minutes} min."
        work.add_evidence("followed", text, to=other.id, to_tile=other.tile)
        return StepStatus.DONE

    def failure_of(self, attempt: Attempt) -> Cause | None:
        is_right = "minutes" not in attempt.wanted or _minutes(attempt.given) == attempt.wanted["minutes"]
        return None if is_right else WaitCause.WRONG_WAIT


def _minutes(step: StepData) -> int:
    return step.get("minutes", USUAL_MINUTES)
