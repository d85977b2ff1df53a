"""What residents say of each other. Roles, homes and habits are common knowledge; where someone is now is not."""

from simyard.town.minds.dialogue import places
from simyard.town.minds.dialogue.exchange import Exchange, RuleReply, Topic, continued, listed
from simyard.town.rules.body.habits import habit, workplace
from simyard.town.rules.social.senses import FRESH_S, where
from simyard.town.state import clock

CLOSE, FRIENDLY = 50, 20  # liking, of 100


def describe(exchange: Exchange) -> str | None:
    if not (other := exchange.person):
        return None
    liking = exchange.resident.relationships.get(other.id, 0)
    persona = exchange.world.setting.personas.get(other.id)
    place = workplace(persona) if persona else None
    feeling = (
        "We are good friends." if liking >= CLOSE else "We get on well." if liking >= FRIENDLY else "We are not close."
    )
    return (
        f"{other.name} is {exchange.role_of(other.id)}{f', mostly at {exchange.place_name(place)}' if place else ''}. "
        f"{feeling}"
    )


def _whereabouts(exchange: Exchange) -> str | None:
    world = exchange.world
    other = exchange.person
    if not other:
        return None
    if world.grid.sees(exchange.resident.tile, other.tile):
        return f"{other.name} is just over there{where(world, other.tile)}."
    tile, when = exchange.resident.last_seen.get(other.id, (0, -FRESH_S))
    seen = (
        f"I saw {other.name}{where(world, tile)} at {clock.time_of_day(when)}. " if world.now - when < FRESH_S else ""
    )
    if other.player:
        return seen or f"I have not seen {other.name} lately."
    usual = habit(world.setting.personas[other.id], world.now)
    return f"{seen}At this hour {other.name} is usually {continued(usual.doing)} at {exchange.place_name(usual.place)}."


def _home(exchange: Exchange) -> str | None:
    persona = exchange.world.setting.personas.get(exchange.person.id) if exchange.person else None
    if not (persona and persona.home):
        return None
    return f"{persona.name} lives at {exchange.place_name(persona.home)}, {places.way_to(exchange, persona.home)}."


def _who_is_at(exchange: Exchange) -> str | None:
    if not (place := exchange.place):
        return None
    residents = exchange.world.setting.scenario.residents
    lives = exchange.has(r"\blives?\b")
    keys = [person.id for person in residents if (person.home if lives else workplace(person)) == place]
    named = [f"{exchange.world.people[key].name} ({exchange.role_of(key)})" for key in keys]
    verb = "lives" if lives else "works"
    return (
        f"At {exchange.place_name(place)} you will find {listed(named)}."
        if named
        else f"Nobody {verb} at {exchange.place_name(place)}."
    )


def _friends(exchange: Exchange) -> str:
    liking = exchange.resident.relationships
    friends = [
        exchange.world.people[key].name
        for key in sorted(liking, key=lambda key: -liking[key])
        if liking[key] >= FRIENDLY
    ]
    return f"I am closest to {listed(friends[:3])}." if friends else "I have no close friends here yet."


def _townsfolk(exchange: Exchange) -> str:
    residents = exchange.world.setting.scenario.residents
    liking = exchange.resident.relationships
    others = sorted(
        (person for person in residents if person.id != exchange.resident.id),
        key=lambda person: -liking.get(person.id, 0),
    )
    named = [f"{person.name} ({exchange.role_of(person.id)})" for person in others[:4]]
    return f"There are {len(residents):,} of us, among them {listed(named)}." if named else "I am the only one here."


def _about(exchange: Exchange) -> RuleReply | None:
    """Describes a neighbour. A memory goes first, if the question is about more than the person."""
    known = describe(exchange)
    return RuleReply(known, cue=exchange.text * bool(exchange.other_words)) if known else None


TOPICS: tuple[Topic, ...] = (
    (r"\b(?:live|lives|house|home)\b", _home),
    (r"\bwhere (?:does|do) \w+ work", describe),
    (r"\bwhere\b|\b(?:seen|find|looking for|around|doing|up to)\b(?! (?:for|a living))", _whereabouts),
    (r"\bwho (?:\w+ )?(?:runs|owns|works|lives|keeps|manages|is in charge|is the owner)\b|\bwhose\b", _who_is_at),
    (
        r"\b(?:who is|know|like|likes|think|feel|friends?|opinion|get (?:on|along)|trust|about|job|met|how is|"
        r"what does|what is)\b",
        _about,
    ),
    (
        r"\b(?:your (?:best |closest )?friends?|any friends|have friends|friends with|who do you (?:like|know|"
        r"trust|get))",
        _friends,
    ),
    (
        r"\bwho (?:else )?(?:lives|is (?:here|around|in town)|should i|can i|are the)|\bhow many (?:people|residents)|"
        r"\bknow (?:any|some)(?:one|body)|"
        r"\b(?:neighbou?rs|population|(?:the|other) (?:people|residents|locals|townsfolk))\b",
        _townsfolk,
    ),
)
