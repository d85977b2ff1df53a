"""simyard twin parse"""

import os
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from simyard.cli.output import AsJson, plain_errors, show
from simyard.cli.twin.options import read_config


def parse(
    text: Annotated[str, typer.Argument(help="A model's reply, in English, Japanese or Chinese.")],
    # No -c here: it would be found inside a reply that begins with a dash.
    config: Annotated[
        Path | None, typer.Option("--config", help="Config file, for its `interpreter` and `task`.")
    ] = None,
    model: Annotated[str | None, typer.Option(metavar="NAME", help="Read points in this model's unit.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show how a reply would be read, before the body's limits apply."""
    with plain_errors(as_json):
        from simyard.embodied.language.interpreter import interpret
        from simyard.embodied.language.reading import ExpectedReply

        settings = read_config(config, {})
        goal, question = settings.task.goal, settings.task.question
        awaited = ExpectedReply(bool(goal and goal.needs_done), bool(question)) if goal or question else None
        interpreter = settings.interpreter.for_model(model) if model else settings.interpreter
        reading = interpret(os.fsencode(text).decode(errors="replace"), interpreter, awaited)
    result = {
        "command": asdict(reading.command),
        "parse_status": reading.status,
        "parse_notes": reading.notes,
        "said": reading.speech,
        "done": reading.done,
        "answer": reading.answer,
        "turn_after": reading.turn_after,
        "looks_around": reading.looks_around,
        "pixel": asdict(reading.pixel) if reading.pixel else None,
        "note": reading.memo,
    }
    show(result, [f"{reading.status}: {reading.as_text()}", *(f"  {note}" for note in reading.notes)], as_json)
