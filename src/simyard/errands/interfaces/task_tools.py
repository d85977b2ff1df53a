"""One trial's errand, for an agent that calls tools."""

from collections.abc import Callable, Mapping, Sequence

from simyard.errands.agents.oracle import Oracle
from simyard.errands.events import ErrandOutcome
from simyard.errands.interfaces.tools import ErrandTools
from simyard.errands.session import Session
from simyard.runs import RunSummary
from simyard.worlds import Outcome
from simyard.worlds.agents import Privilege
from simyard.worlds.task_tools import Caller, TaskTools
from simyard.worlds.tools import Tool, ToolResult


class ErrandTaskTools(TaskTools):
    """Begins the errand's record, and offers its actions."""

    def __init__(self, session: Session, caller: Caller, score: Callable[[RunSummary[ErrandOutcome]], Outcome]) -> None:
        self._session = session
        self._tools = ErrandTools(session)
        self._oracle = Oracle(session.state, session.geometry, session.judge)
        self._score = score
        self.recorder = session.record(caller.label, caller.stand_in)

    def briefing(self) -> ToolResult:
        return self._tools.briefing()

    def tools(self) -> Sequence[Tool]:
        tools = self._tools
        return tools.errands_move, tools.errands_point, tools.errands_ask, tools.errands_give_up

    def privileged_tools(self) -> Mapping[Privilege, Sequence[Tool]]:
        return {"oracle": [self.errands_oracle]}

    def errands_oracle(self) -> ToolResult:
        """Privileged: be told what the oracle, which knows the true state, would do now. It takes no step."""
        return ToolResult(str(self._oracle.decide().action))

    @property
    def is_over(self) -> bool:
        return self._session.is_over

    def stop(self) -> None:
        """Does nothing, since each step was written as it was taken."""

    def outcome(self, summary: RunSummary[ErrandOutcome]) -> Outcome:
        return self._score(summary)
