"""A town at one moment: its rows, the indexes over them, and what has happened since it was last saved."""

import functools
import hashlib
import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar, Unpack, cast

from simyard.people.vocabulary import Vocabulary
from simyard.people.words import terms
from simyard.town.state import rows as state
from simyard.town.state.clock import TICK_S
from simyard.town.state.grid import Grid
from simyard.town.state.rows import Errand, Fact, Meeting, Meta, PendingQuestion, Person, Row, Site, Tables, Talk, Value
from simyard.town.state.scenario import Place, Scenario, Shop

CELL = 8  # tiles along a side of the squares by which people are indexed: about as far as one sees
SHOP_CELL = 16  # everyone in such a square has the same nearest shop

RowT = TypeVar("RowT", bound=Row)
T = TypeVar("T")


class Memory(NamedTuple):
    """One entry of a resident's memory stream."""

    id: int
    resident: str
    time: int
    kind: str  # seed, saw, heard, said, did or reflection
    text: str
    importance: int
    about: str | None = None  # another person
    sources: Sequence[int] = ()  # for a reflection, the memories that it rests on


@dataclass
class TickDelta:
    """What has happened since the town was last saved."""

    changes: Tables = field(default_factory=dict)
    events: list[state.TownEvent] = field(default_factory=list)
    memories: list[Memory] = field(default_factory=list)
    ended_errands: list[state.ErrandData] = field(default_factory=list)
    decided_by: list[str] = field(default_factory=list)  # for each line or decision that is a mind's to make


