"""What `simyard eval` and `simyard town experiment` share: their options, their progress and how they end."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from simyard.cli.output import INTERRUPTED, show, tell
from simyard.wording import counted

if TYPE_CHECKING:
    from simyard.evals.summary import TrialProgress

LOG_EVERY_S = 15
Workers = Annotated[
    int | None, typer.Option(help="Processes. Default: 1, or one for each server; with --ray, each CPU.")
]
Ray = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Ray cluster.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Count the trials and requests, and run none.")]
RetryErrors = Annotated[bool, typer.Option("--retry-errors", help="Run trials that had an error again.")]


def show_dry_run(result: "TrialProgress", as_json: bool, notes: Iterable[str] = ()) -> None:
    counts = f"{counted(result['trials'], 'trial')}: {result['reused']} have run, and {result['to_run']} would run."
    asks = [
        f"{name}: at most {counted(most, 'request')}, before retries" for name, most in result["most_requests"].items()
    ]
    show(result, [counts, *asks, *notes], as_json)


def tell_if_stopped(result: "TrialProgress") -> None:
    if result["status"] != "finished":
        tell("stopped: the budget is used up" if result["status"] == "budget" else "interrupted")


def show_end(result: "TrialProgress", lines: list[str], as_json: bool) -> None:
    counts = f"{counted(result['trials'], 'trial')}: {result['ran']} ran, and {result['reused']} were reused."
    show(result, [*lines, counts, f"Report: {result['report']}"], as_json)
    if result["status"] == "interrupted" or result["errors"] == result["trials"]:
        raise typer.Exit(INTERRUPTED if result["status"] == "interrupted" else 1)


@contextmanager
def progress(*, may_stop_early: bool = False) -> Iterator[Callable[[int, int], None]]:
    """Shows a bar on a terminal, and otherwise a line now and then. With `may_stop_early`, the total is a bound."""
    from rich import console
    from rich import progress as bars

    screen, logged_at = console.Console(stderr=True), time.monotonic()
    bound = "at most " if may_stop_early else ""
    columns = (bars.BarColumn(), bars.MofNCompleteColumn(), bars.TimeRemainingColumn(), f"left {bound}".strip())
    with bars.Progress(
        *columns, console=screen, transient=True, disable=not screen.is_terminal, speed_estimate_period=3600
    ) as bar:
        task = bar.add_task("", total=None)

        def advance(done: int, total: int) -> None:
            nonlocal logged_at
            bar.update(task, completed=done, total=total)
            if not screen.is_terminal and done and time.monotonic() - logged_at >= LOG_EVERY_S:
                logged_at, left_s = time.monotonic(), (bar.tasks[0].elapsed or 0) / done * (total - done)
                tell(f"{done} of {bound}{total} trials; {bound}about {left_s / 60:.1f} minutes left")

        yield advance
