"""What a reply is read for, and what is found in it."""

from dataclasses import dataclass
from typing import Literal

from simyard.embodied.language.answer_forms import AnswerForm
from simyard.embodied.language.command import Command, action_text
from simyard.embodied.language.points import ImagePoint

Status = Literal["ok", "partial", "unparsed"]


@dataclass(frozen=True)
class ExpectedReply:
    """Which words end the task. Where it does not wait for them, they are no action."""

    done: bool = False
    answer: bool = False
    choices: tuple[str, ...] = ()  # answers that are known as such even with nothing to mark them
    again: AnswerForm | None = None  # the form of an answer that could not be read, and is now asked for once more


@dataclass(frozen=True)
class Reading:
    """The action that a reply holds, with notes on how it was read."""

    command: Command
    status: Status
    notes: tuple[str, ...]
    speech: str | None = None
    # The reply ruled a movement out, so `repeat_last` must not make one.
    refuses: bool = False
    done: bool = False
    answer: str | None = None
    turn_after: float = 0.0  # the degrees of the command's turn that were ordered after its move
    looks_around: bool = False
    pixel: ImagePoint | None = None  # to walk to; only the agent's own depth can make a command of it
    memo: str | None = None  # the agent's note to itself

    def as_text(self) -> str:
        """Writes the same action in the motion language, without speech or a note."""
        movement = self.command.as_text(self.turn_after)
        pixel = self.pixel.as_text() if self.pixel else None
        return action_text(movement, pixel, looks_around=self.looks_around, done=self.done, answer=self.answer)
