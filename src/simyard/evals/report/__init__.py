"""Writes an evaluation's results as JSON, as CSV and as one HTML page that needs no other file."""

import csv
import functools
import json
from collections.abc import Callable
from pathlib import Path
from typing import TextIO

import jinja2

from simyard.atomic import in_place_when_whole
from simyard.evals.earlier_results import set_aside_if_outdated
from simyard.evals.report import plots, svg, table_formats
from simyard.evals.scoring.results import RESULTS
from simyard.evals.scoring.rows import Results, TrialRow
from simyard.evals.scoring.tables import PAPER_TABLES, Table, tables_of
from simyard.runs.links import replay_url
from simyard.runs.thumbnails import thumbnail_url
from simyard.spreadsheets import spreadsheet_cell
from simyard.wording import counted

TABLE, PAGE, TABLES = "results.csv", "report.html", "tables"
_FORMATS = {
    "csv": (table_formats.write_csv, "utf-8-sig"),
    "md": (table_formats.write_markdown, "utf-8"),
    "tex": (table_formats.write_latex, "utf-8"),
}
MAX_ANSWERS_SHOWN = 300  # each has up to seven pictures of about 8 kB
_COLUMNS = ("suite", "task", "agent", "seed", "status", "cause", "message", "label", "stand_in")
# They come last, so that the older columns keep their places.
_NEWER_COLUMNS = ("preset", "departures", "checkpoint", "cause_code", "step")
_LAST_COLUMNS = ("requests", "input_tokens", "output_tokens", "waits", "waited_ms", "wall_s", "record", "key")


def write_report(results: Results, folder: Path) -> Path:
    versions = {score["suite"]: score["suite_version"] for score in results["scores"]}
    results["warnings"] += set_aside_if_outdated(
        folder / RESULTS, [folder / TABLE, folder / TABLES, folder / PAGE], versions
    )
    _write(folder / RESULTS, lambda file: json.dump(results, file, separators=(",", ":")))
    # Excel reads a file as UTF-8 only if it starts with the mark.
    _write(folder / TABLE, lambda file: _write_csv(results["trials"], file), "utf-8-sig")
    tables = {table.name: table for table in tables_of(results)}
    figures = {name: plot(tables[name]) for name, plot in plots.OF_TABLES.items() if name in tables}
    _write_tables(tables, figures, folder / TABLES)
    _write(page := folder / PAGE, lambda file: _write_page(results, tables, figures, folder, file))
    return page


def _write_tables(tables: dict[str, Table], figures: dict[str, str], folder: Path) -> None:
    for name in {*plots.OF_TABLES, *PAPER_TABLES} - tables.keys():  # left by the file as it was before an edit
        for suffix in (*_FORMATS, "svg"):
            (folder / f"{name}.{suffix}").unlink(missing_ok=True)
    for name, table in tables.items():
        for suffix, (write, encoding) in _FORMATS.items():
            _write(folder / f"{name}.{suffix}", functools.partial(write, table), encoding)
    for name, figure in figures.items():
        with in_place_when_whole(folder / f"{name}.svg") as partial:
            partial.write_text(figure, "utf-8")


def _write(path: Path, fill: Callable[[TextIO], None], encoding: str = "utf-8") -> None:
    with (
        in_place_when_whole(path) as partial,
        partial.open("w", encoding=encoding, errors="replace", newline="") as file,
    ):
        fill(file)


def _write_csv(rows: list[TrialRow], file: TextIO) -> None:
    metrics = list(dict.fromkeys(name for row in rows for name in row["metrics"]))
    columns, table = (
        (*_COLUMNS, *metrics, *_LAST_COLUMNS, *_NEWER_COLUMNS),
        csv.writer(file, quoting=csv.QUOTE_NONNUMERIC),
    )
    table.writerow(columns)
    table.writerows([spreadsheet_cell(row.get(name, row["metrics"].get(name))) for name in columns] for row in rows)


def _write_page(
    results: Results, tables: dict[str, Table], figures: dict[str, str], folder: Path, file: TextIO
) -> None:
    pages = jinja2.Environment(loader=jinja2.PackageLoader(__name__, "."), autoescape=True, trim_blocks=True)
    pages.filters |= {
        "percent": lambda share: f"{share:.0%}",
        "points": lambda share: f"{100 * share:+.0f}",
        "thumbnail": lambda file, record: thumbnail_url(folder / record / file),
        "counted": counted,
        "grid": table_formats.grid,
        "data_url": svg.data_url,
        "replay": lambda row: replay_url(row["record"], step=row.get("step")),
    }
    papers = [name for name in PAPER_TABLES if name in tables]
    shown = {"papers": papers, "tables": tables, "figures": figures, "plot": plots.success_plot(results["scores"])}
    answered = [row for row in results["trials"] if row.get("evidence")][:MAX_ANSWERS_SHOWN]
    file.writelines(
        pages.get_template("report.html").generate(**results, **shown, folder=folder.name, answered=answered)
    )
