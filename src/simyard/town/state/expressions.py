"""The conditions and effects of a scenario's own actions: a small part of Python, over `me` and `town`."""

import ast
import functools
from collections.abc import Callable, Iterator
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, StringConstraints
from simpleeval import InvalidExpression, SimpleEval

MAX_CHARS = 300  # which also bounds the nesting, and the size of any number
SUBJECTS = ("me", "town")
_TRUTHS = {"true": True, "false": False}  # as YAML and tables spell them
_NODES = (
    *(ast.BoolOp, ast.boolop, ast.Compare, ast.cmpop, ast.UnaryOp, ast.Not, ast.USub, ast.IfExp, ast.BinOp),
    *(ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Constant, ast.Call, ast.Attribute, ast.Name, ast.Load),
)


class ActionError(Exception):
    """A condition or an effect could not be worked out. The message says why."""


class Missing(str):
    """A blank cell, or a stray text in a column of numbers.

    It is neither more nor less than anything, it is false, and a sum with it is missing too.
    """

    __slots__ = ()

    def _is_never(self, other: object = None) -> bool:
        return False

    def _stays_missing(self, other: object = None) -> Self:
        return self

    __lt__ = __le__ = __gt__ = __ge__ = __bool__ = _is_never
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __neg__ = _stays_missing
    __truediv__ = __rtruediv__ = __floordiv__ = __rfloordiv__ = _stays_missing


def _unless_missing(function: Callable[..., object]) -> Callable[..., object]:
    return lambda *values: Missing() if any(isinstance(value, Missing) for value in values) else function(*values)


_FUNCTIONS = {function.__name__: _unless_missing(function) for function in (min, max, abs, round)}


@functools.lru_cache(maxsize=4096)
def parsed(text: str) -> ast.expr:
    try:
        return ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise ValueError("expected an expression, such as me.credits > 5; text inside one goes in quotes") from None


def _checked(subjects: tuple[str, ...], text: str) -> str:
    for node in ast.walk(parsed(text)):
        if isinstance(node, ast.Name) and node.id not in (*subjects, *_FUNCTIONS, *_TRUTHS):
            raise ValueError(f"{node.id} means nothing here; write me.{node.id}, town.{node.id}, or \"'{node.id}'\"")
        is_stray = isinstance(node, ast.Attribute) and (
            getattr(node.value, "id", "") not in subjects or node.attr[0] == "_"
        )
        is_nested_call = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "round" and len(node.args) > 1
        if is_stray or is_nested_call or not isinstance(node, _NODES):
            names = ", ".join(f"{subject}.NAME" for subject in subjects)
            raise ValueError(f"an expression has only {names}, values, + - * / //, comparisons, and, or, not, if")
    return text


def expression_over(*subjects: str) -> Any:
    """Returns the type of a setting that holds an expression over these subjects."""
    return Annotated[_Source, AfterValidator(functools.partial(_checked, subjects))]


_Source = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_CHARS),
    BeforeValidator(lambda value: str(value) if isinstance(value, bool) else value),
]
Expression = Annotated[_Source, AfterValidator(functools.partial(_checked, SUBJECTS))]


def names_in(text: str) -> Iterator[tuple[str, str]]:
    """Yields each subject and name in an expression, as in ("me", "credits")."""
    for node in ast.walk(parsed(text)):
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            yield node.value.id, node.attr


def tested_for_blank(text: str) -> Iterator[str]:
    """Yields the names in comparisons such as me.income == ''."""
    for node in ast.walk(parsed(text)):
        sides = [node.left, *node.comparators] if isinstance(node, ast.Compare) else []
        if any(isinstance(side, ast.Constant) and side.value == "" for side in sides):
            yield from (side.attr for side in sides if isinstance(side, ast.Attribute))


def arguments_of(text: str, *methods: str) -> Iterator[str]:
    """Yields what is written out in calls of these methods of `me`, as coffee is in me.has('coffee')."""
    for node in ast.walk(parsed(text)):
        if isinstance(node, ast.Call) and ast.unparse(node.func) in (f"me.{method}" for method in methods):
            yield from (str(argument.value) for argument in node.args if isinstance(argument, ast.Constant))


def claims_in(text: str) -> Iterator[str]:
    """Yields the claims' ids in calls such as me.believes('otter')."""
    return arguments_of(text, "heard", "believes", "doubts", "denies")


def evaluate(text: str, me: object, town: object, **others: object) -> object:
    """Works out an expression. It gives None where the result is a missing value."""
    names = {"me": me, "town": town, **others, **_TRUTHS}
    try:
        value = SimpleEval(functions=_FUNCTIONS, names=names).eval(text, parsed(text))
    except (InvalidExpression, ArithmeticError, TypeError, ValueError) as error:
        raise ActionError(f"{text}: {error}") from None
    return None if isinstance(value, Missing) else value
