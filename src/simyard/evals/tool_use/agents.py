"""Runs a trial for each kind of agent that calls tools."""

import shutil
from collections.abc import Callable
from pathlib import Path

from simyard.errors import SimyardError, require_extra
from simyard.evals.tool_use import model_loop, script
from simyard.evals.tool_use.trial import ToolTrial
from simyard.runs import StandIn
from simyard.worlds import Job, Outcome
from simyard.worlds.agents import AgentSpec
from simyard.worlds.registry import trial_runner
from simyard.worlds.task_tools import Caller


def check_agent(job: Job) -> None:
    """Raises if the agent could not be started."""
    spec = job.trial.agent.spec
    if spec.strands:
        require_extra("tools")
    if spec.mcp:
        require_extra("mcp")
        if not shutil.which(program := job.command[0]):
            raise SimyardError(f"there is no program {program[:200]!r} that can be run, beside the file or on the path")


def run_with_tools(job: Job) -> Outcome:
    """Lets the job's agent call its task's tools until the trial is over, or the agent stops."""
    spec = job.trial.agent.spec
    drive = _driver(spec)
    trial = ToolTrial(trial_runner(job.trial.task.world), job, _caller(spec))
    try:
        drive(trial)
    except SimyardError as error:
        outcome = trial.finish(error)
    else:
        outcome = trial.finish()
    if spec.hides_its_model:
        outcome.inputs.has_unknown_weights = True
        outcome.conditions.seeding = "the agent is unseeded"
    return outcome


def _driver(spec: AgentSpec) -> Callable[[ToolTrial], None]:
    if spec.strands:
        from simyard.evals.tool_use import strands_agent

        return strands_agent.drive
    if spec.mcp:
        from simyard.evals.tool_use import mcp_program

        return mcp_program.drive
    return script.drive if spec.python else model_loop.drive


def _caller(spec: AgentSpec) -> Caller:
    assert spec.tools
    if spec.model:
        return Caller(spec.model.label, StandIn.MOCK if spec.model.stand_in else None, spec.tools.allow)
    # Only a command's first word is shown, since the rest may hold a key.
    kinds = {"python": spec.python, "strands": spec.strands, "mcp": spec.mcp and spec.mcp[0]}
    label = next(f"{kind}:{Path(named).name}" for kind, named in kinds.items() if named)
    if spec.stand_in:
        return Caller(f"{label} (stand-in)", StandIn.MOCK, spec.tools.allow)
    return Caller(label, None, spec.tools.allow)
