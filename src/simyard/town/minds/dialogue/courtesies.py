"""Greetings, thanks and other things that people say to be polite, or rude."""

import re
from collections.abc import Iterator
from dataclasses import replace

from simyard.town.minds.dialogue.exchange import Exchange

_GREETING = (
    r"^(?:oh |well )?(?:hi|hello|hey|hiya|howdy|greetings|yo|(?:good )?(?:morning|afternoon|evening)|"
    r"good day)\b(?: there| again)?"
)
_NO_NAME = "mate|friend|pal|sir|madam|stranger|neighbou?r"
_FAREWELL = (
    r"\b(?:(?:good ?)?bye|farewell|good ?night|see you(?: later| soon| around| tomorrow)?$|see you (?:later|"
    r"soon|around)|"
    r"take care|catch you later|talk (?:to you )?(?:later|soon)|so long|until next time|"
    r"have a (?:nice|good|great|lovely) \w+|(?:i )?(?:have|got|need) to (?:go|run|leave)(?: now)?$|gotta (?:go|run)|"
    r"i (?:must|should|had better|would better|will) (?:go|be (?:off|going|on my way)|get going|let you go)(?: now)?$|"
    r"i am (?:off|leaving)(?: now)?$|(?:it was )?(?:nice|good|lovely) (?:talking|chatting)(?: to you| with you)?)"
)
# Each takes its words out of the sentence, and what is left is answered too.
_COURTESIES = (
    (_GREETING, "Hello{name}. Good to see you."),
    (
        r"\b(?:it is )?(?:so )?(?:nice|good|pleased|great|glad|lovely|a pleasure) (?:to (?:meet|see)|meeting|"
        r"seeing) you"
        r"(?: too| again)?|\bhow do you do$|\blong time no see",
        "A pleasure to meet you{name}.",
    ),
    (
        r"\b(?:many )?(?:thanks?|cheers|much obliged|i appreciate)\b(?: you)?(?: so much| very much| a lot| it|"
        r" that)?(?: for .*)?",
        "You are welcome.",
    ),
    (
        r"^(?:i am )?(?:so )?(?:sorry|my apologies|i apologi[sz]e)\b(?: (?:to|for|about) \w+(?: you)?)?",
        "No trouble at all.",
    ),
    (r"^(?:excuse|pardon) me\b", "Yes{name}?"),
    (_FAREWELL, "Goodbye{name}. Take care."),
    (
        r"^(?:i am|i just (?:arrived|moved|got))(?: \w+)? (?:new|here|in town|to town|visiting|a visitor)\b(?: here|"
        r" in town| to town)?$",
        "Welcome to {town}{name}.",
    ),
    (
        r"^(?:ok|okay|alright|all right|i see|cool|great|nice|wow|interesting|sure|yes|yeah|no|hmm+|oh|right|got it|"
        r"never ?mind|no problem|no worries|fair enough|"
        r"(?:that )?(?:sounds|is) (?:good|great|nice|interesting|lovely))$",
        "Indeed. Ask me anything about {town}.",
    ),
)


def replies_to(exchange: Exchange) -> Iterator[str]:
    names = {"name": exchange.addressee, "town": exchange.world.setting.scenario.name}
    return (reply.format(**names) for pattern, reply in _COURTESIES if re.search(pattern, _unaddressed(exchange)))


def without_courtesies(exchange: Exchange) -> Exchange | None:
    """Returns the exchange without its courtesies, or None if nothing is left."""
    words = _unaddressed(exchange)
    for pattern, _ in _COURTESIES:
        words = re.sub(pattern, "", words).strip()
    if words != _unaddressed(exchange):  # what only goes with a courtesy
        words = re.sub(
            r"^(?:that|you) (?:is|was|are|have been) (?:\w+ )?(?:helpful|kind|great|all)$|^my friend$", "", words
        )
    words = _without_name(exchange, re.sub(r"^(?:(?:and|but|so|well|ok|okay|oh|anyway|great|then)\b ?)+", "", words))
    return replace(exchange, text=words + "?" * ("?" in exchange.text)) if words else None


def _unaddressed(exchange: Exchange) -> str:
    return _without_name(exchange, exchange.words)


def _without_name(exchange: Exchange, words: str) -> str:
    """Removes the resident's own name, where it only addresses them."""
    own = re.escape(replace(exchange, text=exchange.resident.name.split()[0]).words)
    words = re.sub(rf"(?:^|(?<=cheers|thanks) |(?<=hello) |(?<=bye|hey) |(?<=hi) )(?:{_NO_NAME})$", "", words)
    return re.sub(rf"^{own}\b|(?<!you)(?<!is)(?<!about) {own}$|(?<=thank you) {own}$", "", words).strip()
