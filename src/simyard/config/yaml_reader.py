"""The one reader of YAML. It follows version 1.2, whatever a file declares, and also takes `<<` merges and 1_000."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.composer import MaxDepthExceededError
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.reader import ReaderError
from ruamel.yaml.resolver import VersionedResolver
from ruamel.yaml.tokens import ScalarToken

from simyard.config.as_typed import SWITCH_WORDS, SwitchWord, spelled
from simyard.config.text_files import read_text
from simyard.errors import SimyardError

MAX_FILE_BYTES = 1_000_000
MAX_NESTING = 20
MAX_VALUES = 100_000
# Text that is copied from a web page often has it in a space's place. YAML takes it for a letter.
NO_BREAK_SPACE = "\xa0"
NO_BREAK_ADVICE = "holds a no-break space (U+00A0); type a plain space in its place"
_NO_BREAK_LAYOUT = re.compile(r"[ -]*(?:[\w.-]+:? *)?\xa0|.*[\[\]{},'\"|>] *\xa0")
_TOO_MUCH = f"past the limit of {MAX_NESTING} levels or {MAX_VALUES:,} values"
_TAG_PREFIX = "tag:yaml.org,2002:"


class _Resolver(VersionedResolver):
    @property
    def processing_version(self) -> tuple[int, int]:
        return (1, 2)


def read_yaml(path: Path) -> dict[str, Any]:
    """Reads the file's lines of `key: value`. Keys are always text. Raises SimyardError with the cause of any fault."""
    text = read_text(path, MAX_FILE_BYTES)
    try:
        root = _compose(text)
        data = _Builder().value_of(root, 0) if root else None
    except MaxDepthExceededError:
        raise SimyardError(f"{path}: {_TOO_MUCH}") from None
    except MarkedYAMLError as error:
        line = error.problem_mark.line + 1
        _blame_no_break_space(text, path, line)
        problem = "it has a tab; use spaces" if r"found character '\t'" in error.problem else error.problem
        raise SimyardError(f"{path}, line {line}: not valid YAML: {problem}") from None
    except ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise SimyardError(f"{path}, line {line}: holds a control character; save it as plain UTF-8 text") from None
    except (ValueError, OverflowError, AssertionError) as error:  # an impossible escape or %YAML version
        raise SimyardError(f"{path}: not valid YAML: {error}") from None
    if not isinstance(data, dict | None):
        _blame_no_break_space(text, path, text.count("\n") + 1)
        found = "list" if isinstance(data, list) else "single value"
        raise SimyardError(f"{path}: expected lines of `key: value`, found a {found}")
    return data or {}


def line_of(location: Sequence[int | str], file: Path) -> int | None:
    """Finds where a value was written, if `file` is the YAML file that it came from."""
    if file.suffix.lower() not in (".yaml", ".yml") or not file.is_file():
        return None
    node, line = _compose(read_text(file, MAX_FILE_BYTES)), None
    for part in location:
        if isinstance(node, MappingNode):
            for key, value in node.value:
                if key.value == str(part):
                    node, line = value, key.start_mark.line + 1
                    break
        elif isinstance(node, SequenceNode) and isinstance(part, int) and part < len(node.value):
            item = node.value[part]
            node, line = item, item.start_mark.line + 1
    return line


def comments_in(path: Path) -> list[str]:
    """Gives the comments of a valid file, in order."""
    text = read_text(path, MAX_FILE_BYTES)
    letters = list(text)
    for token in _parser().scan(text):
        if isinstance(token, ScalarToken):  # a value may hold a #
            span = slice(token.start_mark.index, token.end_mark.index)
            letters[span] = " " * len(letters[span])
    return re.findall(r"#.*", "".join(letters))


def _parser() -> YAML:
    yaml = YAML(typ="safe", pure=True)  # its compiled parser knows only version 1.1
    yaml.Resolver = _Resolver
    yaml.max_depth = MAX_NESTING + 1
    yaml.composer.warn_double_anchors = False
    return yaml


def _compose(text: str) -> Node | None:
    root: Node | None = _parser().compose(text)
    return root


class _Builder:
    """Turns nodes into plain data. It counts as it goes, since aliases can expand without bound."""

    def __init__(self) -> None:
        self._values = 0

    def value_of(self, node: Node, depth: int) -> object:
        self._values += 1
        if depth > MAX_NESTING or self._values > MAX_VALUES:
            raise MaxDepthExceededError
        kind = str(node.tag).removeprefix(_TAG_PREFIX)
        if isinstance(node, ScalarNode):
            return _scalar(node, kind)
        if kind == "seq" and isinstance(node, SequenceNode):
            return [self.value_of(item, depth + 1) for item in node.value]
        if kind == "map" and isinstance(node, MappingNode):
            return self._mapping(node, depth)
        raise _fault(node, f"the tag {node.tag} is not supported")

    def _mapping(self, node: MappingNode, depth: int) -> dict[str, object]:
        own: dict[str, object] = {}
        merged: dict[str, object] = {}
        for key, value_node in node.value:
            if not isinstance(key, ScalarNode):
                raise _fault(key, "a key must be a word, and not a list or a section; put it in quotes")
            if key.value in own:
                raise _fault(key, f"the key {key.value} appears twice")
            self._values += 1
            value = self.value_of(value_node, depth + 1)
            if key.tag != f"{_TAG_PREFIX}merge":
                own[key.value] = value
                continue
            for section in value if isinstance(value, list) else [value]:
                if not isinstance(section, dict):
                    raise _fault(key, "<< takes a section, or a list of sections")
                merged = section | merged
        return merged | own


def _scalar(node: ScalarNode, kind: str) -> object:
    text: str = node.value
    if kind == "null":
        return None
    if kind == "bool" and text.lower() in ("true", "false"):
        return text.lower() == "true"
    if kind in ("int", "float"):
        return _number(text, kind)
    if kind not in ("str", "timestamp", "value", "merge"):  # the last three are text in version 1.2
        raise _fault(node, f"the tag {node.tag} is not supported here")
    return SwitchWord(text) if not node.style and text.lower() in SWITCH_WORDS else text


def _number(text: str, kind: str) -> object:
    """Reads a number, or gives the text itself if it only looks like one, as a row of underscores does."""
    try:
        if kind == "float":
            return spelled(float(re.sub(r"\.(?=inf|nan)", "", text.lower())), text)
        has_base = text.lstrip("+-")[:2] in ("0b", "0o", "0x")
        return spelled(int(text, 0 if has_base else 10), text)
    except ValueError:
        return text


def _fault(node: Node, problem: str) -> MarkedYAMLError:
    return MarkedYAMLError(problem=problem, problem_mark=node.start_mark)


def _blame_no_break_space(text: str, path: Path, last_line: int) -> None:
    """Raises an error that names the nearest no-break space above, since the parser may notice it lines later."""
    for number, line in reversed(list(enumerate(text.split("\n")[:last_line], 1))):
        if _NO_BREAK_LAYOUT.match(line):
            raise SimyardError(f"{path}, line {number}: {NO_BREAK_ADVICE}") from None
