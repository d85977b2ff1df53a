"""A model that looks at the cameras and tells the policy what to do next."""

import re
import string
from collections.abc import Callable, Mapping
from functools import partial

from simyard.errors import AgentFault
from simyard.models import BudgetExceeded, Message, Model, ModelError, Request
from simyard.models.config import EMBEDDED_MODEL
from simyard.models.errors import UnusableReply
from simyard.models.thinking import without_thinking
from simyard.robot.config import PlannerConfig
from simyard.robot.events import RobotCause
from simyard.robot.policies.base import ReportCode, RobotPolicy
from simyard.robot.session import Session
from simyard.robot.specs.actions import EpisodeError
from simyard.robot.specs.observations import png, side_by_side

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


def plan_and_act(session: Session, policy: RobotPolicy, model: Model, config: PlannerConfig, task: str) -> None:
    """Goes on until the episode is over or the turns are used. Only the simulator can say that the task is done."""
    chooses = config.mode == "choice" or (config.mode == "auto" and config.model.model == EMBEDDED_MODEL)
    history: list[str] = []
    offered = sub_steps(task)
    scene = session.simulator.task
    for turn in range(config.max_turns):
        labels = {"suite": scene.suite, "task": scene.index, "init_state": session.init_state, "turn": turn}
        heading = "The steps so far, after which the task is still not done:"
        past = "\n".join([heading, *history]) if history else "Nothing has been done yet."
        situation = _SITUATION.format(task=task, history=past)
        picture = png(side_by_side(session.pictures(), mirrored=False))
        ask = partial(_ask, model, picture, labels)
        try:
            instruction, reply = _choose(ask, situation, offered) if chooses else _write(ask, situation)
        except BudgetExceeded as error:
            session.end("failure", str(error), RobotCause.OUT_OF_BUDGET)
            raise
        except AgentFault:
            raise
        except ModelError as error:
            raise EpisodeError(f"the planner failed: {error}") from None
        mode = "choice" if chooses else "text"
        session.follow(policy, instruction, config.steps_per_turn, planner=model.config.label, mode=mode, reply=reply)
        if session.is_over:
            return
        report = policy.report
        history.append(f"- {instruction} ({report.text if report else f'ran for {config.steps_per_turn} steps'})")
        # A small model would choose the same step for ever. Only one that failed, or is unfinished, is worth repeating.
        may_repeat = not report or report.code is ReportCode.FAILED
        offered = [step for step in sub_steps(task) if may_repeat or step != instruction] or [task]
    session.end("failure", f"the planner used its {config.max_turns} turns", RobotCause.OUT_OF_TURNS)


def sub_steps(task: str) -> list[str]:
    """The task's clauses, and the whole of it."""
    return list(dict.fromkeys([*_NEXT_CLAUSE.split(task.strip())[:20], task]))


def _ask(model: Model, picture: bytes, labels: Mapping[str, object], prompt: str, letters: tuple[str, ...]) -> str:
    return model.ask(Request((Message(prompt, (picture,)),), options=letters, purpose="plan", labels=dict(labels))).text


def _write(ask: _Ask, situation: str) -> tuple[str, str]:
    reply = ask(situation + _WRITE, ())
    text = re.sub(r"[*`#]", "", without_thinking(reply)).strip()
    labelled = re.findall(r"instruction[ \"]*:\s*(.+)", text, re.I)
    return (labelled or text.splitlines() or [""])[-1].strip(" \"'.}"), reply


def _choose(ask: _Ask, situation: str, offered: list[str]) -> tuple[str, str]:
    options = dict(zip(string.ascii_uppercase, offered, strict=False))
    listed = "\n".join(f"{letter}. {step}" for letter, step in options.items())
    reply = ask(situation + _CHOOSE.format(options=listed), tuple(options))
    answer = without_thinking(reply).strip()
    for step in offered:
        if answer.strip(_AROUND_AN_ANSWER).casefold() == step.strip(_AROUND_AN_ANSWER).casefold():
            return step, reply
    letter = re.match(r"\W*(?:answer\W+)?([a-z])(?:[.):*]|\W*$)", answer, re.I)
    if not letter or letter[1].upper() not in options:
        raise UnusableReply(f"the planner's reply {reply[:100]!r} is not one of the letters {', '.join(options)}")
    return options[letter[1].upper()], reply
