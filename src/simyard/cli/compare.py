"""simyard compare"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from simyard.cli.output import AsJson, plain_errors, show, warn
from simyard.wording import counted

if TYPE_CHECKING:
    from simyard.evals.scoring.rows import Change, Difference


def compare(
    before: Annotated[Path, typer.Argument(help="An evaluation's folder, or its results.json.")],
    after: Annotated[Path, typer.Argument(help="The same, for the one that may have got worse.")],
    agents: Annotated[tuple[str, str] | None, typer.Option(metavar="OLD NEW", help="Compare these two.")] = None,
    across_tasks: Annotated[
        bool, typer.Option("--across-tasks", help="Fail only on a fall that would also show on other such tasks.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Compare two evaluations trial for trial. Exits with 1 if the second is worse, or has new errors."""
    with plain_errors(as_json):
        from simyard import evals

        result = evals.compare(before, after, agents=agents, across_tasks=across_tasks)
    for warning in result["warnings"]:
        warn(warning)
    show(result, [*map(_line, result["comparisons"]), "No regression." if result["ok"] else "Regression."], as_json)
    if not result["ok"]:
        raise typer.Exit(1)


def _line(row: "Change") -> str:
    parts = []
    if "pairs" in row:
        found = cast("Difference", row)
        here, elsewhere = (
            "{:+.0f} to {:+.0f}".format(*(100 * end for end in ends))
            for ends in (found["interval_these_tasks"], found["interval_95"])
        )
        points = f"{100 * found['difference']:+.0f} points in {counted(found['pairs'], 'pair')}"
        parts.append(f"{points} ({here}; on tasks like these, {elsewhere})")
        parts.append(f"{counted(found['pairs_with_errors'], 'pair')} with an error")
    if row["new_errors"]:
        parts.append(f"{row['new_errors']} new errors")
    if row["regressed"]:
        parts.append("REGRESSED")
    who = f"{row['agent']} (stand-in)" if row["stand_in"] else row["agent"]
    return f"{row['suite']}, {who}: {'; '.join(parts) or 'no scored pair'}"
