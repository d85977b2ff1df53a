"""The `simyard town ask` command."""

import sys
from typing import Annotated

import typer

from simyard.cli.options.arguments import argument_or_flag
from simyard.cli.options.groups import with_flag_groups
from simyard.cli.output import AsJson, plain_errors, prints_to_stderr, show, warn
from simyard.cli.town import options
from simyard.errors import SimyardError

Steps = Annotated[
    list[str] | None,
    typer.Option("--step", help='One step, in place of TEXT, such as "deliver item=coffee person=Elena". Repeat it.'),
]
Answers = Annotated[list[str] | None, typer.Option("--answer", help="The answer to a question back. Repeat it.")]
Yes = Annotated[bool, typer.Option("--yes", help="Start a model's reading without asking, even in a terminal.")]


@with_flag_groups
def ask(
    flags: options.TownFlags,
    resident: Annotated[str, typer.Argument(help="Who is asked.")],
    text: Annotated[str | None, typer.Argument(help='The errand, such as "Bring a coffee to Elena".')] = None,
    instruction: Annotated[str | None, typer.Option(metavar="TEXT", help="The same as TEXT.")] = None,
    steps: Steps = None,
    answers: Answers = None,
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Give one errand, and run the town until it ends. With no database, the town is not kept."""
    is_attended = sys.stdin.isatty() and not as_json
    unused = iter(answers or ())

    def answer(question: str) -> str | None:
        return next(unused, None) or (typer.prompt(question, prompt_suffix=" ", err=True) if is_attended else None)

    def confirm(reading: list[str]) -> bool:
        typer.echo("\n".join(["About to start:", *_numbered(reading)]), err=True)
        return yes or not is_attended or typer.confirm("Start it?", default=True, err=True)

    with plain_errors(as_json), prints_to_stderr():
        text = argument_or_flag(text, instruction, "instruction")
        if text is None and not steps:
            raise SimyardError('give the errand after the name, such as "Bring a coffee to Elena", or give --step')
        config = flags.config()
        from simyard.town import events
        from simyard.town.play import asking, opening
        from simyard.town.rules.errands.built_steps import step_from_line
        from simyard.town.state import clock
        from simyard.town.state.rows import ENDED

        built = [step_from_line(line) for line in steps or ()]
        with opening.open_town(config, warn) as town:
            report = asking.ask(town, resident, text, built, answer=answer, confirm=confirm)
            evidence = town.errand(report["errand"])["evidence"]
            options.warn_of_fallbacks(town)
    lines = [f"{clock.time_of_day(proof['time'])}  {proof['text']}" for proof in evidence]
    status = report["errand_status"] if report["errand_status"] in ENDED else report["status"]
    verdict = f"{status.replace('_', ' ').capitalize()}. {report['blocker'] or ''}".strip()
    if report["question"]:
        verdict = f"Not started. {report['question']} Ask again with --answer."
    elif status == "not_understood":
        verdict += " --step builds one here; --help shows how."
    minds = f"Read by {report['interpreted_by']}; residents think with {events.describe_mind(town.mind.status())}."
    show(report, [*_numbered(report["reading"]), *lines, verdict, minds], as_json)


def _numbered(reading: list[str]) -> list[str]:
    return [f"{number}. {step}" for number, step in enumerate(reading, 1)]
