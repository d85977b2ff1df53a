"""A project's stage: wait until the helper has finished."""

from simyard.town.rules.activities import goods
from simyard.town.rules.errands.kinds.base import StepKind, StepStatus, Work


class Receive(StepKind):
    name = "receive"
    label = "Wait for the helper"
    follows = "recruit"

    def act(self, work: Work) -> StepStatus:
        helping = work.world.errands[work.errand.helper_errand or ""]
        helper = work.world.people[helping.resident]
        if helping.status == "completed":
            work.add_evidence("helped", f"{helper.name} finished helping {work.person.name}.", helper_errand=helping.id)
            return StepStatus.DONE
        if helping.status == "blocked":
            raise goods.Blocked(f"{helper.name} is held up: {helping.blocker}")
        work.person.doing = f"Waiting for {helper.name}"
        return StepStatus.BUSY
