"""Reads real people's answers, and refuses any that the study's question does not allow."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from simyard.config.tables import column_name, read_table
from simyard.errors import SimyardError, did_you_mean
from simyard.evals.plan import blamed
from simyard.experiments.town.file import ExperimentFile
from simyard.experiments.town.humans.spec import ARM, HumanAnswers
from simyard.stats.agreement import FEWEST_PEOPLE
from simyard.town.experiments.design import Factor
from simyard.town.experiments.forms import Form
from simyard.town.state.scenario import Persona, Scenario
from simyard.town.state.values import Value

MAX_CONDITIONS, MAX_DISTINCT_ANSWERS = 30, 20_000


@dataclass(frozen=True)
class Study:
    """What real answers can be set against."""

    forms: Mapping[str, Form]  # by measure
    waves: Mapping[str, Sequence[str]]  # the times of each survey
    rounds: Mapping[str, int]  # of each measure of a group
    arms: Sequence[str]
    factors: Mapping[str, Factor]
    residents: Sequence[Persona]


class RealAnswer(NamedTuple):
    value: float  # a choice is given by its place in the list
    condition: str
    resident: str | None  # the person's own, where the answer is from the people's file


@dataclass(frozen=True)
class RealAnswers:
    """The people's answers to one measure, and which simulated answers they are set against."""

    spec: HumanAnswers
    form: Form
    factor: str | None
    conditions: tuple[str, ...]  # the first is the control; without a factor there is one, which is blank
    arm: str | None  # None where the arms are the conditions
    time: str | None
    answers: tuple[RealAnswer, ...]


class _Row(NamedTuple):
    cells: Mapping[str, Value]
    where: str
    resident: str | None


def real_answers_of(
    file: ExperimentFile, scenario: Scenario, path: Path, warn: Callable[[str], None] = lambda text: None
) -> list[RealAnswers]:
    """Reads all that the experiment file at `path` has under `humans`."""
    study = Study(
        forms=file.forms(),
        waves={survey.id: survey.at for survey in file.surveys},
        rounds={measure: group.rounds for group in file.groups for measure in group.forms()},
        arms=list(file.arms),
        factors=file.assign,
        residents=scenario.residents,
    )
    read = []
    for number, spec in enumerate(file.humans):
        with blamed(f"{path}: humans.{number}"):
            read.append(_real_answers(spec, study, path.parent, warn))
    return read


def _real_answers(spec: HumanAnswers, study: Study, folder: Path, warn: Callable[[str], None]) -> RealAnswers:
    form = _form_of(spec, study)
    rows, columns = _rows(spec, study, folder, warn)
    column = _column(spec.column, columns)
    if not spec.file and any(column in persona.attributes for persona in study.residents):
        raise SimyardError(f"the residents are shown the column {column}, and so its answers; list it under `hidden`")
    for name, wanted in spec.only.items():
        rows = _having(rows, _column(name, columns), wanted)
    missing = set(map(as_text, spec.missing))
    rows = [row for row in rows if column in row.cells and as_text(row.cells[column]) not in missing]
    read = _reader(spec, form)
    factor, levels = _factor_of(spec, study)
    answers = [
        RealAnswer(read(row.cells[column], row.where), condition, row.resident)
        for row, condition in _with_conditions(rows, spec, columns, levels)
    ]
    if len({answer.value for answer in answers}) > MAX_DISTINCT_ANSWERS:
        raise SimyardError(f"the column {column} is past the limit of {MAX_DISTINCT_ANSWERS:,} different numbers")
    sizes = Counter(answer.condition for answer in answers)
    conditions = tuple(level for level in levels if level in sizes) or levels[:1]
    for condition in (condition for condition in conditions if sizes[condition] < FEWEST_PEOPLE):
        among = f" in the condition {condition}" if condition else ""
        raise SimyardError(
            f"needs {FEWEST_PEOPLE} or more answers{among}, and the column {column} has {sizes[condition]}"
        )
    arm = None if factor == ARM else _one_of(spec.arm or study.arms[0], study.arms, "arm")
    return RealAnswers(spec, form, factor, conditions, arm, _time_of(spec, study), tuple(answers))


def as_text(cell: object) -> str:
    """Gives a cell as it is compared: 2.0 is 2, yes is true, and letter case does not count."""
    text = f"{cell:.12g}" if isinstance(cell, float) else str(cell).casefold()
    return {"yes": "true", "no": "false"}.get(text, text)


def _one_of(name: str, known: Collection[str], noun: str) -> str:
    if name not in known:
        raise SimyardError(f"there is no {noun} {name}; {did_you_mean(name, known)}")
    return name


def _column(name: str, columns: Collection[str]) -> str:
    return _one_of(name if name in columns else column_name(name), columns, "column")


