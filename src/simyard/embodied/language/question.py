"""The `task.question` section, which may also be written as an English sentence."""

import re
from typing import Annotated, Self

from pydantic import Field, model_validator

from simyard.config.settings import Settings
from simyard.embodied.language.answer_forms import AnswerForm, Kind
from simyard.embodied.language.nouns import plural, spoken, with_article
from simyard.scenes.building.words import is_numbered

MAX_SENTENCE_CHARS = 300
Name = Annotated[str, Field(min_length=1, max_length=MAX_SENTENCE_CHARS, pattern=r"\w")]
Way = Name | tuple[Name, Name]  # a door, or two ends that are each a room or a door

UPSTAIRS, DOWNSTAIRS = "upstairs", "downstairs"
_KINDS: dict[str, Kind] = {
    "count": "count",
    "exists": "yes or no",
    "room_of": "choice",
    "width": "length",
    "clear_width": "length",
    "is_clear": "yes or no",
    "exit_distance": "length",
    "step_free": "yes or no",
    "exit_sign": "yes or no",
}
_BUILDING = r"(?:the|this) (?:building|scene|house|home|flat)"
_WHERE = rf"(?: in {_BUILDING}| in (?P<room>.+?))??(?: on (?P<storey>.+)| (?P<side>{UPSTAIRS}|{DOWNSTAIRS}))?"
_FROM_TO = r"(?:from|between) (?P<start>.+?) (?:to|and) (?P<end>.+)"
_SENTENCES = (
    ("count", rf"how many (?P<name>.+?) does (?:{_BUILDING}|(?P<room>.+)) have"),
    ("count", rf"how many (?P<name>.+?)(?: (?:are|is)(?: there)?)?{_WHERE}"),
    ("exists", rf"(?:is|are) there (?:an? |any |at least one )?(?P<name>.+?){_WHERE}"),
    ("room_of", r"(?:where|in (?:which|what) room) (?:is|are) (?P<name>.+)"),
    ("room_of", r"(?:which|what) room (?:is|are|has|holds) (?P<name>.+?)(?: in)?"),
    ("clear_width", rf"how wide is the (?:clear )?(?:way|route) {_FROM_TO}"),
    ("clear_width", r"how wide is the (?:clear )?(?:way|route) (?:through|to|at) (?P<name>.+)"),
    ("width", r"how wide (?:is|are) (?P<name>.+)"),
    ("is_clear", rf"is the (?:way|route) {_FROM_TO} clear"),
    ("is_clear", r"is (?:the (?:way|route) (?:through|to|at) )?(?P<name>.+) clear"),
    ("exit_distance", r"how (?:far is it|long is the (?:longest )?walk) from (?P<name>.+) to (?:an|the nearest) exit"),
    ("step_free", r"can a wheelchair (?:get (?:in)?to|reach) (?P<name>.+)"),
    ("exit_sign", r"(?:can an exit sign be seen|is an exit sign visible) (?:from|in) (?P<name>.+)"),
)
_FORMS = (
    '"How many chairs are there?", "Is there a printer in the office?", "In which room is the fridge?", '
    '"How wide is door 3?", "Is the exit clear?" or "How far is it from the kitchen to an exit?"'
)


class QuestionConfig(Settings):
    """One thing to find out. docs/twin/questions.md says how each is judged."""

    count: Name | None = None
    exists: Name | None = None
    room_of: Name | None = None
    width: Name | None = None  # of a door or a stair
    clear_width: Way | None = None
    is_clear: Way | None = None
    exit_distance: Name | None = None  # this and the next two name a room
    step_free: Name | None = None
    exit_sign: Name | None = None
    room: Name | None = None  # this and `storey` narrow count and exists
    storey: Name | None = None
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
        if (self.room or self.storey) and not (self.count or self.exists):
            raise ValueError(f"{'room' if self.room else 'storey'} goes only with count or exists")
        return self

    @property
    def kind(self) -> str:
        return next(kind for kind in _KINDS if getattr(self, kind) is not None)

    @property
    def subject(self) -> str:
        """What an agent must find in order to answer."""
        named: Way = getattr(self, self.kind)
        return spoken(named if isinstance(named, str) else named[1])

    @property
    def form(self) -> AnswerForm:
        return AnswerForm(_KINDS[self.kind], self.choices, self.subject)

    @property
    def text(self) -> str:
        """The question as the agent is asked it."""
        return f"{self._sentence()} Answer with {self.form.in_words}."

    def _sentence(self) -> str:
        if self.count:
            return f"How many {plural(self.subject)} are there {self._where()}?"
        if self.exists:
            return f"Is there {with_article(self.subject)} {self._where()}?"
        named: Way = getattr(self, self.kind)
        way = f"through {_the(named)}" if isinstance(named, str) else "from {} to {}".format(*map(_the, named))
        return {
            "room_of": f"In which room is {_the(self.subject)}?",
            "width": f"How wide is {_the(self.subject)}, from side to side, without its frame?",
            "clear_width": f"How wide is the clear way {way}, at its narrowest?",
            "is_clear": f"Is the way {way} clear, with at least {self.min_width_m:g} m of free width?",
            "exit_distance": f"How far is the farthest corner of {_the(self.subject)} from an exit, on foot?",
            "step_free": f"Can a wheelchair get from an entrance into {_the(self.subject)}?",
            "exit_sign": f"With the doors shut, can an exit sign be seen from most of {_the(self.subject)}?",
        }[self.kind]

    def _where(self) -> str:
        room = self.room and f"in {_the(self.room)}"
        is_a_side = self.storey and self.storey.lower() in (UPSTAIRS, DOWNSTAIRS)
        storey = self.storey if is_a_side else self.storey and f"on {_the(self.storey)}"
        return " ".join(filter(None, [room, storey])) or "in this building"


def _the(name: str) -> str:
    words = spoken(name)
    return words if is_numbered(words) or words.isdecimal() else f"the {words}"


def _fields_of(sentence: str) -> dict[str, object]:
    if len(sentence) > MAX_SENTENCE_CHARS:
        raise ValueError(f"a question may have at most {MAX_SENTENCE_CHARS} characters")
    words = " ".join(sentence.split()).rstrip("?？. ")
    for kind, pattern in _SENTENCES:
        if match := re.fullmatch(pattern, words, re.I):
            parts = {key: re.sub(r"^(?:the|an?) ", "", part, flags=re.I) for key, part in match.groupdict("").items()}
            subject = parts.get("name") or (parts["start"], parts["end"])
            storey = parts.get("storey") or parts.get("side") or None
            return {kind: subject, "room": parts.get("room") or None, "storey": storey}
    raise ValueError(f"the scene cannot answer a question of this form; write it like {_FORMS}")
