"""Words settle a stance only where they are the claim's own sentence, its plain negation or its question."""

from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simyard.people import claims


class Notice(NamedTuple):
    text: str


RATS = "There are rats in the cafe."


@pytest.mark.parametrize(
    ("text", "sentence", "stance"),
    [
        ("there are rats in the cafe", RATS, "believes"),
        ("There are no rats in the cafe.", RATS, "denies"),
        ("There aren’t any rats in the cafe!", RATS, "denies"),
        ("It is not true that there are rats in the cafe.", RATS, "denies"),
        ("The story about rats in the cafe is false.", RATS, "denies"),
        (RATS, "There are no rats in the cafe.", "denies"),
        ("The mill doesn't leak.", "The mill leaks.", "denies"),
        ("The news about the circus is false", "A circus is coming to town.", "denies"),
        ("咖啡馆里有老鼠。", "咖啡馆里有老鼠", "believes"),
        ("The health office has debunked the story about rats in the cafe.", RATS, None),
        ("Inspectors found the cafe spotless.", RATS, None),
        ("There are no rats in the park.", RATS, None),
        ("There are rats in the cafe?", RATS, None),
        ("The story about the mill is false.", RATS, None),
        ("The south bridge is open.", "The north bridge is shut.", None),
        ("Miller beat Garcia.", "Garcia beat Miller.", None),
        ("The fare is 1.50.", "The fare is 150.", None),
        ("Some shops are not shut.", "Some shops are shut.", None),
        ("Plan A is dropped.", "The plan is dropped.", None),
    ],
)
def test_a_stance_is_read_only_from_the_sentence_or_its_plain_negation(text, sentence, stance):
    assert claims.stance_in(text, sentence) == stance


@pytest.mark.parametrize(
    ("question", "sentence", "yes_means"),
    [
        ("Are there rats in the cafe?", RATS, "believes"),
        ("Are there any rats in the cafe?", "There are no rats in the cafe.", "denies"),
        ("Is it true that there are rats in the cafe?", RATS, "believes"),
        ("Does the mill leak?", "The mill leaks.", "believes"),
        ("Aren't there rats in the cafe?", RATS, None),
        ("Do immigrants commit more crimes than natives?", "Immigrants commit fewer crimes than natives.", None),
    ],
)
def test_a_question_is_about_a_claim_only_if_it_is_that_claims_own(question, sentence, yes_means):
    found = claims.asked_in(question, [Notice(sentence)])
    assert (found and found.stance) == yes_means


def test_a_denial_that_fits_two_claims_is_of_neither():
    notices = [Notice(RATS), Notice("The cafe is for sale.")]
    assert claims.stated_in("The story about the cafe is false.", notices) is None


_WORDS = st.lists(st.sampled_from(["mill", "north", "bridge", "shut", "old", "open"]), min_size=1, max_size=4)


@settings(max_examples=50, derandomize=True)
@given(_WORDS, _WORDS, _WORDS)
def test_a_negation_denies_its_own_sentence_and_no_other(subject, said, other):
    negation = f"The {' '.join(subject)} is not {' '.join(said)}."
    sentence = f"The {' '.join(subject)} is {' '.join(other)}."
    assert claims.stance_in(negation, sentence) == ("denies" if said == other else None)
