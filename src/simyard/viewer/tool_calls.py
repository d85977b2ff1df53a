"""The resources of the page that shows each of an agent's tool calls beside its pictures, in any world."""

from collections.abc import Iterator

from simyard.runs import Run
from simyard.runs import format as fmt
from simyard.runs.tool_calls import TOOL_ENTRIES, RecordedToolCall, ToolBriefing, ToolEntry
from simyard.worlds.views import NotFound, Resource

TOOLS = "tools"


class ToolCallList(fmt.RecordModel):
    briefing: ToolBriefing
    calls: list[RecordedToolCall]


def briefing_of(run: Run) -> ToolBriefing | None:
    """Gives what the run's agent was told, if it called tools."""
    first = next(_entries(run), None)
    return first if isinstance(first, ToolBriefing) else None


def tool_resource(run: Run, name: str) -> Resource:
    """Gives `tools`, which is the list, or one of its pictures, such as `tools/frames/tool_0001_0.png`."""
    picture = name.removeprefix(f"{TOOLS}/")
    if name == TOOLS and (briefing := briefing_of(run)):
        calls = [entry for entry in _entries(run) if isinstance(entry, RecordedToolCall)]
        return Resource.of(ToolCallList(briefing=briefing, calls=calls))
    if picture.startswith(f"{fmt.FRAMES}/") and picture.endswith(".png") and ".." not in picture:
        return Resource(run.read(picture), "image/png")
    raise NotFound(f"this run has no {name[:200]}")


def tool_resource_names(run: Run) -> list[str]:
    pictures = [f"{TOOLS}/{frame}" for entry in _entries(run) for frame in entry.more_frames]
    return [TOOLS, *pictures] if run.has_tool_calls else []


def _entries(run: Run) -> Iterator[ToolEntry]:
    return (run.parse(TOOL_ENTRIES, entry, fmt.TOOLS) for entry in run.tool_calls())
