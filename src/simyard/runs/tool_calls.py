"""The lines of tools.jsonl: what an agent that calls tools was told, and then each call that it made."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from simyard.runs.format import RecordModel

# A malformed call never reached the world, which is what refuses a call.
CallStatus = Literal["ok", "refused", "malformed"]


class ToolBriefing(RecordModel):
    """The first line."""

    type: Literal["briefing"] = "briefing"
    agent: str
    tools: tuple[str, ...]
    privileged: tuple[str, ...]  # the privileges behind some of those tools
    max_calls: int
    text: str
    more_frames: tuple[str, ...]


class RecordedToolCall(RecordModel):
    """One call, with the words and the pictures that answered it."""

    type: Literal["call"] = "call"
    tool: str
    arguments: str  # as they were sent, which need not be JSON
    status: CallStatus
    text: str
    more_frames: tuple[str, ...]
    wall_ms: int


ToolEntry = ToolBriefing | RecordedToolCall
TOOL_ENTRIES: TypeAdapter[ToolEntry] = TypeAdapter(Annotated[ToolEntry, Field(discriminator="type")])
