"""How a resident answers with no model. Patterns pick the topic, and every fact in a reply is read from the town."""

import re

from simyard.town.minds.dialogue import courtesies, goods, neighbours, news, oneself, places
from simyard.town.minds.dialogue.exchange import Exchange, RuleReply, continued
from simyard.town.state.rows import Person
from simyard.town.state.town_state import TownState

MAX_SENTENCES = 4  # of a long line, the last ones are answered
# The first topic that has an answer gives it.
_TOPICS = (*news.CLAIMS, *goods.TOPICS, *neighbours.TOPICS, *oneself.TOPICS, *places.TOPICS, *news.TOPICS)
_NOT_KNOWN = (
    "I do not know, I am afraid. That is beyond {role} like me.",
    "I could not say. {Role} hears a lot, but I have not heard that.",
    "I do not know about that. Somebody else in {town} might.",
)


def reply_to(world: TownState, resident: Person, speaker: Person | None, text: str) -> RuleReply:
    """Answers what is said to a resident, by rules. `speaker` is None in an interview."""
    sentences = re.findall(r".+?(?:[.!?]+(?=\s|$)|$)", " ".join(text.split()))[-MAX_SENTENCES:]
    exchanges = [Exchange(world, resident, speaker, sentence.strip()) for sentence in sentences]
    polite = [reply for exchange in exchanges for reply in courtesies.replies_to(exchange)]
    rest = [remainder for remainder in map(courtesies.without_courtesies, exchanges) if remainder]
    if questions := [exchange for exchange in rest if exchange.is_question]:
        answers = list(map(_answer, questions))
    else:
        answers = [news.take_in(Exchange(world, resident, speaker, text))] if rest or not polite else []
    # One claim can be passed on at a time, and one thing looked for in memory.
    claim = next((answer for answer in answers if answer.fact), RuleReply(""))
    searched = next((answer for answer in answers if answer.cue), RuleReply(""))
    said = dict.fromkeys((*polite, *(answer.text for answer in answers if answer is not searched)))
    return RuleReply(" ".join(said), claim.fact, searched.cue, searched.text)


def _answer(exchange: Exchange) -> RuleReply:
    for pattern, answer in _TOPICS:
        if exchange.has(pattern) and (reply := answer(exchange)):
            return RuleReply(reply) if isinstance(reply, str) else reply
    return _unknown(exchange)


def _unknown(exchange: Exchange) -> RuleReply:
    """Answers a question that no topic knows, with whatever is known of the thing that it names."""
    role = exchange.role_of(exchange.resident.id)
    world = exchange.world
    named = neighbours.describe(exchange) or goods.where_to_get(exchange) or places.directions(exchange)
    if named and exchange.has(r"\babout\b|^(?:what|which) (?:is|are)\b|^(?:\S+ ?){1,3}$") and not exchange.other_words:
        return RuleReply(named)
    if named:
        words = f"I do not know about that, but I can tell you this. {named}"
    elif exchange.has(r"\byour?\b") and not exchange.has(
        r"\byou (?:\w+ )?(?:know|hear|heard|seen?|tell|remember|think|recall)\b"
    ):
        words = f"I could not say. I am {role}, and {continued(oneself.doing(exchange))}"
    elif exchange.has(r"^where\b|\b(?:way to|get to|find|looking for)\b"):
        words = f"I do not know of that anywhere in {world.setting.scenario.name}."
    else:
        names = {"role": role, "Role": role.capitalize(), "town": world.setting.scenario.name}
        words = world.pick(_NOT_KNOWN, exchange.text).format_map(names)
    return RuleReply(words, cue=exchange.text)
