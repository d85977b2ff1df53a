"""Reads a CSV file of people. Only a name column is needed."""

import csv
import io
import re
import unicodedata
from collections import Counter
from pathlib import Path

from simyard.config.text_files import read_text
from simyard.errors import SimyardError
from simyard.town.scenario.files import MAX_JSON_BYTES
from simyard.town.state.scenario import MAX_RESIDENTS
from simyard.town.state.values import Value

MAX_COLUMNS, MAX_NAME_CHARS, MAX_CELL_CHARS = 100, 100, 2000
MAX_TITLE_LINES = 30  # above the columns' names
_HEADER = re.compile(r'(?:^|[,;\t])[ "]*(?:full[ _])?name[ "]*(?:[,;\t]|$)', re.I)
_MISSING = re.compile(r"n/?a|nan|null|[-.?]|#[\w/]+[!?]?", re.I)  # as R, pandas and spreadsheets write it
_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,11})(?:\.\d{1,20})?(?:[eE][-+]?0?\d)?", re.ASCII)
Entry = dict[str, Value]  # a person's cells that are not blank, by column


def read_people(path: Path) -> list[Entry]:
    text = read_text(path, MAX_JSON_BYTES)
    first = text.splitlines()[:MAX_TITLE_LINES]
    start = next((number for number, line in enumerate(first) if _HEADER.search(line)), 0)
    delimiter = max(",;\t", key="".join(first[start : start + 1]).count)
    lines = csv.reader(io.StringIO(text, None), delimiter=delimiter, skipinitialspace=True, strict=True)
    columns = list[str]()
    people = list[dict[str, str]]()
    try:
        for line in lines:
            cells = [" ".join(unicodedata.normalize("NFC", cell).split()) for cell in line]
            if any(cells) and not columns and lines.line_num > start:
                columns = _columns(cells)
            elif any(cells) and columns:
                people.append(_person(columns, cells))
            if len(people) > MAX_RESIDENTS:
                raise ValueError(f"past the limit of {MAX_RESIDENTS:,} people")
    except (csv.Error, ValueError) as error:
        cause = "a quote mark is not closed, or has text after it" if "expected" in str(error) else error
        raise SimyardError(f"{path}, line {lines.line_num}: {cause}") from None
    if not people:
        raise SimyardError(f"{path}: has no people; write `name` on the first line, and one person on each line below")
    if re.fullmatch(r"(?:grand )?total:?", people[-1]["name"], re.I):
        raise SimyardError(f"{path}, line {lines.line_num}: this looks like a row of totals; remove it")
    entries: list[Entry] = [dict(person) for person in people]
    for column in (column for column in columns if column != "name"):
        try:
            numbers = _numbers({person[column] for person in people if column in person}, delimiter)
        except ValueError as error:
            raise SimyardError(f"{path}, column {column}: {error}") from None
        for entry in entries if numbers else ():
            number = numbers.get(str(entry.pop(column, "")))
            if number is not None:
                entry[column] = number
    return entries


def _columns(cells: list[str]) -> list[str]:
    """Turns headings into names that an expression can use: "Income (EUR)" becomes income_eur."""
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
    if not re.search(r"\w", name):
        raise ValueError("needs a name")
    if len(name) > MAX_NAME_CHARS or re.search(r"[\x00-\x1f]", name):
        raise ValueError(f"the name has a control character, or is past the limit of {MAX_NAME_CHARS} characters")
    if max(map(len, cells)) > MAX_CELL_CHARS:
        raise ValueError(f"has a cell that is past the limit of {MAX_CELL_CHARS:,} characters")
    return person


def _numbers(cells: set[str], delimiter: str) -> dict[str, float]:
    """The number in each of a column's cells, or none if any has text. A leading zero, as in a postcode, is text."""
    plain = {cell: _without_grouping(cell, delimiter) for cell in cells if not _MISSING.fullmatch(cell)}
    if not all(map(_NUMBER.fullmatch, plain.values())):
        return {}
    if delimiter == ";" and (doubtful := [cell for cell in plain if re.fullmatch(r"-?[1-9]\d{0,2}[.,]\d{3}", cell)]):
        raise ValueError(
            f"{min(doubtful)} may have thousands or decimals; leave the separator out, or add a fourth decimal"
        )
    numbers = {cell: float(text) for cell, text in plain.items()}
    are_whole = all(map(float.is_integer, numbers.values()))
    return {cell: int(number) for cell, number in numbers.items()} if are_whole else numbers


def _without_grouping(cell: str, delimiter: str) -> str:
    """Removes a number's thousands separators.

    Spreadsheets save with semicolons where the comma is the decimal mark.
    """
    text = unicodedata.normalize("NFKC", cell)
    group = "." if delimiter == ";" else ","
    if re.fullmatch(rf"-?[1-9]\d{{0,2}}(?:[ {group}]\d{{3}})+(?:[.,]\d+)?", text):
        text = re.sub(f"[ {group}]", "", text)
    return text.replace(",", ".") if delimiter == ";" else text
