"""Find someone, and pass on the giver's words."""

from simyard.people import importance
from simyard.town.rules.errands.kinds.base import Slot, StepKind, StepStatus, Work
from simyard.town.rules.social import senses


class CarryMessage(StepKind):
    name = "message"
    title = "Carry a message"
    label = "Tell"
    slots = (Slot("person", question="Who is the message for?"), Slot("text", question="What is the message?"))
    verb = "tell"

    def act(self, work: Work) -> StepStatus:
        world = work.world
        other = world.people[work.action["person"]]
        if not work.seek(other):
            return StepStatus.BUSY
        giver = world.people[work.errand.giver]
        words = work.action["text"]
        other.asleep = False
        senses.speak(world, work.person, other, f'I have a message from {giver.name}: "{words}"')
        # What passes between residents weighs as small talk, which is soon out of mind.
        world.remember(other, "heard", f"{giver.name} sent me a message: {words}", importance.PERSONAL, giver.id)
        text = f'{work.person.name} gave {other.name} the message: "{words}"'
        work.add_evidence("told", text, to=other.id, to_tile=other.tile)
        return StepStatus.DONE
