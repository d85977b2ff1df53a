"""Picks residents at random. A draw depends on the seed and the person alone, so it is the same in every arm."""

import math
import re
from collections.abc import Mapping, Sequence
from fractions import Fraction

from simyard.config.tables import column_name
from simyard.errors import SimyardError, did_you_mean
from simyard.models.seeds import derived_seed
from simyard.town.experiments.design import EVERYONE, Factor, Selection
from simyard.town.session import Town
from simyard.town.state.expressions import ActionError, evaluate
from simyard.town.state.rows import Person
from simyard.town.state.scenario import Persona, Scenario
from simyard.town.state.values import Value

Conditions = dict[str, dict[str, str]]  # by factor, and then by resident
_SEEDS = 2**31


def draw(seed: int, *keys: object) -> Fraction:
    """Gives a number from 0 up to 1."""
    return Fraction(derived_seed(seed, *keys), _SEEDS)


def columns_of(persona: Persona) -> dict[str, Value]:
    """Gives what a design can group a resident by, hidden columns too."""
    return {"role": persona.role, "job": persona.role, "credits": persona.credits, **persona.columns}


def column_called(name: str, residents: Sequence[Persona]) -> str:
    """Finds a column by its name, or by its heading in the people's file."""
    known = {column for persona in residents for column in columns_of(persona)}
    for column in (name, column_name(name)):
        if column in known:
            return column
    raise SimyardError(f"no resident has a column {name}; {did_you_mean(name, known)}")


def conditions_of(factors: Mapping[str, Factor], scenario: Scenario, seed: int) -> Conditions:
    """Deals each factor's conditions out in turn, down a random order, so that their sizes match in each block."""
    dealt = {}
    for name, factor in factors.items():
        weights = {condition: factor.weights.get(condition, 1) for condition in factor.conditions}
        common = math.gcd(*weights.values())
        cards = [(condition, copy) for condition, weight in weights.items() for copy in range(weight // common)]
        cards.sort(key=lambda card: draw(seed, "card", name, card))
        order = _in_random_order(scenario.residents, factor.block, seed, f"assign {name}")
        dealt[name] = {key: cards[place % len(cards)][0] for place, key in enumerate(order)}
    return dealt


def with_conditions(scenario: Scenario, conditions: Conditions) -> Scenario:
    """Gives each resident their conditions as hidden columns, which rules can read and no prompt shows."""

    def assigned(persona: Persona) -> Persona:
        own = {name: _typed(dealt[persona.id]) for name, dealt in conditions.items() if persona.id in dealt}
        return persona.model_copy(update={"hidden": persona.hidden | own})

    return scenario.model_copy(update={"people": tuple(map(assigned, scenario.people))}) if conditions else scenario


def eligible(town: Town, who: Selection | None, conditions: Conditions) -> list[Person]:
    """Gives the residents who fit a selection, before any are drawn."""
    people = town.world.residents
    if not who:
        return people
    if who.names and [name.lower() for name in who.names] != [EVERYONE]:
        people = list({person.id: person for person in map(town.commands.person, who.names)}.values())
    if who.condition:
        people = [person for person in people if any(own[person.id] == who.condition for own in conditions.values())]
    if who.where:
        people = [person for person in people if value_for(town, person, who.where)]
    return people


def drawn(town: Town, people: list[Person], who: Selection | None, purpose: str) -> list[Person]:
    """Draws a selection's share or count, at even steps down a random order. Everyone has the same chance."""
    if not (who and who.is_random and people):
        return people
    seed = town.world.meta.seed
    share = Fraction(str(who.share)) if who.share else min(Fraction(1), Fraction(who.count or 0, len(people)))
    order = _in_random_order([town.setting.personas[person.id] for person in people], who.block, seed, purpose)
    start = draw(seed, "start", purpose)
    picked = {key for place, key in enumerate(order) if (start + place * share) % 1 + share >= 1}
    return [person for person in people if person.id in picked]


def value_for(town: Town, person: Person, expression: str) -> object:
    try:
        return evaluate(expression, *town.plugins.subjects(town.world, person, {}))
    except ActionError as error:
        raise SimyardError(f"for {person.name}, {error}") from None


def _in_random_order(residents: Sequence[Persona], block: Sequence[str], seed: int, purpose: str) -> list[str]:
    """Shuffles the blocks, and the residents within each."""

    def place(persona: Persona) -> tuple[int, str, int]:
        own = repr([columns_of(persona).get(column) for column in block])
        return derived_seed(seed, purpose, "block", own), own, derived_seed(seed, purpose, persona.id)

    return [persona.id for persona in sorted(residents, key=place)]


def _typed(condition: str) -> Value:
    """Reads a condition such as 5 or 2.5 as a number, so that a rule can compare it."""
    if not re.fullmatch(r"-?(?:0|[1-9]\d{0,11})(\.\d{1,6})?", condition):
        return condition
    return float(condition) if "." in condition else int(condition)
