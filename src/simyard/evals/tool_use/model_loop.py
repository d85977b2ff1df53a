"""Lets a model call a trial's tools, through its server's own tool calls."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

from simyard.evals.tool_use.trial import ToolTrial
from simyard.models import Call, Message, Model, Request
from simyard.models.messages import TOOL_TURN
from simyard.models.seeds import derived_seed
from simyard.models.vision import require_vision

PICTURES = "These are the pictures of your last calls, in order."
LEFT_OUT = "(The pictures are no longer shown.)"


def drive(trial: ToolTrial) -> None:
    """Asks the model until the trial is over, or it answers with no call."""
    job = trial.job
    use = job.trial.agent.spec.tools
    assert use and job.agent_model

    def record(call: Call) -> None:
        # The pictures are in the record already, with the calls that made them.
        last = replace(call.request.messages[-1], images=())
        trial.recorder.add_call(replace(call, request=replace(call.request, messages=(last,))))

    model = Model(job.agent_model, seed=derived_seed(job.trial.seed, job.trial.task.number), on_call=record)
    if trial.briefing.pngs and use.views_kept:
        require_vision(model)
    tools = tuple(tool.spec for tool in trial.tools.values())
    messages = [Message(trial.briefing.text, trial.briefing.pngs)]
    for turn in itertools.count():
        shown = _with_latest_views(messages, use.views_kept)
        reply = model.ask(Request(shown, tools=tools, purpose=TOOL_TURN, labels={"turn": turn}))
        messages.append(Message(reply.text, role="assistant", tool_calls=reply.tool_calls))
        pngs: list[bytes] = []
        for call in reply.tool_calls:
            result = trial.call(call.name, call.arguments).result
            messages.append(Message(result.text, role="tool", answers=call))
            pngs += result.pngs
        if trial.is_over or not reply.tool_calls:
            return
        if pngs and use.views_kept:  # Chat Completions takes pictures only from the user
            messages.append(Message(PICTURES, tuple(pngs)))


def _with_latest_views(messages: Sequence[Message], kept: int) -> tuple[Message, ...]:
    """Drops the pictures of all but the last messages that have any, or a long trial would fill every context."""
    views = [message for message in messages if message.images]
    dropped = {id(message) for message in views[: max(0, len(views) - kept)]}
    return tuple(Message(f"{message.text}\n{LEFT_OUT}") if id(message) in dropped else message for message in messages)
