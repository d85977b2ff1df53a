"""Adds to a trial's outcome what its record says of the agent's tool calls."""

from collections import Counter

from simyard.runs import Run
from simyard.runs import format as fmt
from simyard.runs.tool_calls import TOOL_ENTRIES, ToolBriefing
from simyard.worlds import Outcome


def add_call_counts(outcome: Outcome, run: Run) -> None:
    """Adds the calls, their limit and any privileges. The record may be that of a trial that was killed."""
    entries = [run.parse(TOOL_ENTRIES, entry, fmt.TOOLS) for entry in run.tool_calls()]
    if not entries or not isinstance(briefing := entries[0], ToolBriefing):
        return
    counts = Counter(entry.status for entry in entries if not isinstance(entry, ToolBriefing))
    outcome.metrics |= {"tool_calls": counts.total(), "malformed_calls": counts["malformed"]}
    outcome.departures["max_calls"] = briefing.max_calls
    outcome.label = outcome.label or briefing.agent
    if briefing.privileged:
        outcome.departures["privileged"] = ", ".join(briefing.privileged)
        outcome.label += f", with {' and '.join(briefing.privileged)} (privileged)"
