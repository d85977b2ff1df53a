"""One trial's episode, as the tools that an agent may call in it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from simyard.runs import Recorder, RunSummary, StandIn
from simyard.worlds.agents import Privilege
from simyard.worlds.outcomes import Outcome
from simyard.worlds.tools import Tool, ToolResult


@dataclass(frozen=True)
class Caller:
    """Who calls the tools, for the world's record."""

    label: str
    stand_in: StandIn | None = None
    allowed: tuple[Privilege, ...] = ()


class TaskTools(ABC):
    """An episode that has begun, and is being recorded. No tool of it can choose the task, or start again.

    The evaluator and the trainers check, count and record the calls, one at a time, and make none once `is_over`.
    They then call `stop`, finish the recorder, and call `outcome`.
    """

    recorder: Recorder[Any]

    @abstractmethod
    def briefing(self) -> ToolResult:
        """Gives the task, all else that the agent must be told, and its first view."""

    @abstractmethod
    def tools(self) -> Sequence[Tool]:
        """Gives the tools that need no privilege. Every task of a suite has the same."""

    def privileged_tools(self) -> Mapping[Privilege, Sequence[Tool]]:
        """Gives the tools that an agent gets only if it asks for them."""
        return {}

    @property
    @abstractmethod
    def is_over(self) -> bool:
        """True once the world has decided the trial, or has no time left."""

    @abstractmethod
    def stop(self) -> None:
        """Ends the episode where it stands, and writes its last events. It leaves the recorder open."""

    @abstractmethod
    def outcome(self, summary: RunSummary[Any]) -> Outcome:
        """Scores the finished record, through `outcome_of`."""
