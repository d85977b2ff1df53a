"""`me` and `town`, as an action's expressions and a plug-in see them. What is set on them is only noted."""

import math
from typing import Any

from simyard.town.rules.activities import goods
from simyard.town.rules.social.beliefs import stance_of
from simyard.town.state.clock import DAY, HOUR
from simyard.town.state.expressions import ActionError, Missing
from simyard.town.state.rows import Person
from simyard.town.state.scenario import Persona
from simyard.town.state.scenario_index import ScenarioIndex
from simyard.town.state.town_state import TownState
from simyard.town.state.values import Value

MAX_NUMBER, MAX_TEXT = 10**12, 200
Effects = dict[str, Value]  # by me.NAME, town.NAME or price.PLACE.ITEM


class _Subject:
    _prefix: str
    _world: TownState
    _values: dict[str, Value]
    _effects: Effects

    def __getattr__(self, name: str) -> Any:
        """Reads a value of state, as the effects so far have left it."""
        if name not in self._values:
            raise AttributeError(f"there is no {self._prefix}.{name}")
        return self._effects.get(f"{self._prefix}.{name}", self._values[name])

    def __setattr__(self, name: str, value: Value) -> None:
        self._effects[f"{self._prefix}.{name}"] = value


class Me(_Subject):
    """A resident. It also has `id`, `name`, `role`, `credits`, each need, each attribute and each value of state."""

    _person: Person

    def __init__(self, world: TownState, person: Person, effects: Effects, starting: Effects | None = None) -> None:
        persona = world.setting.personas[person.id]
        setting = world.setting
        values = _attributes_of(setting, persona)
        values |= setting.scenario.state.me | (starting or {}) | person.state | person.needs
        values |= {"id": person.id, "name": person.name, "role": persona.role, "credits": person.credits}
        vars(self).update(_prefix="me", _world=world, _person=person, _values=values, _effects=effects)

    def heard(self, claim: str) -> bool:
        return claim in self._person.knows

    def believes(self, claim: str) -> bool:
        return stance_of(self._person, claim) == "believes"

    def doubts(self, claim: str) -> bool:
        return stance_of(self._person, claim) == "doubts"

    def denies(self, claim: str) -> bool:
        return stance_of(self._person, claim) == "denies"

    def has(self, item: str) -> int:
        return self._person.inventory.get(self._world.setting.directory.item(str(item)), 0)

    def likes(self, person: str) -> int:
        key = person if person in self._world.people else self._world.setting.directory.person(str(person))
        return self._person.relationships.get(key, 0)

    def leaning(self, topic: str) -> float:
        """A number from 0 to 1 that is fixed for a resident, a topic and a seed."""
        return self._world.leaning(self._person.id, str(topic))


class TheTown(_Subject):
    """The town, as an action sees it. It also has `day`, `hour`, `weather` and each value of state."""

    def __init__(self, world: TownState, effects: Effects, starting: Effects | None = None) -> None:
        values = world.setting.scenario.state.town | (starting or {}) | world.meta.state
        values |= {"day": world.now // DAY + 1, "hour": world.now % DAY / HOUR, "weather": world.meta.weather}
        vars(self).update(_prefix="town", _world=world, _values=values, _effects=effects)

    def price(self, place: str, item: str) -> int:
        require_on_sale(self._world, place, item)
        return goods.price_of(self._world, place, item)

    def stock(self, place: str, item: str) -> int:
        require_on_sale(self._world, place, item)
        return self._world.sites[place].stock.get(item, 0)

    def set_price(self, place: str, item: str, credits: int) -> None:
        self._effects[f"price.{place}.{item}"] = credits


def _attributes_of(setting: ScenarioIndex, persona: Persona) -> dict[str, Value]:
    own = persona.columns
    strays = {
        name: Missing(cell) for name, cell in own.items() if isinstance(cell, str) and name in setting.typed_attributes
    }
    return setting.blank_attributes | own | strays


def require_on_sale(world: TownState, place: str, item: str) -> None:
    if place not in world.setting.shops or item not in world.setting.shops[place].stock:
        raise ActionError(f"no shop at {str(place)[:80]} sells {str(item)[:80]}")


def check_effects(world: TownState, effects: Effects) -> None:
    for target, value in effects.items():
        subject, _, name = target.partition(".")
        is_number = isinstance(value, int | float) and abs(value) <= MAX_NUMBER and math.isfinite(value)
        if subject == "price":
            require_on_sale(world, *name.partition(".")[::2])
            if not is_number or float(value) < 0:
                raise ActionError(f"{target} must be a number of credits, from 0 up")
        elif name in BUILT_IN[subject]:
            raise ActionError(f"{target} cannot be set")
        elif not is_number and not (isinstance(value, str) and len(value) <= MAX_TEXT):
            raise ActionError(f"{target} must be true, false, a number up to {MAX_NUMBER:,} or a short text")


def _methods(kind: type) -> set[str]:
    return {name for name in vars(kind) if name[0] != "_"}


BUILT_IN = {
    "me": {"id", "name", "role", "credits", "energy", "hunger", "social", *_methods(Me)},
    "town": {"day", "hour", "weather", *_methods(TheTown)},
}
