"""Claims, and the stances that people take on them.

A stance is stated. Words alone count only where they are a claim's own sentence, its plain negation or its question.
"""

import functools
import itertools
import re
from collections.abc import Iterable
from typing import Annotated, Generic, Literal, NamedTuple, Protocol, TypeVar

from simyard.config.settings import any_case
from simyard.people.names import folded
from simyard.people.words import stem, terms

Stance = Literal["believes", "doubts", "denies"]
StatedStance = Annotated[Literal["confirms", "doubts", "denies"], any_case]  # what a text does to a claim
HELD: dict[str, Stance] = {"confirms": "believes", "doubts": "doubts", "denies": "denies"}

_AUXILIARIES = frozenset(("is", "are", "was", "were", "has", "have", "had", "will", "would", "can", "could", "should"))
_DO = frozenset(("do", "does", "did"))
_ARTICLES = frozenset(("the", "a", "an", "any"))
_PARTITIVES = frozenset(("some", "many", "several"))  # "some are" and "some are not" can both be true
_NEGATIONS = frozenset(("no", "not"))
_SPELT_OUT = (("’", "'"), ("won't", "will not"), ("can't", "can not"), ("cannot", "can not"), ("n't", " not"))
_SPELT_OUT_TOO = re.compile(r"\b(there|it|that)'s\b")
_STORY = r"(?:the|that) (?:story|rumou?r|news|claim)"
_IS_FALSE = r"is (?:false|untrue|not true)"
_DENIAL = re.compile(rf"it {_IS_FALSE} that (.+)|{_STORY} that (.+) {_IS_FALSE}")
_DENIAL_OF_A_TOPIC = re.compile(rf"{_STORY} about (.+) {_IS_FALSE}")
_WHETHER = re.compile(r"(?:is it true|do you (?:believe|think))(?: that)? (.+)")
# A text with one of these may contradict a claim. They are only ever a reason to ask which is meant.
_MAY_CONTRADICT = re.compile(
    r"\b(?:no|not|never|nobody|nothing|false|untrue|lie[sd]?|lying|hoax|myth|fake|nonsense|rubbish|wrong|mistake\w*|"
    r"made up|debunk\w*|den(?:y|ie[sd])|disprove\w*|doubt\w*|story|rumou?rs?|cancell?ed|called off)\b"
)
_SAY_NOTHING = frozenset(terms("no not never know hear heard say said tell told think news story rumour rumor true"))


class Claim(Protocol):
    """Something that can be believed, doubted or denied."""

    @property
    def text(self) -> str: ...


ClaimT = TypeVar("ClaimT", bound=Claim)


class Statement(NamedTuple, Generic[ClaimT]):
    """A claim, and the stance that some words take on it."""

    fact: ClaimT
    stance: Stance


def in_words(fact: Claim, stance: Stance) -> str:
    """What someone says who holds that stance."""
    endings = {"believes": "", "doubts": " But I doubt it.", "denies": " That is not true."}
    return fact.text if stance == "believes" else f'People say: "{fact.text}"{endings[stance]}'


def stance_in(text: str, sentence: str) -> Stance | None:
    """Returns `believes` if the text is the claim's sentence, `denies` if it is its plain negation, and else None."""
    if _is_asked(text) != _is_asked(sentence):
        return None
    said = _spelt_out(text)
    own = _spelt_out(sentence)
    if stance := _compare(said, own):
        return stance
    if denial := _DENIAL.fullmatch(said):
        return "denies" if _compare(denial[1] or denial[2], own) == "believes" else None
    denial = _DENIAL_OF_A_TOPIC.fullmatch(said)
    return "denies" if denial and terms(denial[1]) and _is_part_of(denial[1], own) else None


def stated_in(text: str, facts: Iterable[ClaimT]) -> Statement[ClaimT] | None:
    """Finds the one claim of which the text is the sentence or the plain negation."""
    found = [Statement(fact, stance) for fact in facts if (stance := stance_in(text, fact.text))]
    repeated = [statement for statement in found if statement.stance == "believes"]
    if repeated:
        return repeated[0]
    return found[0] if len({statement.fact.text for statement in found}) == 1 else None


