"""A question with its true answer, and how an agent's words are compared with that."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from simyard.scenes.building.names import same_name
from simyard.twin.language.grammar.amounts import in_digits

_YES = {"yes", "true", "はい", "是", "是的", "有"}
_NO = {"no", "false", "いいえ", "否", "不是", "没有"}
_HEDGE = r"\W*\w+\W+(?:or\b|(?:and\W+)?(?:yes|no)\W*$)"
_MAX_ROOM_WORDS = 6  # in one name
_MAX_ANSWER_CHARS = 1000  # a longer answer is wrong


@dataclass(frozen=True)
class Question:
    """A question with its true answer. Only `text` and `choices` may reach an agent that is not privileged."""

    text: str
    choices: tuple[str, ...]
    truth: str
    evidence: tuple[str, ...]  # the prim paths or regions' names that the truth rests on
    matches: Callable[[str], bool]
    warning: str | None = None

    def is_right(self, answer: str) -> bool:
        """True if the answer is the truth. An answer that hedges between two values is wrong."""
        return len(answer) <= _MAX_ANSWER_CHARS and self.matches(unicodedata.normalize("NFKC", answer).casefold())


def count_in(answer: str) -> int | None:
    words = re.findall(r"-?\d+(?:[.,]\d+)?|[a-z]+", in_digits(answer))
    numbers = {float(word.replace(",", ".")) for word in words if word[-1].isdigit()}
    numbers = numbers or {0 for word in words if word in ("no", "none")}
    return int(number) if len(numbers) == 1 and (number := numbers.pop()) % 1 == 0 else None


def yes_or_no_in(answer: str) -> bool | None:
    """Reads a yes or a no. "Yes, there is no obstacle" is a yes, and "yes or no" is neither."""
    words = re.findall(r"\w+", answer)
    said = [word in _YES for word in words if word in _YES | _NO]
    opens_with_it = bool(words) and words[0] in _YES | _NO and not re.match(_HEDGE, answer)
    return said[0] if said and (opens_with_it or len(set(said)) == 1) else None


def room_in(answer: str, rooms: Sequence[str]) -> str | None:
    """Finds the one room that the answer names. "Guest bedroom" does not also name the bedroom."""
    words = re.findall(r"\w+", answer)
    named = set[str]()
    start = 0
    while start < len(words):
        for length in range(min(_MAX_ROOM_WORDS, len(words) - start), 0, -1):
            phrase = " ".join(words[start : start + length])
            exact = [room for room in rooms if " ".join(re.findall(r"\w+", room.casefold())) == phrase]
            if found := exact or [room for room in rooms if same_name(room, phrase)]:
                named.update(found)
                break
        start += length
    return named.pop() if len(named) == 1 else None
