"""Recall works for residents of any world."""

from simyard.people import importance
from simyard.people.memory import Memory
from simyard.people.recall import Recall


class ListStore(list):
    def memories(self, resident, *, limit):
        return [memory for memory in self if memory.resident == resident][-limit:]


def test_a_resident_recalls_only_their_own_memories_from_any_store():
    lived = [("ada", "I left my keys in the kitchen."), ("ada", "I watered the fern."), ("bo", "I lost my keys.")]
    store = ListStore(
        Memory(number, resident, 3600 * number, "did", text, importance.EVERYDAY)
        for number, (resident, text) in enumerate(lived)
    )
    recalled = Recall(store).about("ada", "Where are the keys?", now=20_000, count=5)
    assert [memory.text for memory in recalled] == ["I left my keys in the kitchen.", "I watered the fern."]
