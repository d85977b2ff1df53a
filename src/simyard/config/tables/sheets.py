"""Reads the cells of a text file or a workbook, as text."""

import csv
import datetime
import io
import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from simyard.config.text_files import read_bytes, read_text
from simyard.errors import SimyardError

MAX_BYTES, MAX_CELLS = 50_000_000, 10_000_000
MAX_TITLE_ROWS = 30  # above the columns' names
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
DELIMITERS = ",;\t|"
_NOT_A_ROW = re.compile(r"sep=.?|```\w*")  # Excel's hint, and the fence round a table that was copied from a chat


class Line(NamedTuple):
    number: int
    cells: list[str]


class Sheet(NamedTuple):
    lines: Iterator[Line]  # those that are not empty
    delimiter: str  # a workbook's numbers are written as in a file with commas
    warnings: list[str]


def read_sheet(path: Path) -> Sheet:
    if path.suffix.lower() in WORKBOOKS:
        return _workbook(path)
    text = read_text(path, MAX_BYTES)
    delimiter = max(DELIMITERS, key=lambda delimiter: _evenness(text, delimiter))
    return Sheet(_text_lines(path, text, delimiter), delimiter, [])


def _evenness(text: str, delimiter: str) -> tuple[int, int]:
    """Counts the first rows that a delimiter splits, and those that it splits alike."""
    widths = Counter[int]()
    with suppress(csv.Error):
        widths.update(map(len, itertools.islice(csv.reader(io.StringIO(text), delimiter=delimiter), MAX_TITLE_ROWS)))
    counts = [count for width, count in widths.items() if width > 1]
    return sum(counts), max(counts, default=0)


def _text_lines(path: Path, text: str, delimiter: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        lines = _filled(Line(reader.line_num, cells) for cells in reader)
        yield from (line for line in lines if not _NOT_A_ROW.fullmatch(delimiter.join(line.cells)))
    except csv.Error as error:
        cause = "a quote mark is not closed, or has text after it" if "expected" in str(error) else error
        raise SimyardError(f"{path}, line {reader.line_num}: {cause}") from None


def _workbook(path: Path) -> Sheet:
    """Reads the first visible sheet that has any cells."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(read_bytes(path, MAX_BYTES)))
        visible = [about.name for about in book.sheets_metadata if about.visible == SheetVisibleEnum.Visible]
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in visible)
        sheet = next((sheet for sheet in sheets if sheet.start), None)
    except CalamineError as error:
        raise SimyardError(f"{path}: cannot be read as a workbook ({error}); save it again, or as CSV") from None
    if not sheet or not sheet.start:
        return Sheet(iter(()), ",", [])
    if sheet.height * sheet.width > MAX_CELLS:
        raise SimyardError(f"{path}: the sheet {sheet.name} is past the limit of {MAX_CELLS:,} cells")
    rows = enumerate(sheet.to_python(), sheet.start[0] + 1)
    warnings = [f"only the sheet {sheet.name} is read"] if len(visible) > 1 else []
    return Sheet(_filled(Line(number, list(map(_as_text, row))) for number, row in rows), ",", warnings)


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"  # as many digits as a spreadsheet shows
    return cell.isoformat(" ") if isinstance(cell, datetime.datetime) else str(cell)


def _filled(lines: Iterable[Line]) -> Iterator[Line]:
    """Drops the empty lines, and tidies the spaces and accents of the others."""
    for number, cells in lines:
        tidy = [" ".join(unicodedata.normalize("NFC", cell).split()) for cell in cells]
        if any(tidy):
            yield Line(number, tidy)
