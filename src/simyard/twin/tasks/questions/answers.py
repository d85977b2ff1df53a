"""A question with its true answer."""

from collections.abc import Callable
from dataclasses import dataclass

from simyard.embodied.language.answer_forms import Answer, AnswerForm


@dataclass(frozen=True)
class Question:
    """A question with its true answer. Only `text`, `form` and `choices` may reach an agent that is not privileged."""

    text: str
    form: AnswerForm
    choices: tuple[str, ...]  # what a menu offers
    truth: str
    evidence: tuple[str, ...]  # the things and rooms that the truth rests on, as a goal names them
    matches: Callable[[Answer], bool]
    warning: str | None = None
    menu_warning: str | None = None  # matters only to an agent that has to pick from `choices`

    def is_right(self, answer: str) -> bool:
        """True if the answer can be read, and is the truth."""
        value = self.form.read(answer)
        return value is not None and self.matches(value)
