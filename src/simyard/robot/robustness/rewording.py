"""Other words for LIBERO's instructions, by fixed rules that keep the meaning."""

import re

_OTHER_WORDS = {
    "pick up": "grab",
    "place it": "set it",
    "place them": "set them",
    "put": "place",
    "stack": "pile",
    "turn on": "switch on",
    "turn off": "switch off",
    "open the microwave": "get the microwave open",
    "open": "pull out",
    "close": "shut",
    "push": "slide",
    "next to": "beside",
    "on top of": "atop",
    "top drawer": "uppermost drawer",
    "bottom drawer": "lowest drawer",
    "and then": "and after that",
}
_PATTERN = re.compile(rf"\b(?:{'|'.join(_OTHER_WORDS)})\b")


def reworded(instruction: str) -> str:
    return f"Could you {with_other_verbs(instruction)} for me?"


def with_other_verbs(instruction: str) -> str:
    return _PATTERN.sub(lambda match: _OTHER_WORDS[match[0]], instruction)
