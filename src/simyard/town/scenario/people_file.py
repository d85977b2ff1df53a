"""Reads a table of people. It needs only their names or their ids."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from simyard.config.tables import Table, column_name, read_table
from simyard.errors import SimyardError, did_you_mean
from simyard.people.names import folded
from simyard.town.state.scenario import MAX_CREDITS, MAX_RESIDENTS
from simyard.town.state.values import Value

MAX_NAME_CHARS, MAX_CELL_CHARS = 100, 2000
TIES = "knows"
_FULL_NAMES = ("name", "full_name", "fullname")
_FIRST_NAMES = ("first_name", "firstname", "given_name", "forename", "first")
_LAST_NAMES = ("last_name", "lastname", "family_name", "surname", "last")
_IDS = (
    *("id", "resident_id", "person_id", "participant_id", "respondent_id", "subject_id"),
    *("participant", "respondent", "pid", "prolific_pid", "caseid", "case_id", "responseid", "response_id"),
)
# What Qualtrics records of each response. The respondent said none of it, and some of it identifies them.
_QUALTRICS_RECORDS = re.compile(
    r"(?:start|end|recorded)date|status|ipaddress|progress|duration_in_seconds|finished|responseid|recipient\w+|"
    r"externalreference|location(?:lat|long)itude|distributionchannel|userlanguage|\w+_(?:click|page_submit|click_count)|"
    r"q_(?:recaptcha|relevantid|duplicate|ballotbox)\w*|study_id|session_id"
)
_DISPLAY_ORDER = re.compile(r".+_DO(?:_.+)?|DO-.+")  # in capitals, unlike a heading such as what_do_you_do
# With these, a panel can find the real person.
_PANEL_IDS = re.compile(r"prolific_?p?id|(?:mturk_?)?worker_?id|mturk_?id|assignment_?id|hit_?id|psid")
_UNNAMED = re.compile(r"(?:column|unnamed)_\d+")  # such as the row numbers that R and pandas write


@dataclass
class Entry:
    """One person, before they have a place in a town."""

    name: str
    shown: dict[str, Value] = field(default_factory=dict)  # the cells that shape the town and go into prompts
    hidden: dict[str, Value] = field(default_factory=dict)
    own: dict[str, Value] = field(default_factory=dict)  # the persona's credits and scepticism
    id: str | None = None  # as the file has it
    knows: list[int] | None = None  # the places of others in the list; None where the file gives no ties


def read_people(
    path: Path,
    hidden: Iterable[str] = (),
    warn: Callable[[str], None] = lambda text: None,
    *,
    missing: Collection[str] = (),
) -> list[Entry]:
    """Reads the people in a CSV or TSV file, a workbook or a Qualtrics export.

    No prompt shows a `hidden` column. `missing` has the codes that stand for a blank, such as -99.
    """
    expected = (*_FULL_NAMES, *_FIRST_NAMES, *_IDS, TIES)
    table = read_table(path, expected=expected, missing=missing, max_rows=MAX_RESIDENTS)
    if not table.rows:
        raise SimyardError(f"{path}: has no people; write `name` on the first line, and one person on each line below")
    name_columns = _name_columns(table)
    id_column = _id_column(table, has_names=bool(name_columns))
    if not (name_columns or id_column):
        raise SimyardError(f"{path}: no column is called name or id; the columns are: {', '.join(table.columns)[:300]}")
    asked = _hidden_columns(path, table, hidden) | set(filter(_PANEL_IDS.fullmatch, table.columns))
    names = [" ".join(str(row[column]) for column in name_columns if column in row) for row in table.rows]
    ids = [str(row.get(id_column, "")) for row in table.rows]
    _check_rows(path, table, names, ids)
    unshown = asked | {id_column} | _records(table)
    left_out = {TIES, *(column for column in name_columns if column not in asked)}
    entries = []
    for number, (row, name, key) in enumerate(zip(table.rows, names, ids, strict=True), 1):
        key = "" if id_column in asked else key
        name = "" if asked.intersection(name_columns) else name
        entry = Entry(name or _name_for(key or str(number)), id=key or None)
        for column in (column for column in row if column not in left_out):
            (entry.hidden if column in unshown else entry.shown)[column] = row[column]
        entries.append(entry)
    if TIES in table.columns:
        _tie(path, table, entries, names, ids)
    for warning in (*table.row_warnings, *table.warnings, *(f"{path}: {note}" for note in _take_own_fields(entries))):
        warn(warning)
    return entries


def _name_columns(table: Table) -> list[str]:
    full, first, last = (
        [name for name in names if name in table.columns][:1] for names in (_FULL_NAMES, _FIRST_NAMES, _LAST_NAMES)
    )
    return full or first + last


def _id_column(table: Table, *, has_names: bool) -> str:
    """Returns the column that tells people apart, or "". Beside names, only `id` is one."""
    if "id" in table.columns or has_names:
        return "id" if "id" in table.columns else ""
    named = [*(name for name in _IDS if name in table.columns), *(name for name in table.columns if name[-3:] == "_id")]
    is_unique = {name: len({row.get(name) for row in table.rows} - {None}) == len(table.rows) for name in named}
    return next((name for name in named if is_unique[name] or name in _IDS), "")


def _hidden_columns(path: Path, table: Table, headings: Iterable[str]) -> set[str]:
    columns = {column_name(heading) for heading in headings}
    for column in sorted(columns.difference(table.columns)):
        raise SimyardError(f"{path}: has no column {column} to hide; {did_you_mean(column, table.columns)}")
    return columns


def _records(table: Table) -> set[str]:
    """Returns the columns that a program wrote about the rows."""
    patterns = (_UNNAMED, _QUALTRICS_RECORDS) if table.labels else (_UNNAMED,)
    orders = {
        column for column, heading in table.headings.items() if table.labels and _DISPLAY_ORDER.fullmatch(heading)
    }
    return orders | {column for column in table.columns for pattern in patterns if pattern.fullmatch(column)}


def _check_rows(path: Path, table: Table, names: list[str], ids: list[str]) -> None:
    first_lines: dict[str, int] = {}
    for line, row, name, key in zip(table.lines, table.rows, names, ids, strict=True):
        if not re.search(r"\w", name or key):
            fault = "needs a name or an id"
        elif max(len(name), len(key)) > MAX_NAME_CHARS or re.search(r"[\x00-\x1f]", name + key):
            fault = f"the name has a control character, or is past the limit of {MAX_NAME_CHARS} characters"
        elif any(len(str(cell)) > MAX_CELL_CHARS for cell in row.values()):
            fault = f"has a cell that is past the limit of {MAX_CELL_CHARS:,} characters"
        elif key and first_lines.setdefault(key, line) != line:
            fault = f"the id {key} is also on line {first_lines[key]}; give each person one row"
        else:
            continue
        raise SimyardError(f"{path}, line {line}: {fault}")


def _name_for(key: str) -> str:
    """Names someone by their id. A bare number would read as an age in "You are 17"."""
    return key if key[0].isalpha() else f"P{key}"


def _tie(path: Path, table: Table, entries: list[Entry], names: list[str], ids: list[str]) -> None:
    """Looks up each of the ids or names in each person's ties."""
    called = defaultdict[str, list[int]](list)
    for place, name in enumerate(names):
        called[folded(name)].append(place)
    called |= {folded(key): [place] for place, key in enumerate(ids) if key}
    by_id = {key: [place] for place, key in enumerate(ids) if key}
    for line, row, entry in zip(table.lines, table.rows, entries, strict=True):
        entry.knows = []
        for other in filter(None, map(str.strip, str(row.get(TIES, "")).split(";"))):
            places = by_id.get(other) or called.get(folded(other), [])
            if len(places) != 1:
                lines = [table.lines[place] for place in places]
                raise SimyardError(f"{path}, line {line}: {_unknown_tie(other, lines, [*ids, *names])}")
            entry.knows += places