def asked_in(question: str, facts: Iterable[ClaimT]) -> Statement[ClaimT] | None:
    """Finds the claim that a yes-or-no question asks about. The stance is that of someone who would answer yes."""
    readings = _as_statements(_spelt_out(question))
    for fact in facts:
        for reading in readings:
            if stance := _compare(reading, _spelt_out(fact.text)):
                return Statement(fact, stance)
    return None


def is_negative(text: str) -> bool:
    """True for a text that has the form of a plain negation."""
    said = _spelt_out(text)
    return bool(_NEGATIONS.intersection(said.split()) or _DENIAL.fullmatch(said) or _DENIAL_OF_A_TOPIC.fullmatch(said))


def perhaps_contradicted(text: str, facts: Iterable[ClaimT]) -> list[ClaimT]:
    """Lists the claims that a text might doubt or deny, so that its author can be asked which is meant."""
    if not _MAY_CONTRADICT.search(_spelt_out(text)):
        return []
    words = _keywords(text)
    return [fact for fact in facts if words & _keywords(fact.text)]


def _is_asked(text: str) -> bool:
    return text.rstrip().endswith(("?", "？"))


@functools.lru_cache(maxsize=4096)
def _spelt_out(text: str) -> str:
    """Returns the words in lower case, without punctuation or contractions."""
    text = folded(text)
    for short, long in _SPELT_OUT:
        text = text.replace(short, long)
    return " ".join(re.findall(r"[^\s.,;:!?\"“”()。！？]+|(?<=\d)[.,](?=\d)", _SPELT_OUT_TOO.sub(r"\1 is", text)))


def _compare(said: str, own: str) -> Stance | None:
    """Compares two sentences that may differ only in their articles, and in one plain `no` or `not`."""
    words, own_words = _without_articles(said), _without_articles(own)
    if words == own_words:
        return "believes"
    return "denies" if _negates(words, own_words) or _negates(own_words, words) else None


def _negates(negative: list[str], positive: list[str]) -> bool:
    """True if the first has `no` or `not` after its first auxiliary verb, and is otherwise the second."""
    verb = next((place for place, word in enumerate(negative[:-1]) if word in _AUXILIARIES | _DO), None)
    if verb is None or negative[verb + 1] not in _NEGATIONS:
        return False
    subject, rest = negative[:verb], negative[verb + 2 :]
    if _PARTITIVES.intersection(subject):
        return False
    if negative[verb] in _DO:
        return list(map(stem, subject + rest)) == list(map(stem, positive))
    return [*subject, negative[verb], *rest] == positive


def _as_statements(question: str) -> list[str]:
    """Lists the statements that a yes-or-no question could have been made from."""
    if _NEGATIONS.intersection(question.split()[:3]):  # yes to "Isn't it shut?" means either
        return []
    if whether := _WHETHER.fullmatch(question):
        return [whether[1]]
    verb, *rest = question.split() or [""]
    splits = [(rest[:place], rest[place:]) for place in range(1, len(rest))]
    if verb in _AUXILIARIES:
        return [" ".join([*subject, verb, *after]) for subject, after in splits]
    if verb not in _DO:
        return []
    endings = {"do": ("",), "does": ("s", "es"), "did": ("", "d", "ed")}[verb]
    return [" ".join([*subject, main + end, *after]) for subject, (main, *after) in splits for end in endings]


def _is_part_of(part: str, whole: str) -> bool:
    return f" {' '.join(_without_articles(part))} " in f" {' '.join(_without_articles(whole))} "


def _without_articles(sentence: str) -> list[str]:
    """Drops the articles. One before a verb or at the end stays, since it is a name, as in "plan A"."""
    pairs = itertools.pairwise([*sentence.split(), ""])
    return [word for word, after in pairs if word not in _ARTICLES or not after or after in _AUXILIARIES]


@functools.lru_cache(maxsize=4096)
def _keywords(text: str) -> frozenset[str]:
    return frozenset(terms(text)) - _SAY_NOTHING
