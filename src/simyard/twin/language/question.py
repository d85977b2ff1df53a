"""The `task.question` section, which may also be written as an English sentence."""

import re
from typing import Annotated, Self

from pydantic import Field, model_validator

from simyard.config.settings import Settings
from simyard.twin.language.nouns import plural, spoken, with_article

MAX_SENTENCE_CHARS = 300
Name = Annotated[str, Field(min_length=1, max_length=MAX_SENTENCE_CHARS, pattern=r"\w")]
Way = Name | tuple[Name, Name]  # a door, or two ends that are each a room or a door

_KINDS = ("count", "exists", "room_of", "clear_width", "is_clear")
_IN_ROOM = r"(?: in (?:the|this) (?:building|scene|house|home|flat)| in (?P<room>.+))?"
_FROM_TO = r"(?:from|between) (?P<start>.+?) (?:to|and) (?P<end>.+)"
_SENTENCES = (
    ("count", rf"how many (?P<name>.+?)(?: (?:are|is)(?: there)?)?{_IN_ROOM}"),
    ("exists", rf"(?:is|are) there (?:an? |any )?(?P<name>.+?){_IN_ROOM}"),
    ("room_of", r"(?:where|in (?:which|what) room) (?:is|are) (?P<name>.+)"),
    ("room_of", r"(?:which|what) room (?:is|are|has|holds) (?P<name>.+?)(?: in)?"),
    ("clear_width", rf"how wide is the (?:clear )?(?:way|route) {_FROM_TO}"),
    ("clear_width", r"how wide is (?:the (?:clear )?(?:way|route) (?:through|to|at) )?(?P<name>.+)"),
    ("is_clear", rf"is the (?:way|route) {_FROM_TO} clear"),
    ("is_clear", r"is (?:the (?:way|route) (?:through|to|at) )?(?P<name>.+) clear"),
)
_FORMS = (
    '"How many chairs are there?", "Is there a printer in the office?", "In which room is the fridge?", '
    '"How wide is the clear way through the exit?" or "Is the exit clear?"'
)


class QuestionConfig(Settings):
    """One thing to find out. docs/twin/questions.md says how each is judged."""

    count: Name | None = None
    exists: Name | None = None
    room_of: Name | None = None
    clear_width: Way | None = None
    is_clear: Way | None = None
    room: Name | None = None  # narrows count and exists
    min_width_m: float = Field(0.8, gt=0, le=10)  # about what a wheelchair needs
    tolerance_m: float = Field(0.1, gt=0, le=10)
    choices: tuple[Name, ...] = Field((), max_length=26)  # the agent is told these

    @model_validator(mode="before")
    @classmethod
    def _read_sentence(cls, data: object) -> object:
        return _fields_of(data) if isinstance(data, str) else data

    @model_validator(mode="after")
    def _is_one_question(self) -> Self:
        if sum(getattr(self, kind) is not None for kind in _KINDS) != 1:
            raise ValueError(f"give exactly one of {', '.join(_KINDS)}")
        if self.room and not (self.count or self.exists):
            raise ValueError("room goes only with count or exists")
        return self

    @property
    def subject(self) -> str:
        """What an agent must find in order to answer."""
        named = self.count or self.exists or self.room_of or self.clear_width or self.is_clear or ""
        return spoken(named if isinstance(named, str) else named[1])

    @property
    def text(self) -> str:
        """The question as the agent is asked it."""
        return f"{self._sentence()} Answer with {self._form()}."

    def _sentence(self) -> str:
        where = f"in the {spoken(self.room)}" if self.room else "in this building"
        if self.count:
            return f"How many {plural(spoken(self.count))} are there {where}?"
        if self.exists:
            return f"Is there {with_article(spoken(self.exists))} {where}?"
        if self.room_of:
            return f"In which room is the {spoken(self.room_of)}?"
        way = self.clear_width or self.is_clear or ""
        ends = (
            f"through the {spoken(way)}" if isinstance(way, str) else "from the {} to the {}".format(*map(spoken, way))
        )
        if self.clear_width:
            return f"How wide is the clear way {ends}, at its narrowest?"
        return f"Is the way {ends} clear, with at least {self.min_width_m:g} m of free width?"

    def _form(self) -> str:
        if self.choices:
            return f"one of these: {', '.join(self.choices)}"
        if self.count or self.clear_width:
            return "a number" if self.count else "a width in metres"
        return "the room's name" if self.room_of else "yes or no"


def _fields_of(sentence: str) -> dict[str, object]:
    if len(sentence) > MAX_SENTENCE_CHARS:
        raise ValueError(f"a question may have at most {MAX_SENTENCE_CHARS} characters")
    words = " ".join(sentence.split()).rstrip("?？. ")
    for kind, pattern in _SENTENCES:
        if match := re.fullmatch(pattern, words, re.I):
            parts = {key: re.sub(r"^(?:the|an?) ", "", part, flags=re.I) for key, part in match.groupdict("").items()}
            return {kind: parts.get("name") or (parts["start"], parts["end"]), "room": parts.get("room") or None}
    raise ValueError(f"the scene cannot answer a question of this form; write it like {_FORMS}")
