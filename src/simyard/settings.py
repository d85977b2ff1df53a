"""Turns a YAML file into checked settings, with errors that say what, where and what next."""

import datetime
import difflib
import re
import typing
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails

from simyard.errors import SimyardError, did_you_mean

MAX_FILE_BYTES = 1_000_000
MAX_NESTING = 20
MAX_VALUES = 100_000
# Text that is copied from a web page often has it in a space's place. YAML takes it for a letter.
NO_BREAK_SPACE = "\xa0"
_NO_BREAK_ADVICE = "holds a no-break space (U+00A0); type a plain space in its place"
_NO_BREAK_LAYOUT = re.compile(r"[ -]*(?:[\w.-]+:? *)?\xa0|.*[\[\]{},'\"|>] *\xa0")

any_case = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _blank_means_default(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return {key: value for key, value in data.items() if value is not None or key not in cls.model_fields}


SettingsT = TypeVar("SettingsT", bound=Settings)


class _Loader(yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        # PyYAML would keep the last of two equal keys and silently drop the first.
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(
                        problem=f"the key {key.value} appears twice", problem_mark=key.start_mark
                    )
                seen.add(key.value)
        return super().construct_mapping(node, deep)


class _WordLoader(_Loader):
    """As in YAML 1.2, yes, no, on and off are words."""


_WordLoader.add_constructor(
    "tag:yaml.org,2002:bool", lambda _, node: {"true": True, "false": False}.get(node.value.lower(), node.value)
)


def read_yaml(path: Path, *, yes_is_a_word: bool = False) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
        if len(content) > MAX_FILE_BYTES:
            raise SimyardError(f"{path}: larger than the limit of {MAX_FILE_BYTES:,} bytes")
        _check_shape(content, path)
        data = yaml.load(content, _WordLoader if yes_is_a_word else _Loader)
    except OSError as error:
        raise SimyardError(f"{path}: {error.strerror}") from None
    except yaml.MarkedYAMLError as error:
        _blame_no_break_space(content, path, error.problem_mark.line + 1 if error.problem_mark else 0)
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise SimyardError(f"{path}{line}: not valid YAML: {error.problem}") from None
    except yaml.reader.ReaderError as error:
        raise SimyardError(f"{path}: not UTF-8 text (byte {error.position}); save it as UTF-8") from None
    except ValueError as error:
        raise SimyardError(f"{path}: not valid YAML: {error}") from None
    if not isinstance(data, dict | None):
        _blame_no_break_space(content, path, content.count(b"\n") + 1)
        raise SimyardError(f"{path}: expected lines of `key: value`, found a {type(data).__name__}")
    return data or {}


def _blame_no_break_space(content: bytes, path: Path, last_line: int) -> None:
    """The parser may notice lines later, so the nearest one above is named."""
    lines = content.decode("utf-8-sig", "replace").split("\n")[:last_line]
    for number, line in reversed(list(enumerate(lines, 1))):
        if _NO_BREAK_LAYOUT.match(line):
            raise SimyardError(f"{path}, line {number}: {_NO_BREAK_ADVICE}") from None


def _check_shape(content: bytes, path: Path) -> None:
    """Refuses deep nesting, and aliases that expand without bound, before anything is built."""
    values = 0
    opened: list[tuple[str | None, int]] = []
    anchor_sizes: dict[str | None, int] = {}
    for event in yaml.parse(content, _Loader):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, values))
            anchor_sizes[event.anchor] = MAX_VALUES  # until it closes, an alias to it is a cycle
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, values_before = opened.pop()
            anchor_sizes[anchor] = values - values_before
        values += anchor_sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if len(opened) > MAX_NESTING or values > MAX_VALUES:
            raise SimyardError(f"{path}: past the limit of {MAX_NESTING} levels or {MAX_VALUES:,} values")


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
    """Pydantic counts only a list's valid entries, so it calls a list of invalid ones too short."""
    place = problem["loc"]
    return problem["type"] == "too_short" and any(
        each["loc"][: len(place)] == place != each["loc"] for each in problems
    )


def _as_yaml_read_it(problem: ErrorDetails, source: str) -> str | None:
    """Explains a value that looks right in the file, and that YAML read as something else."""
    value, location = problem["input"], problem["loc"]
    is_text = problem["type"] in ("string_type", "invalid_key")
    if NO_BREAK_SPACE in "".join(map(str, location[-1:])) or (
        isinstance(value, str) and NO_BREAK_SPACE in value and "too_long" not in problem["type"]
    ):
        advice = _NO_BREAK_ADVICE
    elif is_text and isinstance(value, bool):
        advice = "expected text, found a boolean (in YAML, a bare yes, no, on or off is one); put it in quotes"
    elif is_text and isinstance(value, datetime.date):
        advice = "expected text, found a date; put it in quotes"
    else:
        return None
    line = _line_of(location, Path(source))
    return f"{source}{f', line {line}' if line else ''}: {'.'.join(map(str, location))}: {advice}"


def _line_of(location: Sequence[int | str], file: Path) -> int | None:
    """Where a value was written, if `file` is the YAML file that it came from."""
    if file.suffix.lower() not in (".yaml", ".yml") or not file.is_file():
        return None
    node, line = yaml.compose(file.read_bytes(), _Loader), None
    for part in location:
        if isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                if key.value == str(part) or (key.tag.endswith(":bool") and isinstance(part, int)):
                    node, line = value, key.start_mark.line + 1
                    break
        elif isinstance(node, yaml.SequenceNode) and isinstance(part, int) and part < len(node.value):
            node = node.value[part]
            line = node.start_mark.line + 1
    return line


def _explain(root: type[Settings], problem: ErrorDetails) -> str:
    """Never repeats the value: it could be an API key that was typed in the wrong place."""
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
