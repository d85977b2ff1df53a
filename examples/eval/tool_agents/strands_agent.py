"""A Strands agent for `simyard eval`. Its model is a script; put any of Strands' models in its place."""

import json

from fixed_calls import calls_among
from strands import Agent
from strands.models import Model


def make_agent(tools: list) -> Agent:
    """Makes one trial's agent. Simyard then gives it the task."""
    return Agent(model=ScriptedModel([tool.tool_name for tool in tools]), tools=tools, callback_handler=None)


class ScriptedModel(Model):
    """A stand-in, which makes the fixed calls in turn."""

    update_config = structured_output = None

    def __init__(self, tools: list[str]) -> None:
        self._calls = calls_among(tools)

    def get_config(self) -> dict:
        return {}

    async def stream(self, messages, *arguments, **options):
        yield {"messageStart": {"role": "assistant"}}
        if not self._calls:
            yield {"messageStop": {"stopReason": "end_turn"}}
            return
        name, given = self._calls.pop(0)
        yield {"contentBlockStart": {"start": {"toolUse": {"name": name, "toolUseId": f"call{len(messages)}"}}}}
        yield {"contentBlockDelta": {"delta": {"toolUse": {"input": json.dumps(given)}}}}
        yield {"contentBlockStop": {}}
        yield {"messageStop": {"stopReason": "tool_use"}}
