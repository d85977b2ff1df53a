"""Finds the people, places, items and things that a piece of speech names."""

import copy
import re
from collections import ChainMap, defaultdict
from collections.abc import Iterable, Iterator, MutableMapping
from typing import Literal, NamedTuple, Self

from simyard.people.words import stem, without_accents

Kind = Literal["person", "place", "item", "thing", "role"]
Entry = tuple[Kind, str, tuple[str, ...]]
MAX_NAME_WORDS = 6
_ARTICLES = ("the", "a", "an")


class Mention(NamedTuple):
    """A name that was found in speech.

    `keys` are all that go by this name: ids, a thing's number, or for a role the people who have it.
    """

    kind: Kind
    keys: tuple[str, ...]


def plain_words(text: str) -> list[str]:
    """Splits text into words in lower case, without accents or a possessive's s."""
    return re.findall(r"[^\W_]+(?:'t\b)?", re.sub(r"'s\b", "", without_accents(text.casefold().replace("’", "'"))))


class Vocabulary:
    """The names that a world's residents know. Each entry is a kind, a key, and all its names."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._spellings: MutableMapping[str, None] = {}
        named: dict[tuple[str, ...], dict[Kind, list[str]]] = defaultdict(dict)
        for kind, key, names in entries:
            self._spellings.update(dict.fromkeys(plain_words(" ".join(names))))
            for words in {tuple(stem(word) for word in plain_words(name) if word not in _ARTICLES) for name in names}:
                named[words].setdefault(kind, []).append(key)
        self._named: MutableMapping[tuple[str, ...], list[Mention]] = {
            words: [Mention(kind, tuple(keys)) for kind, keys in kinds.items()]
            for words, kinds in named.items()
            if words
        }

    def __contains__(self, word: object) -> bool:
        """True for any word of any name, as `plain_words` gives it."""
        return word in self._spellings

    def with_newcomers(self, entries: Iterable[Entry]) -> Self:
        """A vocabulary that also has these names. One that is taken already keeps its meaning."""
        added = Vocabulary(entries)
        both = copy.copy(self)
        both._named = ChainMap(self._named, added._named)
        both._spellings = ChainMap(self._spellings, added._spellings)
        return both

    def split(self, text: str) -> Iterator[tuple[str, list[Mention]]]:
        """Yields each word or whole name in turn, with what it names. The longest name wins."""
        words = [word for word in plain_words(text) if word not in _ARTICLES]
        stems = tuple(map(stem, words))
        start = 0
        while start < len(words):
            ends = range(min(len(words), start + MAX_NAME_WORDS), start, -1)
            end = next((end for end in ends if stems[start:end] in self._named), start + 1)
            yield " ".join(words[start:end]), self._named.get(stems[start:end], [])
            start = end

    def named_in(self, text: str, kind: Kind) -> list[tuple[str, ...]]:
        return [mention.keys for _, mentions in self.split(text) for mention in mentions if mention.kind == kind]
