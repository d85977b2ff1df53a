"""The tools of one twin trial."""

from collections.abc import Callable, Mapping, Sequence

from simyard.runs import RunSummary
from simyard.twin.agents.given import labelled
from simyard.twin.agents.oracle import Oracle
from simyard.twin.events import TwinOutcome
from simyard.twin.interfaces.tool_results import task_lines, view_result
from simyard.twin.interfaces.tools import WalkTools
from simyard.twin.interfaces.walk import Walk
from simyard.twin.session import Session
from simyard.worlds import Outcome
from simyard.worlds.agents import Privilege
from simyard.worlds.task_tools import Caller, TaskTools
from simyard.worlds.tools import Tool, ToolResult


class TwinTaskTools(TaskTools):
    """A walk of at most the config's `simulation.duration` moves. `score` takes the record and the agent's label."""

    def __init__(
        self, session: Session, caller: Caller, score: Callable[[RunSummary[TwinOutcome], str], Outcome]
    ) -> None:
        privileged = self.privileged_tools().keys() & caller.allowed
        self.recorder = session.record(outside_agent=True, privileged=privileged, caller=caller)
        self._walk = Walk(session, session.config.simulation.duration)
        self._caller = caller
        self._score = score
        self._oracle: Oracle | None = None

    def briefing(self) -> ToolResult:
        moves = f"You have {self._walk.session.config.simulation.duration} moves, the navigator's among them."
        return view_result(self._walk.agent, *task_lines(self._walk.agent), moves)

    def tools(self) -> Sequence[Tool]:
        walk = WalkTools(self._walk)
        can_measure = {"depth", "masks"} & set(self._walk.agent.config.sensors)
        return [walk.twin_move, walk.twin_navigate, *([walk.twin_measure] if can_measure else [])]

    def privileged_tools(self) -> Mapping[Privilege, Sequence[Tool]]:
        return {"oracle": [self.twin_oracle]}

    @property
    def is_over(self) -> bool:
        return self._walk.is_over

    def stop(self) -> None:
        """Does nothing, since each move is recorded as it is made."""

    def outcome(self, summary: RunSummary[TwinOutcome]) -> Outcome:
        return self._score(summary, labelled(self._caller.label, self._walk.agent.config, "tools"))

    def twin_oracle(self) -> ToolResult:
        """Get the best next move from here, for twin_move. It comes from the true state, so it is privileged."""
        self._oracle = self._oracle or Oracle(self._walk.agent)
        self._oracle.replan()
        return ToolResult(self._oracle.next_move().as_text())
