"""simyard verify"""

import typer

from simyard.cli.options.viewer import MovedScene, RunFolder
from simyard.cli.output import AsJson, plain_errors, show, warn
from simyard.cli.robot.options import Assets

DIFFERS = 1


def verify(
    run: RunFolder,
    scene: MovedScene = None,
    assets: Assets = None,
    as_json: AsJson = False,
) -> None:
    """Check a run's files, replay it with no model, and compare. Exits with 1 if anything differs."""
    with plain_errors(as_json):
        from simyard.runs.rates import stand_in_note
        from simyard.worlds import verification

        found = verification.verify(run, scene=scene, assets=assets, on_warning=warn)
    record = found.run
    note = stand_in_note(record.stand_in, record.manifest.stand_in_kinds)
    amount = ", ".join(f"{count} {unit}" for unit, count in found.replayed.items())
    checked = f"{amount} replay as recorded{note}"
    if found.replays_with:
        checked = f"its hashes hold{note}; it was not replayed, since only Simyard {found.replays_with} has its rules"
    result = {
        "ok": found.ok,
        "status": record.status,
        "replayed": bool(found.replayed),
        "replays_with": found.replays_with,
        **found.replayed,
        "stand_in": record.stand_in,
        "problems": found.problems,
    }
    failures = [f"FAILED: {problem}" for problem in found.problems]
    show(result, failures or [f"ok: {checked}; the run's status is {record.status}"], as_json)
    if not found.ok:
        raise typer.Exit(DIFFERS)
