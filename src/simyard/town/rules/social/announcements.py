"""News from outside the town, and from players: told to one resident, or to all."""

import hashlib
import itertools

from simyard.people import claims, importance
from simyard.people.claims import Statement
from simyard.town.rules.social import senses
from simyard.town.rules.social.thinking import replan
from simyard.town.state.clock import DAY
from simyard.town.state.rows import Fact, Person
from simyard.town.state.town_state import TownState

STAYS_NEWS_S = 7 * DAY  # long enough to cross a large town
CLAIMS_COMPARED = 200  # the town's newest


def earlier_claim(world: TownState, text: str) -> Statement[Fact] | None:
    """The claim that these words repeat, doubt or deny. Words that add to one make a claim of their own."""
    vocabulary = world.setting.vocabulary
    found = claims.stated_in(vocabulary, text, itertools.islice(reversed(world.facts.values()), CLAIMS_COMPARED))
    adds_to_it = found and found.stance == "believes" and not claims.says_the_same(vocabulary, text, found.fact)
    return None if adds_to_it else found


def announce(world: TownState, text: str, hearers: list[Person], key: str | None, *, is_public: bool) -> Fact:
    """Tells the hearers some news.

    The claim's id is `key`, or else follows from its words, so that it is the same in every arm of an experiment.
    """
    if meant := world.facts.get(key or ""):
        found = claims.stated_in(world.setting.vocabulary, text, [meant], meant=meant)
    else:
        found = None if key else earlier_claim(world, text)
    key = key or f"news-{hashlib.sha256(text.encode()).hexdigest()[:6]}"
    stale_at = world.now + STAYS_NEWS_S
    fact, stance = found or (meant or world.add(Fact(key, text, importance.INSIGHT, stale_at)), "believes")
    heard_by = [hearer.id for hearer in hearers]
    world.log("announced", None, text, fact=fact.id, stance=stance, heard_by=heard_by)
    for hearer in hearers:
        words = f"It was announced: {text}" if is_public else f"I was told: {text}"
        memory = world.remember(hearer, "heard", words, fact.importance)
        if senses.hear(world, hearer, Statement(fact, stance), None, memory, "announced" if is_public else "origin"):
            replan(world, hearer, words)
    return fact
