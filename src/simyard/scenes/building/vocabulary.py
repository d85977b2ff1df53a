"""The categories of things and rooms that Simyard knows, from vocabulary.toml."""

import tomllib
from pathlib import Path

_FILE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


class Vocabulary:
    """Some categories, each with its other names and its broader category."""

    def __init__(self, *sections: str) -> None:
        self.by_name: dict[str, str] = {}  # names have no spaces here
        self.broader: dict[str, str] = {}
        for section in sections:
            for names, kinds in _FILE[section].items():
                category = self._add(names)
                self.broader |= {self._add(kind): category for kind in kinds}
        self.categories = frozenset(self.by_name.values())

    def with_broader(self, category: str) -> tuple[str, ...]:
        """Lists a category, and then any that it is a kind of."""
        return (category, self.broader[category]) if category in self.broader else (category,)

    def _add(self, line: str) -> str:
        names = line.split(" | ")
        self.by_name |= {name.replace(" ", ""): names[0] for name in names}
        return names[0]


THINGS = Vocabulary("fabric", "underfoot", "things")
ROOMS = Vocabulary("rooms")
FABRIC = Vocabulary("fabric").categories
UNDERFOOT = Vocabulary("underfoot").categories
PIECES = frozenset(_FILE["pieces"].split())
FITTINGS = frozenset(_FILE["fittings"].split("|"))
HOLDERS = frozenset(_FILE["holders"].split("|"))
FREE_STANDING = frozenset(_FILE["free_standing"].split("|"))
PLURALS = frozenset(_FILE["plurals"].split("|"))
WITH_DOORS = HOLDERS | {category.strip() for category in _FILE["with_doors"].split("|")}
FURNITURE = frozenset(_FILE["furniture"].split("|"))
SEVERAL_SENSES = frozenset(_FILE["several_senses"].split())
FINISHES = frozenset(_FILE["qualifiers"]["finish"].split())
QUALIFIERS = frozenset(word for words in _FILE["qualifiers"].values() for word in words.split())
ROOM_ABBREVIATIONS: dict[str, str] = _FILE["abbreviations"]
