"""How version 2 of the rules took in news, for replaying its records."""

import hashlib
import itertools
import re
from collections.abc import Iterator

from simyard.people import claims
from simyard.people.claims import Statement
from simyard.town.rules.activities import options
from simyard.town.rules.commands import Commands, PlayerCommand, Result
from simyard.town.rules.social import announcements, beliefs, senses
from simyard.town.rules.social.speech import Line
from simyard.town.rules.social.thinking import replan
from simyard.town.state.rows import Fact, Person
from simyard.town.state.town_state import TownState
from simyard.town.state.values import Answer, Hearing
from simyard.town.storage.second_rules import claim_words

_BAD = re.compile(
    r"\b(?:closed|shut|rats?|mice|dirty|filthy|poison\w*|danger\w*|unsafe|flood\w*|fire|sick|ill|rotten|mould\w*|"
    r"mold\w*|avoid|awful|terrible|bad|stole\w*|thief|cheat\w*|overcharg\w*|contaminated)\b",
    re.I,
)
_hear, _sights = senses.hear, options._sights


def tell(commands: Commands, command: PlayerCommand) -> Result:
    player, request = commands._request(command)
    if earlier := _earlier_claim(commands._world, request["text"]):
        request["fact"] = earlier.fact.id
        request["stance"] = earlier.stance
    else:
        request["fact"] = commands._world.new_id("fact")
    commands._queue(player, request)
    return {"fact": request["fact"]}


def announce(world: TownState, telling: announcements.Telling, hearers: list[Person], *, is_public: bool) -> Fact:
    text = telling.text
    if meant := world.facts.get(telling.fact or ""):
        found = claim_words.stated_in(world.setting.vocabulary, text, [meant], meant=meant)
    else:
        found = None if telling.fact else _earlier_claim(world, text)
    key = telling.fact or f"news-{hashlib.sha256(text.encode()).hexdigest()[:6]}"
    said = found or Statement(meant or world.add(announcements.new_claim(world, key, text)), "believes")
    world.log(
        "announced", None, text, fact=said.fact.id, stance=said.stance, heard_by=[hearer.id for hearer in hearers]
    )
    words = f"It was announced: {text}" if is_public else f"I was told: {text}"
    hearing = beliefs.hearing_of(said, words, None, "announced" if is_public else "origin")
    for hearer in hearers:
        if hear(world, hearer, hearing, world.remember(hearer, "heard", words, said.fact.importance)):
            replan(world, hearer, words)
    return said.fact


def hear(world: TownState, hearer: Person, hearing: Hearing, memory: int) -> bool:
    is_new = hearing["fact"] not in hearer.knows
    return _hear(world, hearer, hearing, memory) and is_new


def line_of(world: TownState, speaker: Person, answer: Answer) -> Line:
    text = answer["say"]
    key = answer.get("fact")
    meant = world.facts[key] if key and key in speaker.knows else None
    known = [*beliefs.claims_known(world, speaker), *filter(None, [meant])]
    if found := claim_words.stated_in(world.setting.vocabulary, text, known, meant=meant):
        fact, stance = found
    elif meant:
        fact = meant
        stance = answer.get("stance") or beliefs.stance_of(speaker, meant.id) or "believes"
        text = f"{text} {claims.in_words(meant, stance)}".strip()
    else:
        return Line(text)
    beliefs.take_stance(world, speaker, fact, stance)
    return Line(text, fact, stance)


def places_heard_of(world: TownState, person: Person) -> Iterator[tuple[str, Fact, bool]]:
    for fact in beliefs.fresh_beliefs(world, person):
        for place in world.setting.places_named_in(fact.text):
            yield place, fact, bool(_BAD.search(fact.text))


def sights(world: TownState, person: Person, places: dict[str, str]) -> Iterator[options.Option]:
    return (option._replace(id=f"look_{option.pursuit['id']}") for option in _sights(world, person, places))


def _earlier_claim(world: TownState, text: str) -> Statement[Fact] | None:
    vocabulary = world.setting.vocabulary
    newest = itertools.islice(reversed(world.facts.values()), announcements.CLAIMS_COMPARED)
    found = claim_words.stated_in(vocabulary, text, newest)
    adds_to_it = found and found.stance == "believes" and not claim_words.says_the_same(vocabulary, text, found.fact)
    return None if adds_to_it else found