class ScenarioIndex:
    """The scenario, indexed. It never changes, so forks and replays share it."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.grid = scenario, Grid(scenario)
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
        self._nearest_shops: dict[tuple[str, int, int], Shop | None] = {}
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
        column, row = (each // SHOP_CELL for each in self.grid.xy(tile))
        if (key := (item, column, row)) not in self._nearest_shops:
            x, y = (column + 0.5) * SHOP_CELL, (row + 0.5) * SHOP_CELL
            sellers = (shop for shop in self.scenario.shops if shop.stock.get(item))
            self._nearest_shops[key] = min(
                sellers,
                key=lambda shop: abs(self.places[shop.place].x - x) + abs(self.places[shop.place].y - y),
                default=None,
            )
        return self._nearest_shops[key]

    @functools.cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.scenario)

    @functools.cached_property
    def blank_attributes(self) -> dict[str, Value]:
        """Every attribute that anyone has."""
        return {name: "" for person in self.scenario.people for name in person.attributes}

    def _places_named_in(self, text: str) -> list[str]:
        return list(dict.fromkeys(keys[0] for keys in self.vocabulary.named_in(text, "place")))

    def _recipes_named_in(self, text: str) -> set[str]:
        words = set(terms(text))
        return {
            key for key, each in self.recipes.items() if any(set(terms(phrase)) <= words for phrase in each.phrases)
        }

    @functools.cached_property
    def reachable(self) -> set[int]:
        return set(self.grid.outwards(self.anchor(self.scenario.places[0].id)))


def _draw(*keys: object) -> float:
    return int.from_bytes(hashlib.blake2b(repr(keys).encode(), digest_size=4).digest()) / 2**32


class TownState:
    """The rows that the rules read and change, with the indexes that keep a tick cheap."""

    def __init__(self, setting: ScenarioIndex, now: int, tables: Tables) -> None:
        self.setting, self.grid, self.now = setting, setting.grid, now
        self._changes: Tables = {}
        self._pending = TickDelta()
        self._tables = {
            kind.table: {key: kind(**fields) for key, fields in tables.get(kind.table, {}).items()}
            for kind in state.ROW_TYPES
        }
        for rows in self._tables.values():
            for row in rows.values():
                row.report_to(self._changes)
        self.meta = cast(Meta, self._tables["meta"]["town"])
        self.people, self.sites, self.errands = self._table(Person), self._table(Site), self._table(Errand)
        self.meetings, self.facts = self._table(Meeting), self._table(Fact)
        self.talks, self.thoughts = self._table(Talk), self._table(PendingQuestion)
        self.occupant: dict[int, Person] = {}
        self.users = {person.using: person for person in self.people.values() if person.using is not None}
        self.moved: set[str] = set()  # in this tick
        self._cells: dict[tuple[int, int], set[str]] = defaultdict(set)
        self._agenda: dict[int, set[str]] = defaultdict(set)
        for person in self.people.values():
            self._index(person)

    def add(self, row: RowT) -> RowT:
        self._tables[row.table][row.id] = row
        self._changes.setdefault(row.table, {})[row.id] = row.as_data()
        row.report_to(self._changes)
        if isinstance(row, Person):
            self._index(row)
        return row

    def remove(self, row: Row) -> None:
        del self._tables[row.table][row.id]
        self._changes.setdefault(row.table, {})[row.id] = None
        row.report_to(None)

    def new_id(self, prefix: str) -> str:
        self.meta.serial += 1
        return f"{prefix}-{self.meta.serial}"

    def chance(self, *keys: object) -> float:
        """From 0 to 1. It keeps no state, so a resumed town draws the numbers that it would have."""
        return _draw(self.meta.seed, self.now, keys)

    def leaning(self, *keys: object) -> float:
        """Like `chance`, but the same at any time, and so in every arm of an experiment."""
        return _draw(self.meta.seed, keys)

    def pick(self, options: Sequence[T], *keys: object) -> T:
        return options[int(self.chance(*keys) * len(options))]

    def wake_after(self, person: Person, seconds: int) -> None:
        """Sets when a person acts next. With 0 seconds, they act in every tick."""
        wake = seconds and self.now + -(-seconds // TICK_S) * TICK_S
        if wake != person.wake:
            self._agenda.get(person.wake, set()).discard(person.id)
            self._agenda[wake].add(person.id)
            person.wake = wake

    def due(self) -> Iterator[Person]:
        for key in sorted(self._agenda[0] | self._agenda.pop(self.now, set())):
            if self.people[key].wake in (0, self.now):
                yield self.people[key]

    def move(self, *moves: tuple[Person, int]) -> None:
        """All at once, so that two people can change places."""
        for person, _ in moves:
            del self.occupant[person.tile]
            self._cells[self._cell(person.tile)].remove(person.id)
        for person, tile in moves:
            person.tile = tile
            self.occupant[tile] = person
            self._cells[self._cell(tile)].add(person.id)
            self.moved.add(person.id)

    def in_sight(self, person: Person, reach: int) -> Iterator[Person]:
        """Nearest first."""
        x, y = self.grid.xy(person.tile)
        columns = range((x - reach) // CELL, (x + reach) // CELL + 1)
        rows = range((y - reach) // CELL, (y + reach) // CELL + 1)
        nearby = sorted(
            (self.grid.distance(person.tile, self.people[key].tile), key)
            for cell in itertools.product(columns, rows)
            for key in self._cells.get(cell, ())
        )
        return (
            self.people[key]
            for apart, key in nearby
            if 0 < apart <= reach and self.grid.sees(person.tile, self.people[key].tile, reach)
        )

    def log(self, kind: str, actor: str | None, text: str, **details: Unpack[state.EventDetails]) -> int:
        self.meta.events += 1
        self._chain(kind, text)
        self._pending.events.append(
            {"id": self.meta.events, "time": self.now, "kind": kind, "actor": actor, "text": text, **details}
        )
        return self.meta.events

    def remember(
        self,
        person: Person,
        kind: str,
        text: str,
        importance: int,
        about: str | None = None,
        sources: Sequence[int] = (),
    ) -> int:
        self.meta.memories += 1
        self._chain(person.id, text)
        memory = Memory(self.meta.memories, person.id, self.now, kind, text, importance, about, sources)
        self._pending.memories.append(memory)
        if kind not in ("reflection", "seed"):
            person.unreflected += importance
        return self.meta.memories

    def note_decision(self, by: str) -> None:
        self._pending.decided_by.append(by)

    def archive(self, errand: Errand) -> None:
        self._pending.ended_errands.append(errand.snapshot())

    def take_delta(self) -> TickDelta:
        taken, self._pending = self._pending, TickDelta()
        taken.changes = dict(self._changes)
        self._changes.clear()
        return taken

    def tables(self) -> Tables:
        return {name: {key: row.as_data() for key, row in rows.items()} for name, rows in self._tables.items()}

    def state_hash(self) -> str:
        return state.hash_of(self.now, self.tables())

    def _table(self, kind: type[RowT]) -> dict[str, RowT]:
        return cast(dict[str, RowT], self._tables[kind.table])

    def _index(self, person: Person) -> None:
        self.occupant[person.tile] = person
        self._cells[self._cell(person.tile)].add(person.id)
        self._agenda[person.wake].add(person.id)

    def _cell(self, tile: int) -> tuple[int, int]:
        return tile % self.grid.width // CELL, tile // self.grid.width // CELL

    def _chain(self, key: str, text: str) -> None:
        self.meta.history = hashlib.blake2b(f"{self.meta.history}{key}{text}".encode(), digest_size=8).hexdigest()
