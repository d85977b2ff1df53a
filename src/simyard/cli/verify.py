"""simyard verify"""

import itertools
from pathlib import Path
from typing import Annotated

import typer

from simyard.cli.output import AsJson, plain_errors, show
from simyard.cli.twin_options import require_twin
from simyard.errors import SimyardError

MAX_PROBLEMS = 20
DIFFERS = 1


def verify(
    run: Annotated[Path, typer.Argument(help="A run's folder.")],
    usd: Annotated[
        str | None, typer.Option(metavar="PATH", help="Where the run's scene is now, if it has moved.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Check a run's files, replay it with no model, and compare. Exits with 1 if anything differs."""
    with plain_errors(as_json):
        from simyard.runs import open_run
        from simyard.runs.integrity import alterations

        record = open_run(run)
        problems = list(itertools.islice(alterations(record), MAX_PROBLEMS))
        decisions = None
        if not problems:
            if record.manifest.world != "twin":
                raise SimyardError(f"{run} is a run of the world {record.manifest.world}, which this Simyard lacks")
            require_twin()
            from simyard.twin.replay import differences

            problems = list(itertools.islice(differences(record, usd), MAX_PROBLEMS))
            decisions = sum(1 for _ in record.events())
    stand_in = record.manifest.stand_in
    verdict = (
        f"ok: {decisions} decisions replay as recorded (run status: {record.status}{'; stand-in' if stand_in else ''})"
    )
    result = {
        "ok": not problems,
        "status": record.status,
        "decisions": decisions,
        "stand_in": stand_in,
        "problems": problems,
    }
    show(result, [f"FAILED: {problem}" for problem in problems] or [verdict], as_json)
    if problems:
        raise typer.Exit(DIFFERS)
