"""One trial of an agent that calls tools. It checks, counts and records each call, whoever makes it."""

import json
import threading
import time
from dataclasses import dataclass

from simyard.causes import AgentCause, Cause
from simyard.errors import SimyardError, did_you_mean
from simyard.evals.tool_use.call_counts import add_call_counts
from simyard.evals.tool_use.signatures import MAX_ARGUMENT_CHARS, CheckedTool, MalformedCall
from simyard.models import ModelError
from simyard.runs import RecordError, open_run
from simyard.runs.tool_calls import CallStatus, RecordedToolCall, ToolBriefing
from simyard.wording import counted
from simyard.worlds import Job, Outcome, TrialRunner
from simyard.worlds.task_tools import Caller
from simyard.worlds.tools import ToolResult

MAX_NAME_CHARS = 80
OVER = "The trial is over. Make no more calls."


@dataclass(frozen=True)
class Answer:
    """What an agent gets for a call."""

    result: ToolResult
    is_error: bool = False


class ToolTrial:
    """Begins the job's episode. Give the agent `briefing` and `tools`, pass on each `call`, and then `finish`."""

    def __init__(self, runner: TrialRunner, job: Job, caller: Caller) -> None:
        use = job.trial.agent.spec.tools
        assert use
        self.job = job
        self._max_calls = use.max_calls
        self._episode = runner.task_tools(job, caller)
        self.recorder = self._episode.recorder
        privileged = {name: own for name, own in self._episode.privileged_tools().items() if name in caller.allowed}
        functions = [*self._episode.tools(), *(function for own in privileged.values() for function in own)]
        self.tools = {function.__name__: CheckedTool(function) for function in functions}
        self._statuses: list[CallStatus] = []
        self._breakdown: Exception | None = None  # of the world, in a call
        self._lock = threading.Lock()
        told = self._episode.briefing()
        text = f"{told.text}\nYou have {counted(self._max_calls, 'tool call')}. Stop when the trial is over."
        self.briefing = ToolResult(text, told.png, told.more_pngs)
        first = ToolBriefing(
            agent=caller.label,
            tools=tuple(self.tools),
            privileged=tuple(privileged),
            max_calls=self._max_calls,
            text=text,
            more_frames=self._saved(told),
        )
        self.recorder.add_tool_entry(first)

    @property
    def is_over(self) -> bool:
        return bool(self._breakdown) or self._episode.is_over or len(self._statuses) >= self._max_calls

    def call(self, name: str, arguments: object) -> Answer:
        """Makes one call, and raises nothing. `arguments` is JSON text, or what was read from it.

        A call that is malformed or refused is answered with its fault, and is paid for like any other.
        """
        name = _storable(name[:MAX_NAME_CHARS])
        sent = _storable(arguments if isinstance(arguments, str) else _as_json(arguments))
        with self._lock:  # a model may call several tools at once
            if self.is_over:
                return Answer(ToolResult(OVER), is_error=True)
            try:
                return self._recorded_call(name, sent)
            except Exception as error:  # the agent's own loop would take it for a tool's answer, and go on
                self._breakdown = error
                return Answer(ToolResult(OVER), is_error=True)

    def finish(self, error: SimyardError | None = None) -> Outcome:
        """Ends the record, and gives the world's verdict. `error` is what cut the agent short."""
        if self.is_over:  # nothing that it does afterwards counts
            error = None
        cause = self._cause()
        with self._lock, self.recorder:
            self._episode.stop()
            if problem := self._breakdown or error:
                raise problem
            self.recorder.message = cause and cause.words
        outcome = self._episode.outcome(self.recorder.summary)
        if cause and outcome.status == "failure" and not self.recorder.summary.fault:
            outcome = outcome.as_failure(cause)
        add_call_counts(outcome, open_run(self.recorder.path))
        return outcome

    def _recorded_call(self, name: str, sent: str) -> Answer:
        started = time.perf_counter()
        status, result = self._carried_out(name, sent)
        wall_ms = round(1000 * (time.perf_counter() - started))
        self._statuses.append(status)
        if self.is_over:
            result = ToolResult(f"{result.text}\n{OVER}", result.png, result.more_pngs)
        entry = RecordedToolCall(
            tool=name,
            arguments=sent[:MAX_ARGUMENT_CHARS],
            status=status,
            text=result.text,
            more_frames=self._saved(result),
            wall_ms=wall_ms,
        )
        self.recorder.add_tool_entry(entry)
        return Answer(result, is_error=status != "ok")

    def _carried_out(self, name: str, sent: str) -> tuple[CallStatus, ToolResult]:
        try:
            if name not in self.tools:
                raise MalformedCall(f"there is no tool {name!r}; {did_you_mean(name, self.tools)}")
            tool = self.tools[name]
            return "ok", tool.function(**tool.arguments_in(sent))
        except (ModelError, RecordError):  # a skill's model or the disk has failed, and not the call
            raise
        except SimyardError as error:
            return "malformed" if isinstance(error, MalformedCall) else "refused", ToolResult(f"Error: {error}")

    def _saved(self, result: ToolResult) -> tuple[str, ...]:
        stem = f"tool_{len(self._statuses):04d}"
        return tuple(self.recorder.add_frame(f"{stem}_{part}", png)["frame"] for part, png in enumerate(result.pngs))

    def _cause(self) -> Cause | None:
        """Says what was wrong with the agent's calls, if the world has yet to decide the trial."""
        if self._episode.is_over:
            return None
        if not self._statuses:
            return AgentCause.NO_CALLS
        if self._statuses[-1] == "malformed":
            return AgentCause.MALFORMED_CALL
        return AgentCause.OUT_OF_CALLS if len(self._statuses) >= self._max_calls else AgentCause.STOPPED_CALLING


def _as_json(arguments: object) -> str:
    """Writes a function's numpy values as lists and numbers, and any other object as its text."""
    return json.dumps(arguments, ensure_ascii=False, default=lambda value: getattr(value, "tolist", value.__repr__)())


def _storable(text: str) -> str:
    """Replaces half of a surrogate pair, which JSON can carry and no file accepts."""
    return text.encode(errors="replace").decode()
