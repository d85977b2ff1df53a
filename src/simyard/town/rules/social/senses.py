"""Seeing, speaking and hearing: the only ways in which anyone comes to know anything."""

import itertools

from simyard.people import importance
from simyard.people.claims import Stance, Statement
from simyard.town.rules.social import beliefs, conversations
from simyard.town.rules.social.thinking import BY_RULES as BY_RULES
from simyard.town.state.clock import DAY, HOUR, MINUTE
from simyard.town.state.grid import SIGHT
from simyard.town.state.rows import Fact, Person
from simyard.town.state.town_state import TownState
from simyard.town.state.values import EventDetails, Hearing

EARSHOT = 3  # tiles
# How many people one attends to at once, and keeps track of. Limits make a crowd cost no more than a few people.
ATTENTION, PEOPLE_KEPT_IN_MIND = 3, 12
FRESH_S = 20 * MINUTE  # for this long, someone is likely to be where they were last seen


def look_around(world: TownState, person: Person) -> list[Person]:
    seen = list(itertools.islice(world.in_sight(person, SIGHT), ATTENTION))
    for other in seen:
        notice(world, person, other)
    return seen


def notice(world: TownState, person: Person, other: Person) -> None:
    tile, when = person.last_seen.get(other.id, (other.tile, -HOUR))
    if world.now - when < FRESH_S and world.grid.distance(tile, other.tile) < SIGHT // 2:
        return
    others = [pair for pair in person.last_seen.items() if pair[0] != other.id][1 - PEOPLE_KEPT_IN_MIND :]
    person.last_seen = dict(others) | {other.id: [other.tile, world.now]}
    if world.now - when >= HOUR:
        doing = f", {other.doing[0].lower()}{other.doing[1:]}" if other.doing else ""
        text = f"I saw {other.name}{where(world, other.tile)}{doing}."
        world.remember(person, "saw", text, importance.GLIMPSE, other.id)


def where(world: TownState, tile: int) -> str:
    place = world.setting.place_at(tile)
    return f" at {place.name}" if place else ""


def speak(
    world: TownState,
    speaker: Person,
    listener: Person,
    text: str,
    *,
    by: str = BY_RULES,
    fact: Fact | None = None,
    stance: Stance = "believes",
) -> list[tuple[Person, Hearing]]:
    """Says a line aloud.

    Returns those who came to believe the fact at once, with what they heard.
    Bystanders overhear news, and pay no heed to small talk.
    """
    assert not fact or fact.id in speaker.knows
    hearers = [listener] if world.grid.sees(speaker.tile, listener.tile, EARSHOT) else []
    if fact:
        near = world.in_sight(speaker, EARSHOT - 1)
        bystanders = (person for person in near if person is not listener and not person.asleep)
        hearers += itertools.islice(bystanders, ATTENTION)
    player = next((person.id for person in (speaker, listener) if person.player), None)
    weight = importance.PERSONAL if player else importance.EVERYDAY
    weight, key = (fact.importance, fact.id) if fact else (weight, None)
    details = EventDetails(to=listener.id, player=player, by=by, heard_by=[hearer.id for hearer in hearers], fact=key)
    world.log("speech", speaker.id, text, **details | (EventDetails(stance=stance) if fact else {}))
    if player:
        conversations.add_line(world, speaker, listener, text)
    world.remember(speaker, "said", f"I told {listener.name}: {text}", min(weight, importance.OWN_WORDS), listener.id)
    learners = []
    for hearer in hearers:
        whom = "me" if hearer is listener else listener.name
        words = f"{speaker.name} told {whom}: {text}"
        memory = world.remember(hearer, "heard", words, weight, speaker.id)
        if fact:
            hearing = beliefs.hearing_of(Statement(fact, stance), words, speaker, "heard")
            if hearer is not listener:
                hearing["is_overheard"] = True
            if hear(world, hearer, hearing, memory):
                learners.append((hearer, hearing))
    return learners


def hear(world: TownState, hearer: Person, hearing: Hearing, memory: int) -> bool:
    """Has the hearer take in a claim. Says whether they have come to believe it at once; a model answers later."""
    fact = world.facts[hearing["fact"]]
    before = beliefs.stance_of(hearer, fact.id)
    _learn(world, hearer, fact, hearing["how"], hearing["speaker"], memory)
    beliefs.weigh(world, hearer, hearing, is_new=before is None)
    return before != "believes" and beliefs.stance_of(hearer, fact.id) == "believes"


def witness(world: TownState, person: Person, fact: Fact, how: str = "saw") -> bool:
    """Has the person learn a fact at first hand, and says whether it was new.

    `how` is `saw`, or `origin` for the one with whom a fact starts.
    """
    if fact.id in person.knows:
        if how == "saw" and beliefs.stance_of(person, fact.id) != "believes":
            beliefs.take_stance(world, person, fact, "believes")
        return False
    memory = world.remember(person, "saw" if how == "saw" else "seed", fact.text, fact.importance)
    return _learn(world, person, fact, how, None, memory)


def show(world: TownState, actor: Person, text: str, weight: int) -> Fact:
    """Makes news of something that happens in plain view."""
    fact = world.add(Fact(world.new_id("fact"), text, weight, world.now + DAY))
    for person in (actor, *world.in_sight(actor, SIGHT)):
        if not person.asleep:
            witness(world, person, fact)
    return fact


def befriend(a: Person, b: Person, amount: int) -> None:
    change_liking(a, b, amount)
    change_liking(b, a, amount)


def change_liking(person: Person, other: Person, amount: int) -> None:
    level = max(0, min(100, person.relationships.get(other.id, 0) + amount))
    person.relationships = person.relationships | {other.id: level}


def _learn(world: TownState, person: Person, fact: Fact, how: str, source: str | None, memory: int) -> bool:
    if fact.id in person.knows:
        return False
    person.knows = person.knows | {fact.id: {"how": how, "source": source, "time": world.now, "memory": memory}}
    world.log("learned", person.id, f"{person.name} learned: {fact.text}", fact=fact.id, how=how, source=source)
    return True
