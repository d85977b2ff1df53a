"""Reads a clear request into steps. One word that it does not know makes the whole request unread."""

import contextlib
import re
from collections import defaultdict
from collections.abc import Mapping

from simyard.people.words import without_accents
from simyard.town.rules.errands.kinds import ERRAND_KINDS, RECIPE
from simyard.town.state.scenario import MAX_STEPS, Scenario, Step

MAX_CHARS = 1000  # of a request; it bounds the time that the patterns can take
_NEGATION = re.compile(r"\b(?:not|never|no|nobody|nothing|neither|nor|cannot|dont|without|stop|avoid|refrain|\w+n't)\b")
_OPENING = re.compile(
    r"^(?:(?:please|hey|hi|now|first|(?:can|could|would|will) you|i'd like you to|i want you to)[ ,]+)+"
)
_CLOSING = re.compile(r"(?:[ ,]+(?:please|thanks|thank you|for me))+$")
_SPELLINGS = {"organise": "organize", "neighbourhood": "neighborhood", "sameer": "samir"}
_JOIN = re.compile(r"(\s*[,;.]?\s*\b(?:and then|after that,?|then|and)\s+|\s*[,;.]\s+)")
_ARTICLES = re.compile(r"\b(?:the|a|an|some|your)\s+")


def forbids(text: str) -> bool:
    """Whether the request's main verb is negated, as opposed to some condition on it."""
    return bool(_NEGATION.search(" ".join(_OPENING.sub("", _plain(text)).split()[:4])))


def words_of(text: str) -> str:
    """Returns the text in lower case, without accents or articles."""
    return _ARTICLES.sub("", _plain(text)).strip(" .!?")


def _plain(text: str) -> str:
    letters = without_accents(text.casefold().replace("’", "'"))
    return " ".join(_SPELLINGS.get(word, word) for word in letters.replace("_", " ").split())


def _says_again(steps: list[Step], step: Step) -> bool:
    """True for the second half of "come back and report", which says one thing twice."""
    return step.kind == "report" and steps[-1:] == [step]


class _Names:
    """Finds an id by name.

    A name that fits two things fits neither, unless it is exactly the id or full name of one.
    """

    def __init__(self) -> None:
        self._ids: dict[tuple[bool, str], set[str]] = defaultdict(set)

    def add(self, key: str, *names: str, exact: bool = True) -> None:
        for name in names:
            self._ids[exact, words_of(name)].add(key)

    def get(self, words: str) -> str | None:
        found = self._ids.get((True, words)) or self._ids.get((False, words)) or ()
        return next(iter(found)) if len(found) == 1 else None

    def __getitem__(self, words: str) -> str:
        if not (key := self.get(words)):
            raise KeyError(words)
        return key


class RequestParser:
    """Splits a request into clauses, and reads each by the wording that the kinds of step give."""

    def __init__(self, scenario: Scenario, people: Mapping[str, str]) -> None:
        self.people, self.places, self.items, self.things, phrases = (_Names() for _ in range(5))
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
        self._lookups = {field: names.__getitem__ for field, names in fields.items()}

    def parse(self, text: str, resident: str, speaker: str) -> list[Step] | None:
        if len(text) > MAX_CHARS or _NEGATION.search(_plain(text)):
            return None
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
            step = self._step(clause, speaker)
            if step and not _says_again(steps, step):
                steps.append(step)
            clause = "" if step else clause + joint
        names_self = any(resident in (step.person, *step.guests) for step in steps)
        return steps if steps and not clause and not names_self and len(steps) <= MAX_STEPS else None

    def _step(self, clause: str, speaker: str) -> Step | None:
        lookups = self._lookups | {"person": lambda words: speaker if words == "me" else self.people[words]}
        for kind in (RECIPE, *ERRAND_KINDS.values()):
            for pattern in kind.patterns:
                if match := re.fullmatch(pattern, clause):
                    with contextlib.suppress(KeyError, ValueError):
                        return kind.read(match.groupdict(), lookups)
        return None
