"""Reading a line, finding what bears on it, and checking a reply, in a world that is not the town."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simyard.people.conversation import MAX_LINES, Utterance, utterances, with_line
from simyard.people.grounding import Grounds
from simyard.people.notes import Note, answering, bearing_on, stumbling_word
from simyard.people.reading import Subject, read
from simyard.people.set_phrases import plain_answer
from simyard.people.vocabulary import Vocabulary

VOCABULARY = Vocabulary(
    [
        ("person", "ada", ("Ada",)),
        ("person", "bo", ("Bo",)),
        ("place", "kitchen", ("kitchen",)),
        ("place", "garage", ("garage",)),
        ("item", "mug", ("mug",)),
        ("item", "pencil", ("pencil",)),
    ]
)
ADA, BO, MUG = Subject("person", "ada"), Subject("person", "bo"), Subject("item", "mug")
NOTES = [
    Note("Bo sleeps in the garage.", BO, "sleep sleeps", "where"),
    Note("The mug is in the kitchen.", MUG, "where"),
    Note("The mug costs 3 credits.", MUG, "much cost", "how"),
    Note("A pencil costs 5 credits."),
]


def _read(text, *earlier):
    return read(text, VOCABULARY, [Utterance("", line) for line in earlier], [ADA])


@pytest.mark.parametrize(
    ("earlier", "line", "answer"),
    [
        ((), "wheres teh mug", 1),
        (("Do you know Bo?", "Yes."), "Where does he sleep?", 0),
        (("Have you seen the mug?", "Yes."), "how much is it", 2),
    ],
)
def test_a_line_is_answered_through_slips_and_pronouns(earlier, line, answer):
    assert answering(_read(line, *earlier), NOTES) is NOTES[answer]


@pytest.mark.parametrize(
    ("line", "word"),
    [("Where does he sleep?", "he"), ("Where is the purple mug?", "purple"), ("Where is the mug not?", "not")],
)
def test_one_word_that_no_note_has_stops_the_answer(line, word):
    assert (answering(_read(line), NOTES), stumbling_word(_read(line), NOTES)) == (None, word)


def test_a_note_bears_on_a_line_that_it_does_not_answer():
    assert bearing_on(_read("honestly where did that chipped mug vanish"), NOTES, 1) == [NOTES[1]]
    assert bearing_on(_read("my dog died"), NOTES, 3) == []


@pytest.mark.parametrize(
    ("sentence", "invention"),
    [
        ("Oh, the mug is in the kitchen, I think.", None),
        ("The mug is three credits.", None),
        ("I am sorry about your hamster.", None),
        ("I do not know any Gustav.", None),
        ("Gustav is lovely.", "gustav"),
        ("You should ask Helga.", "helga"),
        ("There is a bakery next to it.", "bakery"),
        ("We have croissants.", "croissants"),
        ("My hamster is fine.", "hamster"),
        ("The mug is in the garage.", "mug at garage"),
        ("The mug is 5 credits.", "5 credit"),
        ("The mug is $3.", "3 dollar"),
        ("The mug is free.", "free"),
        ("I have lived here for twenty years.", "twenty"),
    ],
)
def test_a_sentence_may_name_only_what_its_speaker_knows(sentence, invention):
    grounds = Grounds(VOCABULARY, [note.text for note in NOTES], ["my hamster died"], ["Do you know Gustav?"])
    assert grounds.invention_in(sentence) == invention


@pytest.mark.parametrize(
    ("line", "answer"),
    [("Yes please!", True), ("ok ill take one", True), ("No thanks.", False)]
    + [(line, None) for line in ("ok thanks", "yes but not that one", "no, yes", "sure?", "I know")],
)
def test_only_a_plain_yes_or_no_answers_an_offer(line, answer):
    assert plain_answer(line) is answer


@settings(max_examples=30)
@given(st.lists(st.tuples(st.sampled_from(["Al", "Al B"]), st.text(max_size=8)), max_size=40))
def test_a_transcript_keeps_its_newest_lines_with_their_speakers(said):
    lines = []
    for speaker, text in said:
        lines = with_line(lines, Utterance(speaker, text))
    wanted = [(speaker, " ".join(text.split())) for speaker, text in said]
    assert min(len(said), 12) <= len(lines) <= MAX_LINES
    assert utterances(lines, ["Al", "Al B"]) == wanted[len(said) - len(lines) :]
