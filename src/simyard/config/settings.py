"""Checks data against its settings, with errors that say what, where and what next."""

import difflib
import functools
import re
import typing
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, JsonValue, ValidationError, model_validator
from pydantic_core import ErrorDetails

from simyard.config.as_typed import SwitchWord, scalars_in
from simyard.config.yaml_reader import NO_BREAK_ADVICE, NO_BREAK_SPACE, line_of
from simyard.errors import SimyardError, did_you_mean

any_case = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _blank_means_default(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return {key: value for key, value in data.items() if value is not None or key not in cls.model_fields}

    @model_validator(mode="before")
    @classmethod
    def _free_form_values_are_clear(cls, data: Any) -> Any:
        """Refuses a bare yes or no where nothing says whether another program wants text or a boolean."""
        for field in _free_form_fields(cls) if isinstance(data, dict) else ():
            for key, value in scalars_in(data.get(field), field):
                if isinstance(value, SwitchWord):
                    raise ValueError(f"{key}: {either_or(value)}")
        return data


@functools.cache
def _free_form_fields(kind: type[BaseModel]) -> list[str]:
    return [name for name, field in kind.model_fields.items() if JsonValue in typing.get_args(field.annotation)]


def either_or(word: SwitchWord) -> str:
    """Gives the advice for a word that could be text or a boolean."""
    return f'{word} could be text or a boolean here; write "{word}" in quotes, or {str(word.is_on).lower()}'


SettingsT = TypeVar("SettingsT", bound=Settings)


def check(kind: type[SettingsT], data: object, source: str) -> SettingsT:
    try:
        return kind.model_validate(data)
    except ValidationError as error:
        found = error.errors()
        problems = dict.fromkeys(
            _as_yaml_read_it(problem, source) or f"{source}: {_explain(kind, problem)}"
            for problem in found[:10]
            if not _follows_from_another(problem, found)
        )
        raise SimyardError("\n".join(problems)) from None


def _follows_from_another(problem: ErrorDetails, problems: list[ErrorDetails]) -> bool:
    """True if another problem causes this one.

    Pydantic counts only a list's valid entries, so it calls a list of invalid ones too short.
    """
    place = problem["loc"]
    return problem["type"] == "too_short" and any(
        other["loc"][: len(place)] == place != other["loc"] for other in problems
    )


def _as_yaml_read_it(problem: ErrorDetails, source: str) -> str | None:
    """Explains a value that looks right in the file, and that YAML read as something else."""
    value, location = problem["input"], problem["loc"]
    is_number = problem["type"] in ("int_parsing", "float_parsing")
    if NO_BREAK_SPACE in "".join(map(str, location[-1:])) or (
        isinstance(value, str) and NO_BREAK_SPACE in value and "too_long" not in problem["type"]
    ):
        advice = NO_BREAK_ADVICE
    elif problem["type"] == "string_type" and isinstance(value, bool):
        advice = "expected text, found a boolean; put it in quotes"
    elif is_number and re.fullmatch(r"\d+(?::\d+)+", str(value)):
        advice = "expected a number, found a time; write one and a half as 1.5, and not as 1:30"
    else:
        return None
    line = line_of(location, Path(source))
    return f"{source}{f', line {line}' if line else ''}: {'.'.join(map(str, location))}: {advice}"


def _explain(root: type[Settings], problem: ErrorDetails) -> str:
    """Words a problem. It never repeats the value, which could be an API key typed in the wrong place."""
    where = ".".join(map(str, problem["loc"]))
    if problem["type"] == "model_type":
        return f"{where}: expected indented lines of `key: value`"
    if problem["type"] != "extra_forbidden":
        message = problem["msg"].removeprefix("Value error, ")
        return f"{where}: {message}" if where else message
    keys = list(_keys(root))
    *parts, key = map(str, problem["loc"])
    section: list[str] = []
    for part in parts:  # less the positions in lists, and the names that the user chose
        section += [part] if (*section, part) in keys else []
    siblings = [path[-1] for path in keys if list(path[:-1]) == section]
    elsewhere = [path for path in keys if path[-1] == key]
    if elsewhere and not difflib.get_close_matches(key, siblings, cutoff=0.8):
        shallowest = min(elsewhere, key=len)
        return f"unknown key {where}; did you mean {'.'.join(shallowest)}?"
    return f"unknown key {where}; {did_you_mean(key, siblings)}"


def _keys(kind: Any) -> Iterator[tuple[str, ...]]:
    if isinstance(kind, type) and issubclass(kind, Settings):
        for name, field in kind.model_fields.items():
            yield (name,)
            yield from ((name, *rest) for rest in _keys(field.annotation))
    for argument in typing.get_args(kind):
        yield from _keys(argument)
