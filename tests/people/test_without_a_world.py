"""Recall and the reading of claims work for residents of any world."""

from typing import NamedTuple

import pytest

from simyard.people import claims, importance
from simyard.people.memory import Memory
from simyard.people.recall import Recall
from simyard.people.vocabulary import Vocabulary


class ListStore(list):
    def memories(self, resident, *, limit):
        return [memory for memory in self if memory.resident == resident][-limit:]


class Notice(NamedTuple):
    text: str


def test_a_resident_recalls_only_their_own_memories_from_any_store():
    lived = [("ada", "I left my keys in the kitchen."), ("ada", "I watered the fern."), ("bo", "I lost my keys.")]
    store = ListStore(
        Memory(number, resident, 3600 * number, "did", text, importance.EVERYDAY)
        for number, (resident, text) in enumerate(lived)
    )
    recalled = Recall(store).about("ada", "Where are the keys?", now=20_000, count=5)
    assert [memory.text for memory in recalled] == ["I left my keys in the kitchen.", "I watered the fern."]


@pytest.mark.parametrize(
    ("said", "stance"),
    [
        ("The elevator is broken.", "believes"),
        ("The lift is fixed.", "denies"),
        ("I doubt the lift is broken.", "doubts"),
    ],
)
def test_a_stance_is_read_with_a_worlds_own_names(said, stance):
    vocabulary = Vocabulary([("thing", "lift-1", ("lift", "elevator"))])
    notice = Notice("The lift is broken.")
    assert claims.stated_in(vocabulary, said, [notice]) == (notice, stance)
