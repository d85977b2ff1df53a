"""A scenario with the look-up tables that the rules need."""

import functools
from collections import defaultdict
from collections.abc import Iterator

from simyard.people.vocabulary import Kind, Vocabulary
from simyard.people.words import terms
from simyard.town.state.directory import Directory
from simyard.town.state.expressions import Missing
from simyard.town.state.grid import Grid
from simyard.town.state.scenario import Place, Scenario, Shop
from simyard.town.state.values import Value

SHOP_CELL = 16  # everyone in such a square has the same nearest shop


class ScenarioIndex:
    """The scenario, indexed. It never changes, so forks and replays share it."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.grid = Grid(scenario)
        self.places = {place.id: place for place in scenario.places}
        self.personas = {person.id: person for person in scenario.people}
        self.items = {item.id: item for item in scenario.items}
        self.shops = {shop.place: shop for shop in scenario.shops}
        self.recipes = {recipe.id: recipe for recipe in scenario.recipes}
        self.projects = {project.id: project for project in scenario.projects}
        self.actions = {action.id: action for action in scenario.actions}
        self.refreshments = [item for item in scenario.items if item.satisfies]
        self.places_named_in = functools.lru_cache(4096)(self._places_named_in)
        self.recipes_named_in = functools.lru_cache(4096)(self._recipes_named_in)
        self._shop_near_cell = functools.cache(self._find_shop)
        self._places_by_tile = {tile: place for place in reversed(scenario.places) for tile in self.grid.spots(place)}
        self.things_at: dict[str, list[int]] = defaultdict(list)
        for number, thing in enumerate(scenario.things):
            for place in {self.place_at(tile) for tile in (self.grid.beside(thing) if thing.name else ())}:
                if place:
                    self.things_at[place.id].append(number)

    def place_at(self, tile: int) -> Place | None:
        return self._places_by_tile.get(tile)

    def anchor(self, place: str) -> int:
        return self.grid.tile(self.places[place].x, self.places[place].y)

    def places_near(self, tile: int) -> list[Place]:
        return sorted(self.places.values(), key=lambda place: self.grid.distance(tile, self.anchor(place.id)))

    def nearest_shop(self, item: str, tile: int) -> Shop | None:
        column, row = (coordinate // SHOP_CELL for coordinate in self.grid.xy(tile))
        return self._shop_near_cell(item, column, row)

    def _find_shop(self, item: str, column: int, row: int) -> Shop | None:
        x, y = (column + 0.5) * SHOP_CELL, (row + 0.5) * SHOP_CELL
        sellers = (self.places[shop.place] for shop in self.scenario.shops if shop.stock.get(item))
        nearest = min(sellers, key=lambda place: abs(place.x - x) + abs(place.y - y), default=None)
        return self.shops[nearest.id] if nearest else None

    @functools.cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(_names(self.scenario))

    @functools.cached_property
    def directory(self) -> Directory:
        return Directory(self.scenario)

    @functools.cached_property
    def blank_attributes(self) -> dict[str, Value]:
        """Every attribute that anyone has, hidden or not, as it is for someone who lacks it."""
        return {name: Missing() for person in self.scenario.people for name in person.columns}

    @functools.cached_property
    def typed_attributes(self) -> set[str]:
        """The attributes that hold a number or a boolean for anyone."""
        cells = (cell for person in self.scenario.people for cell in person.columns.items())
        return {name for name, value in cells if not isinstance(value, str)}

    def _places_named_in(self, text: str) -> list[str]:
        return list(dict.fromkeys(keys[0] for keys in self.vocabulary.named_in(text, "place")))

    def _recipes_named_in(self, text: str) -> set[str]:
        words = set(terms(text))
        recipes = self.scenario.recipes
        return {recipe.id for recipe in recipes for phrase in recipe.phrases if words.issuperset(terms(phrase))}

    @functools.cached_property
    def reachable(self) -> set[int]:
        return set(self.grid.outwards(self.anchor(self.scenario.places[0].id)))


def _names(scenario: Scenario) -> Iterator[tuple[Kind, str, tuple[str, ...]]]:
    for person in scenario.people:
        yield "person", person.id, (person.name, person.name.split()[0])
    for place in scenario.places:
        yield "place", place.id, (place.id, place.id.rstrip("-0123456789"), place.name, *place.aliases)
    for item in scenario.items:
        yield "item", item.id, (item.id, item.name, *item.aliases)
    for number, thing in enumerate(scenario.things):
        if thing.name:
            yield "thing", str(number), (thing.name,)
    for person in scenario.residents:
        yield "role", person.id, (person.role,)
