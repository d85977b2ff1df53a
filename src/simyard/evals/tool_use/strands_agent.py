"""Lets a user's Strands agent call a trial's tools."""

import asyncio
import copy
from typing import Any

from strands import Agent
from strands.hooks import AfterToolsEvent, BeforeToolCallEvent
from strands.tools import PythonAgentTool
from strands.types.exceptions import ModelNetworkException, ModelThrottledException

from simyard.config import user_code
from simyard.evals.tool_use.trial import ToolTrial
from simyard.models.errors import AgentCrashed, ModelError
from simyard.models.messages import ToolSpec
from simyard.worlds.tools import ToolResult

_UNKNOWN = ToolSpec("unknown", "Answers a call of a tool that does not exist.", {"type": "object"})


def drive(trial: ToolTrial) -> None:
    """Has the user's function make an agent from the tools, and gives that agent the briefing."""
    reference = trial.job.reference("strands")
    make = user_code.load(reference)
    try:
        with user_code.own_imports(reference):
            agent = make([_strands_tool(trial, tool.spec) for tool in trial.tools.values()])
            if not isinstance(agent, Agent):
                raise TypeError(f"the function must return a strands.Agent, and not a {type(agent).__name__}")
            _hold_to(trial, agent)
            asyncio.run(agent.invoke_async(strands_content(trial.briefing)))
    except user_code.CRASHES as error:
        is_outage = user_code.is_outage(error) or any(
            isinstance(link, ModelThrottledException | ModelNetworkException) for link in (error, error.__cause__)
        )
        raise (ModelError if is_outage else AgentCrashed)(f"the agent {user_code.describe_crash(error)}") from None


def strands_content(result: ToolResult) -> list[Any]:
    pictures = [{"image": {"format": "png", "source": {"bytes": png}}} for png in result.pngs]
    return [{"text": result.text}, *pictures]


def _strands_tool(trial: ToolTrial, spec: ToolSpec) -> PythonAgentTool:
    async def call(use: Any, **_: object) -> Any:  # as a coroutine, it stays on the thread that made the world
        answer = trial.call(use["name"], use["input"])
        status = "error" if answer.is_error else "success"
        return {"toolUseId": use["toolUseId"], "status": status, "content": strands_content(answer.result)}

    schema = {"json": copy.deepcopy(spec.parameters)}
    return PythonAgentTool(spec.name, {"name": spec.name, "description": spec.description, "inputSchema": schema}, call)


def _hold_to(trial: ToolTrial, agent: Agent) -> None:
    """Makes the agent pay for calls of tools that it lacks, and stop when the trial is over."""

    def count_unknown(event: BeforeToolCallEvent) -> None:
        event.selected_tool = event.selected_tool or _strands_tool(trial, _UNKNOWN)

    def stop_when_over(event: AfterToolsEvent) -> None:
        event.end_turn = event.end_turn or trial.is_over

    agent.hooks.add_callback(BeforeToolCallEvent, count_unknown)
    agent.hooks.add_callback(AfterToolsEvent, stop_when_over)
