"""Joins the runs' measurements into tidy tables, and writes each as CSV and as Parquet."""

import csv
import json
import zlib
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from simyard.atomic import in_place_when_whole
from simyard.errors import SimyardError
from simyard.evals.ledger import Ledger
from simyard.evals.report.table_formats import spreadsheet_cell
from simyard.evals.store import record_folder
from simyard.experiments import effects
from simyard.experiments.effects import Rows
from simyard.experiments.plan import Plan
from simyard.runs import RecordError, open_run
from simyard.runs.integrity import damage_to
from simyard.town.experiments import measurements
from simyard.worlds.trials import Trial

_RUNS = ("status", "by", "stand_in", "requests", "decisions", "fallbacks", "state_hash", "message", "record")
COLUMNS = {name: ("arm", "seed", *own) for name, own in (measurements.COLUMNS | {"runs": _RUNS}).items()}
COLUMNS["effects"] = effects.COLUMNS


def measurements_file(trial: Trial, ledger: Ledger) -> Path | None:
    """Finds a trial's measurements.

    It gives None until the trial has finished, and if its record is gone or damaged.
    """
    outcome = ledger.outcome(trial)
    if not outcome or outcome.status != "success":
        return None
    file = ledger.store.folder / record_folder(trial) / outcome.record / measurements.MEASUREMENTS_FILE
    try:
        return file if file.is_file() and not damage_to(open_run(file.parent)) else None
    except RecordError:
        return None


def gather(plan: Plan, ledger: Ledger) -> dict[str, Rows]:
    tables: dict[str, Rows] = {name: [] for name in COLUMNS}
    arms = list(plan.file.arms)
    for trial in sorted(plan.trials, key=lambda trial: (arms.index(trial.task.name), trial.seed)):
        if not (outcome := ledger.outcome(trial)):
            continue
        run, counts = {"arm": trial.task.name, "seed": trial.seed}, outcome.metrics
        status, record = (
            "finished" if outcome.status == "success" else "error",
            f"{record_folder(trial)}/{outcome.record}",
        )
        cells = (status, outcome.label, outcome.stand_in, outcome.requests, int(counts.get("decisions", 0)))
        ending = (int(counts.get("fallbacks", 0)), outcome.end, outcome.message, outcome.record and record)
        tables["runs"].append(run | dict(zip(_RUNS, (*cells, *ending), strict=True)))
        if file := measurements_file(trial, ledger):
            for name, rows in _read(file).items():
                tables[name] += [run | row for row in rows]
    tables["curves"] = _with_zeros(tables["curves"])
    lost = [(run["arm"], run["seed"]) for run in tables["runs"] if run["status"] == "error"]
    lost += [(trial.task.name, trial.seed) for trial in plan.trials if ledger.was_cut_short(trial)]
    tables["effects"] = list(effects.effects_of(plan, tables["answers"], tables["curves"], lost))
    return tables


def _read(file: Path) -> dict[str, Rows]:
    try:
        return dict(json.loads(zlib.decompress(file.read_bytes())))
    except (zlib.error, ValueError):
        raise SimyardError(f"{file} is damaged; remove it, and the same command runs that trial again") from None


def _with_zeros(curves: Rows) -> Rows:
    """Adds the rows that a run lacks, for a claim that it has not heard or something that nobody has done."""
    measures = dict.fromkeys(row["measure"] for row in curves)
    values = {(row["arm"], row["seed"], row["time"], row["hour"], row["measure"]): row["value"] for row in curves}
    return [
        {"arm": arm, "seed": seed, "measure": measure, "value": values.get((arm, seed, time, hour, measure), 0.0)}
        | {"time": time, "hour": hour}
        for arm, seed, time, hour in dict.fromkeys(key[:4] for key in values)
        for measure in measures
    ]


def write_table(name: str, rows: Rows, folder: Path) -> Path:
    """Returns the CSV's path. Only the CSV has a quote mark before text that a spreadsheet would take for a formula."""
    names = list(dict.fromkeys((*COLUMNS[name], *(key for row in rows for key in row))))
    with (
        in_place_when_whole(path := folder / f"{name}.csv") as partial,
        partial.open("w", encoding="utf-8", newline="") as file,
    ):
        lines = csv.writer(file)
        lines.writerow(names)
        lines.writerows([_csv_cell(row, column) for column in names] for row in rows)
    with in_place_when_whole(path.with_suffix(".parquet")) as partial:
        pq.write_table(pa.table({column: _of_one_type([row.get(column) for row in rows]) for column in names}), partial)
    return path


def _csv_cell(row: dict[str, object], column: str) -> object:
    is_number = column == "answer" and row["value"] is not None  # so that -2 stays a number
    return row[column] if is_number else spreadsheet_cell(row.get(column))


def _of_one_type(values: list[object]) -> list[object]:
    kinds = {type(value) for value in values if value is not None}
    is_mixed = len(kinds) > 1 and kinds != {int, float}
    return [value if value is None or not is_mixed else str(value) for value in values]
