"""Meetings: invitations are made and answered by voice, and only being there counts as attending."""

from simyard.people import importance
from simyard.town.rules.social import promises, senses
from simyard.town.rules.social.speech import Line
from simyard.town.rules.social.thinking import by_rules_at_once, keep_waiting, replan, think
from simyard.town.state import clock
from simyard.town.state.clock import DAY, MINUTE, TICK_S
from simyard.town.state.rows import Fact, Meeting, Person
from simyard.town.state.town_state import TownState
from simyard.town.state.values import Hearing

LENGTH_S = 30 * MINUTE
SET_OFF_EARLY_S = 6 * MINUTE  # the longest that a resident lingers before looking at the time again
KEPT_AFTER_S = 2 * DAY  # then it leaves the state, which must not grow for ever
# The chance of accepting an open invitation: one stranger in four, rising to nearly all of the closest friends.
STRANGER_COMES, CLOSENESS_SCALE = 0.25, 150


def arrange(world: TownState, host: Person, place: str, at: int, purpose: str = "meeting") -> Meeting:
    text = f"{host.name} is holding a {purpose} at {world.setting.places[place].name} on {clock.in_words(at)}."
    fact = world.add(Fact(world.new_id("fact"), text, importance.OCCASION, at))
    senses.witness(world, host, fact, "origin")
    return announce(world, host, fact, place, at, at + LENGTH_S, is_open=False)


def announce(world: TownState, host: Person, fact: Fact, place: str, at: int, until: int, *, is_open: bool) -> Meeting:
    meeting = world.add(Meeting(world.new_id("meeting"), host.id, place, at, until, fact.id, is_open))
    fact.meeting = meeting.id
    host.meetings = [*host.meetings, meeting.id]
    return meeting


def tell(world: TownState, speaker: Person, listener: Person, line: Line, by: str) -> None:
    """Speaks, and lets those who come to believe something act on it."""
    for learner, hearing in senses.speak(
        world, speaker, listener, line.text, by=by, fact=line.fact, stance=line.stance
    ):
        act_on(world, learner, hearing)


def act_on(world: TownState, believer: Person, hearing: Hearing) -> None:
    """Lets someone act on what they have come to believe. To be told of an open gathering is to be invited."""
    fact = world.facts[hearing["fact"]]
    speaker = world.people.get(hearing["speaker"] or "")
    meeting = world.meetings.get(fact.meeting or "")
    if not meeting:
        replan(world, believer, f"{speaker.name} said: {fact.text}" if speaker else hearing["words"])
        return
    is_asked_already = believer.id in (meeting.host, *meeting.invited)
    if meeting.is_open and meeting.status == "scheduled" and not (is_asked_already or hearing.get("is_overheard")):
        invite(world, meeting, speaker or world.people[meeting.host], believer)


def invite(world: TownState, meeting: Meeting, inviter: Person, guest: Person) -> None:
    if not world.meta.rules_stand_in:
        invite_later(meeting, inviter, guest)
        return
    meeting.invited = [*meeting.invited, guest.id]
    if guest.player:
        return
    if thought := think(world, guest, "invitation", meeting=meeting.id, inviter=inviter.id):
        guest.listening_for = thought
    else:
        answer(world, meeting, inviter, guest, *inclination(world, meeting, inviter, guest), by=by_rules_at_once(world))


def invite_later(meeting: Meeting, inviter: Person, guest: Person) -> None:
    """Invites someone who answers when they next act, and their mind can be asked."""
    meeting.invited = [*meeting.invited, guest.id]
    if not guest.player:
        keep_waiting(guest, "invitation", meeting=meeting.id, inviter=inviter.id)


def inclination(world: TownState, meeting: Meeting, inviter: Person, guest: Person) -> tuple[bool, str]:
    """Answers an invitation with no model: yes when free, if asked in person.

    At an open gathering, friends are likelier to come.
    """
    if clashes(world, guest, meeting) or (guest.errand and meeting.at - world.now < LENGTH_S):
        return False, "I have promised that time to something else."
    closeness = max(guest.relationships.get(meeting.host, 0), guest.relationships.get(inviter.id, 0) // 2)
    if meeting.is_open and world.chance(guest.id, meeting.id) > STRANGER_COMES + closeness / CLOSENESS_SCALE:
        return False, "I think I will give it a miss."
    return True, "Yes, I will be there."


def clashes(world: TownState, person: Person, meeting: Meeting) -> bool:
    others = (other for other in promised(world, person) if other is not meeting)
    return any(other.at < meeting.until and meeting.at < other.until for other in others)


def answer(
    world: TownState, meeting: Meeting, inviter: Person, guest: Person, accepts: bool, words: str, by: str
) -> None:
    senses.speak(world, guest, inviter, words, by=by)
    if accepts:
        meeting.accepted = [*meeting.accepted, guest.id]
        guest.meetings = [*guest.meetings, meeting.id]
    else:
        meeting.declined = [*meeting.declined, guest.id]
    verb = "accepted" if accepts else "declined"
    world.log(f"invitation_{verb}", guest.id, f"{guest.name} {verb} the invitation.", meeting=meeting.id, by=by)
    text = f"I {verb} an invitation. {world.facts[meeting.fact].text}"
    world.remember(guest, "did", text, importance.PERSONAL, inviter.id)


def promised(world: TownState, person: Person) -> list[Meeting]:
    return [world.meetings[key] for key in person.meetings]


def set_off_time(world: TownState, person: Person, meeting: Meeting) -> int:
    # Twice the straight way allows for walls.
    walk_s = 2 * TICK_S * world.grid.distance(person.tile, world.setting.anchor(meeting.place))
    return meeting.at - SET_OFF_EARLY_S - max(walk_s, SET_OFF_EARLY_S)


def keep_watch(world: TownState) -> None:
    for meeting in [meeting for meeting in world.meetings.values() if meeting.at <= world.now]:
        if meeting.status != "scheduled":
            if world.now > meeting.until + KEPT_AFTER_S:
                world.remove(meeting)
        elif world.now >= meeting.until:
            close(world, meeting, "finished")
        else:
            _mark_arrivals(world, meeting)


def close(world: TownState, meeting: Meeting, status: str) -> None:
    if meeting.status != "scheduled":
        return
    meeting.status = status
    world.facts[meeting.fact].stale_at = world.now
    for person in (world.people[key] for key in (meeting.host, *meeting.accepted)):
        person.meetings = [key for key in person.meetings if key != meeting.id]
    if status == "finished" and meeting.host in meeting.attended:
        for guest in (world.people[key] for key in meeting.accepted):
            is_kept = guest.id in meeting.attended
            promises.judge(world, guest, world.people[meeting.host], meeting.place, is_kept=is_kept)
    text = f"The meeting at {world.setting.places[meeting.place].name} is {status}."
    world.log(f"meeting_{status}", meeting.host, text, meeting=meeting.as_data())


def _mark_arrivals(world: TownState, meeting: Meeting) -> None:
    place = world.setting.places[meeting.place]
    for person in (world.people[key] for key in (meeting.host, *meeting.accepted) if key not in meeting.attended):
        if world.grid.is_in(place, person.tile):
            meeting.attended = [*meeting.attended, person.id]
            text = f"{person.name} came to {place.name}."
            world.log("attended", person.id, text, meeting=meeting.id, tile=person.tile)
            text = f"I came as promised. {world.facts[meeting.fact].text}"
            world.remember(person, "did", text, importance.OCCASION, meeting.host)
