"""The form that an answer takes: one of a list, a point of a scale, any number, or free text."""

import math
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from simyard.config.settings import Settings
from simyard.town.state.scenario import Name

MAX_CHOICES, MAX_SCALE_POINTS = 30, 101
MAX_SCORED = 20  # the most tokens whose probabilities a server reports

Choice = Annotated[Name, BeforeValidator(lambda value: str(value).lower() if isinstance(value, bool) else value)]


def _as_shuffle(value: object) -> object:
    word = str(value).lower()
    return {"true": "all", "yes": "all", "on": "all", "false": "none", "no": "none", "off": "none"}.get(word, word)


class Form(Settings):
    """With no `choices`, `scale` or `number`, the answer is free text."""

    choices: tuple[Choice, ...] = Field((), max_length=MAX_CHOICES)
    scale: tuple[int, int] | None = None
    step: int = Field(1, ge=1)
    number: bool = False
    shuffle: Annotated[Literal["all", "reverse", "none"], BeforeValidator(_as_shuffle)] = "all"
    probabilities: bool | None = None  # by default, where the model runs in this process

    @model_validator(mode="after")
    def _has_one_form(self) -> Self:
        if sum(map(bool, (self.choices, self.scale, self.number))) > 1:
            raise ValueError("give at most one of choices, scale and number")
        if self.choices and len({choice.casefold() for choice in self.choices}) < max(2, len(self.choices)):
            raise ValueError("give two or more choices, each once")
        if self.scale and not 0 < self.scale[1] - self.scale[0] < MAX_SCALE_POINTS * self.step:
            raise ValueError(f"a scale is [lowest, highest], with at most {MAX_SCALE_POINTS} points")
        if self.step > 1 and (not self.scale or (self.scale[1] - self.scale[0]) % self.step):
            raise ValueError("`step` goes with a `scale`, and must lead from its lowest point to its highest")
        if self.probabilities and not 0 < len(self.options) <= MAX_SCORED:
            raise ValueError(f"`probabilities` needs `choices` or a `scale`, with at most {MAX_SCORED} answers")
        return self

    @property
    def points(self) -> range:
        return range(self.scale[0], self.scale[1] + 1, self.step) if self.scale else range(0)

    @property
    def options(self) -> tuple[str, ...]:
        """Every answer that can be given, as text. A number and free text have none."""
        return self.choices or tuple(map(str, self.points))

    @property
    def is_numeric(self) -> bool:
        return bool(self.scale or self.number)

    @property
    def limits(self) -> tuple[float, float]:
        """The least and the most that a numeric answer can be."""
        return self.scale or (-math.inf, math.inf)

    def in_words(self, order: tuple[str, ...] = ()) -> str:
        """Words the form for a prompt or a message, with the choices in this order."""
        if self.choices:
            return f"one of: {', '.join(order or self.choices)}"
        if self.scale:
            steps = f", in steps of {self.step}" if self.step > 1 else ""
            return f"a whole number from {self.scale[0]} to {self.scale[1]}{steps}"
        return "a number" if self.number else "a sentence or two"

    def choice_among(self, *words: str) -> str | None:
        """Finds the choice that is one of these words, in any letter case."""
        wanted = {word.casefold() for word in words}
        return next((choice for choice in self.choices if choice.casefold() in wanted), None)

    def choice_for(self, truth: bool) -> str | None:
        """Finds the choice that is the word for true, or for false."""
        return self.choice_among("yes", "true", "agree") if truth else self.choice_among("no", "false", "disagree")
