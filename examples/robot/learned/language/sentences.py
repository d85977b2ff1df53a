"""Turns marked-up instructions into text as people type it, slips and all, and says where each phrase lies."""

import re
import string
from dataclasses import dataclass
from random import Random

from language.composer import Composer
from language.phrases import Phrase

_MARK = re.compile(r"\[(\S+) ([^\[\]]*)\]")
_WORD = re.compile(r"[A-Za-z]+")
_FILLERS = ["um", "uh", "like", "just", "please", "now", "then", "really", "also", "there", "kindly"]


@dataclass(frozen=True)
class Sentence:
    text: str
    spans: list[tuple[int, int, Phrase | None]]  # ranges of characters; None for words that cannot be obeyed


def invent(random: Random, stray_words: list[str]) -> Sentence:
    composer = Composer(random, stray_words)
    marked = composer.instruction().replace("~", "")
    marked = re.sub(r"(?<![-=])>", ")", marked.replace("<", " ("))
    marked = marked.replace("«", "<").replace("»", ">").replace("?.", "?")
    slips = _Slips(random, composer.notes)
    text, spans = "", []
    parts = _MARK.split(marked)
    for plain, key, words in zip(parts[::3], parts[1::3], parts[2::3], strict=False):
        text += slips.between_phrases(plain)
        start = len(text)
        text += slips.in_phrase(words)
        spans.append((start, len(text), composer.phrases.get(key)))
    text += slips.between_phrases(parts[-1])
    if text.rstrip()[-1:].isalpha():
        text += random.choice(["", "", "", ".", ".", ".", ".", "!", "?", "..."])
    return Sentence(text, spans)


class _Slips:
    """One writer's habits. Capitals need none, as the tokenizer ignores them."""

    def __init__(self, random: Random, notes: bool) -> None:
        self.random = random
        self.terse = random.random() < (0.85 if notes else 0.07)
        self.unpunctuated = not notes and random.random() < 0.08
        self.numbered = random.random() < 0.01  # "akita_black_bowl_1"
        self.typos = 0.1 if random.random() < 0.1 else 0
        self.fillers = 0.07 if random.random() < 0.06 else 0

    def between_phrases(self, words: str) -> str:
        if self.terse:
            words = re.sub(r"\b(the|a)\b", "", words)
        if self.unpunctuated:
            words = re.sub("[,.?]", " ", words).replace("'", "")
        return _WORD.sub(lambda word: self._filler() + self._mistype(word[0], self.typos / 2), words)

    def in_phrase(self, words: str) -> str:
        words = _WORD.sub(lambda word: self._mistype(word[0], self.typos * 1.5), words)
        return words + " 1" * self.numbered

    def _filler(self) -> str:
        return f"{self.random.choice(_FILLERS)} " if self.fillers and self.random.random() < self.fillers else ""

    def _mistype(self, word: str, rate: float) -> str:
        if not rate or (len(word) < 4 and word not in ("the", "and", "put")) or self.random.random() > rate:
            return word
        at = self.random.randrange(1, len(word) - 1)
        head, letter, tail = word[:at], word[at], word[at + 1 :]
        wrong = self.random.choice("aeiou" if letter in "aeiou" else string.ascii_lowercase)
        swapped = head + tail[0] + letter + tail[1:]
        return self.random.choice([head + tail, head + letter * 2 + tail, swapped, swapped, head + wrong + tail])
