"""Lets a user's own function call a trial's tools."""

import functools
from types import SimpleNamespace

from simyard.config import user_code
from simyard.errors import SimyardError
from simyard.evals.tool_use.trial import ToolTrial
from simyard.models.errors import AgentCrashed, ModelError
from simyard.worlds.tools import ToolResult


class _TrialOver(BaseException):
    """Unwinds the function, past its own `except Exception`."""


def drive(trial: ToolTrial) -> None:
    """Calls `function(briefing, tools)`. Each tool takes keywords, and raises SimyardError if its call fails."""

    def call(name: str, /, **arguments: object) -> ToolResult:
        if trial.is_over:
            raise _TrialOver
        answer = trial.call(name, arguments)
        if answer.is_error:
            raise SimyardError(answer.result.text)
        return answer.result

    reference = trial.job.reference("python")
    function = user_code.load(reference)
    tools = SimpleNamespace(**{name: functools.partial(call, name) for name in trial.tools})
    try:
        with user_code.own_imports(reference):
            function(trial.briefing, tools)
    except _TrialOver:
        return
    except user_code.CRASHES as error:
        kind = ModelError if user_code.is_outage(error) else AgentCrashed
        raise kind(f"the agent {user_code.describe_crash(error)}") from None
