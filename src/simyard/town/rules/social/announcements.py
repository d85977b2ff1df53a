"""How a claim comes into the town: with the scenario, in an announcement, or from a player."""

import hashlib
import itertools
from typing import NamedTuple

from simyard.people import claims, importance
from simyard.people.claims import Stance, Statement
from simyard.town.rules.social import beliefs, meetings, senses
from simyard.town.state import clock
from simyard.town.state.clock import DAY, MINUTE
from simyard.town.state.rows import Fact, Person
from simyard.town.state.scenario import News
from simyard.town.state.town_state import TownState

STAYS_NEWS_S = 7 * DAY  # long enough to cross a large town
CLAIMS_COMPARED = 200  # the town's newest
CLAIMS_NAMED = 3  # in a refusal
BY_SCENARIO = "scenario"


class UnclearClaim(Exception):
    """A text's claim or stance is not stated, and its words do not settle it. The message names the key to add."""


class Telling(NamedTuple):
    """Some news, and what its author has stated about it."""

    text: str
    fact: str | None = None  # the claim's id
    stance: Stance | None = None
    claim_text: str | None = None  # the claim's own sentence, if it is not in the town yet
    avoid: str | None = None  # a place that believers keep away from


def start(world: TownState, news: News) -> None:
    """Gives a scenario's news to those who know it at the start. The first hosts any gathering."""
    fact = world.add(Fact(news.id, news.text, news.importance, credibility=news.credibility, avoid=news.avoid))
    host, *guests = knowers = [world.people[key] for key in dict.fromkeys(news.known_by)]
    for person in knowers:
        senses.witness(world, person, fact, "origin")
        beliefs.take_stance(world, person, fact, "believes", by=BY_SCENARIO)
    if event := news.gathering:
        at = (event.day - 1) * DAY + clock.seconds_of(event.at)
        meeting = meetings.announce(world, host, fact, event.place, at, at + event.minutes * MINUTE, is_open=True)
        for guest in guests:
            meetings.invite_later(meeting, host, guest)


def announce(world: TownState, telling: Telling, hearers: list[Person], *, is_public: bool) -> Fact:
    """Tells the hearers some news. Raises UnclearClaim, and changes nothing, if its claim or stance is unclear.

    A new claim with no id gets one from its words, so that it is the same in every arm of an experiment.
    """
    fact, stance = statement_in(world, telling)
    fact = enter(world, fact, fact.id or f"news-{hashlib.sha256(fact.text.encode()).hexdigest()[:6]}", telling.avoid)
    text = telling.text
    world.log("announced", None, text, fact=fact.id, stance=stance, heard_by=[hearer.id for hearer in hearers])
    words = f"It was announced: {text}" if is_public else f"I was told: {text}"
    for hearer in hearers:
        memory = world.remember(hearer, "heard", words, fact.importance)
        how = "announced" if is_public else "origin"
        hearing = beliefs.hearing_of(Statement(fact, stance), words, None, how)
        if senses.hear(world, hearer, hearing, memory):
            meetings.act_on(world, hearer, hearing)
    return fact


def statement_in(world: TownState, telling: Telling) -> Statement[Fact]:
    """Works out the claim and the stance. A claim that is new is not yet in the town, and may have no id."""
    known = [] if telling.fact else _claims_so_far(world)
    if telling.fact:
        named = claim_with_id(world, telling.fact)
    elif telling.claim_text:
        named = next((fact for fact in known if claims.stance_in(telling.claim_text, fact.text) == "believes"), None)
    elif earlier := claims.stated_in(telling.text, known):
        is_at_odds = earlier.stance == "denies" and telling.stance == "believes"
        named = None if is_at_odds else earlier.fact
    else:
        named = None
        _refuse_if_in_doubt(telling, known)
    if not named and not telling.claim_text and telling.stance in ("doubts", "denies"):
        raise UnclearClaim(
            f"this {telling.stance} a claim that the town has not heard; give that claim's sentence as `claim_text`, "
            "or an earlier claim's id as `fact`"
        )
    fact = named or new_claim(world, telling.fact or "", telling.claim_text or telling.text)
    if not (stance := telling.stance or claims.stance_in(telling.text, fact.text)):
        raise UnclearClaim(
            f'the rules cannot tell what this says of the claim "{fact.text}"; add `stance`: confirms, doubts or denies'
        )
    return Statement(fact, stance)


def claim_with_id(world: TownState, key: str) -> Fact | None:
    return world.facts.get(key) or next((fact for fact in _claims_so_far(world) if fact.id == key), None)


def new_claim(world: TownState, key: str, sentence: str) -> Fact:
    return Fact(key, sentence, importance.INSIGHT, world.now + STAYS_NEWS_S)


def enter(world: TownState, fact: Fact, key: str, avoid: str | None) -> Fact:
    """Adds a claim to the town under this id, unless it is there already."""
    entered = world.facts.get(key) or world.add(new_claim(world, key, fact.text))
    entered.avoid = avoid or entered.avoid
    return entered


def _claims_so_far(world: TownState) -> list[Fact]:
    """Lists the newest claims, with those that a player is still on the way to tell."""
    requests = (request for person in world.people.values() for request in person.requests)
    on_the_way = [
        new_claim(world, request["fact"], request["text"])
        for request in requests
        if request["kind"] == "tell" and request["fact"] not in world.facts
    ]
    return [*on_the_way, *itertools.islice(reversed(world.facts.values()), CLAIMS_COMPARED)]


def _refuse_if_in_doubt(telling: Telling, known: list[Fact]) -> None:
    if not telling.stance and (near := claims.perhaps_contradicted(telling.text, known)):
        listed = "; ".join(f'{fact.id}, "{fact.text}"' for fact in near[:CLAIMS_NAMED])
        raise UnclearClaim(
            f"this may be about an earlier claim ({listed}); if so, give its id as `fact`, and `stance` as confirms, "
            "doubts or denies; if it is news of its own, add `stance`: confirms"
        )
