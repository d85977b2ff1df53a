"""The `simyard town experiment` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from simyard.cli.options import evaluation as shared
from simyard.cli.options.groups import with_flag_groups
from simyard.cli.output import AsJson, plain_errors, prints_to_stderr, warn
from simyard.cli.town import options

if TYPE_CHECKING:
    from simyard.experiments.town.rows import EffectRow

EFFECTS_SHOWN = 12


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
    retry_errors: shared.RetryErrors = False,
    as_json: AsJson = False,
) -> None:
    """Run each arm with each seed, survey everyone, and report the effects. Runs that are done are reused."""
    with plain_errors(as_json), prints_to_stderr(), shared.progress() as on_progress:
        from simyard.experiments import run_experiment

        # Only a flag brings in AGENT_MODEL and the like, so that a file gives the same result on any machine.
        chosen = flags.config().mind.model if any(vars(flags).values()) else None
        result = run_experiment(
            file,
            output_dir=output_dir,
            workers=workers,
            ray=ray,
            model=chosen,
            retry_errors=retry_errors,
            dry_run=dry_run,
            on_progress=on_progress,
        )
    if dry_run:
        return shared.show_dry_run(result, as_json)
    shared.tell_if_stopped(result)
    for warning in result["warnings"]:
        warn(warning)
    changed = [effect for effect in result["effects"] if effect["difference"]]
    changed.sort(key=lambda effect: effect["verdict"] not in ("higher", "lower"))
    notes = [result["caveat"], *(["Rules or a mock answered for them (stand-in)."] if result["stand_in"] else [])]
    shared.show_end(result, [*map(_effect_line, changed[:EFFECTS_SHOWN]), " ".join(notes)], as_json)


def _effect_line(effect: "EffectRow") -> str:
    interval = "" if effect["low"] is None else " ({low:+.2f} to {high:+.2f})".format_map(effect)
    return "{arm}: {measure}, {time}: {difference:+.2f}".format_map(effect) + f"{interval}, {effect['verdict']}"
