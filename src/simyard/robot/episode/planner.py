"""A model that looks at the cameras and tells the policy what to do next."""

import re
import string
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from simyard.errors import AgentFault
from simyard.models import BudgetExceeded, Message, Model, ModelError, Request
from simyard.models.config import EMBEDDED_MODEL
from simyard.models.errors import UnusableReply
from simyard.models.replies.thinking import without_thinking
from simyard.robot.config import PlannerConfig
from simyard.robot.policies.base import Report, ReportCode
from simyard.robot.specs.actions import EpisodeError
from simyard.robot.specs.observations import Sensors, png, side_by_side

_SITUATION = """You direct a robot arm. The picture shows the table from the front, then from the wrist.
The task: {task}
{history}
"""
_WRITE = """Give the arm one short step, such as "pick up the ...", "put the ... on the ..." or "open the ...".
If a step did not work, or an object fell or moved, give it again or try another way. Answer in two lines:
Seen: <what the picture shows, and whether the last step worked>
Instruction: <the next step>"""
_CHOOSE = "What should the arm do next?\n{options}\nAnswer with the letter."
_AROUND_AN_ANSWER = " \"'`*."
_Ask = Callable[[str, tuple[str, ...]], str]  # from a prompt and the letters on offer to the reply
_NEXT_CLAUSE = re.compile(r",? (?:and then|then|and) (?=(?:put|place|close|open|turn|pick|stack|push)\b)")


@dataclass(frozen=True)
class PlannedStep:
    """The planner's next instruction, and the reply that it was read from."""

    instruction: str
    reply: str


class Planner:
    """Breaks one episode's task into instructions, and remembers how each went."""

    def __init__(self, model: Model, config: PlannerConfig, task: str) -> None:
        chooses = config.mode == "choice" or (config.mode == "auto" and config.model.model == EMBEDDED_MODEL)
        self.mode = "choice" if chooses else "text"
        self._model = model
        self._steps_per_turn = config.steps_per_turn
        self._task = task
        self._history: list[str] = []
        self._offered = sub_steps(task)

    def next_step(self, pictures: Sensors, labels: Mapping[str, object]) -> PlannedStep:
        """Asks the model what to do now. `labels` name the request in the record."""
        heading = "The steps so far, after which the task is still not done:"
        past = "\n".join([heading, *self._history]) if self._history else "Nothing has been done yet."
        situation = _SITUATION.format(task=self._task, history=past)
        ask = partial(_ask, self._model, png(side_by_side(pictures, mirrored=False)), labels)
        try:
            return _choose(ask, situation, self._offered) if self.mode == "choice" else _write(ask, situation)
        except (BudgetExceeded, AgentFault):
            raise
        except ModelError as error:
            raise EpisodeError(f"the planner failed: {error}") from None

    def note(self, instruction: str, report: Report | None) -> None:
        """Adds to the history how the policy says that an instruction went."""
        self._history.append(f"- {instruction} ({report.text if report else f'ran for {self._steps_per_turn} steps'})")
        # A small model would choose the same step for ever. Only one that failed, or is unfinished, is worth repeating.
        may_repeat = not report or report.code is ReportCode.FAILED
        self._offered = [step for step in sub_steps(self._task) if may_repeat or step != instruction] or [self._task]


def sub_steps(task: str) -> list[str]:
    """Lists the task's clauses, and the whole of it."""
    return list(dict.fromkeys([*_NEXT_CLAUSE.split(task.strip())[:20], task]))


def _ask(model: Model, picture: bytes, labels: Mapping[str, object], prompt: str, letters: tuple[str, ...]) -> str:
    return model.ask(Request((Message(prompt, (picture,)),), options=letters, purpose="plan", labels=dict(labels))).text


def _write(ask: _Ask, situation: str) -> PlannedStep:
    reply = ask(situation + _WRITE, ())
    text = re.sub(r"[*`#]", "", without_thinking(reply)).strip()
    labelled = re.findall(r"instruction[ \"]*:\s*(.+)", text, re.I)
    return PlannedStep((labelled or text.splitlines() or [""])[-1].strip(" \"'.}"), reply)


def _choose(ask: _Ask, situation: str, offered: list[str]) -> PlannedStep:
    options = dict(zip(string.ascii_uppercase, offered, strict=False))
    listed = "\n".join(f"{letter}. {step}" for letter, step in options.items())
    reply = ask(situation + _CHOOSE.format(options=listed), tuple(options))
    answer = without_thinking(reply).strip()
    for step in offered:
        if answer.strip(_AROUND_AN_ANSWER).casefold() == step.strip(_AROUND_AN_ANSWER).casefold():
            return PlannedStep(step, reply)
    letter = re.match(r"\W*(?:answer\W+)?([a-z])(?:[.):*]|\W*$)", answer, re.I)
    if not letter or letter[1].upper() not in options:
        raise UnusableReply(f"the planner's reply {reply[:100]!r} is not one of the letters {', '.join(options)}")
    return PlannedStep(options[letter[1].upper()], reply)
