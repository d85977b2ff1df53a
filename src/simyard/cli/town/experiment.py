"""The `simyard town experiment` command."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from simyard.cli.options import evaluation as shared
from simyard.cli.options.groups import with_flag_groups
from simyard.cli.output import AsJson, plain_errors, prints_to_stderr, warn
from simyard.cli.town import options
from simyard.errors import SimyardError
from simyard.wording import counted

if TYPE_CHECKING:
    from simyard.experiments.town.experiment import ExperimentSummary

_PRICE_HELP = "For --dry-run: the price of a million input tokens and of a million output tokens, as in 0.15,0.60."


@with_flag_groups
def experiment(
    flags: options.MindFlags,
    file: Annotated[Path, typer.Argument(help="A YAML file of arms, seeds and surveys.")],
    workers: shared.Workers = None,
    ray: shared.Ray = None,
    output_dir: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Default: runs/experiment-<file's name>.")
    ] = None,
    dry_run: shared.DryRun = False,
    price: Annotated[str | None, typer.Option(metavar="IN,OUT", help=_PRICE_HELP)] = None,
    retry_errors: shared.RetryErrors = False,
    as_json: AsJson = False,
) -> None:
    """Run each arm with each seed, survey the residents, and report the effects. Runs that are done are reused."""
    with plain_errors(as_json), prints_to_stderr(), shared.progress() as on_progress:
        from simyard.experiments import run_experiment

        # Only a flag brings in AGENT_MODEL and the like, so that a file gives the same result on any machine.
        has_flags = any(vars(flags).values())
        result = run_experiment(
            file,
            output_dir=output_dir,
            workers=workers,
            ray=ray,
            model=(flags.config().mind.model or "offline") if has_flags else None,
            retry_errors=retry_errors,
            dry_run=dry_run,
            price=_read_price(price) if price else None,
            on_progress=on_progress,
        )
    for warning in result["warnings"]:
        warn(warning)
    if dry_run:
        return shared.show_dry_run(result, as_json, [*_cost_lines(result), *result["notes"]])
    shared.tell_if_stopped(result)
    notes = [result["caveat"], *(["Rules or a mock answered for them (stand-in)."] if result["stand_in"] else [])]
    lines = [*result["findings"], "", *_arm_lines(result), "", *result["notes"], " ".join(notes)]
    shared.show_end(result, lines, as_json)


def _read_price(text: str) -> tuple[float, float]:
    try:
        of_input, of_output = map(float, text.split(","))
    except ValueError:
        raise SimyardError("--price takes two numbers, for input and for output, as in --price 0.15,0.60") from None
    return of_input, of_output


def _cost_lines(result: "ExperimentSummary") -> Iterator[str]:
    for model, cost in result["costs"].items():
        tokens = f"{model}: about {cost['input_tokens']:,} input and {cost['output_tokens']:,} output tokens for those"
        money = cost["money"]
        if money is None:
            yield f"{tokens}; for the money, add --price IN,OUT with the price of a million of each"
        else:
            yield f"{tokens}, which cost about {money:,.{2 if money >= 0.1 else 4}f} at the price given"


def _arm_lines(result: "ExperimentSummary") -> Iterator[str]:
    for arm in result["arms"]:
        name = f"{arm['arm']}, with {arm['model']}" if len(result["models"]) > 1 else arm["arm"]
        yield f"{name} ({counted(arm['runs'], 'run')})"
        yield from (f"  {figure}" for figure in arm["figures"])
