"""What the servers' APIs share in tool calls."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from simyard.models.errors import MAX_DETAIL_CHARS, Refused, UnusableReply
from simyard.models.messages import Request, ToolSpec

# Ollama, llama.cpp and Groq answer with an HTTP error when they cannot read the call that their model wrote.
_UNREADABLE_CALL = re.compile(r"(?:error parsing|failed to parse) tool call|tool_use_failed", re.I)


def function_of(tool: ToolSpec) -> dict[str, object]:
    return {"name": tool.name, "description": tool.description, "parameters": tool.parameters}


def chat_tools(request: Request) -> dict[str, object]:
    """Gives the field that offers the request's tools, for Ollama and Chat Completions."""
    tools = [{"type": "function", "function": function_of(tool)} for tool in request.tools]
    return {"tools": tools} if tools else {}


@contextmanager
def blaming_unreadable_calls(label: str) -> Iterator[None]:
    """Makes a call that the server could not read the model's fault, where it would count as an outage."""
    try:
        yield
    except Refused as refusal:
        if not _UNREADABLE_CALL.search(refusal.detail):
            raise
        message = f"{label} wrote a malformed tool call: {refusal.detail[:MAX_DETAIL_CHARS]}"
        raise UnusableReply(message, transient=True) from None
