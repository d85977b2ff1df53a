"""Runs a tool-using agent's trial in this process, as a worker would."""

from pathlib import Path

from simyard.evals.plan import read_plan
from simyard.evals.tool_use.agents import run_with_tools
from simyard.runs import open_run
from simyard.worlds import Job
from support.evals import eval_file

ERRAND = {"suite": "town_errands", "tasks": [2]}  # Noah is to go to the waterfront
GIVE, WAIT = 'town_give_errand {"steps": ["visit place=waterfront"]}', 'town_wait {"minutes": 240}'


def scripted(*replies, **tools):
    return {"model": {"replies": list(replies)}, "tools": tools}


def own_code(key, source, name="mine.py", **more):
    """An agent whose `python` or `strands` is the function `agent` of this source."""
    Path(name).write_text(source)
    return {key: f"{name}:agent", "tools": True, **more}


def tool_trial(agent, task=ERRAND):
    """The outcome, and the record."""
    (trial,) = read_plan(Path(eval_file(agents={"agent": agent}, tasks=[task]))).trials
    outcome = run_with_tools(Job(trial, Path("records").absolute()))
    return outcome, open_run(Path("records", outcome.record))


def calls_in(run):
    return [(call["tool"], call["status"]) for call in run.tool_calls() if call["type"] == "call"]
