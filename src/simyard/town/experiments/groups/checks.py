"""Finds the faults of a meeting or a game that can be seen in its file."""

import ast
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from simyard.errors import did_you_mean
from simyard.town.experiments.design import EVERYONE
from simyard.town.experiments.groups.design import FIELD, NOBODY, PAYOFF, Group, Role, Step
from simyard.town.state.expressions import parsed

_OF_NUMBERS = ("sum", "mean", "min", "max")
_METHODS = ("count", "last", *_OF_NUMBERS)
_BUILT_IN = ("size", "round", "rounds", "role")
_LINE_FIELDS = ("who", "answer")


class _Read(NamedTuple):
    """One place where an expression reads the group."""

    name: str
    method: str = ""
    compared_with: tuple[str, ...] = ()


def faults_of(group: Group) -> Iterator[str]:
    """Yields each fault, with the key that has it."""
    names = [*_METHODS, *_BUILT_IN, *_LINE_FIELDS, PAYOFF, *group.values, *(step.id for step in group.steps)]
    for name in (name for name, count in Counter(names).items() if count > 1):
        yield f"the name {name} is taken; give that step or value another"
    yield from _unknown_fields(group, "instructions", group.instructions)
    for role in group.roles:
        yield from _unknown_fields(group, f"the brief of {role.id}", role.brief)
        yield from _unknown_fields(group, f"the feedback of {role.id}", role.feedback, _LINE_FIELDS)
        yield from (f"the payoff of {role.id}: {fault}" for fault in _misreadings(group, role.payoff, []))
        if role.feedback and not role.payoff:
            yield f"the role {role.id} has `feedback` and no `payoff`"
    for step in group.steps:
        yield from (f"the step {step.id}: {fault}" for fault in _faults_of_step(group, step))


def _faults_of_step(group: Group, step: Step) -> Iterator[str]:
    roles = [role.id for role in group.roles]
    for key, given, known in (
        ("role", step.role, [*roles, EVERYONE]),
        ("seen_by", step.seen_by, [*roles, EVERYONE, NOBODY]),
    ):
        yield from (
            f"{key}: there is no role {name}; {did_you_mean(name, known)}" for name in given if name not in known
        )
    yield from _unknown_fields(group, "ask", step.ask)
    yield from _unknown_fields(group, "shown_as", step.shown_as, _LINE_FIELDS)
    movers = [role for role in group.roles if step.ask and step.is_for(role)]
    for key, expression in (("result", step.result), ("when", step.when), ("rule", step.rule)):
        yield from (f"{key}: {fault}" for fault in _misreadings(group, expression, movers))


def _unknown_fields(group: Group, key: str, text: str | None, more: tuple[str, ...] = ()) -> Iterator[str]:
    known = [*group.values, *_BUILT_IN, *more]
    for name in FIELD.findall(text or ""):
        if name not in known:
            yield f"{key}: `values` has no {name}; {did_you_mean(name, known)}"


def _misreadings(group: Group, expression: str | None, readers: list[Role]) -> Iterator[str]:
    """Yields what an expression reads that is not there, or that one of the roles in `readers` cannot see."""
    steps = {step.id: step for step in group.steps}
    for read in _reads(expression or "0"):
        if read.name in steps:
            yield from _misreadings_of(steps[read.name], read, readers)
        elif read.method:
            yield f"there is no step {read.name}; {did_you_mean(read.name, steps)}"
        elif read.name not in (known := [*steps, *group.values, *_BUILT_IN, *_METHODS]):
            yield f"there is no group.{read.name}; {did_you_mean(read.name, known)}"


def _misreadings_of(step: Step, read: _Read, readers: list[Role]) -> Iterator[str]:
    if read.method in _OF_NUMBERS and (step.kind == "speech" or step.choices):
        yield f"{step.id} is not a number, so it has no {read.method}; use group.count"
    for text in (text for text in read.compared_with if step.kind != "speech" and text not in step.choices):
        advice = did_you_mean(text, step.choices) if step.choices else "it is a number"
        yield f"{step.id} is never {text!r}; {advice}"
    for role in readers:
        reads_own_move = step.ask and step.is_for(role) and read.method in ("", "last")
        if not (step.is_seen_by(role) or reads_own_move):
            yield f"the role {role.id} does not see {step.id}; add it to that step's `seen_by`"


def _reads(expression: str) -> Iterator[_Read]:
    for node in ast.walk(parsed(expression)):
        if read := _read_at(node):
            yield read
        elif isinstance(node, ast.Compare) and all(isinstance(op, ast.Eq | ast.NotEq) for op in node.ops):
            sides = [node.left, *node.comparators]
            yield from (read._replace(compared_with=_texts(sides)) for read in map(_read_at, sides) if read)


def _read_at(node: ast.AST) -> _Read | None:
    if isinstance(node, ast.Call) and _group_name(node.func) in _METHODS and node.args:
        return _Read(ast.unparse(node.args[0]).strip("'"), _group_name(node.func), _texts(node.args[1:]))
    return _Read(_group_name(node)) if _group_name(node) else None


def _group_name(node: ast.AST) -> str:
    """Gives NAME where the node is group.NAME."""
    return node.attr if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "group" else ""


def _texts(nodes: list[ast.expr]) -> tuple[str, ...]:
    return tuple(node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str))
