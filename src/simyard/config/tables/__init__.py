"""Reads a user's table: a CSV or TSV file, a workbook, or a Qualtrics export."""

import itertools
import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from simyard.config.tables.cells import Cell, typed_column
from simyard.config.tables.sheets import MAX_TITLE_ROWS, Line, read_sheet
from simyard.errors import SimyardError
from simyard.wording import counted

__all__ = ["Cell", "Table", "column_name", "read_table"]

MAX_ROWS, MAX_COLUMNS, MAX_NAME_CHARS = 250_000, 1000, 80
_TOTAL = re.compile(r"(?:grand )?totals?:?", re.I)
_QUALTRICS_LABELS = {("startdate", "start_date"), ("responseid", "response_id")}  # in its first and second rows
# Qualtrics' Status of a preview, a test or spam, as its label or as its code.
_NOT_A_RESPONSE = re.compile(r".*\b(?:preview|test|spam)\b.*|1|2|8|9|12|17", re.I)


@dataclass
class Table:
    """A table's rows. A row has no key for a missing value."""

    columns: list[str]
    rows: list[dict[str, Cell]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)  # where each row is in the file
    labels: dict[str, str] = field(default_factory=dict)  # a Qualtrics export's questions, by column
    warnings: list[str] = field(default_factory=list)
    row_warnings: list[str] = field(default_factory=list)  # these bear on every column
    headings: dict[str, str] = field(default_factory=dict)  # as the file has them, by column


def column_name(heading: str) -> str:
    """Turns a heading into a name that an expression can use: "Income (EUR)" becomes income_eur."""
    return re.sub(r"\W+", "_", heading.lower()).strip("_")[:MAX_NAME_CHARS]


def read_table(
    path: Path, *, expected: Collection[str] = (), missing: Collection[str] = (), max_rows: int = MAX_ROWS
) -> Table:
    """Reads a table, and gives each column its type.

    `expected` are columns of names or ids. A row that has one is the header, whatever title is above it, and their
    cells may be of mixed types without a warning. In any other column, a cell that is one of `missing` is blank.
    """
    sheet = read_sheet(path)
    first = list(itertools.islice(sheet.lines, MAX_TITLE_ROWS))
    if not first:
        return Table([])
    start = _header_in(first, expected)
    table = Table(_columns(path, first[start]), warnings=[f"{path}: {warning}" for warning in sheet.warnings])
    table.headings = dict(zip(table.columns, first[start].cells, strict=True))
    below = itertools.chain(first[start + 1 :], sheet.lines)
    for line in _without_qualtrics_rows(table, below):
        if any(line.cells[len(table.columns) :]):
            counts = f"{len(line.cells)} cells for {len(table.columns)} columns"
            raise SimyardError(f"{path}, line {line.number}: has {counts}; put text with a comma in quotes")
        if len(table.rows) == max_rows:
            raise SimyardError(f"{path}, line {line.number}: past the limit of {max_rows:,} rows")
        if line.cells == first[start].cells:
            raise SimyardError(f"{path}, line {line.number}: this repeats the columns' names; remove it")
        table.rows.append({column: cell for column, cell in zip(table.columns, line.cells, strict=False) if cell})
        table.lines.append(line.number)
    if table.rows and _TOTAL.fullmatch(str(next(iter(table.rows[-1].values())))):
        raise SimyardError(f"{path}, line {table.lines[-1]}: this looks like a row of totals; remove it")
    if table.labels:
        _keep_real_responses(path, table)
    for column in table.columns:
        if missing and column not in expected:
            _blank_out(table, column, missing)
        warnings = _give_type(path, table, column, sheet.delimiter)
        if column not in expected:
            table.warnings += [f"{path}, column {column}: {warning}" for warning in warnings]
    return table


def _header_in(lines: list[Line], expected: Collection[str]) -> int:
    """Returns the header's place among the first lines. A title has fewer cells than the lines below it."""
    widths = [sum(map(bool, line.cells)) for line in lines]
    for place, line in enumerate(lines):
        is_widest_so_far = widths[place] >= max(widths[: place + 1])
        if is_widest_so_far and any(column_name(cell) in expected for cell in line.cells):
            return place
    return next(place for place, width in enumerate(widths) if 2 * width > max(widths))


def _columns(path: Path, header: Line) -> list[str]:
    names = [column_name(cell) for cell in header.cells]
    if len(names) > MAX_COLUMNS:
        raise SimyardError(f"{path}, line {header.number}: past the limit of {MAX_COLUMNS:,} columns")
    names = [name or f"column_{number}" for number, name in enumerate(names, 1)]
    for name, count in Counter(names).items():
        if count > 1:
            raise SimyardError(f"{path}, line {header.number}: two columns are called {name}")
    return names


def _without_qualtrics_rows(table: Table, lines: Iterator[Line]) -> Iterator[Line]:
    """Drops the questions and the import ids that Qualtrics writes under the header, and keeps the questions."""
    top = list(itertools.islice(lines, 2))
    has_import_ids = len(top) == 2 and any(cell.startswith('{"ImportId"') for cell in top[1].cells)
    labels = dict(zip(table.columns, top[0].cells, strict=False)) if top else {}
    if has_import_ids or _QUALTRICS_LABELS & {(column, column_name(label)) for column, label in labels.items()}:
        table.labels = labels
        top = top[1 + has_import_ids :]
    return itertools.chain(top, lines)


def _keep_real_responses(path: Path, table: Table) -> None:
    """Drops a Qualtrics export's previews, tests and spam, and warns of those and of unfinished responses."""
    are_real = [not _NOT_A_RESPONSE.fullmatch(str(row.get("status", ""))) for row in table.rows]
    table.rows = list(itertools.compress(table.rows, are_real))
    table.lines = list(itertools.compress(table.lines, are_real))
    if dropped := are_real.count(False):
        table.row_warnings.append(f"{path}: left out {counted(dropped, 'row')} whose Status is preview, test or spam")
    if unfinished := sum(str(row.get("finished")).lower() in ("false", "0") for row in table.rows):
        table.row_warnings.append(f"{path}: kept {counted(unfinished, 'unfinished response')}; see the column Finished")


def _blank_out(table: Table, column: str, codes: Collection[str]) -> None:
    """Removes the cells that are one of the codes. Letter case does not count, and -99.0 is -99."""

    def plain(cell: Cell) -> str:
        return re.sub(r"(?<=\d)\.0+$", "", str(cell).casefold())

    wanted = set(map(plain, codes))
    for row in table.rows:
        if column in row and plain(row[column]) in wanted:
            del row[column]


def _give_type(path: Path, table: Table, column: str, delimiter: str) -> list[str]:
    """Types a column in place, and returns what the user should know of that."""
    filled = [row for row in table.rows if column in row]
    try:
        typed = typed_column(Counter(str(row[column]) for row in filled), delimiter)
    except ValueError as error:
        raise SimyardError(f"{path}, column {column}: {error}") from None
    for row in filled:
        value = typed.values.get(str(row[column]))
        if value is None:
            del row[column]
        else:
            row[column] = value
    return typed.warnings
