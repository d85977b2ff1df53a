"""Checks what a mind answered, and acts on it. Where there is no usable answer, the rules decide and say so."""

from simyard.people import importance
from simyard.town.rules import players
from simyard.town.rules.activities import choices, own_actions, sales
from simyard.town.rules.errands import offers
from simyard.town.rules.errands.kinds import ask
from simyard.town.rules.social import feed, meetings, senses, talks, weighing
from simyard.town.rules.social.speech import line_of
from simyard.town.rules.social.thinking import LEFT_TO_THE_MODEL, cause_in, fallback, leave_unmade
from simyard.town.state.clock import DAY
from simyard.town.state.rows import PendingQuestion, Person
from simyard.town.state.town_state import TownState
from simyard.town.state.values import Answer, Decision


class _Dropped(Exception):
    """The decision came too late."""


def decide(world: TownState, decision: Decision) -> None:
    """Acts on a mind's decision. A decision that the town has moved on from is logged and dropped."""
    try:
        if not (pending := world.thoughts.get(decision["thought"])):
            raise _Dropped("the town had stopped waiting")
        world.remove(pending)
        person = world.people[pending.resident]
        if person.listening_for == pending.id:
            person.listening_for = None
        answer = decision["answer"]
        by = decision["by"]
        if _is_double_booking(world, person, pending, answer):
            answer = None
            by = fallback("the model accepted two meetings at once")
        if answer is None and pending.kind in LEFT_TO_THE_MODEL and not world.meta.rules_stand_in:
            leave_unmade(world, person, pending.kind, cause_in(by))
            return
        _HANDLERS[pending.kind](world, person, pending, answer, by)
        for key, cause in (answer or {}).get("errors", {}).items():
            own_actions.note_error(world, person, key, cause)
        if pending.may_use_model or pending.kind not in ("choice", "effects"):  # or only plug-ins were asked
            world.note_decision(by)
        if pending.kind in ("chat", "talk"):
            person.recalled = decision.get("recalled", [])
    except _Dropped as cause:
        text = f"A stale decision was dropped: {cause}."
        world.log("decision_dropped", None, text, thought=decision["thought"], by=decision["by"])


def expire(world: TownState) -> None:
    for pending in [thought for thought in world.thoughts.values() if thought.expires <= world.now]:
        decide(world, {"thought": pending.id, "by": fallback("no answer in time"), "answer": None})


def _is_double_booking(world: TownState, person: Person, pending: PendingQuestion, answer: Answer | None) -> bool:
    if pending.kind != "invitation" or not (answer and answer["accept"]):
        return False
    meeting = world.meetings.get(pending.about["meeting"])
    return meeting is not None and meetings.clashes(world, person, meeting)


def _talk(world: TownState, person: Person, pending: PendingQuestion, answer: Answer | None, by: str) -> None:
    talk = world.talks.get(pending.about["talk"])
    if not talk or talk.thought != pending.id:
        raise _Dropped("the conversation was over")
    if not answer:
        return talks.say_by_rules(world, talk, by)
    answer = {"say": ""} | answer
    if not (answer["say"] or answer.get("fact") or answer.get("promise")):
        return talks.pass_nothing_on(talk, person)
    talks.say(world, talk, line_of(world, person, answer), by, with_promise=answer.get("promise", False))
    if answer.get("ends") and len(talk.lines) > 1:
        talk.turns = len(talk.lines)
    return None


def _invitation(world: TownState, person: Person, pending: PendingQuestion, answer: Answer | None, by: str) -> None:
    meeting = world.meetings.get(pending.about["meeting"])
    inviter = world.people[pending.about["inviter"]]
    if not meeting or meeting.status != "scheduled":
        raise _Dropped("the meeting was off")
    if answer:
        return meetings.answer(world, meeting, inviter, person, answer["accept"], answer["say"], by)
    return meetings.answer(world, meeting, inviter, person, *meetings.inclination(world, meeting, inviter, person), by)


def _plan(world: TownState, person: Person, pending: PendingQuestion, answer: Answer | None, by: str) -> None:
    if person.planning != pending.id:
        raise _Dropped("something else had changed the resident's plans")
    person.planning = None
    places = world.setting.places
    if entries := [entry for entry in (answer or {}).get("plan", ()) if entry["place"] in places]:
        person.plan = sorted(entries, key=lambda entry: entry["at"])
        person.planned_on = world.now // DAY
        parts = (f"{entry['at']} {entry['activity']} at {places[entry['place']].name}" for entry in person.plan)
        summary = "; ".join(parts)
        world.log("planned", person.id, f"{person.name} plans: {summary}", by=by, reason=pending.about["reason"])
        world.remember(person, "did", f"I made a plan: {summary}", importance.OWN_WORDS)


def _reflection(world: TownState, person: Person, pending: PendingQuestion, answer: Answer | None, by: str) -> None:
    if answer and answer["sources"]:
        memory = world.remember(person, "reflection", answer["text"], importance.INSIGHT, sources=answer["sources"])
        world.log("reflected", person.id, answer["text"], by=by, memory=memory, sources=answer["sources"])


def _chat(world: TownState, person: Person, pending: PendingQuestion, answer: Answer | None, by: str) -> None:
    player = world.people[pending.about["player"]]
    answer = answer or {"say": "Sorry, I lost my thread."}
    if answer.get("is_request"):
        offers.read_by_mind(world, person, player, pending.about["text"])
    elif "takes" in answer:
        players.answer_offer(world, person, player, answer["takes"], by)
    else:
        _reply(world, person, pending, answer, by)


def _reply(world: TownState, person: Person, pending: PendingQuestion, answer: Answer, by: str) -> None:
    player = world.people[pending.about["player"]]
    line = line_of(world, person, answer)
    senses.speak(world, person, player, line.text, by=by, fact=line.fact, stance=line.stance)
    if "errand" in pending.about:
        ask.note_reply(world, pending.about["errand"], person, line.text)
    elif "sale" in answer:
        sales.offer(world, person, player, answer["sale"])
    elif answer.get("steps"):
        offers.offer(world, person, player, answer["offer"], answer["steps"], by)


def _errand(world: TownState, person: Person, pending: PendingQuestion, answer: Answer | None, by: str) -> None:
    errand = world.errands.get(pending.about["errand"])
    if not errand or errand.status != "interpreting":
        raise _Dropped("the request was withdrawn")
    offers.take_reading(world, errand, answer or {}, by)


_HANDLERS = {
    "talk": _talk,
    "invitation": _invitation,
    "belief": weighing.take_belief,
    "post": feed.take_post,
    "plan": _plan,
    "reflection": _reflection,
    "chat": _chat,
    "errand": _errand,
    "choice": choices.take_choice,
    "effects": choices.take_effects,
}
