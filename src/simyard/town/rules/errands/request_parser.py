"""Reads a clear request into steps. One word that it does not know makes the whole request unread."""

import contextlib
import re
from collections import defaultdict
from collections.abc import Mapping

from simyard.people.words import without_accents
from simyard.town.rules.errands.kinds import ERRAND_KINDS, RECIPE, kind_of
from simyard.town.state.scenario import MAX_STEPS, Scenario, Step

MAX_CHARS = 1000  # of a request; it bounds the time that the patterns can take
_FORBIDDING = re.compile(r"(?:do not|don'?t|not|never|avoid)\b(?! forget)")
_OPENING = re.compile(
    r"^(?:(?:please|hey|hi|now|first|(?:can|could|would|will) you|i'd like you to|i want you to)[ ,]+)+"
)
_CLOSING = re.compile(r"(?:[ ,]+(?:please|thanks|thank you))+$")
_AS_A_FAVOUR = " for me"
_SPELLINGS = {"organise": "organize", "neighbourhood": "neighborhood", "sameer": "samir"}
_JOIN = re.compile(r"(\s*[,;.]?\s*\b(?:and then|after that,?|then|and)\s+|\s*[,;.]\s+)")
_ARTICLES = re.compile(r"\b(?:the|a|an|some|your)\s+")


def forbidding_word(text: str) -> str | None:
    """The word with which a request begins by saying what not to do, if it does."""
    match = _FORBIDDING.match(without_opening(text))
    return match[0] if match else None


def without_opening(text: str) -> str:
    return _OPENING.sub("", plain(text))


def words_of(text: str) -> str:
    """Returns the text in lower case, without accents or articles."""
    return _ARTICLES.sub("", plain(text)).strip(" .!?")


def plain(text: str) -> str:
    letters = without_accents(text.casefold().replace("’", "'"))
    return " ".join(_SPELLINGS.get(word, word) for word in letters.replace("_", " ").split())


def _says_again(steps: list[Step], step: Step) -> bool:
    """True for the second half of "come back and report", which says one thing twice."""
    return step.kind == "report" and steps[-1:] == [step]


class Names:
    """Finds an id by name.

    A name that fits two things fits neither, unless it is exactly the id or full name of one.
    """

    def __init__(self) -> None:
        self.ids: set[str] = set()
        self._ids: dict[tuple[bool, str], set[str]] = defaultdict(set)

    def add(self, key: str, *names: str, exact: bool = True) -> None:
        self.ids.add(key)
        for name in names:
            self._ids[exact, words_of(name)].add(key)

    def get(self, words: str) -> str | None:
        found = self._ids.get((True, words)) or self._ids.get((False, words)) or ()
        return next(iter(found)) if len(found) == 1 else None

    def __getitem__(self, words: str) -> str:
        if not (key := self.get(words)):
            raise KeyError(words)
        return key

    def words(self) -> set[str]:
        return {word for _, name in self._ids for word in name.split()}


class RequestParser:
    """Splits a request into clauses, and reads each by the wording that the kinds of step give."""

    def __init__(self, scenario: Scenario, people: Mapping[str, str]) -> None:
        self._scenario = scenario
        self.people, self.places, self.items, self.things, phrases = (Names() for _ in range(5))
        for key, name in people.items():
            self.people.add(key, key, name)
            self.people.add(key, name.split()[0], exact=False)
        for names, entries in ((self.places, scenario.places), (self.items, scenario.items)):
            for entry in entries:
                names.add(entry.id, entry.id, entry.name)
                names.add(entry.id, *entry.aliases, exact=False)
        for name in {thing.name.casefold() for thing in scenario.things if thing.name}:
            self.things.add(name, name)
            self.things.add(name, name.split()[-1], exact=False)
        for undertaking in scenario.undertakings:
            phrases.add(undertaking.id, *undertaking.phrases)
        fields = {"kind": phrases, "place": self.places, "item": self.items, "thing": self.things}
        self._names = (self.people, *fields.values())
        self._lookups = {field: names.__getitem__ for field, names in fields.items()}

    def parse(self, text: str, resident: str, speaker: str, *, may_have_gaps: bool = False) -> list[Step] | None:
        """Returns the steps, or None. With `may_have_gaps`, a step may leave out whom it is for, or its time."""
        if len(text) > MAX_CHARS:
            return None
        steps, unread = self._read(text, resident, speaker)
        names_self = any(resident in (step.person, *step.guests) for step in steps)
        has_gaps = any(kind_of(step.kind, self._scenario).gap_in(step.as_data()) for step in steps)
        is_usable = not unread and not names_self and (may_have_gaps or not has_gaps)
        return steps if is_usable and 0 < len(steps) <= MAX_STEPS else None

    def stopping_word(self, text: str, resident: str, speaker: str) -> str:
        """The word at which the reading of a request stops: the first that is unknown, or else out of place."""
        steps, unread = self._read(text, resident, speaker)
        if any(resident in (step.person, *step.guests) for step in steps):
            return resident
        words: list[str] = re.findall(r"[\w':-]+", unread) or ["then" if steps else text[:80]]
        wordings = " ".join(pattern for kind in ERRAND_KINDS.values() for pattern in kind.patterns)
        known = {"me", "and", *re.findall(r"(?<![<\w])[a-z]+", wordings)}.union(
            *(names.words() for names in self._names)
        )
        read = next(
            (count for count in range(len(words) - 1, 0, -1) if self._step(" ".join(words[:count]), speaker)), 0
        )
        return next((word for word in words[read:] if word not in known), words[read])

    def _read(self, text: str, resident: str, speaker: str) -> tuple[list[Step], str]:
        """Returns the steps of the clauses that can be read, and the words from the first that cannot."""
        words = words_of(re.sub(r"\b([ap])\.m\.?", r"\1m", text, flags=re.I))
        addressee, comma, rest = words.partition(", ")
        if comma and self.people.get(addressee) == resident:
            words = rest
        parts = _JOIN.split(_CLOSING.sub("", _OPENING.sub("", words)))
        steps = list[Step]()
        clause = ""
        # "and" also joins guests and lies within names, so a clause grows until it can be read.
        for part, joint in zip(parts[::2], [*parts[1::2], ""], strict=True):
            clause += part
            step = self._step(clause, speaker) or self._step(clause.removesuffix(_AS_A_FAVOUR), speaker)
            if step and not _says_again(steps, step):
                steps.append(step)
            clause = "" if step else clause + joint
        return steps, clause

    def _step(self, clause: str, speaker: str) -> Step | None:
        lookups = self._lookups | {"person": lambda words: speaker if words == "me" else self.people[words]}
        for kind in (RECIPE, *ERRAND_KINDS.values()):
            for pattern in kind.patterns:
                if match := re.fullmatch(pattern, clause):
                    with contextlib.suppress(KeyError, ValueError):
                        return kind.read({field: words for field, words in match.groupdict().items() if words}, lookups)
        return None
