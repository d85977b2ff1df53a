"""The `simyard errands run` command."""

from typing import TYPE_CHECKING, Annotated

import typer

from simyard.cli.errands.options import ErrandFlags, show_summary
from simyard.cli.options.assignments import ModelOptions, parse_assignments
from simyard.cli.options.groups import with_flag_groups
from simyard.cli.output import AsJson, plain_errors, prints_to_stderr, tell

if TYPE_CHECKING:
    from simyard.errands.events import Moment


@with_flag_groups
def run(
    flags: ErrandFlags,
    baseline: Annotated[str | None, typer.Option(metavar="NAME", help="A stand-in: oracle, rules or random.")] = None,
    model: Annotated[str | None, typer.Option(metavar="NAME", help="A vision model that acts in free text.")] = None,
    backend: Annotated[str | None, typer.Option(metavar="NAME", help="The model's back end.")] = None,
    base_url: Annotated[str | None, typer.Option(metavar="URL", help="The model server's address.")] = None,
    model_option: ModelOptions = None,
    blind: Annotated[bool | None, typer.Option("--blind", help="Give the agent grey pictures.")] = None,
    may_ask: Annotated[bool | None, typer.Option("--ask/--no-ask", help="Whether it may ask residents.")] = None,
    seed: Annotated[int | None, typer.Option(help="The agent's random seed.")] = None,
    as_json: AsJson = False,
) -> None:
    """Run one errand, by default with the built-in agent, and record it for `simyard view`."""
    with plain_errors(as_json), prints_to_stderr():
        named = {"model": model, "backend": backend, "base_url": base_url}
        of_model = named | parse_assignments(model_option, "--model-option")
        agent = {"baseline": baseline, "blind": blind, "may_ask": may_ask, "seed": seed}
        config = flags.config({**agent, **{f"model.{name}": value for name, value in of_model.items()}})
        from simyard.errands import runner

        summary = runner.run(config, on_start=lambda session: tell(session.request), on_step=_narrate)
    show_summary(summary, runner.label_of(config), as_json)


def _narrate(moment: "Moment") -> None:
    tell(f"{moment.step:4} {moment.reading}: {moment.result}")
    for speech in moment.speech:
        if speech.is_heard:
            tell(f'     {speech.speaker}: "{speech.text}"')
