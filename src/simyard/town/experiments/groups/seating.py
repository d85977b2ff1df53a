"""Deals residents into groups at random. The deal depends on the seed, and so is the same in every arm."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from simyard.town.experiments import assignment
from simyard.town.experiments.assignment import Conditions
from simyard.town.experiments.groups.design import Group, Role
from simyard.town.session import Town
from simyard.town.state.rows import Person


def seated(town: Town, group: Group, conditions: Conditions) -> list[list[Person]]:
    """Fills as many groups as it can, and gives each one's members by seat. Those who are left over sit out."""
    people = assignment.drawn(town, assignment.eligible(town, group.who, conditions), group.who, f"group {group.id}")
    people = sorted(people, key=lambda person: assignment.draw(town.world.meta.seed, "seat", group.id, person.id))
    candidates = {role.id: [person for person in people if _may_play(town, person, role)] for role in group.roles}
    # Those who can fill the fewest roles go first, and the scarcest role picks first, so that few are left over.
    openings = Counter(person.id for own in candidates.values() for person in own)
    roles = sorted(group.roles, key=lambda role: len(candidates[role.id]) / role.count)
    taken = set[str]()
    queues = {key: _free(sorted(own, key=lambda one: openings[one.id]), taken) for key, own in candidates.items()}
    games: list[list[Person]] = []
    while True:
        cast = {role.id: list(islice(queues[role.id], role.count)) for role in roles}
        members = [person for role in group.roles for person in cast[role.id]]
        if len(members) < len(group.seats):
            return games
        games.append(members)


def _may_play(town: Town, person: Person, role: Role) -> bool:
    return not role.where or bool(assignment.value_for(town, person, role.where))


def _free(people: list[Person], taken: set[str]) -> Iterator[Person]:
    """Yields those who have no seat yet, and notes that they now have one."""
    for person in people:
        if person.id not in taken:
            taken.add(person.id)
            yield person
