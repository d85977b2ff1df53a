"""Telling news, saying what one makes of a claim, and taking in what one is told."""

from simyard.people import claims
from simyard.town.minds.dialogue import goods, places
from simyard.town.minds.dialogue.exchange import Exchange, RuleReply, Topic
from simyard.town.rules.social import beliefs, talks
from simyard.town.state.rows import Fact

_NEWS = (
    r"\b(?:news|gossip|rumou?rs?|the latest|what is (?:new|happening|going on|the word))\b|"
    r"\b(?:anything|something) (?:new|interesting|exciting|unusual|strange|odd|special|happen\w*|going on)\b|"
    r"\b(?:heard|seen) anything(?: lately| today)?$|\bwhat have you (?:heard|seen)|\b(?:events?|parties|gatherings?)\b|"
    r"^tell me (?:something|anything)$"
)
_REMARKS = {
    r"\b(?:stupid|idiot|ugly|boring|useless|shut up|go away|hate you|rude|annoying)\b": "There is no need for that.",
    r"\bi (?:really )?(?:love|like|enjoy\w*|admire) (?:you|your|this|it here|the)\b|"
    r"\byou (?:are|look|seem) (?:\w+ )?(?:nice|great|lovely|kind|wonderful|"
    r"amazing|helpful|the best|good|beautiful)|\b(?:what an?|such an?) (?:nice|lovely|beautiful|great|"
    r"charming)|\byour \w+ (?:is|are|looks?) (?:\w+ )?"
    r"(?:nice|great|lovely|wonderful|amazing|delicious|beautiful|the best)": "Thank you, that is kind of you.",
    r"\bi (?:am|feel) (?:\w+ )?(?:sad|lonely|tired|ill|sick|worried|upset|bored|unwell)\b": "I am sorry to hear that.",
    r"\bi (?:am|feel) (?:\w+ )?(?:fine|well|good|great|happy|ok|okay)\b": "I am glad to hear it.",
    r"\b(?:my name is|call me|i am called|i am new|just (?:moved|arrived))\b": "Welcome. I will remember that.",
}


def take_in(exchange: Exchange) -> RuleReply:
    """Replies to a statement. The resident has heard the words already, and taken a stance on any claim in them."""
    world = exchange.world
    resident = exchange.resident
    if said := claims.stated_in(exchange.text, beliefs.claims_known(world, resident)):
        stance = beliefs.stance_of(resident, said.fact.id)
        is_new = _is_fresh(exchange, said.fact)
        if stance == said.stance and stance == "believes":
            return RuleReply(
                "I did not know that. Thank you for telling me." if is_new else "Yes, I have heard that too."
            )
        if stance == said.stance:
            return RuleReply("I think you are right. Thank you for telling me.")
        return RuleReply(
            "Hmm. I will keep that in mind, but I wonder." if stance == "doubts" else "That is not what I believe."
        )
    if remark := next((reply for pattern, reply in _REMARKS.items() if exchange.has(pattern)), None):
        return RuleReply(remark)
    if exchange.has(r"^i am \w+$") and exchange.text.rstrip(".! ").split()[-1].istitle():
        return RuleReply("A pleasure to meet you. I will remember that.")
    wishes = ((rf"\bi am (?:\w+ )?{goods.HUNGRY}", goods.refreshment), (r"\bi am lost", places.whereabouts))
    for pattern, answer in (*wishes, (rf"^(?:it is |what )?(?:\w+ ){{0,2}}{places.WEATHER}", places.weather)):
        if exchange.has(pattern) and (reply := answer(exchange)):
            return RuleReply(reply)
    if len(exchange.words.split()) < 3 and not exchange.has(r"\bi\b"):
        return RuleReply("I do not follow. Ask me the way, or about goods, neighbours and news.")
    return RuleReply("Thank you for telling me. I will keep that in mind.")


def _is_fresh(exchange: Exchange, fact: Fact) -> bool:
    learned = exchange.resident.knows[fact.id]
    return (
        bool(exchange.speaker and learned["source"] == exchange.speaker.id)
        and exchange.world.now - learned["time"] < 60
    )


def _told(exchange: Exchange, opening: str, fact: Fact) -> RuleReply:
    source = exchange.world.people.get(exchange.resident.knows[fact.id]["source"] or "")
    whence = (
        "" if not source else " You told me so." if source is exchange.speaker else f" I heard it from {source.name}."
    )
    words = claims.in_words(fact, beliefs.stance_of(exchange.resident, fact.id) or "believes")
    return RuleReply(f"{opening} {words}{whence}".strip(), fact.id)


def _about_a_claim(exchange: Exchange) -> RuleReply | None:
    world = exchange.world
    known = [fact for fact in beliefs.claims_known(world, exchange.resident) if fact.is_news_at(world.now)]
    found = claims.asked_in(exchange.text, known)
    return _told(exchange, "", found.fact) if found else None


def _touching_a_claim(exchange: Exchange) -> RuleReply | None:
    """Tells a claim that the question touches on. One word is enough, as in "What about the bridge?"."""
    fact = claims.touched_on(exchange.text, beliefs.claims_known(exchange.world, exchange.resident))
    return _told(exchange, "", fact) if fact else None


def _latest(exchange: Exchange) -> RuleReply:
    """Tells the latest news. What the asker has not heard goes first."""
    asker = exchange.speaker.knows if exchange.speaker else {}
    if exchange.has(r"\b(?:about|of|on) (?!any)\w") and not exchange.has(r"\b(?:going on|town|here)\b"):
        return _touching_a_claim(exchange) or RuleReply("I have not heard anything about that.", cue=exchange.text)
    fact = min(talks.news_of(exchange.world, exchange.resident), key=lambda fact: fact.id in asker, default=None)
    return (
        _told(exchange, "Here is the latest.", fact)
        if fact
        else RuleReply("I have not heard any news. It has been quiet.")
    )


CLAIMS: tuple[Topic, ...] = (("", _about_a_claim), (_NEWS, _latest))
TOPICS: tuple[Topic, ...] = (
    ("", _touching_a_claim),
    (
        r"\b(?:joke|sing|song|riddle|story)\b",
        lambda exchange: RuleReply("I do not know any, I am afraid.", cue="remember" * exchange.has("story")),
    ),
    (
        r"\b(?:would|do) you (?:like|want) to\b|^(?:shall we|let us|want to)\b",
        lambda exchange: "Another time, perhaps. If you have an errand for me, just say what it is.",
    ),
)
