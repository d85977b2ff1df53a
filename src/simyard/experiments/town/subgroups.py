"""Parts the residents into the groups for which effects are given, by what was true of them before any intervention."""

from collections import defaultdict

from simyard.errors import SimyardError
from simyard.town.experiments import assignment
from simyard.town.session import Town

MAX_GROUPS = 20  # for one entry of `by`
MISSING = "(missing)"
Subgroups = dict[str, frozenset[str]]  # the residents in each, by a label such as party=green


def subgroups_of(town: Town, name: str, expression: str | None) -> Subgroups:
    """Parts a new town's residents by a column, or by an expression's value."""
    people = town.world.residents
    values: list[object]
    if expression:
        values = [assignment.value_for(town, person, expression) for person in people]
    else:
        name = assignment.column_called(name, town.setting.scenario.residents)
        values = [assignment.columns_of(town.setting.personas[person.id]).get(name) for person in people]
    members = defaultdict(set)
    for person, value in zip(people, values, strict=True):
        members[_in_words(value)].add(person.id)
    if len(members) > MAX_GROUPS:
        cure = f'part it by an expression, as in {{older: "me.{name} >= 60"}}'
        raise SimyardError(f"{name} has {len(members):,} values, and the limit is {MAX_GROUPS}; {cure}")
    return {f"{name}={value}": frozenset(members[value]) for value in sorted(members, key=_numbers_first)}


def _in_words(value: object) -> str:
    if value is None or value == "":
        return MISSING
    return str(value).lower() if isinstance(value, bool) else str(value)


def _numbers_first(value: str) -> tuple[bool, int, str]:
    return value == MISSING, int(value) if value.isdecimal() else 0, value