def _form_of(spec: HumanAnswers, study: Study) -> Form:
    form = study.forms[_one_of(spec.measure, study.forms, "survey or move")]
    if not (form.choices or form.is_numeric):
        raise SimyardError(f"{spec.measure} is free text; give it `choices`, `scale` or `number`")
    rounds = study.rounds.get(spec.measure, 0)
    if spec.round and spec.round > rounds:
        raise SimyardError(f"{spec.measure} has no round {spec.round}")
    return form


def _time_of(spec: HumanAnswers, study: Study) -> str | None:
    waves = study.waves.get(spec.measure, ())
    if spec.at:
        return _one_of(spec.at, waves, f"wave of {spec.measure} at")
    if len(waves) > 1:
        raise SimyardError(f"{spec.measure} is asked {len(waves)} times; say with `at` which time the people answered")
    return None


def _rows(
    spec: HumanAnswers, study: Study, folder: Path, warn: Callable[[str], None]
) -> tuple[list[_Row], Collection[str]]:
    if not spec.file:
        rows = [_Row(persona.columns, persona.name, persona.id) for persona in study.residents]
        return rows, {column for row in rows for column in row.cells}
    path = folder / Path(spec.file).expanduser()
    table = read_table(path)
    for warning in table.row_warnings:
        warn(warning)
    places = (f"{path}, line {line}" for line in table.lines)
    return [_Row(cells, where, None) for cells, where in zip(table.rows, places, strict=True)], table.columns


def _having(rows: list[_Row], column: str, wanted: Sequence[str]) -> list[_Row]:
    texts = set(map(as_text, wanted))
    if kept := [row for row in rows if column in row.cells and as_text(row.cells[column]) in texts]:
        return kept
    raise SimyardError(f"`only` leaves no rows: none has {' or '.join(wanted)} in the column {column}")


def _factor_of(spec: HumanAnswers, study: Study) -> tuple[str | None, tuple[str, ...]]:
    """Finds the part of the study that the people's conditions stand for, and its levels in order."""
    if not spec.conditions:
        return None, ("",)
    columns = {column for persona in study.residents for column in persona.columns}
    known = [ARM, *study.factors, *columns]
    namesakes = (name for name in (spec.conditions.column, column_name(spec.conditions.column)) if name in known)
    factor = _one_of(spec.conditions.factor or next(namesakes, ARM), known, "factor")
    if factor == ARM and spec.arm:
        raise SimyardError("the arms are the conditions here, so leave out `arm`")
    if factor == ARM:
        return factor, tuple(study.arms)
    if factor in study.factors:
        return factor, tuple(study.factors[factor].conditions)
    levels = sorted({str(persona.columns[factor]) for persona in study.residents if factor in persona.columns})
    if len(levels) > MAX_CONDITIONS:
        raise SimyardError(f"the column {factor} is past the limit of {MAX_CONDITIONS} conditions")
    return factor, tuple(levels)


def _with_conditions(
    rows: list[_Row], spec: HumanAnswers, columns: Collection[str], levels: Sequence[str]
) -> Iterable[tuple[_Row, str]]:
    """Yields each row with its condition. A row whose condition is blank is left out."""
    if not spec.conditions:
        yield from ((row, "") for row in rows)
        return
    column = _column(spec.conditions.column, columns)
    codes = _by_text(spec.conditions.codes)
    known = {as_text(level): level for level in levels}
    for row in (row for row in rows if column in row.cells):
        cell = codes.get(as_text(row.cells[column]), row.cells[column])
        if not (level := known.get(as_text(cell))):
            advice = f"give it one of {', '.join(levels)} under `conditions.codes`, or leave it out with `only`"
            raise SimyardError(f"{row.where}: the study has no condition {str(cell)[:80]}; {advice}")
        yield row, level


def _by_text(codes: Mapping[str, str]) -> dict[str, Value]:
    return {as_text(code): meaning for code, meaning in codes.items()}


def _reader(spec: HumanAnswers, form: Form) -> Callable[[Value, str], float]:
    """Gives the function that turns a cell into a number, or into its choice's place in the list."""
    codes = _by_text(spec.codes)
    places = {as_text(choice): place for place, choice in enumerate(form.choices)}
    low, high = form.limits

    def read(cell: Value, where: str) -> float:
        cell = codes.get(as_text(cell), cell)
        value = _number_in(cell) if form.is_numeric else places.get(as_text(cell))
        if value is not None and low <= value <= high:
            return value
        wanted = f"a number from {low} to {high}" if form.scale else form.in_words()
        advice = "say what it stands for under `codes`, or list it under `missing`"
        raise SimyardError(f"{where}: the answer {str(cell)[:80]} is not {wanted}; {advice}")

    return read


def _number_in(cell: Value) -> float | None:
    """Reads a number, which is text where a code gave it, or where its column also has words."""
    try:
        number = float(cell)
    except ValueError:
        return None
    return number if math.isfinite(number) else None
