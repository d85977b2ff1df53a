"""Builds movements straight from data that names a verb, a direction and an amount. No sentence is made or read."""

import re

from simyard.embodied.language.forms.literals import Value
from simyard.embodied.language.forms.records import (
    ACTION_KEYS,
    ACTION_WORD,
    ARGUMENT_KEY,
    DIRECTION_KEYS,
    NAME_KEYS,
    THINKING_KEY,
    amounts_in,
    flattened,
    snake_case,
)
from simyard.embodied.language.grammar.amounts import amount_at
from simyard.embodied.language.phrase import Direction, Phrase, Verb

_VERBS: dict[str, Verb] = {
    **dict.fromkeys(("move", "go", "walk", "strafe", "fly"), "move"),
    **dict.fromkeys(("turn", "rotate"), "turn"),
    **dict.fromkeys(("look", "tilt"), "look"),
}
_DIRECTIONS: dict[str, Direction] = {
    "forward": "forward",
    "ahead": "forward",
    "back": "back",
    "backward": "back",
    "left": "left",
    "right": "right",
    "up": "up",
    "down": "down",
}


def movements_in(calls: list[tuple[str, Value]]) -> list[Phrase]:
    """Turns calls into a sequence of movements. Empty if any holds something else, such as prose or an answer."""
    phrases: list[Phrase] = []
    for name, value in calls:
        for record in value if isinstance(value, list) and not name else [value]:
            phrase = _movement(name, record)
            if phrase is None:
                return []
            phrase.follows = phrase.in_sequence = bool(phrases)
            phrases.append(phrase)
    return phrases


def _movement(name: str, record: Value) -> Phrase | None:
    if not isinstance(record, dict):
        return None
    fields = flattened(record)
    if fields.get("type") == "function":  # OpenAI's word for a tool call
        del fields["type"]
    names = [name] if name else []
    for key in (*ACTION_KEYS, *NAME_KEYS):
        if key in fields:
            stated = fields.pop(key)
            if not isinstance(stated, str) or (key in NAME_KEYS and not re.match(ACTION_WORD, stated)):
                return None
            names.append(stated)
    sides = [str(fields.pop(key)).lower() for key in DIRECTION_KEYS if key in fields]
    is_known = all(re.fullmatch(ARGUMENT_KEY, key) or THINKING_KEY.search(key) for key in fields)
    if len(names) != 1 or not names[0].isidentifier() or not is_known or "pixel" in fields:
        return None
    verb, *ways = [*snake_case(names[0]).split("_"), *sides]
    amounts = amounts_in(fields)
    if verb not in _VERBS or len(ways) != 1 or ways[0] not in _DIRECTIONS or len(amounts) > 1:
        return None
    phrase = Phrase(_VERBS[verb], " ".join([verb, *ways, *amounts.values()]), directions=[_DIRECTIONS[ways[0]]])
    for unit, text in amounts.items():
        amount, end = amount_at(text, 0) or (None, 0)
        if amount is None or end < len(text) or (phrase.verb != "move" and unit in ("m", "cm")):
            return None
        phrase.amounts.append(amount)
    return phrase
