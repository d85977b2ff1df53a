"""What is done to a town in an experiment, and what its residents are asked. docs/town/experiments.md has the keys."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, StringConstraints, model_validator

from simyard.config.settings import Settings, any_case
from simyard.town.minds.settings import MindSettings
from simyard.town.rules.errands.request_parser import MAX_CHARS
from simyard.town.state.clock import in_words, seconds_at
from simyard.town.state.expressions import Expression
from simyard.town.state.scenario import Count, Id, Name

EVERYONE = "everyone"
MAX_CHOICES, MAX_SCALE_POINTS, MAX_WAVES = 30, 101, 100
_KINDS = ("tell", "announce", "close", "open", "price", "weather")


def _as_list(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


Moment = Annotated[str, BeforeValidator(lambda value: in_words(seconds_at(str(value))))]
Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_CHARS)]
Choice = Annotated[Name, BeforeValidator(lambda value: str(value).lower() if isinstance(value, bool) else value)]


class Intervention(Settings):
    """One thing that is done to the town at a set time."""

    at: Moment
    tell: Annotated[tuple[Name, ...], BeforeValidator(_as_list)] = ()  # who is told `text`, in private
    text: Words | None = None
    announce: Words | None = None
    claim: Id | None = None  # names the news, for a later denial, a rule or a table
    close: Name | None = None
    open: Name | None = None
    price: Name | None = None  # an item
    credits: Count | None = None
    place: Name | None = None
    weather: Annotated[Literal["clear", "rain"], any_case] | None = None

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if sum(bool(getattr(self, kind)) for kind in _KINDS) != 1:
            raise ValueError(f"give exactly one of {', '.join(_KINDS)}")
        if bool(self.tell) != bool(self.text):
            raise ValueError("`tell` names who is told, and `text` says what; give both")
        if bool(self.price) != (self.credits is not None) or (self.place and not self.price):
            advice = "give both, and `place` if you like"
            raise ValueError(f"`price` names an item, and `credits` is its new price; {advice}")
        if self.claim and not (self.tell or self.announce):
            raise ValueError("`claim` goes with `tell` or `announce`")
        return self

    def commands(self) -> Iterator[Mapping[str, object]]:
        if self.announce or [name.lower() for name in self.tell] == [EVERYONE]:
            yield {"type": "announce", "text": self.announce or self.text, "fact": self.claim}
        elif self.tell:
            yield from ({"type": "announce", "text": self.text, "fact": self.claim, "resident": n} for n in self.tell)
        elif self.price:
            yield {"type": "price", "item": self.price, "price": self.credits, "place": self.place}
        elif self.weather:
            yield {"type": "weather", "weather": self.weather}
        else:
            yield {"type": "close" if self.close else "open", "place": self.close or self.open}


class Survey(Settings):
    """A question for every resident. With no `choices`, `scale` or `number`, the answer is free text."""

    id: Name
    at: Annotated[tuple[Moment, ...], BeforeValidator(_as_list), Field(min_length=1, max_length=MAX_WAVES)]
    question: Words
    choices: tuple[Choice, ...] = Field((), max_length=MAX_CHOICES)
    scale: tuple[int, int] | None = None
    number: bool = False
    rule: Expression | None = None  # how the offline mind answers

    @model_validator(mode="after")
    def _has_one_form(self) -> Self:
        if sum(map(bool, (self.choices, self.scale, self.number))) > 1:
            raise ValueError("give at most one of choices, scale and number")
        if self.choices and len({choice.casefold() for choice in self.choices}) < max(2, len(self.choices)):
            raise ValueError("give two or more choices, each once")
        if self.scale and not 0 < self.scale[1] - self.scale[0] < MAX_SCALE_POINTS:
            raise ValueError(f"a scale is [lowest, highest], with at most {MAX_SCALE_POINTS} points")
        if len(set(self.at)) < len(self.at):
            raise ValueError("a time appears twice")
        return self


class Arm(Settings):
    """All that a worker needs, beside the model and the seed. It is part of the trial's key."""

    rules: int  # their version, so that another release's trials are not reused
    scenario: dict[str, Any]  # a scenario file's JSON, which the worker checks
    seconds: int
    interventions: tuple[Intervention, ...]
    surveys: tuple[Survey, ...]
    mind: MindSettings
    plugins: tuple[str, ...]
