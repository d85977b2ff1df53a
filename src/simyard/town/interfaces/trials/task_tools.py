"""The tools of one town trial. The agent is the player who asks, and must put the request into steps."""

import json
from collections.abc import Mapping, Sequence
from contextlib import closing

from simyard.causes import Cause
from simyard.errors import SimyardError
from simyard.runs import RunSummary
from simyard.town.config import TownConfig
from simyard.town.events import TownDetails, TownOutcome
from simyard.town.interfaces.tools import Visit, VisitTools, town_in_words
from simyard.town.interfaces.trials.errand_scoring import ErrandCause, failure_of
from simyard.town.interfaces.trials.tasks import ASKER, ErrandTest
from simyard.town.play.recorder import TownRecorder
from simyard.town.session import Town
from simyard.town.state.clock import HOUR, in_words
from simyard.town.state.rows import ENDED, Errand
from simyard.town.state.scenario import Step
from simyard.worlds import Job, Outcome, outcome_of
from simyard.worlds.agents import Privilege
from simyard.worlds.task_tools import Caller, TaskTools
from simyard.worlds.tools import Tool, ToolResult
from simyard.worlds.trials import digest


class TownTaskTools(TaskTools):
    """The first errand that the town accepts is the one that is judged. The residents follow offline rules."""

    recorder: TownRecorder

    def __init__(self, town: Town, config: TownConfig, test: ErrandTest, job: Job, caller: Caller) -> None:
        self._town = town
        self._test = test
        self._job = job
        self._label = f"{caller.label}, as a player"
        self._start = digest([job.trial.seed, town.world.tables()["people"]])
        details = TownDetails(mind=self._label, task=test.text)
        self.recorder = TownRecorder(config, details, caller.stand_in, judges_a_player=True)
        self.recorder.follow(town)
        player = town.command(type="join", name=ASKER)["player"]
        self._visit = Visit(town, player, town.world.now + test.hours * HOUR, lambda: self._has_ended)
        self._tools = VisitTools(self._visit)
        self._resident = town.commands.person(test.resident)
        self._started = town.world.now
        self._cause: Cause | None = None

    def briefing(self) -> ToolResult:
        name = self._resident.name
        lines = [
            f'Task: You want to say this to {name}: "{self._test.text}"',
            f"Give {name} that errand as steps, and no other steps. Then wait until it is done. You get one errand, "
            f'and {self._test.hours:g} hours. In a step, you are "me". It is {in_words(self._town.world.now)}.',
        ]
        return ToolResult("\n".join([*lines, *town_in_words(self._town.setting.scenario)]))

    def tools(self) -> Sequence[Tool]:
        return [self.town_give_errand, self._tools.town_wait]

    def privileged_tools(self) -> Mapping[Privilege, Sequence[Tool]]:
        return {"oracle": [self.town_oracle]}

    @property
    def is_over(self) -> bool:
        return self._has_ended or self._town.world.now >= self._visit.ends_at

    def stop(self) -> None:
        if errand := self._errand:
            self._cause = failure_of(self._town.errand(errand.id), self._test.steps_in(self._town), self._started)
        else:
            self._cause = ErrandCause.NOT_UNDERSTOOD
        self.recorder.checkpoint()
        self.recorder.success = not self._cause

    def outcome(self, summary: RunSummary[TownOutcome]) -> Outcome:
        with closing(self._town):
            verdict = Outcome(
                status="failure" if self._cause else "success",
                cause=self._cause,
                message=self._test.text,
                start=self._start[:16],
                end=summary.typed_outcome.state_hash[:16],
                label=self._label,
            )
            return outcome_of(summary, self._job, verdict)

    def town_give_errand(self, steps: list[str]) -> ToolResult:
        """Walk over to the resident, and give them the errand. Use town_wait to see it done.

        Args:
            steps: Up to six, such as ['buy item=candles', 'ask person=Noah text="Any news?"'].
        """
        if self._errand:
            raise SimyardError("you have given your one errand; use town_wait")
        result = self._tools.town_assign_steps(self._resident.id, steps)
        self._started = self._town.world.now
        return result

    def town_oracle(self) -> ToolResult:
        """Get the right steps, for town_give_errand. They come from the task's answer, so this is privileged."""
        return ToolResult(json.dumps(list(map(_as_line, self._test.steps)), ensure_ascii=False))

    @property
    def _errand(self) -> Errand | None:
        return next((own for own in self._town.world.errands.values() if own.giver == self._visit.player), None)

    @property
    def _has_ended(self) -> bool:
        errand = self._errand
        return errand is not None and errand.status in (*ENDED, "asking")


def _as_line(step: Step) -> str:
    """Writes a task's step as the agent would, such as `deliver item=coffee person=me`."""
    words = [step.kind]
    for name, value in step.as_data().items():
        text = ",".join(value) if isinstance(value, list) else str(value)
        if name == "person" and text == ASKER.lower():
            text = "me"
        if name != "kind":
            words.append(f'{name}="{text}"' if " " in text else f"{name}={text}")
    return " ".join(words)
