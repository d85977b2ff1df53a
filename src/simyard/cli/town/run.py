"""The `simyard town run` command."""

import math
import signal
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from simyard.cli.options.groups import with_flag_groups
from simyard.cli.output import BAD_INPUT, INTERRUPTED, AsJson, plain_errors, prints_to_stderr, show, tell, warn
from simyard.cli.signals import handling
from simyard.cli.town import options
from simyard.wording import counted

if TYPE_CHECKING:
    from simyard.town import Town


@with_flag_groups
def run(
    flags: options.TownFlags,
    config_file: Annotated[
        Path | None, typer.Option("--config", "-c", metavar="FILE", help="A YAML file of settings. Flags win over it.")
    ] = None,
    hours: Annotated[float | None, typer.Option(help="Simulated hours to add to the town. Default: 1.")] = None,
    output_dir: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Holds the run's folder. Default: runs.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Run a town with no browser, as fast as the machine allows, and record the run."""
    with plain_errors(as_json), prints_to_stderr(), ExitStack() as signals:
        config = flags.config(config_file, hours=hours, output_dir=output_dir)
        from simyard.town import events, runner
        from simyard.town.minds.settings import REQUESTS_PER_HOUR

        def begin(town: "Town") -> None:
            signals.enter_context(handling(signal.SIGINT, lambda *_: town.mind.interrupt()))
            count = len(town.setting.scenario.residents)
            mind = config.mind
            requests = math.ceil(config.hours) * count * REQUESTS_PER_HOUR
            budget = "" if mind.stand_in else f" At most {counted(requests, 'request')}."
            tell(f"{town.setting.scenario.name}: {counted(count, 'resident')}, thinking with {mind.label}.{budget}")

        summary = runner.run(config, on_start=begin, on_hour=_narrate)
    for warning in summary.warnings:
        warn(warning)
    if summary.message:
        tell(f"{'error' if summary.status == 'error' else 'stopped'}: {summary.message}")
    outcome = summary.typed_outcome
    age_h, ran_h = (round(seconds / 3600, 2) for seconds in (outcome.sim_seconds, outcome.ran_seconds))
    this_run = "" if outcome.ran_seconds == outcome.sim_seconds else f"the last {ran_h:g} "
    who = counted(outcome.residents, "resident has", "residents have")
    lived = f"{who} lived {counted(age_h, 'hour')}, {this_run}thinking with {events.describe_mind(outcome.mind)}."
    lines = [lived, f"State hash: {outcome.state_hash}", f"Town: {outcome.database}", f"Record: {summary.run_dir}"]
    show(summary.as_json(), lines, as_json)
    if summary.status != "finished":
        raise typer.Exit(INTERRUPTED if summary.status == "interrupted" else BAD_INPUT)


def _narrate(town: "Town") -> None:
    from simyard.town.state.clock import in_words

    usage = town.mind.status()
    cost = f"; {counted(usage['requests'], 'request')}, {usage['input_tokens'] + usage['output_tokens']:,} tokens"
    memories = counted(town.world.meta.memories, "memory", "memories")
    tell(f"{in_words(town.world.now)}: {memories}{'' if town.mind.config.stand_in else cost}")
