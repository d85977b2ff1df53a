"""Joins the runs' measurements into tidy tables, and writes each as CSV and as Parquet."""

import csv
import json
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import cast

import pyarrow as pa
import pyarrow.parquet as pq

from simyard.atomic import in_place_when_whole
from simyard.errors import SimyardError
from simyard.evals.ledger import Ledger
from simyard.evals.store import record_folder
from simyard.experiments.town.effects.readings import Run
from simyard.experiments.town.effects.robustness import robustness_of
from simyard.experiments.town.effects.table import effects_of
from simyard.experiments.town.humans.comparison import agreement_rows
from simyard.experiments.town.plan import ExperimentPlan
from simyard.experiments.town.rows import AgreementRow, CurveRow, EffectRow, ExperimentTables, RobustnessRow, RunRow
from simyard.runs import RecordError, open_run
from simyard.runs.integrity import damage_to
from simyard.spreadsheets import spreadsheet_cell
from simyard.town.experiments import measurements
from simyard.worlds.outcomes import Outcome
from simyard.worlds.trials import Trial

COLUMNS = {name: ("arm", "seed", *own, "model") for name, own in measurements.COLUMNS.items()}
COLUMNS["runs"] = (*(column for column in RunRow.__annotations__ if column != "model"), "model")
COLUMNS |= {"effects": tuple(EffectRow.__annotations__), "robustness": tuple(RobustnessRow.__annotations__)}
COLUMNS["agreement"] = tuple(AgreementRow.__annotations__)
_LOST = ("error", "failure")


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


def gather(plan: ExperimentPlan, ledger: Ledger) -> ExperimentTables:
    """Joins the finished runs' measurements, and works out the effects."""
    joined: dict[str, list[object]] = {name: [] for name in COLUMNS}
    arms = list(plan.file.arms)
    for trial in sorted(
        plan.trials, key=lambda trial: (plan.agents.index(trial.agent), arms.index(trial.task.name), trial.seed)
    ):
        if outcome := ledger.outcome(trial):
            joined["runs"].append(_run_row(trial, outcome))
        if file := measurements_file(trial, ledger):
            for name, rows in _read(file).items():
                joined[name] += [_run_of(trial)._asdict() | row for row in rows]
    tables = cast(ExperimentTables, joined)
    tables["curves"] = list(_with_zeros(tables["curves"]))
    lost = [_run_of(trial) for trial in plan.trials if ledger.status(trial) in _LOST or ledger.was_cut_short(trial)]
    tables["effects"] = effects_of(plan, tables, lost)
    tables["robustness"] = list(robustness_of(tables["effects"], plan.offline_minds))
    tables["agreement"] = list(agreement_rows(plan.humans, tables))
    return tables


def _run_of(trial: Trial) -> Run:
    return Run(trial.agent.name, trial.task.name, trial.seed)


def _run_row(trial: Trial, outcome: Outcome) -> RunRow:
    return RunRow(
        arm=trial.task.name,
        seed=trial.seed,
        model=trial.agent.name,
        status="finished" if outcome.status == "success" else "error",
        by=outcome.label,
        stand_in=outcome.stand_in,
        requests=outcome.requests,
        decisions=int(outcome.metrics.get("decisions", 0)),
        fallbacks=int(outcome.metrics.get("fallbacks", 0)),
        state_hash=outcome.end,
        message=outcome.message,
        record=outcome.record and f"{record_folder(trial)}/{outcome.record}",
        unmade=int(outcome.metrics.get("unmade", 0)),
        input_tokens=outcome.input_tokens,
        output_tokens=outcome.output_tokens,
    )


def _read(file: Path) -> dict[str, list[measurements.Cells]]:
    try:
        return dict(json.loads(zlib.decompress(file.read_bytes())))
    except (zlib.error, ValueError):
        raise SimyardError(f"{file} is damaged; remove it, and the same command runs that trial again") from None


def _with_zeros(curves: list[CurveRow]) -> Iterator[CurveRow]:
    """Adds the rows that a run lacks, for a claim that it has not heard or something that nobody has done."""
    measures = dict.fromkeys(row["measure"] for row in curves)
    points: dict[tuple[str, str, int, str], dict[str, CurveRow]] = {}
    for row in curves:
        points.setdefault((row["model"], row["arm"], row["seed"], row["time"]), {})[row["measure"]] = row
    for point in points.values():
        beside = next(iter(point.values()))
        yield from (point.get(measure) or beside | {"measure": measure, "value": 0.0} for measure in measures)


def write_tables(tables: ExperimentTables, folder: Path) -> dict[str, str]:
    """Writes each table, and returns its CSV's path."""
    by_name = cast(Mapping[str, list[Mapping[str, object]]], tables)
    return {name: str(_write_table(name, rows, folder)) for name, rows in by_name.items()}


def _write_table(name: str, rows: list[Mapping[str, object]], folder: Path) -> Path:
    """Writes CSV and Parquet. Only the CSV has a quote mark before text that a spreadsheet would take for a formula."""
    names = list(dict.fromkeys((*COLUMNS[name], *(key for row in rows for key in row))))
    path = folder / f"{name}.csv"
    with in_place_when_whole(path) as partial, partial.open("w", encoding="utf-8", newline="") as file:
        lines = csv.writer(file)
        lines.writerow(names)
        lines.writerows([_csv_cell(row, column) for column in names] for row in rows)
    with in_place_when_whole(path.with_suffix(".parquet")) as partial:
        pq.write_table(pa.table({column: _of_one_type([row.get(column) for row in rows]) for column in names}), partial)
    return path


def _csv_cell(row: Mapping[str, object], column: str) -> object:
    is_number = column == "answer" and row["value"] is not None  # so that -2 stays a number
    return row[column] if is_number else spreadsheet_cell(row.get(column))


def _of_one_type(values: list[object]) -> list[object]:
    values = [json.dumps(value, ensure_ascii=False) if isinstance(value, dict) else value for value in values]
    kinds = {type(value) for value in values if value is not None}
    is_mixed = len(kinds) > 1 and kinds != {int, float}
    return [value if value is None or not is_mixed else str(value) for value in values]
