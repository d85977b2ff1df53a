"""Parts the residents into the groups for which effects are given, by what was true of them before any intervention."""

from collections import defaultdict
from collections.abc import Callable

from simyard.errors import SimyardError
from simyard.town.experiments import assignment
from simyard.town.session import Town
from simyard.town.state.expressions import Missing, names_in, tested_for_blank
from simyard.town.state.rows import Person
from simyard.wording import counted

MAX_GROUPS = 20  # for one entry of `by`
Subgroups = dict[str, frozenset[str]]  # the residents in each, by a label such as party=green


def subgroups_of(town: Town, name: str, expression: str | None, warn: Callable[[str], None]) -> Subgroups:
    """Parts a new town's residents by a column, or by an expression's value. Those who lack it are in no group."""
    people = town.world.residents
    values: list[object]
    if expression:
        values = [_value_unless_missing(town, person, expression) for person in people]
    else:
        name = assignment.column_called(name, town.setting.scenario.residents)
        values = [assignment.columns_of(town.setting.personas[person.id]).get(name) for person in people]
    members = defaultdict(set)
    for person, value in zip(people, values, strict=True):
        members[_in_words(value)].add(person.id)
    if left_out := members.pop("", None):
        warn(f"by {name}: no group has the {counted(len(left_out), 'resident')} with a missing value")
    if len(members) > MAX_GROUPS:
        cure = f'part it by an expression, as in {{older: "me.{name} >= 60"}}'
        raise SimyardError(f"{name} has {len(members):,} values, and the limit is {MAX_GROUPS}; {cure}")
    return {f"{name}={value}": frozenset(members[value]) for value in sorted(members, key=_numbers_first)}


def _value_unless_missing(town: Town, person: Person, expression: str) -> object:
    """Gives None if the expression reads a missing value, since a comparison with that would pass for false."""
    me, _ = town.plugins.subjects(town.world, person, {})
    read = {name for subject, name in names_in(expression) if subject == "me"} - set(tested_for_blank(expression))
    if any(isinstance(getattr(me, name), Missing) for name in read):
        return None
    return assignment.value_for(town, person, expression)


def _in_words(value: object) -> str:
    if value is None:
        return ""
    return str(value).lower() if isinstance(value, bool) else str(value)


def _numbers_first(value: str) -> tuple[int, str]:
    return int(value) if value.isdecimal() else 0, value
