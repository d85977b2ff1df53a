"""Gives a column's cells their type: numbers, true and false, or text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

Cell = bool | int | float | str

# As R, pandas and spreadsheets write a missing value. Nan and Na are names.
_MISSING = re.compile(r"NA|N/A|n/a|<NA>|NaN|nan|NULL|null|#(?:N/A|NAME\?|[A-Z/0]+!)")
_MISSING_NUMBER = re.compile(r"n/?a|nan|null|[-–—.?]", re.I)
_BOOLEANS = {"true": True, "false": False}
_UNIT = re.compile(r"^([-+(]?)([$€£¥₹]) ?| ?([$€£¥₹%])(?=\)?$)")
_CODE = re.compile(r"0\d+|\d{13,}")  # a postcode or an identifier, which must keep its digits
_EITHER = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")  # thousands, or decimals
_NUMBERS = {
    mark: re.compile(
        rf"[-+]?(?:(?:0|[1-9]\d{{0,11}}|[1-9]\d{{0,2}}(?:[ '{group}]\d{{3}}){{1,3}})(?:[{mark}]\d{{1,20}})?"
        rf"|[{mark}]\d{{1,20}})(?:[eE][-+]?0?\d)?",
        re.ASCII,
    )
    for mark, group in (".,", ",.")
}


class TypedColumn(NamedTuple):
    values: Mapping[str, Cell]  # by the cell's text; a missing value is left out
    warnings: list[str]


def typed_column(counts: Counter[str], delimiter: str) -> TypedColumn:
    """Types a column, given how often each text is in it. Raises ValueError where a number could be read two ways.

    It holds numbers, or booleans, if at least half of its cells are such. Any other cell in it stays text.
    """
    present = [cell for cell in counts if not _MISSING.fullmatch(cell)]
    answers = [cell for cell in present if not _MISSING_NUMBER.fullmatch(cell)]
    booleans = {cell: _BOOLEANS[cell.lower()] for cell in answers if cell.lower() in _BOOLEANS}
    typed: Mapping[str, Cell] = booleans or _numbers(answers, delimiter)
    if not typed or 2 * sum(counts[cell] for cell in typed) < sum(counts[cell] for cell in answers):
        warnings = ["NA is read as a missing value"] if "NA" in counts and present else []
        return TypedColumn({cell: cell for cell in present}, warnings)
    strays = {cell: cell for cell in answers if cell not in typed}
    kind = "true or false" if booleans else "a number"
    warnings = [f"{cell[:60]!r} is not {kind}, and stays text" for cell in list(strays)[:1]]
    return TypedColumn({**typed, **strays}, warnings)


def _numbers(cells: list[str], delimiter: str) -> dict[str, float]:
    """Returns the number in each cell that has one. A currency or percent sign is dropped."""
    if any(map(_CODE.fullmatch, cells)):
        return {}
    bare = {cell: _without_unit(cell) for cell in cells}
    mark = _decimal_mark([text for text, _ in bare.values()], delimiter)
    found = {cell: text for cell, (text, _) in bare.items() if _NUMBERS[mark].fullmatch(text)}
    units = sorted({bare[cell][1] for cell in found} - {""})
    if len(units) > 1:
        raise ValueError(f"it has both {units[0]} and {units[1]}; give all in one unit")
    numbers = {cell: float(re.sub(rf"[^-+\deE{mark}]", "", text).replace(",", ".")) for cell, text in found.items()}
    are_whole = all(map(float.is_integer, numbers.values()))
    return {cell: int(number) for cell, number in numbers.items()} if are_whole else numbers


def _without_unit(cell: str) -> tuple[str, str]:
    """Splits a cell into its number and its sign of currency or percent. Accountants write (5) or 5- for -5."""
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("’", "'")
    unit = _UNIT.search(text)
    text = re.sub(r"^\((.+)\)$|^(.+)-$", r"-\1\2", _UNIT.sub(r"\1", text, count=1))
    return text, (unit[2] or unit[3]) if unit else ""


def _decimal_mark(texts: list[str], delimiter: str) -> str:
    """Works out a column's decimal mark. Spreadsheets save with semicolons where it is the comma."""
    if delimiter == ",":  # there, "1,3" is two answers to one question
        return "."
    dots, commas = ({text for text in texts if _NUMBERS[mark].fullmatch(text)} for mark in ".,")
    if dots - commas and commas - dots:
        raise ValueError(f"{min(dots - commas)} and {min(commas - dots)} have different decimal marks; use one")
    if dots == commas and delimiter == ";" and (doubtful := sorted(filter(_EITHER.fullmatch, texts))):
        advice = "leave the separator out, or add a fourth decimal"
        raise ValueError(f"{doubtful[0]} may have thousands or decimals; {advice}")
    return "," if commas - dots else "."
