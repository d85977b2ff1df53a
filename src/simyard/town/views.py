"""A town as people and programs are shown it."""

from collections import Counter
from typing import Protocol, cast

from simyard.town.minds.dialogue.suggestions import suggestions
from simyard.town.minds.knowledge.viewpoint import Viewpoint
from simyard.town.rules.body.habits import habit
from simyard.town.rules.commands import CommandRefused, Commands
from simyard.town.rules.players import has_offer
from simyard.town.rules.social import conversations
from simyard.town.rules.social.beliefs import stance_of
from simyard.town.state import clock
from simyard.town.state.client_schemas import (
    SHOWN,
    Knower,
    Network,
    NewsItem,
    ShownConversation,
    ShownMemory,
    ShownResident,
    Spread,
    shown_memory,
)
from simyard.town.state.rows import Tables
from simyard.town.state.town_state import TownState
from simyard.town.storage.store import TownStore

_SHOWN = {row.table: names for row, names in SHOWN.items()}


class ReadableTown(Protocol):
    """A town, or a recording of one."""

    world: TownState
    store: TownStore
    commands: Commands


def shown(tables: Tables) -> Tables:
    """Returns the part of a state, or of a set of changes, that a client draws."""
    result: Tables = {}
    for table in tables.keys() & _SHOWN.keys():
        for key, fields in tables[table].items():
            kept = None if fields is None else {name: fields[name] for name in _SHOWN[table] if name in fields}
            if kept != {}:
                result.setdefault(table, {})[key] = kept
    return result


def resident(town: ReadableTown, name: str) -> ShownResident:
    """What is going on inside one resident."""
    world = town.world
    person = town.commands.person(name)
    persona = world.setting.personas[person.id]
    fields = (*_SHOWN["people"], "id", "needs", "relationships", "plan", "knows", "meetings", "state", "promise")
    details = {field: getattr(person, field) for field in fields}
    details |= persona.model_dump(mode="json", include={"role", "bio", "home", "routine", "goal", "attributes"})
    details["usually_now"] = habit(persona, world.now)._asdict()
    details["recalled"] = list(map(shown_memory, town.store.memories_numbered(person.id, person.recalled)))
    return cast(ShownResident, details)


def memories(town: ReadableTown, name: str, before: int, limit: int) -> list[ShownMemory]:
    """Returns a resident's memories, newest first. A reflection comes with the memories that it cites."""
    key = town.commands.person(name).id
    return [
        shown_memory(memory, sources=list(map(shown_memory, town.store.memories_numbered(key, memory.sources))))
        for memory in reversed(town.store.memories(key, before=before, limit=limit))
    ]


def heard_by(town: ReadableTown, player: str, after: int) -> list[str]:
    """What was said to a player since an event."""
    said = [event for event in town.store.events(after=after, player=player) if event.get("to") == player]
    return [f"{town.world.people[event['actor'] or ''].name}: {event['text']}" for event in said]


def conversation(town: ReadableTown, player: str, resident: str, before: int, limit: int) -> ShownConversation:
    """What a player and a resident have said to each other before an event, and what the player could say next."""
    world = town.world
    asker = town.commands.person(player, player=True)
    person = town.commands.person(resident)
    lines = town.store.conversation(asker.id, person.id, before, limit + 1)
    transcript = conversations.transcript(world, conversations.between(world, person, asker))
    return ShownConversation(
        lines=lines[-limit:],
        has_earlier=len(lines) > limit,
        waiting=[request["text"] for request in asker.requests if request["resident"] == person.id],
        suggestions=suggestions(Viewpoint(world, person, asker), transcript, has_offer=has_offer(world, person, asker)),
    )


def news(world: TownState) -> list[NewsItem]:
    """Every claim, and how many people take each stance on it."""
    counts = Counter((key, stance_of(person, key)) for person in world.people.values() for key in person.knows)
    items = []
    for key, fact in world.facts.items():
        yes, unsure, no = (counts[key, stance] for stance in ("believes", "doubts", "denies"))
        heard = yes + unsure + no + counts[key, None]
        items.append(NewsItem(id=key, text=fact.text, known_by=yes, heard_by=heard, doubted_by=unsure, denied_by=no))
    return items


def spread(world: TownState, key: str) -> Spread:
    """Who knows a fact, in the order in which they learned it, and through whom it reached each."""
    if key not in world.facts:
        newest = ", ".join(list(world.facts)[-10:]) or "none"
        raise CommandRefused(f"there is no fact {key[:100]!r}; the newest are {newest}")
    chains: dict[str, list[str]] = {}
    knowers: list[Knower] = []
    people = [person for person in world.people.values() if key in person.knows]
    for person in sorted(people, key=lambda person: person.knows[key]["memory"]):
        learned = person.knows[key].copy()
        learned.setdefault("stance", "believes")
        through = chains.get(learned["source"] or "", [])
        when = clock.in_words(learned["time"])
        chains[person.id] = [*through, person.id]
        knowers.append({"id": person.id, "name": person.name, **learned, "when": when, "through": through})
    sceptics = [knower for knower in knowers if knower["stance"] != "believes"]
    believers = [knower for knower in knowers if knower["stance"] == "believes"]
    return {"id": key, "text": world.facts[key].text, "knowers": believers, "sceptics": sceptics}


def network(world: TownState) -> Network:
    """Pairs of residents who each know the other, and their share of all pairs."""
    residents = {key: person for key, person in world.people.items() if not person.player}
    edges = [
        (key, other, min(strength, residents[other].relationships[key]))
        for key, person in residents.items()
        for other, strength in person.relationships.items()
        if key < other and other in residents and key in residents[other].relationships
    ]
    return {"edges": edges, "density": round(2 * len(edges) / max(1, len(residents) * (len(residents) - 1)), 4)}
