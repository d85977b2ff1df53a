"""Lets a user's own function call a trial's tools."""

import asyncio
import functools
import inspect
from collections.abc import Callable

from simyard.config import user_code
from simyard.errors import SimyardError
from simyard.evals.tool_use.trial import ToolTrial
from simyard.models.errors import AgentCrashed, ModelError
from simyard.worlds.tools import ToolResult


class _TrialOver(BaseException):
    """Unwinds the function, past its own `except Exception`."""


class _Tools:
    """A trial's tools, as methods. Any other name can be called too, so that the trial answers it as a mistake."""

    def __init__(self, trial: ToolTrial) -> None:
        self._trial = trial

    def __getattr__(self, name: str) -> Callable[..., ToolResult]:
        if name.startswith("_"):
            raise AttributeError(name)
        return functools.partial(self._call, name)

    def __dir__(self) -> list[str]:
        return list(self._trial.tools)

    def _call(self, name: str, /, *unnamed: object, **named: object) -> ToolResult:
        if self._trial.is_over:
            raise _TrialOver
        answer = self._trial.call(name, [*unnamed, *named.values()] if unnamed else named)
        if answer.is_error:
            raise SimyardError(answer.result.text)
        return answer.result


def drive(trial: ToolTrial) -> None:
    """Calls `function(briefing, tools)`. Each tool takes keywords, and raises SimyardError if its call fails."""
    reference = trial.job.reference("python")
    function = user_code.load(reference)
    try:
        with user_code.own_imports(reference):
            _run(function, trial)
    except user_code.CRASHES as error:
        kind = ModelError if user_code.is_outage(error) else AgentCrashed
        raise kind(f"the agent {user_code.describe_crash(error)}") from None


def _run(function: Callable[..., object], trial: ToolTrial) -> None:
    try:
        result = function(trial.briefing, _Tools(trial))
        if inspect.iscoroutine(result):
            asyncio.run(result)
    except* _TrialOver:  # a task group wraps it
        pass
