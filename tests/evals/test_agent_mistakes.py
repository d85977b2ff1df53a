"""A mistake in setting an agent up is refused or named, and never a bare score of 0%."""

import json
from pathlib import Path

import pytest
from support.evals import eval_file
from support.tool_trials import ERRAND, calls_in, own_code, tool_trial
from typer.testing import CliRunner

from simyard import verify
from simyard.cli import app
from simyard.cli.options import evaluation as console
from simyard.errors import SimyardError
from simyard.evals.plan import read_plan
from simyard.evals.running.time_limits import timed_out
from simyard.evals.tool_use import program_output
from simyard.evals.tool_use.agents import run_with_tools
from simyard.evals.tool_use.trial import ToolTrial
from simyard.worlds.registry import trial_runner
from simyard.worlds.task_tools import Caller

GROUP = "raise ExceptionGroup('outer', [ExceptionGroup('inner', [KeyError('api_base')])])"
WINS = "tools.town_give_errand(steps=['visit place=waterfront']); tools.town_wait(minutes=240)"


class WorkerHere:
    """Runs trials in this process. `hangs` is stopped at its time limit, after two calls."""

    def __init__(self, threads):
        self.is_ready, self.close = lambda: True, lambda: None

    def run(self, job, scene, timeout_s):
        if job.trial.agent.name != "hangs":
            return run_with_tools(job)
        trial = ToolTrial(trial_runner("town"), job, Caller("mine", None, ("oracle",)))
        trial.call("town_wait", {"minutes": 1})
        trial.call("town_wiat", {})
        return timed_out("run", timeout_s)


def program(source):
    Path("client.py").write_text(source)
    return {"mcp": "client.py"}


def test_a_programs_crash_is_named_and_the_end_of_its_output_is_kept_with_no_key(monkeypatch):
    monkeypatch.setenv("MY_API_KEY", "0123456789abcdef")
    outcome, run = tool_trial(program(f"print('x ' * 30_000, 'using 0123456789abcdef', flush=True)\n{GROUP}"))
    assert outcome.message.startswith("the program ended with status 1: KeyError: 'api_base' (")
    kept = run.read("program_output.txt").decode()
    assert "using [key]" in kept and "Traceback" in kept and len(kept) == 20_000 and verify(run.path)


def test_a_programs_output_is_in_the_record_while_it_still_runs(monkeypatch):
    monkeypatch.setattr(program_output, "COPY_EVERY_S", 0.01)
    pattern = str(Path("records/*/program_output.txt").absolute())
    source = f"""import glob, sys, time
print("one", flush=True)
for _ in range(2000):
    if glob.glob({pattern!r}):
        sys.exit("two")
    time.sleep(0.01)"""
    assert tool_trial(program(source))[1].read("program_output.txt").split() == [b"one", b"two"]


def test_an_async_function_is_awaited_and_stopped_inside_a_task_group():
    source = f"""import asyncio
async def play(tools):
    {WINS}; tools.town_wait()
async def agent(briefing, tools):
    async with asyncio.TaskGroup() as group:
        group.create_task(play(tools))"""
    outcome, _ = tool_trial(own_code("python", source))
    assert (outcome.status, outcome.metrics["tool_calls"]) == ("success", 2)


def test_a_functions_wrong_name_or_unnamed_argument_is_a_malformed_call_with_a_hint():
    source = """from simyard.errors import SimyardError
def agent(briefing, tools):
    assert dir(tools) == ["town_give_errand", "town_wait"]
    for call in (tools.town_wiat, tools.town_oracle, lambda: tools.town_wait(5)):
        try: call()
        except SimyardError: pass"""
    outcome, run = tool_trial(own_code("python", source))
    assert outcome.cause_code == "malformed_call" and [status for _, status in calls_in(run)] == ["malformed"] * 3
    _, misspelt, ungranted, unnamed = (entry["text"] for entry in run.tool_calls())
    assert "did you mean town_wait?" in misspelt and "no tool 'town_oracle'" in ungranted
    assert unnamed == "Error: give the arguments by name; town_wait takes minutes"


@pytest.mark.parametrize(
    ("key", "tools", "source", "message"),
    [
        ("python", True, "def agent(tools): pass", r"must take \(briefing, tools\)"),
        ("python", True, "def agent(briefing, tools): yield", "has a `yield`"),
        ("python", False, "async def agent(request, seed): yield", "has a `yield`"),
        ("python", False, "def agent(request): pass", r"must take \(request, seed\)"),
        ("python", False, "agent = 3", "not a function"),
        ("python", False, "class agent: pass", "needs a method __call__"),
        ("python", False, "class agent:\n def __call__(self, request): pass", r"must take \(self, request, seed\)"),
        ("strands", True, "def agent(): pass", r"must take \(tools\)"),
        ("strands", True, "async def agent(tools): pass", "remove `async`"),
    ],
)
def test_a_function_that_cannot_be_called_is_refused_before_any_trial(key, tools, source, message):
    with pytest.raises(SimyardError, match=message):
        read_plan(Path(eval_file(agents={"a": own_code(key, source, tools=tools)}, tasks=[ERRAND])))


def test_the_console_names_a_crash_and_bounds_the_time_and_a_timed_out_trial_keeps_its_calls(monkeypatch):
    monkeypatch.setattr("simyard.evals.running.pending.LocalWorker", WorkerHere)
    monkeypatch.setattr("simyard.evals.report.write_report", _only_results)
    monkeypatch.setattr(console, "LOG_EVERY_S", 0)
    typo = own_code("python", f"def agent(briefing, tools): {GROUP}")
    both = {"typo": typo, "hangs": program("") | {"tools": {"max_calls": 9, "allow": ["oracle"]}}}
    printed = CliRunner().invoke(app, ["eval", eval_file(agents=both, tasks=[ERRAND], stop="settled")]).output
    assert "typo crashed, which counts as a failure: the agent raised KeyError: 'api_base'" in printed
    assert "1 of at most 2 trials; at most about" in printed
    assert "with max_calls: 9" in printed and "nothing tells the weights of the agent hangs" in printed
    results = json.loads(Path("results.json").read_text())
    _, hung = results["trials"]
    assert results["scores"][1]["metrics"]["tool_calls"] == 2
    assert (hung["cause_code"], hung["metrics"]) == ("timed_out", {"tool_calls": 2, "malformed_calls": 1})
    assert hung["departures"] == {"max_calls": 9, "privileged": "oracle"}
    assert hung["label"] == "mine, with oracle (privileged)"


def _only_results(results, folder):
    """Spares the test the report's plots."""
    Path("results.json").write_text(json.dumps(results))
    return folder
