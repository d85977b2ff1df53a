"""Puts a thing's name into a sentence."""

import re

from simyard.scenes.building.words import in_words

_PLURAL = re.compile(r"(?:[^sui]s|people)$")


def spoken(name: str) -> str:
    """Puts a name into words. A prim path becomes words, and other names keep their numbers, as "room 101" must."""
    return in_words(name) if "/" in name else re.sub(r"^the ", "", name.strip(), flags=re.I)


def plural(name: str) -> str:
    if _PLURAL.search(name.lower()):
        return name
    for ending, replacement in ((r"(?<=[^aeiou])y$", "ies"), (r"(?<=l)f$", "ves"), (r"(s|x|ch|sh)$", r"\1es")):
        if re.search(ending, name):
            return re.sub(ending, replacement, name)
    return f"{name}s"


def with_article(name: str) -> str:
    if _PLURAL.search(name.lower()):
        return f"one or more {name}"
    return f"{'an' if name[0].lower() in 'aeiou' else 'a'} {name}"
