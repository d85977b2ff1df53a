"""The forms that an answer may take: a count, a length, yes or no, or a choice. Nothing else is guessed at."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

from pydantic import JsonValue

from simyard.embodied.language.grammar.amounts import amount_at, is_two_numbers
from simyard.embodied.language.phrase import Amount
from simyard.scenes.building.words import meanings

Kind = Literal["count", "length", "yes or no", "choice"]
Answer = float | bool | str

MAX_ANSWER_CHARS = 1000
_YES_OR_NO = dict.fromkeys(("yes", "true", "はい", "是", "是的", "有"), True) | dict.fromkeys(
    ("no", "false", "いいえ", "否", "不是", "没有"), False
)
# The few openings that add nothing to what follows them.
_OPENING = re.compile(r"(?:there(?: is| are|'s)|it(?: is|'s)|they are|i (?:see|saw|count|counted|found)) ")
_COUNTERS = ("", "个", "つ", "個")
_SMALL = r"(?P<small>[0-9]{1,3}(?:\.[0-9]{1,3})?)"
_AND = r"(?:,? and |, |[ -]| - )?"
_INCHES = r"""(?:inch(?:es)?|in|"|′′|”)"""
# A length in a large unit and a small one, with the size of each in metres. An inch's mark is lost with the quotes.
_IN_TWO_UNITS = (
    (re.compile(rf"(?P<large>[0-9]{{1,6}}) ?(?:feet|foot|ft\.?|'|′){_AND}{_SMALL} ?{_INCHES}?"), 0.3048, 0.0254),
    (re.compile(rf"(?P<large>[0-9]{{1,6}}) ?(?:met(?:er|re)s?|m){_AND}{_SMALL} ?(?:centimet(?:er|re)s?|cm)"), 1, 0.01),
    (re.compile(r"(?P<large>[0-9]{1,6}) ?m ?(?P<small>[0-9]{2})"), 1, 0.01),
)
_IN_WORDS = {"count": "a number", "length": "a length in metres", "yes or no": "yes or no", "choice": "the room's name"}


@dataclass(frozen=True)
class AnswerForm:
    """What a question takes for an answer. With `choices`, it must be one of those too."""

    kind: Kind
    choices: tuple[str, ...] = ()
    subject: str = ""  # what is counted, which may follow the number

    @property
    def in_words(self) -> str:
        return f"one of these: {', '.join(self.choices)}" if self.choices else _IN_WORDS[self.kind]

    @property
    def schema(self) -> dict[str, JsonValue]:
        """The JSON schema of a reply that holds only the answer."""
        options = self.choices or (("yes", "no") if self.kind == "yes or no" else ())
        answer: JsonValue = {"type": "string", "enum": [*options]}
        answer = answer if options else {"type": "integer" if self.kind == "count" else "number"}
        return {
            "type": "object",
            "properties": {"answer": answer},
            "required": ["answer"],
            "additionalProperties": False,
        }

    def read(self, text: str) -> Answer | None:
        """Gives a number, a truth value or a choice. Gives None for any other text."""
        if len(text) > MAX_ANSWER_CHARS:
            return None
        words = _plain(text)
        if self.kind == "choice":
            return _choice_in(words, self.choices)
        if self.kind == "yes or no":
            return _YES_OR_NO.get(words)
        if self.kind == "length" and (length := length_in(text)) is not None:  # with any mark for feet or inches
            return length
        words = _OPENING.sub("", words, 1) if _OPENING.match(words) else words
        return length_in(words) if self.kind == "length" else _count_in(words, self.subject)


def length_in(text: str) -> float | None:
    """Reads a text that is one length, in metres. A bare number is in metres too."""
    if marked := re.fullmatch(r"\s*([0-9.]{1,9}) ?(?:(['’′])|[\"”″])\.?\s*", text):
        text = f"{marked[1]} {'ft' if marked[2] else 'in'}"
    words = _plain(text).replace("厘米", " cm").replace("公分", " cm").replace("毫米", " mm").replace("米", " m")
    words = " ".join(words.split()).removesuffix(" wide")
    for pattern, large_m, small_m in _IN_TWO_UNITS:
        if both := pattern.fullmatch(words):
            small = float(both["small"]) * small_m
            return round(int(both["large"]) * large_m + small, 9) if small < large_m - 1e-9 else None
    found = _amount_in(words)
    is_whole = found and found[1] == len(words) and found[0].unit in ("m", "bare") and words not in ("a", "an")
    return found[0].value if found and is_whole and found[0].value >= 0 else None


def _amount_in(words: str) -> tuple[Amount, int] | None:
    """Reads the amount that the words begin with. Two numbers in a row, as in "two-three", are a hedge."""
    return None if is_two_numbers(words) else amount_at(words, 0)


def _plain(text: str) -> str:
    return (
        " ".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split())
        .strip(" \"'*`!。")
        .rstrip(".")
    )


def _count_in(words: str, subject: str) -> float | None:
    if words == "none":
        return 0
    found = _amount_in(words)
    if not found or found[0].unit != "bare" or found[0].value < 0 or found[0].value % 1 or re.match(r"an?\b", words):
        return None
    rest = words[found[1] :].strip()
    is_the_subject = not re.search(r"\d", rest) and meanings(rest)[0] in meanings(subject)
    return found[0].value if rest in _COUNTERS or is_the_subject else None


def _choice_in(words: str, choices: tuple[str, ...]) -> str | None:
    """Finds the choice that the words are. "Office" is not "Office 2" where there is an Office 1 too."""
    shorter = re.sub(r"^(?:(?:it is|it's|they are) )?(?:in )?(?:the )?", "", words)
    for said in (words, shorter):
        if exact := [choice for choice in choices if re.sub(r"\W", "", _plain(choice)) == re.sub(r"\W", "", said)]:
            return exact[0]
    alike = [
        choice for choice in choices if meanings(choice)[0] == meanings(shorter)[0] and not re.search(r"\d", shorter)
    ]
    return alike[0] if len(alike) == 1 else None
