"""Decides what a hearer makes of a claim: to have heard one is not to believe it."""

import re
from collections.abc import Iterator

from simyard.people.claims import Stance
from simyard.town.state.rows import Fact, Person
from simyard.town.state.town_state import TownState

# The chance that being contradicted changes a mind. Friendship (0 to 100) adds up to 0.5.
PERSUASION, FRIENDSHIP_SCALE, PERSUASION_OF_AN_ANNOUNCEMENT = 0.25, 200, 0.7
SHAKEN = 0.25  # the further chance that it leaves the hearer in doubt
CLAIMS_IN_MIND = 20  # the newest, which talk may be about
_BAD = re.compile(
    r"\b(?:closed|shut|rats?|mice|dirty|filthy|poison\w*|danger\w*|unsafe|flood\w*|fire|sick|ill|rotten|mould\w*|"
    r"mold\w*|avoid|awful|terrible|bad|stole\w*|thief|cheat\w*|overcharg\w*|contaminated)\b",
    re.I,
)


def stance_of(person: Person, key: str | None) -> Stance | None:
    """Returns the person's stance on a claim, or None if they have never heard it."""
    return person.knows[key].get("stance", "believes") if key is not None and key in person.knows else None


def claims_known(world: TownState, person: Person) -> Iterator[Fact]:
    """Yields the claims that the person has most recently learned, newest first."""
    return (world.facts[key] for key, _ in zip(reversed(person.knows), range(CLAIMS_IN_MIND), strict=False))


def first_stance(world: TownState, hearer: Person, fact: Fact, said: Stance) -> Stance:
    persona = world.setting.personas.get(hearer.id)
    trust = (fact.credibility if said == "believes" else 1) * (1 - (persona.scepticism if persona else 0))
    return said if trust == 1 or world.leaning(hearer.id, "trust", fact.text) < trust else "doubts"


def reconsider(world: TownState, hearer: Person, fact: Fact, said: Stance, speaker: Person | None) -> None:
    """Gives a contradicted hearer the chance to change their mind.

    With no speaker, it is an announcement. Nobody is talked out of what they saw.
    """
    if stance_of(hearer, fact.id) == said or hearer.knows[fact.id]["how"] == "saw":
        return
    chance = PERSUASION_OF_AN_ANNOUNCEMENT
    if speaker:
        chance = PERSUASION + hearer.relationships.get(speaker.id, 0) / FRIENDSHIP_SCALE
    draw = world.leaning(hearer.id, "persuasion", fact.text, said, speaker and speaker.id)
    if draw < chance + (0 if said == "doubts" else SHAKEN):
        take_stance(world, hearer, fact, said if draw < chance else "doubts", speaker)


def take_stance(world: TownState, person: Person, fact: Fact, stance: Stance, source: Person | None = None) -> None:
    if stance != stance_of(person, fact.id):
        person.knows = person.knows | {fact.id: person.knows[fact.id] | {"stance": stance}}
        text = f"{person.name} now {stance} this: {fact.text}"
        world.log("stance", person.id, text, fact=fact.id, stance=stance, source=source.id if source else None)


def places_heard_of(world: TownState, person: Person) -> Iterator[tuple[str, Fact, bool]]:
    """Each place of which the person believes some fresh news, and whether that is a reason to keep away."""
    for fact in claims_known(world, person):
        if stance_of(person, fact.id) == "believes" and fact.is_news_at(world.now) and not fact.meeting:
            for place in world.setting.places_named_in(fact.text):
                yield place, fact, bool(_BAD.search(fact.text))
