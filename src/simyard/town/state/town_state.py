"""A town at one moment: its rows, the indexes over them, and what has happened since it was last saved."""

import hashlib
import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar, Unpack, cast

from simyard.people.memory import Memory
from simyard.town.state.clock import TICK_S
from simyard.town.state.errand_values import ErrandData
from simyard.town.state.rows import (
    Errand,
    Fact,
    Meeting,
    Meta,
    PendingQuestion,
    Person,
    Row,
    Site,
    Tables,
    Talk,
    hash_of,
)
from simyard.town.state.scenario_index import ScenarioIndex
from simyard.town.state.values import EventDetails, TownEvent

CELL = 8  # tiles along a side of the squares by which people are indexed: about as far as one sees


RowT = TypeVar("RowT", bound=Row)
T = TypeVar("T")


@dataclass
class TickDelta:
    """What has happened since the town was last saved."""

    changes: Tables = field(default_factory=dict)
    events: list[TownEvent] = field(default_factory=list)
    memories: list[Memory] = field(default_factory=list)
    ended_errands: list[ErrandData] = field(default_factory=list)
    decided_by: list[str] = field(default_factory=list)  # for each line or decision that is a mind's to make


def _draw(*keys: object) -> float:
    return int.from_bytes(hashlib.blake2b(repr(keys).encode(), digest_size=4).digest()) / 2**32


class TownState:
    """The rows that the rules read and change, with the indexes that keep a tick cheap."""

    def __init__(self, setting: ScenarioIndex, now: int, tables: Tables) -> None:
        self.setting = setting
        self.grid = setting.grid
        self.now = now
        self._changes: Tables = {}
        self._pending = TickDelta()
        self._tables: dict[str, dict[str, Row]] = {}
        self.meta = self._load(Meta, tables)["town"]
        self.people = self._load(Person, tables)
        self.sites = self._load(Site, tables)
        self.errands = self._load(Errand, tables)
        self.meetings = self._load(Meeting, tables)
        self.facts = self._load(Fact, tables)
        self.talks = self._load(Talk, tables)
        self.thoughts = self._load(PendingQuestion, tables)
        self.occupant: dict[int, Person] = {}
        self.users = {person.using: person for person in self.people.values() if person.using is not None}
        self.moved: set[str] = set()  # in this tick
        self._cells: dict[tuple[int, int], set[str]] = defaultdict(set)
        self._agenda: dict[int, set[str]] = defaultdict(set)
        for person in self.people.values():
            self._index(person)

    @property
    def residents(self) -> list[Person]:
        return [person for person in self.people.values() if not person.player]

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
        """Draws a number from 0 to 1. It keeps no state, so a resumed town draws the numbers that it would have."""
        return _draw(self.meta.seed, self.now, keys)

    def leaning(self, *keys: object) -> float:
        """Draws a number like `chance`, but the same at any time, and so in every arm of an experiment."""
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
        """Moves people all at once, so that two can change places."""
        for person, _ in moves:
            del self.occupant[person.tile]
            self._cells[self._cell(person.tile)].remove(person.id)
        for person, tile in moves:
            person.tile = tile
            self.occupant[tile] = person
            self._cells[self._cell(tile)].add(person.id)
            self.moved.add(person.id)

    def in_sight(self, person: Person, reach: int) -> Iterator[Person]:
        """Yields the people whom this person can see, nearest first."""
        x, y = self.grid.xy(person.tile)
        columns = range((x - reach) // CELL, (x + reach) // CELL + 1)
        rows = range((y - reach) // CELL, (y + reach) // CELL + 1)
        nearby = sorted(
            (self.grid.distance(person.tile, self.people[key].tile), key)
            for cell in itertools.product(columns, rows)
            for key in self._cells.get(cell, ())
        )
        in_reach = (self.people[key] for apart, key in nearby if 0 < apart <= reach)
        return (other for other in in_reach if self.grid.sees(person.tile, other.tile, reach))

    def log(self, kind: str, actor: str | None, text: str, **details: Unpack[EventDetails]) -> int:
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
        taken = self._pending
        self._pending = TickDelta()
        taken.changes = dict(self._changes)
        self._changes.clear()
        return taken

    def tables(self) -> Tables:
        return {name: {key: row.as_data() for key, row in rows.items()} for name, rows in self._tables.items()}

    def state_hash(self) -> str:
        return hash_of(self.now, self.tables())

    def _load(self, kind: type[RowT], tables: Tables) -> dict[str, RowT]:
        rows = {key: kind(**fields) for key, fields in tables.get(kind.table, {}).items()}
        for row in rows.values():
            row.report_to(self._changes)
        self._tables[kind.table] = cast(dict[str, Row], rows)
        return rows

    def _index(self, person: Person) -> None:
        self.occupant[person.tile] = person
        self._cells[self._cell(person.tile)].add(person.id)
        self._agenda[person.wake].add(person.id)

    def _cell(self, tile: int) -> tuple[int, int]:
        return tile % self.grid.width // CELL, tile // self.grid.width // CELL

    def _chain(self, key: str, text: str) -> None:
        self.meta.history = hashlib.blake2b(f"{self.meta.history}{key}{text}".encode(), digest_size=8).hexdigest()
