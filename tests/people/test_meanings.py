"""Notes by meaning, and abstract words, with the real embedding model."""

import pytest

from simyard.models import Model, ModelConfig
from simyard.people.grounding import Grounds
from simyard.people.meanings import Meanings
from simyard.town import Town

NOTES = ["It is raining just now.", "I burnt the first batch of scones yesterday.", "Noah is a teacher."]


@pytest.fixture(scope="module")
def meanings():
    return Meanings(Model(ModelConfig(backend="embedded")).embed)


def test_a_note_is_found_with_no_word_in_common(meanings):
    assert meanings.closest("ever had a baking disaster?", NOTES, [], 1) == [NOTES[1]]
    assert meanings.closest("quantum chromodynamics", NOTES, [], 3) == []


@pytest.mark.parametrize(
    ("sentence", "invented"),
    [
        ("That is a matter of tranquility.", None),
        ("I have an umbrella.", "umbrella"),
        ("I met Tranquility.", "tranquility"),
    ],
)
def test_an_abstract_word_is_no_invention_unless_it_is_a_name(meanings, sentence, invented):
    with Town() as town:
        grounds = Grounds(town.setting.vocabulary, NOTES, [], [], meanings.is_abstract)
    assert grounds.invention_in(sentence) == invented
