"""The shapes in which a town is sent to the game and other clients. docs/town/api.md describes them."""

from collections.abc import Sequence
from types import GenericAlias
from typing import Any, NotRequired, cast

from typing_extensions import TypedDict

from simyard.people.memory import Memory
from simyard.town.state.rows import Errand, Fact, Meeting, Meta, Person, Row, Site
from simyard.town.state.scenario import Activity
from simyard.town.state.values import Knowledge, PlanEntry, Promise, TownEvent, Value

# The fields of each table that a client draws. A field that is not listed is never sent.
SHOWN: dict[type[Row], tuple[str, ...]] = {
    Meta: ("weather", "paused", "speed"),
    Person: (
        *("name", "player", "tile", "doing", "asleep", "using"),
        *("credits", "inventory", "bed", "errand", "talk", "listening_for"),
    ),
    Site: ("closed", "stock"),
    Errand: (
        *("resident", "giver", "text", "status", "interpreted_by"),
        *("steps", "actions", "done", "evidence", "blocker", "parent", "created"),
    ),
    Meeting: ("host", "place", "at", "until", "status", "invited", "accepted", "declined", "attended"),
    Fact: ("text",),
}


def _typed_dict(name: str, types: dict[str, object]) -> Any:
    return TypedDict(name, types)  # type: ignore[operator]  # mypy knows only one that is written out


def _shown_part(row: type[Row]) -> Any:
    """Makes the type of a row as it is sent, from which the game's TypeScript is made."""
    return _typed_dict(f"Shown{row.__name__}", {name: row.__annotations__[name] for name in SHOWN[row]})


ShownState = _typed_dict("ShownState", {row.table: GenericAlias(dict, (str, _shown_part(row))) for row in SHOWN})


class ShownMemory(TypedDict):
    """A memory as a client gets it.

    `sources` are the memories that a reflection cites, or their ids. Only an interview gives `supports`.
    """

    id: int
    resident: str
    time: int
    kind: str
    text: str
    importance: int
    about: str | None
    sources: Sequence["ShownMemory | int"]
    supports: NotRequired[bool]


class ShownResident(_shown_part(Person)):  # type: ignore[misc]
    """A resident's inner state. It also has the resident's id, role, bio, home, meetings and present habit."""

    needs: dict[str, int]
    plan: list[PlanEntry]
    routine: list[Activity]
    recalled: list[ShownMemory]
    goal: str
    attributes: dict[str, Value]
    state: dict[str, Value]
    promise: Promise | None
    relationships: dict[str, int]
    knows: dict[str, Knowledge]


class ShownConversation(TypedDict):
    """One page of what a player and a resident have said to each other."""

    lines: list[TownEvent]
    has_earlier: bool
    waiting: list[str]  # what the player is on the way to say
    suggestions: list[str]  # what they could say next


class NewsItem(TypedDict):
    id: str
    text: str
    known_by: int  # those who believe it
    heard_by: int
    doubted_by: int
    denied_by: int


class Knower(Knowledge):
    id: str
    name: str
    when: str
    through: list[str]


class Spread(TypedDict):
    id: str
    text: str
    knowers: list[Knower]  # those who believe it
    sceptics: list[Knower]  # those who have heard it, and doubt or deny it


class Network(TypedDict):
    edges: list[tuple[str, str, int]]
    density: float


def shown_memory(memory: Memory, **changes: object) -> ShownMemory:
    return cast(ShownMemory, memory._asdict() | changes)
