"""simyard robot run"""

from typing import Annotated

import typer

from simyard.cli.options.groups import with_flag_groups
from simyard.cli.output import AsJson, plain_errors, prints_to_stderr, warn
from simyard.cli.robot.record import AsPng, DatasetFolder, run_and_write
from simyard.cli.robot.report import announce, conclude, narrate
from simyard.cli.robot.run_options import RunOptions
from simyard.errors import SimyardError, require_extra


@with_flag_groups
def run(
    options: RunOptions,
    dataset: DatasetFolder = None,
    png: AsPng = False,
    workers: Annotated[int, typer.Option(min=1, max=256, metavar="N", help="Only `record` takes more than 1.")] = 1,
    as_json: AsJson = False,
) -> None:
    """Run a policy on a suite by the standard protocol, and record the run."""
    with plain_errors(as_json), prints_to_stderr():
        require_extra("robot")
        from simyard.robot import runner
        from simyard.robot.config import load_config

        config = load_config(options.config, options.overrides())
        if workers > 1:
            raise SimyardError("--workers is for `robot record`; `simyard eval` runs episodes in several processes")
        announce(config)
        if dataset:
            summary, written = run_and_write(config, dataset, workers, png)
        else:
            summary = runner.run(config, on_episode=narrate)
            written = None
    for warning in summary.warnings:
        warn(warning)
    conclude(summary, config, written, as_json)
