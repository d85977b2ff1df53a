"""Put a question to a resident, whose own mind answers it, and bring the answer back."""

from simyard.town.rules.activities import goods
from simyard.town.rules.errands.kinds.base import Slot, StepKind, StepStatus, Work
from simyard.town.rules.social import senses, talks
from simyard.town.rules.social.thinking import think_for_player
from simyard.town.state.errand_values import StepData
from simyard.town.state.rows import Person
from simyard.town.state.town_state import TownState


class Ask(StepKind):
    name = "ask"
    title = "Ask someone, and report back"
    label = "Ask"
    slots = (Slot("person", question="Who should I ask?"), Slot("text", question="What should I ask?"))
    reports_back = True

    def objection(self, step: StepData, world: TownState, resident: Person) -> str | None:
        other = world.people.get(step.get("person", ""))
        return f"Only a resident can be asked, and {other.name} is a player." if other and other.player else None

    def act(self, work: Work) -> StepStatus:
        progress = work.errand.progress
        other = work.world.people[work.action["person"]]
        if "findings" not in progress:
            if not (progress.get("asked") and other.listening_for):
                self._put_question(work, other)
            return StepStatus.BUSY
        return StepStatus.DONE if work.report(progress["findings"]) else StepStatus.BUSY

    def _put_question(self, work: Work, other: Person) -> None:
        world = work.world
        if objection := self.objection(work.action, world, work.person):
            raise goods.Failed(objection)
        if not work.seek(other) or other.listening_for:
            return
        question = work.action["text"]
        talks.leave(world, other)
        other.asleep = False
        senses.speak(world, work.person, other, question)
        think_for_player(world, other, "chat", player=work.person.id, text=question, errand=work.errand.id)
        work.person.doing = f"Asking {other.name}"
        work.note(asked=True)


def note_reply(world: TownState, key: str, other: Person, reply: str) -> None:
    """Keeps what `other` answered for the errand's resident to report, unless the errand has ended meanwhile."""
    errand = world.errands.get(key)
    if not errand or errand.ended is not None or not errand.progress.get("asked"):
        return
    work = Work(world, world.people[errand.resident], errand, errand.actions[errand.done])
    work.add_evidence("answered", f'{other.name} answered {work.person.name}: "{reply}"', person=other.id)
    errand.progress = {"findings": f'I asked {other.name}, who says: "{reply}"'}
