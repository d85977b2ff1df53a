"""The conditions and effects of a scenario's own actions: a small part of Python, over `me` and `town`."""

import ast
import functools
from collections.abc import Iterator
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, StringConstraints
from simpleeval import InvalidExpression, SimpleEval

MAX_CHARS = 300  # which also bounds the nesting, and the size of any number
SUBJECTS = ("me", "town")
_FUNCTIONS = {"min": min, "max": max, "abs": abs, "round": round}
_NODES = (
    *(ast.BoolOp, ast.boolop, ast.Compare, ast.cmpop, ast.UnaryOp, ast.Not, ast.USub, ast.IfExp, ast.BinOp),
    *(ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Constant, ast.Call, ast.Attribute, ast.Name, ast.Load),
)


class ActionError(Exception):
    """A condition or an effect could not be worked out. The message says why."""


@functools.lru_cache(maxsize=4096)
def _parsed(text: str) -> ast.expr:
    try:
        tree = ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise ValueError("expected an expression, such as me.credits > 5; text inside one goes in quotes") from None
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id not in (*SUBJECTS, *_FUNCTIONS):
            raise ValueError(f"{node.id} means nothing here; write me.{node.id}, town.{node.id}, or \"'{node.id}'\"")
        is_stray = isinstance(node, ast.Attribute) and (
            getattr(node.value, "id", "") not in SUBJECTS or node.attr[0] == "_"
        )
        is_nested_call = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "round" and len(node.args) > 1
        if is_stray or is_nested_call or not isinstance(node, _NODES):
            raise ValueError(
                "an expression has only me.NAME, town.NAME, values, + - * / //, comparisons, and, or, not, if"
            )
    return tree


def _checked(text: str) -> str:
    _parsed(text)
    return text


Expression = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_CHARS),
    BeforeValidator(lambda value: str(value) if isinstance(value, bool) else value),
    AfterValidator(_checked),
]


def names_in(text: str) -> Iterator[tuple[str, str]]:
    """Yields each subject and name in an expression, as in ("me", "credits")."""
    for node in ast.walk(_parsed(text)):
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            yield node.value.id, node.attr


def claims_in(text: str) -> Iterator[str]:
    """Yields the claims' ids in calls such as me.believes('otter')."""
    for node in ast.walk(_parsed(text)):
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") in ("heard", "believes", "doubts", "denies"):
            yield from (str(argument.value) for argument in node.args if isinstance(argument, ast.Constant))


def evaluate(text: str, me: object, town: object) -> object:
    try:
        return SimpleEval(functions=_FUNCTIONS, names={"me": me, "town": town}).eval(text, _parsed(text))
    except (InvalidExpression, ArithmeticError, TypeError, ValueError) as error:
        raise ActionError(f"{text}: {error}") from None
