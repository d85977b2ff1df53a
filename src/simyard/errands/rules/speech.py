"""What residents say. Each sentence is made from one entry of the speaker's memory, which may be out of date."""

import math

from simyard.errands.events import Action, Speech, Statement
from simyard.errands.names import AGENT, Thing
from simyard.errands.rules.geometry import Geometry, eye_of
from simyard.errands.rules.state import Resident, State
from simyard.spatial.pose import Pose
from simyard.wording import counted

EARSHOT_M = 4.0


def in_earshot(state: State, geometry: Geometry, pose: Pose) -> list[Resident]:
    """Lists the other residents who hear someone at this pose, the nearest first."""
    others = [resident for resident in state.residents if resident.pose is not pose]
    hears = geometry.in_sight(state, pose, [eye_of(resident.pose) for resident in others], EARSHOT_M)
    hearers = [resident for resident, can_hear in zip(others, hears, strict=True) if can_hear]
    return sorted(hearers, key=lambda resident: math.dist(pose.feet, resident.pose.feet))


def answer(state: State, resident: Resident, question: Action) -> Speech:
    """Answers the agent: which thing of that kind is the resident's own, and where each was last seen."""

    def is_meant(thing: Thing) -> bool:
        return thing.kind == question.kind and question.colour in (None, thing.colour)

    owned = [Statement(resident.own, is_own=True)] if resident.own and is_meant(resident.own) else []
    placed = [_recalled(resident, thing) for thing in sorted(resident.memory) if is_meant(thing)]
    sentences = [_in_words(statement, resident.name, state.time_s) for statement in (*owned, *placed)]
    if not placed:
        sentences.append(f"I do not know where {'it is' if owned else f'to find a {question.topic}'}.")
    return Speech(resident.name, AGENT, " ".join(sentences), statements=(*owned, *placed))


def pass_on_news(state: State, geometry: Geometry, speaker: Resident) -> list[Speech]:
    """Tells the nearest other resident of the latest thing that they would look for in the wrong place."""
    hearers = in_earshot(state, geometry, speaker.pose)
    if not hearers:
        return []
    listener = hearers[0]
    news = [
        thing
        for thing, sighting in speaker.memory.items()
        if not isinstance(sighting.location, str)
        and (known := listener.memory.get(thing))
        and known.location != sighting.location
        and known.time_s < sighting.time_s
    ]
    if not news:
        return []
    thing = max(news, key=lambda thing: speaker.memory[thing].time_s)
    listener.memory[thing] = speaker.memory[thing]._replace(told_by=speaker.name)
    statement = _recalled(speaker, thing)
    is_heard = geometry.in_sight(state, speaker.pose, [eye_of(state.pose)], EARSHOT_M)[0]
    text = _in_words(statement, speaker.name, state.time_s)
    return [Speech(speaker.name, listener.name, text, is_heard, (statement,))]


def _recalled(resident: Resident, thing: Thing) -> Statement:
    location, time_s, told_by = resident.memory[thing]
    if isinstance(location, str):
        return Statement(thing, holder=location, time_s=time_s, told_by=told_by)
    return Statement(thing, place=location.place.name, time_s=time_s, told_by=told_by)


def _in_words(statement: Statement, speaker: str, now_s: int) -> str:
    thing = statement.thing
    if statement.is_own:
        return f"The {thing} is mine."
    if statement.holder == speaker:
        return f"I have the {thing}."
    age_s = now_s - statement.time_s
    age = counted(age_s // 60, "minute") if age_s >= 60 else counted(age_s, "second")
    when = f"{age} ago" if age_s else "just now"
    where = statement.place or f"with {'you' if statement.holder == AGENT else statement.holder}"
    if statement.told_by:
        return f"{statement.told_by} says that the {thing} was {where} {when}."
    return f"I saw the {thing} {where} {when}."
