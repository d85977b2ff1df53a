"""The shapes in which a town is sent to the game and other clients. docs/town/api.md describes them."""

from collections.abc import Sequence
from typing import NotRequired, cast

from typing_extensions import TypedDict

from simyard.people.memory import Memory
from simyard.town.state.scenario import Activity
from simyard.town.state.values import ErrandAction, Evidence, GardenBed, Knowledge, PlanEntry, Promise, StepData, Value


class ShownMeta(TypedDict):
    weather: str
    paused: bool
    speed: int


class ShownPerson(TypedDict):
    name: str
    player: bool
    tile: int
    doing: str
    asleep: bool
    using: int | None
    credits: int
    inventory: dict[str, int]
    bed: GardenBed | None
    errand: str | None
    talk: str | None
    listening_for: str | None


class ShownSite(TypedDict):
    closed: str | None
    stock: dict[str, int]


class ShownErrand(TypedDict):
    resident: str
    giver: str
    text: str
    status: str
    interpreted_by: str
    steps: list[StepData]
    actions: list[ErrandAction]
    done: int
    evidence: list[Evidence]
    blocker: str
    parent: str | None
    created: int


class ShownMeeting(TypedDict):
    host: str
    place: str
    at: int
    until: int
    status: str
    invited: list[str]
    accepted: list[str]
    declined: list[str]
    attended: list[str]


class ShownFact(TypedDict):
    text: str


class ShownState(TypedDict):
    """The part of each table that a client draws, by the rows' ids. A field that is not listed is never sent."""

    meta: dict[str, ShownMeta]
    people: dict[str, ShownPerson]
    sites: dict[str, ShownSite]
    errands: dict[str, ShownErrand]
    meetings: dict[str, ShownMeeting]
    facts: dict[str, ShownFact]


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


class ShownResident(ShownPerson):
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
