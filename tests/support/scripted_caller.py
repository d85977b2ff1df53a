import json

from strands.models import Model


class ScriptedCaller(Model):
    """A stand-in for the agent's model: it makes the given tool calls in turn, and keeps what it is shown."""

    def __init__(self, *calls):
        self.calls, self.messages = list(calls), []

    update_config = structured_output = None

    def get_config(self):
        return {}

    async def stream(self, messages, tool_specs=None, *args, **kwargs):
        self.messages, self.specs = messages, tool_specs
        yield {"messageStart": {"role": "assistant"}}
        if is_call := bool(call := self.calls and self.calls.pop(0)):
            yield {
                "contentBlockStart": {
                    "start": {"toolUse": {"name": call.pop("tool", "sim"), "toolUseId": f"call{len(self.calls)}"}}
                }
            }
        yield {
            "contentBlockDelta": {"delta": {"toolUse": {"input": json.dumps(call)}} if is_call else {"text": "done"}}
        }
        yield {"contentBlockStop": {}}
        yield {"messageStop": {"stopReason": "tool_use" if is_call else "end_turn"}}

    @property
    def results(self):
        return [
            block["toolResult"] for message in self.messages for block in message["content"] if "toolResult" in block
        ]
