"""Checks that a sentence names only people, places, things and numbers that its speaker knows.

It compares English words, and errs on the side of silence: a sentence that it refuses is simply not spoken.
"""

import itertools
import re
from collections.abc import Callable, Iterable, Iterator

from simyard.people.reading import subjects_in
from simyard.people.spelling import GRAMMAR_WORDS, is_everyday, spelt_out
from simyard.people.vocabulary import Vocabulary, plain_words
from simyard.people.words import stem

_NUMBERS = {
    word: str(number)
    for number, word in enumerate("two three four five six seven eight nine ten eleven twelve".split(), 2)  # noqa: SIM905
}
_LARGE_NUMBERS = re.compile(r"\d+|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|(?:dozen|hundred|thousand)s?")
# The words after one of these, up to the next grammar word, name something.
_OPENS_A_NAME = frozenset(
    """
    a about an and any at buy called for from got has have her his in like love my named no of on or our sell sells
    serve some that the their these this those try with your
    """.split()  # noqa: SIM905
)
_NO_THING = re.compile(r"\w{3,}(?:ly|ed|ing|ful|ous|ive|[ai]ble|ness|less|ment|ity|[ae]nce|est|ish|\w\wtion|ship)")
_NEGATIONS = frozenset(("not", "no", "never", "nothing"))


def things_in(text: str) -> list[str]:
    """The words of a text that name someone or something particular, or are numbers."""
    sentences = re.findall(r"[^.!?]+", text)
    return list(dict.fromkeys(word for sentence in sentences for word in _particulars(sentence)))


class Grounds:
    """What a speaker can draw on in one reply.

    `known` are the texts that they know. `told` is what the listener has stated, which may be repeated, though not
    as the speaker's own. `asked` is what the listener has asked about, which may only be denied or asked back.
    With `is_abstract`, a word that it accepts needs no grounds.
    """

    def __init__(
        self,
        vocabulary: Vocabulary,
        known: Iterable[str],
        told: Iterable[str],
        asked: Iterable[str],
        is_abstract: Callable[[str], bool] | None = None,
    ) -> None:
        self._is_abstract = is_abstract
        self._vocabulary = vocabulary
        self._texts = list(known)
        self._known = _stems(self._texts)
        self._told = _stems(told)
        self._asked = _stems(asked)

    def invention_in(self, sentence: str) -> str | None:
        """The first thing that the sentence makes up, if any."""
        words = spelt_out(sentence)
        only_echoes = sentence.rstrip().endswith("?") or not _NEGATIONS.isdisjoint(words)
        own = _following(words, "my", "our")
        for word in things_in(sentence):
            is_repeated = _stem(word) in self._told or (only_echoes and _stem(word) in self._asked)
            if not self._knows(word) and (word in own or not is_repeated) and not self._names_nothing(word, sentence):
                return word
        return None if only_echoes else self._mismatch(sentence) or self._wrong_price(sentence)

    def _knows(self, word: str) -> bool:
        return _stem(word) in self._known or (word in self._vocabulary and not word.isdigit())

    def _names_nothing(self, word: str, sentence: str) -> bool:
        is_common_noun = word in sentence and word not in _NUMBERS and not _LARGE_NUMBERS.fullmatch(word)
        return bool(is_common_noun and self._is_abstract and self._is_abstract(word))

    def _mismatch(self, sentence: str) -> str | None:
        """Finds a person or an item that is put at a place with which nothing known connects it."""
        names = [name for name, mentions in self._vocabulary.split(sentence) if mentions and not is_everyday(name)]
        meanings = {name: set(subjects_in(name, self._vocabulary)) for name in names}
        places = [name for name in names if any(subject.kind == "place" for subject in meanings[name])]
        connected = [set(subjects_in(text, self._vocabulary)) for text in self._texts] if places else []
        for place, other in itertools.product(places, names):
            is_known = any(meanings[place] & named and meanings[other] & named for named in connected)
            if other not in places and not is_known:
                return f"{other} at {place}"
        return None

    def _wrong_price(self, sentence: str) -> str | None:
        """Finds a price that nothing known gives for the items that the sentence names."""
        items = {subject for subject in subjects_in(sentence, self._vocabulary) if subject.kind == "item"}
        clauses = (clause for text in self._texts for clause in re.split(", | and ", text))
        sources = (text for text in clauses if not items or items.intersection(subjects_in(text, self._vocabulary)))
        known = {price for text in sources for price in _prices(text)}
        return next((price for price in _prices(sentence) if price not in known and (items or price != "free")), None)


def _particulars(sentence: str) -> Iterator[str]:
    capitalised = {
        plain for word in re.findall(r"[^\W_]+", sentence) if word[0].isupper() for plain in plain_words(word)
    }
    is_in_a_name = False
    for position, word in enumerate(spelt_out(sentence)):
        if word in _NUMBERS or _LARGE_NUMBERS.fullmatch(word):
            yield word
        elif not is_everyday(word):
            is_proper = word in capitalised
            if (is_proper and position) or ((is_proper or is_in_a_name) and not _NO_THING.fullmatch(word)):
                yield word
        is_in_a_name = word in _OPENS_A_NAME or (is_in_a_name and word not in GRAMMAR_WORDS)


def _following(words: list[str], *leaders: str) -> set[str]:
    return {word for before, word in itertools.pairwise(words) if before in leaders}


def _prices(text: str) -> Iterator[str]:
    words = [
        _NUMBERS.get(word, "1" if word == "one" else word)
        for word in plain_words(re.sub(r"[$£€](\d+)", r"\1 dollars", text))
    ]
    for word, following in itertools.pairwise([*words, ""]):
        if word == "free":
            yield word
        elif word.isdigit() and stem(following) in ("credit", "coin", "dollar", "pound", "euro", "cent", "buck"):
            yield f"{word} {stem(following)}"


def _stem(word: str) -> str:
    return _NUMBERS.get(word) or stem(word)


def _stems(texts: Iterable[str]) -> set[str]:
    return {_stem(word) for text in texts for word in spelt_out(text)}
