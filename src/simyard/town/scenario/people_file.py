"""Reads a CSV file of people. Only a name column is needed."""

import codecs
import csv
import io
import re
import unicodedata
from collections import Counter
from pathlib import Path

from simyard.errors import SimyardError
from simyard.town.scenario.files import read_bytes
from simyard.town.scenario.schema import MAX_RESIDENTS
from simyard.town.state import Value

MAX_COLUMNS, MAX_NAME_CHARS, MAX_CELL_CHARS = 100, 100, 2000
Entry = dict[str, Value]  # a person's cells that are not blank, by column


def read_people(path: Path) -> list[Entry]:
    try:
        text = codecs.decode(read_bytes(path), "utf-8-sig")
    except UnicodeDecodeError:
        raise SimyardError(f'{path}: not UTF-8 text; save it as "CSV UTF-8"') from None
    header = next((line for line in text.splitlines() if line.strip()), "")
    lines = csv.reader(
        io.StringIO(text, None), delimiter=max(",;\t", key=header.count), skipinitialspace=True, strict=True
    )
    columns, people = list[str](), list[dict[str, str]]()
    try:
        for line in lines:
            cells = [" ".join(unicodedata.normalize("NFC", cell).split()) for cell in line]
            if any(cells) and not columns:
                columns = _columns(cells)
            elif any(cells):
                people.append(_person(columns, cells))
            if len(people) > MAX_RESIDENTS:
                raise ValueError(f"past the limit of {MAX_RESIDENTS:,} people")
    except (csv.Error, ValueError) as error:
        cause = "a quote mark is not closed, or has text after it" if "expected" in str(error) else error
        raise SimyardError(f"{path}, line {lines.line_num}: {cause}") from None
    if not people:
        raise SimyardError(f"{path}: has no people; write `name` on the first line, and one person on each line below")
    kinds = {column: _kind([each[column] for each in people if column in each]) for column in columns} | {"name": str}
    return [{column: kinds[column](cell) for column, cell in person.items()} for person in people]


def _columns(cells: list[str]) -> list[str]:
    """As names that an expression can use: "Income (EUR)" becomes income_eur."""
    names = [re.sub(r"\W+", "_", cell.lower()).strip("_")[:80] for cell in cells]
    names = ["name" if name == "full_name" and "name" not in names else name for name in names]
    if "name" not in names:
        raise ValueError(f"no column is called name; the columns are: {', '.join(cells)[:300]}")
    if len(names) > MAX_COLUMNS:
        raise ValueError(f"past the limit of {MAX_COLUMNS} columns")
    for name, count in Counter(filter(None, names)).items():
        if count > 1:
            raise ValueError(f"two columns are called {name}")
    return [name or f"column_{number}" for number, name in enumerate(names, 1)]


def _person(columns: list[str], cells: list[str]) -> dict[str, str]:
    if any(cells[len(columns) :]):
        raise ValueError(f"has {len(cells)} cells for {len(columns)} columns; put text with a comma in quotes")
    person = {column: cell for column, cell in zip(columns, cells, strict=False) if cell}
    name = person.get("name", "")
    if not re.search(r"\w", name) or len(name) > MAX_NAME_CHARS or re.search(r"[\x00-\x1f]", name):
        raise ValueError(f"needs a name, of at most {MAX_NAME_CHARS} characters")
    if max(map(len, cells)) > MAX_CELL_CHARS:
        raise ValueError(f"has a cell that is past the limit of {MAX_CELL_CHARS:,} characters")
    return person


def _kind(cells: list[str]) -> type[int] | type[float] | type[str]:
    """A column has one type. One with a leading zero, as postcodes have, stays text."""
    for kind, pattern in ((int, r"-?(?:0|[1-9]\d{0,11})"), (float, r"-?(?:0|[1-9]\d{0,11})(?:\.\d{1,20})?")):
        if all(re.fullmatch(pattern, cell, re.ASCII) for cell in cells):
            return kind
    return str
