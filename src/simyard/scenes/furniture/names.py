"""Reads which kinds a model's name allows. It is strict, since a wrong label is a false truth in every task."""

import re

from simyard.scenes.building.categories import category_named
from simyard.scenes.building.words import spaced
from simyard.scenes.furniture.kinds import KINDS

# Words that leave a thing what it is. Any other may not: a dog bed is no bed, and a table with chairs is two kinds.
_HARMLESS = """
    beige black blue brown clear dark gray green grey orange pink purple red white yellow
    alder bamboo burlap chrome fabric glass iron leather marble metal oak pine plastic rattan steel teak velvet
    walnut wicker wood wooden
    big compact corner double flat full high large little long low lower medium narrow oval rectangular round short
    single small square tall wide king queen seat seats seater
    antique classic contemporary decorative design designer modern old retro rustic simple victorian vintage
    bathroom bedroom dining home house indoor kitchen lounge office reading residential
    acoustic electric folding freestanding gas grand inkjet island laser lcd open propane recycling swivel upright wall
    bullet captain child clothes cuckoo drawers futon machine spider unit winchester
    furniture lod mesh model poly sm
"""
HARMLESS_WORDS = frozenset(_HARMLESS.split())
_NUMBERING = re.compile(r"\d+|\b[a-z]\b")


def kinds_named(name: str) -> tuple[str, ...]:
    """Lists the kinds that the whole of a name may mean. A "table" is a dining table or a coffee table, by its size."""
    words = _NUMBERING.sub(" ", spaced(name)).split()
    while words:
        if category := category_named(" ".join(words)):
            return tuple(name for name, kind in KINDS.items() if category in kind.categories.split("|"))
        harmless = next((word for word in words if word in HARMLESS_WORDS), None)
        if harmless is None:
            break
        words.remove(harmless)
    return ()
