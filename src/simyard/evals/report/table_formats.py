"""Writes a table as CSV, Markdown or LaTeX. Names come from users, and stay plain text in each."""

import csv
import re
from collections.abc import Callable
from typing import TextIO

from simyard.evals.scoring.tables import Cell, Table
from simyard.runs.rates import errors_in_words
from simyard.spreadsheets import CONTROL, spreadsheet_cell

_LATEX = {character: f"\\{character}" for character in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    # After the \\ that ends a row, these two would be read as its options.
    "[": "{[}",
    "*": "{*}",
}


def write_csv(table: Table, file: TextIO) -> None:
    """Writes one line for each cell, with its numbers apart, for plotting."""
    lines = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    lines.writerow([*table.headings, table.column_heading, "successes", "trials", "errors", "rate", "low", "high"])
    for row in table.rows:
        for column in table.columns:
            if cell := table.cells.get((row, column)):
                figures = ("", "", "") if cell.rate is None else (round(cell.rate, 4), *cell.interval)
                lines.writerow(
                    [*map(spreadsheet_cell, (*row, column)), cell.successes, cell.trials, cell.errors, *figures]
                )


def write_markdown(table: Table, file: TextIO) -> None:
    header, *rows = grid(table, _markdown)
    rule = ["---"] * len(table.headings) + ["---:"] * len(table.columns)
    file.writelines(f"| {' | '.join(row)} |\n" for row in (header, rule, *rows))
    file.writelines(f"\n{_markdown(note)}\n" for note in table.caption)


def write_latex(table: Table, file: TextIO) -> None:
    header, *rows = (" & ".join(row) + r" \\" for row in grid(table, _latex))
    lines = [
        r"% Needs \usepackage{booktabs}.",
        r"\begin{table}",
        r"\centering\small",
        rf"\caption{{{_latex(' '.join(table.caption))}}}",
        rf"\begin{{tabular}}{{{'l' * len(table.headings)}{'r' * len(table.columns)}}}",
        *(r"\toprule", header, r"\midrule", *rows, r"\bottomrule"),
        r"\end{tabular}",
        r"\end{table}",
    ]
    file.writelines(f"{line}\n" for line in lines)


def grid(table: Table, escape: Callable[[str], str] = str) -> list[list[str]]:
    """Gives the header, and then each row."""
    rows = [[*row, *(_figure(table.cells.get((row, column))) for column in table.columns)] for row in table.rows]
    header = [*map(str.capitalize, table.headings), *table.columns]
    return [[escape(text) for text in row] for row in (header, *rows)]


def _figure(cell: Cell | None) -> str:
    if not cell:
        return ""
    errors = f", {errors_in_words(cell.errors)}" if cell.errors else ""
    if cell.rate is None:
        return f"no rate{errors}"
    low, high = cell.interval
    return f"{100 * cell.rate:.1f} ({100 * low:.1f}–{100 * high:.1f}){errors}"


def _one_line(text: str) -> str:
    return " ".join(CONTROL.sub(" ", text).split())


def _markdown(text: str) -> str:
    """Escapes Markdown. An underscore between letters or digits starts no emphasis, and is left as it is."""
    return re.sub(r"[\\`*\[\]<>|&~$#]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", _one_line(text))


def _latex(text: str) -> str:
    return "".join(_LATEX.get(character, character) for character in _one_line(text)).replace("–", "--")
