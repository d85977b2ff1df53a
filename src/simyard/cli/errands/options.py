"""What the errands' commands share: the flags that choose an errand, and the words for its outcome."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from simyard.cli.output import BAD_INPUT, INTERRUPTED, show, tell, warn
from simyard.errors import require_extra

if TYPE_CHECKING:
    from simyard.errands.config import ErrandConfig
    from simyard.errands.events import ErrandOutcome
    from simyard.runs import RunSummary


@dataclass(frozen=True)
class ErrandFlags:
    config_file: Annotated[
        Path | None, typer.Option("--config", "-c", metavar="FILE", help="A YAML file of settings. Flags win over it.")
    ] = None
    suite: Annotated[str | None, typer.Option(metavar="NAME", help="fetch, tidy or ask. Default: fetch.")] = None
    task: Annotated[int | None, typer.Option(help="The errand's number. Default: 0.")] = None
    residents: Annotated[int | None, typer.Option(help="Up to 5. Default: 3.")] = None
    max_steps: Annotated[int | None, typer.Option(help="Default: 300, and 600 for tidy.")] = None
    output_dir: Annotated[str | None, typer.Option(metavar="DIR", help="Holds the run's folder. Default: runs.")] = None

    def config(self, more: dict[str, object]) -> "ErrandConfig":
        require_extra("twin")
        from simyard.errands.config import load_config

        flags = {name: value for name, value in vars(self).items() if name != "config_file"}
        return load_config(self.config_file, flags | more)


def show_summary(summary: "RunSummary[ErrandOutcome]", agent: str, as_json: bool) -> None:
    """Ends a command, with a bad exit code if the run stopped early."""
    for warning in summary.warnings:
        warn(warning)
    if summary.message:
        tell(f"{'error' if summary.status == 'error' else 'stopped'}: {summary.message}")
    outcome = summary.typed_outcome
    verdict = "Done" if outcome.success else "Failed" if summary.status == "finished" else "Unfinished"
    lines = [f"{verdict}: {outcome.in_words()}.", f"Agent: {agent}", f"Record: {summary.run_dir}"]
    show(summary.as_json() | {"agent": agent}, lines, as_json)
    if summary.status != "finished":
        raise typer.Exit(INTERRUPTED if summary.status == "interrupted" else BAD_INPUT)
