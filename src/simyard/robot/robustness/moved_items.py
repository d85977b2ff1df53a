"""Picks the item that a `_moved` suite moves, and tells which items a goal lets move."""

from collections.abc import Mapping, Sequence

MOVED_M = 0.05


def item_to_move(goal: Sequence[str], is_movable: Mapping[str, bool]) -> str:
    """Picks an item of the goal: a loose destination, else the thing carried, else the fixture to be worked."""
    arguments = [predicate.split()[1:] for predicate in goal]
    named = [
        item
        for word in (*(words[-1] for words in arguments), *(words[0] for words in arguments))
        for item in is_movable
        if names_item(word, item)
    ]
    free = [item for item in named if not anchors_a_region(item, goal)]
    return max(free or named, key=is_movable.__getitem__)


def names_item(word: str, item: str) -> bool:
    """True if a predicate's argument is the item, or one of its regions."""
    return word == item or word.startswith(f"{item}_")


def anchors_a_region(item: str, goal: Sequence[str]) -> bool:
    """True if the goal has a patch of table named for the item, as in "right of the plate". It would not follow."""
    places = [words[2] for words in map(str.split, goal) if len(words) == 3]
    return any("table_" in place and f"_{item.rpartition('_')[0]}_" in place for place in places)
