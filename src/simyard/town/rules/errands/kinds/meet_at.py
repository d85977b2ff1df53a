"""Be at a place at a time, and wait there for a player. Until then, live as usual."""

from simyard.causes import Cause
from simyard.town.rules.activities import goods
from simyard.town.rules.errands.kinds.base import Attempt, Slot, StepKind, StepStatus, Work
from simyard.town.rules.errands.kinds.invite import TIME_TOLERANCE_S, InviteCause
from simyard.town.rules.errands.times import time_of
from simyard.town.rules.social import meetings, senses
from simyard.town.state.errand_values import StepData
from simyard.town.state.rows import Meeting, Person
from simyard.town.state.town_state import TownState


class MeetAt(StepKind):
    name = "meet_at"
    title = "Meet at a place and time"
    label = "Meet"
    slots = (
        Slot("person", question="Who should I meet?", is_often_me=True),
        Slot("place", "at", "Where should we meet?"),
        Slot("when", question="When should we meet?"),
    )
    verb = "meet"
    has_meeting = True

    def as_meant(self, step: StepData, giver: str) -> StepData:
        """A resident has to be asked first, or else is simply looked for."""
        person = step.get("person", giver)
        if person == giver:
            return step
        if step.keys() == {"kind", "person"}:
            return {"kind": "meet", "person": person}
        invitation = step | {"kind": "invite", "guests": [person]}
        del invitation["person"]
        return invitation

    def objection(self, step: StepData, world: TownState, resident: Person) -> str | None:
        other = world.people.get(step.get("person", ""))
        return f"{other.name} is a resident, and has to be invited." if other and not other.player else None

    def act(self, work: Work) -> StepStatus:
        world = work.world
        person = work.person
        other = world.people[work.action["person"]]
        meeting = world.meetings.get(work.errand.progress.get("meeting", "")) or self._arrange(work, other)
        place = world.setting.places[meeting.place]
        if meeting.status != "scheduled":
            absent = other if person.id in meeting.attended else person
            raise goods.Failed(f"{absent.name} did not come to {place.name}.")
        are_there = all(world.grid.is_in(place, member.tile) for member in (person, other))
        if not (are_there and {person.id, other.id} <= set(meeting.attended)):
            return StepStatus.WAITING
        if not work.seek(other):
            return StepStatus.BUSY
        senses.speak(world, person, other, f"Here I am, {other.name}, as we agreed.")
        text = f"{person.name} met {other.name} at {place.name}."
        work.add_evidence("met", text, place=place.id, to=other.id, to_tile=other.tile)
        return StepStatus.DONE

    def failure_of(self, attempt: Attempt) -> Cause | None:
        given, wanted = (time_of(attempt.began, step) for step in (attempt.given, attempt.wanted))
        return InviteCause.WRONG_TIME if abs(given - wanted) >= TIME_TOLERANCE_S else None

    def _arrange(self, work: Work, player: Person) -> Meeting:
        world = work.world
        if objection := self.objection(work.action, world, work.person):
            raise goods.Failed(objection)
        # Counted from the asking, so that earlier steps that run late do not put it off until tomorrow.
        at = max(world.now, time_of(work.errand.created, work.action))
        meeting = meetings.arrange(world, work.person, work.action["place"], at)
        meeting.invited = [player.id]
        if player.id == work.errand.giver:
            meeting.accepted = [player.id]
            player.meetings = [*player.meetings, meeting.id]
        work.errand.meeting = meeting.id
        work.note(meeting=meeting.id)
        return meeting
