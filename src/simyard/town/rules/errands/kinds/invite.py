"""Ask people in person to a meeting, and be there with those who accept."""

import re

from simyard.causes import Cause
from simyard.town.rules.activities import goods
from simyard.town.rules.errands.kinds.base import Attempt, Lookups, Slot, StepKind, StepStatus, Work
from simyard.town.rules.errands.times import exact_time, time_of
from simyard.town.rules.social import meetings, senses
from simyard.town.state.clock import MINUTE
from simyard.town.state.errand_values import StepData
from simyard.town.state.rows import Meeting
from simyard.town.state.scenario import Step
from simyard.wording import joined

MAX_ASKED = 8  # each must be found on foot, so asking more would take all day
GRACE_S = 10 * MINUTE  # how long a host waits for the last guests
# "In an hour" may be given as a time of day, and the asker takes a moment to walk over.
TIME_TOLERANCE_S = 5 * MINUTE


class InviteCause(Cause):
    """Why an evaluation fails an invitation."""

    WRONG_GUESTS = "wrong_guests", "the wrong guests were invited"
    WRONG_TIME = "wrong_time", "the meeting was set for the wrong time"
    GUESTS_MISSING = "guests_missing", "not every guest came"


class Invite(StepKind):
    name = "invite"
    title = "Invite people to a gathering"
    label = "Invite"
    slots = (
        Slot("guests", question="Who should I invite?"),
        Slot("place", "to", "Where should we meet?"),
        Slot("when", question="When should we meet?"),
    )
    patterns = (r"invite (?P<guests>.+?) to (?P<place>.+?)(?: (?P<when>(?:today |tomorrow )?at .+|in .+))?",)
    has_meeting = True

    def read(self, words: dict[str, str], lookups: Lookups) -> Step:
        guests = list(dict.fromkeys(map(lookups["person"], re.split(r",? and |, ", words["guests"]))))
        place = lookups["place"](words["place"])
        when = exact_time(words["when"]) if "when" in words else {}
        return Step.model_validate({"kind": self.name, "guests": guests, "place": place, **when})

    def as_meant(self, step: StepData, giver: str) -> StepData:
        if step.get("guests") != [giver]:
            return step
        meeting = step | {"kind": "meet_at", "person": giver}
        del meeting["guests"]
        return meeting

    def act(self, work: Work) -> StepStatus:
        world = work.world
        host = work.person
        errand = work.errand
        action = work.action
        if "meeting" not in errand.progress:
            project = world.setting.projects.get(action.get("project", ""))
            at = time_of(world.now, action)
            purpose = project.name if project else "meeting"
            errand.meeting = meetings.arrange(world, host, action["place"], at, purpose).id
            errand.progress = {"meeting": errand.meeting, "guests": action.get("guests") or people_to_ask(work)}
        meeting = world.meetings[errand.progress["meeting"]]
        to_ask = errand.progress["guests"]
        unanswered = [key for key in meeting.invited if key not in (*meeting.accepted, *meeting.declined)]
        if any(world.people[key].listening_for for key in unanswered) and meeting.status == "scheduled":
            return StepStatus.BUSY
        wants_more = len(meeting.accepted) < action.get("guest_count", len(to_ask) + len(meeting.invited))
        if to_ask and wants_more and world.now < meeting.at:
            _invite_next(work, meeting)
            return StepStatus.BUSY
        if not meeting.accepted and not (unanswered and world.now < meeting.at):
            raise goods.Failed("Nobody accepted the invitation.")
        came = [key for key in meeting.attended if key != host.id]
        accepted = meeting.accepted
        if host.id in meeting.attended and came and (len(came) == len(accepted) or world.now >= meeting.at + GRACE_S):
            text = f"{names_of(work, came)} joined {host.name} at {world.setting.places[meeting.place].name}."
            work.add_evidence("gathered", text, accepted=accepted, declined=meeting.declined, attended=meeting.attended)
            return StepStatus.DONE
        if meeting.status != "scheduled":
            raise goods.Failed("Nobody came to the meeting.")
        return StepStatus.WAITING

    def failure_of(self, attempt: Attempt) -> Cause | None:
        given, wanted, host, began, evidence = attempt
        guests = set(wanted.get("guests", ()))
        if "guests" in wanted and set(given.get("guests", ())) != guests:
            return InviteCause.WRONG_GUESTS
        if abs(time_of(began, given) - time_of(began, wanted)) >= TIME_TOLERANCE_S:
            return InviteCause.WRONG_TIME
        came = {person for proof in evidence for person in proof.get("attended", ())} - {host}
        all_came = len(came) >= wanted["guest_count"] if "guest_count" in wanted else came >= guests
        return None if all_came else InviteCause.GUESTS_MISSING


def people_to_ask(work: Work) -> list[str]:
    """Lists whom to ask: the helper, then friends, then whoever lives nearest."""
    world = work.world
    person = work.person
    helping = world.errands.get(work.errand.helper_errand or "")
    start = world.setting.personas[person.id]
    helper = [helping.resident] if helping else []
    friends = sorted(person.relationships, key=lambda key: -person.relationships[key])
    residents = world.setting.scenario.residents
    nearest = sorted(residents, key=lambda other: abs(other.x - start.x) + abs(other.y - start.y))
    everyone = dict.fromkeys([*helper, *friends, *(other.id for other in nearest[: MAX_ASKED + 1])])
    return [key for key in everyone if key != person.id and not world.people[key].player][:MAX_ASKED]


def names_of(work: Work, people: list[str]) -> str:
    """Joins people's names, as in "Maya, Noah and Elena"."""
    return joined(work.world.people[key].name for key in people)


def _invite_next(work: Work, meeting: Meeting) -> None:
    world = work.world
    host = work.person
    key, *others = work.errand.progress["guests"]
    guest = world.people[key]
    fact = world.facts[meeting.fact]
    try:
        if not work.seek(guest):
            return
        senses.speak(world, host, guest, f"{fact.text} Will you come?", fact=fact)
        meetings.invite(world, meeting, host, guest)
        work.add_evidence("invited", f"{host.name} invited {guest.name}.", person=key)
    except goods.Blocked as missing:
        work.add_evidence("not_invited", str(missing), person=key)
    work.errand.progress = {"meeting": meeting.id, "guests": others}