def _unknown_tie(other: str, lines: list[int], known: Collection[str]) -> str:
    if lines:
        return f"{TIES} has {other}, who is on lines {lines[0]} and {lines[1]}; add an id column, and list ids"
    hint = "part the ties with semicolons" if "," in other else did_you_mean(other[:100], filter(None, known))
    return f"{TIES} has {other[:100]!r}, which is nobody's id or name; {hint}"


def _take_own_fields(entries: list[Entry]) -> list[str]:
    """Moves `credits` and `scepticism` to the persona's own fields, if they fit. Returns what the user should know."""
    notes = []
    for column, most in (("credits", MAX_CREDITS), ("scepticism", 1)):
        cells = [(entry, entry.shown[column]) for entry in entries if column in entry.shown]
        numbers = [(entry, cell) for entry, cell in cells if not isinstance(cell, str)]
        if cells and not (numbers and all(0 <= number <= most for _, number in numbers)):
            notes.append(f"{column} is not from 0 to {most:,}, so it is an ordinary attribute, and the rules ignore it")
            continue
        for entry, number in numbers:
            del entry.shown[column]
            entry.own[column] = int(number + 0.5) if column == "credits" else number
        if any(entry.own[column] != number for entry, number in numbers):
            notes.append("credits are whole numbers, so they are rounded")
    return notes
