"""Keeps text as text in a CSV file that a spreadsheet opens."""

import json
import re

CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def spreadsheet_cell(cell: object) -> object:
    """Makes a cell safe.

    A terminal would obey a control character, and a spreadsheet would run a cell that starts like a formula.
    """
    if isinstance(cell, dict):
        cell = json.dumps(cell, ensure_ascii=False) if cell else ""
    if not isinstance(cell, str):
        return cell
    text = CONTROL.sub(" ", cell)
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text
