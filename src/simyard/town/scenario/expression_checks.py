"""Finds, before a town runs, the names in an expression that would fail or quietly give the wrong value."""

import ast
from collections.abc import Iterator

from simyard.errors import did_you_mean
from simyard.town.rules.activities.subjects import BUILT_IN
from simyard.town.state.directory import Directory
from simyard.town.state.expressions import ActionError, arguments_of, names_in, parsed
from simyard.town.state.scenario import Scenario
from simyard.town.state.values import Value

_FROM_COLUMNS = {"id", "name", "role", "credits"}  # built-in names that a file's columns set


def unknown_names(scenario: Scenario, expression: str) -> Iterator[str]:
    """Yields each fault in what an expression says of `me` and `town`."""
    columns = {name for person in scenario.people for name in person.columns}
    known = {subject: {*names, *getattr(scenario.state, subject)} for subject, names in BUILT_IN.items()}
    known["me"] |= columns
    for subject, name in names_in(expression):
        if subject in known and name not in known[subject]:
            yield f"there is no {subject}.{name}; {did_you_mean(name, known[subject])}"
        elif subject == "me" and name in columns & (BUILT_IN["me"] - _FROM_COLUMNS):
            yield f"me.{name} is built in, and is not the column of that name; rename the column"
    yield from _unknown_arguments(scenario, expression)
    for node in ast.walk(parsed(expression)):
        yield from _boolean_as_text(scenario, node)
        for tested in _tested_by(node):
            yield from text_as_truth(scenario, tested)


def text_as_truth(scenario: Scenario, tested: ast.AST) -> Iterator[str]:
    """Yields a fault if what is tested for truth is a name that holds the text "no", which would count as true."""
    for value in _values_of(scenario, tested):
        if isinstance(value, str) and value.casefold() == "no":
            name = ast.unparse(tested)
            yield f"{name} holds the text {value!r}, which counts as true; compare it, as in {name} != {value!r}"
            return


def _unknown_arguments(scenario: Scenario, expression: str) -> Iterator[str]:
    for method, look_up in (("likes", Directory.person), ("has", Directory.item)):
        for name in arguments_of(expression, method):
            try:
                look_up(Directory(scenario), name)
            except ActionError as error:
                yield f"me.{method}: {error}"


def _boolean_as_text(scenario: Scenario, node: ast.AST) -> Iterator[str]:
    """Yields a fault for a comparison such as me.voted == 'no', where the name holds a boolean."""
    sides = [node.left, *node.comparators] if isinstance(node, ast.Compare) else []
    if any(isinstance(side, ast.Constant) and isinstance(side.value, str) and side.value for side in sides):
        for side in sides:
            if any(isinstance(value, bool) for value in _values_of(scenario, side)):
                name = ast.unparse(side)
                yield (
                    f"{name} is a boolean, and never equals text; test it as `{name}` or `not {name}`, "
                    "or put its yes or no in quotes where it is set"
                )


def _tested_by(node: ast.AST) -> list[ast.expr]:
    if isinstance(node, ast.BoolOp):
        return node.values
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        return [node.operand]
    return [node.test] if isinstance(node, ast.IfExp) else []


def _values_of(scenario: Scenario, node: ast.AST) -> list[Value | None]:
    """Lists the values with which a name such as me.age begins, for the town or for each person."""
    subject, _, name = ast.unparse(node).partition(".")
    if not isinstance(node, ast.Attribute) or subject not in BUILT_IN:
        return []
    people = scenario.people if subject == "me" else ()
    return [getattr(scenario.state, subject).get(name), *(person.columns.get(name) for person in people)]
