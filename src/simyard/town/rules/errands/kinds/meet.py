"""Find someone and talk with them."""

from simyard.town.rules.errands.kinds.base import Slot, StepKind, StepStatus, Work
from simyard.town.rules.social import senses, talks


class Meet(StepKind):
    name = talks.MEET_STEP
    title = "Talk with someone"
    label = "Talk with"
    slots = (Slot("person", question="Who should I talk with?"),)
    verb = "talk_to"
    alike = ("visit",)
    patterns = (r"(?:meet(?: with)?|visit|find|(?:talk|speak|chat) (?:to|with)) (?P<person>.+)",)

    def act(self, work: Work) -> StepStatus:
        other = work.world.people[work.action["person"]]
        if not work.errand.progress.get("talked"):
            if not work.seek(other):
                return StepStatus.BUSY
            if not other.player:
                talks.begin(work.world, work.person, other)  # sets `talked` once both have spoken
                return StepStatus.BUSY
            senses.speak(work.world, work.person, other, f"Here I am, {other.name}.")
        work.add_evidence("met", f"{work.person.name} talked with {other.name}.", person=other.id)
        return StepStatus.DONE
