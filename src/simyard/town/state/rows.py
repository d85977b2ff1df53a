"""All that can change in a town, as rows that note their own changes, and the JSON that goes in and comes out.

Every value is plain JSON. A list or dict is replaced, never changed in place, or the change would not be saved.
"""

import hashlib
import json
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, NotRequired, Required, cast

from typing_extensions import TypedDict

# table -> id -> field -> value, as JSON that is read back from a database or record. In changes, None removes a row.
Tables = dict[str, dict[str, Any]]
# The statuses from which an errand never goes on.
ENDED = ("completed", "failed", "cancelled", "declined", "not_understood")
# The version of the rules. A record replays under those that made it, and a saved town moves on to the newest.
# Version 2 added choices, promises and stances.
RULES = 2

Stance = Literal["believes", "doubts", "denies"]
Value = bool | int | float | str  # of an attribute, or of a scenario's own state


class StepData(TypedDict, total=False):
    """A `Step` as it is stored: without the fields that it leaves unset."""

    kind: Required[str]
    person: str
    place: str
    item: str
    thing: str
    guests: list[str]
    guest_count: int
    minutes: int
    at: str
    tomorrow: bool


class Action(StepData):
    """One step of an errand, or one stage of a step that is a project."""

    step: int  # its place in the errand's steps
    project: NotRequired[str]


class Progress(TypedDict, total=False):
    """What the action under way has settled so far."""

    spent: int  # seconds of work
    search: list[int]  # the tiles where someone is still to be looked for
    trail: int | None  # the tile where they were last in sight
    shop: str
    thing: int
    bed: int
    talked: bool
    meeting: str
    guests: list[str]  # still to be invited
    asking: list[str]  # still to be asked for help


class EvidenceDetails(TypedDict, total=False):
    """Who and what took part in something that the world saw done."""

    person: str
    place: str
    item: str
    thing: int
    price: int
    to: str
    to_tile: int
    used: dict[str, int]
    made: dict[str, int]
    accepted: list[str]
    declined: list[str]
    attended: list[str]
    served: list[str]
    helper_errand: str
    effects: dict[str, Value]


class Evidence(EvidenceDetails):
    """Proof of part of an errand's step. `event` is the id of the logged event."""

    step: int
    event: int
    time: int
    kind: str
    text: str


class EventDetails(EvidenceDetails, total=False):
    """What only some kinds of event have."""

    errand: str
    tile: int
    by: str
    player: str | None
    heard_by: list[str]
    fact: str | None
    stance: Stance
    action: str
    how: str
    source: str | None
    meeting: str | dict[str, object]  # its id; or, when it closes, its whole row
    thought: str
    reason: str
    memory: int
    sources: list[int]


class TownEvent(EventDetails):
    """One entry of the town's log."""

    id: int
    time: int
    kind: str
    actor: str | None
    text: str


class ErrandData(TypedDict):
    """An `Errand` as it is stored."""

    id: str
    resident: str
    giver: str
    text: str
    status: str
    interpreted_by: str
    steps: list[StepData]
    actions: list[Action]
    done: int
    progress: Progress
    evidence: list[Evidence]
    blocker: str
    blocked_since: int | None
    parent: str | None
    helper_errand: str | None
    meeting: str | None
    created: int
    ended: int | None


class PlanEntry(TypedDict):
    """Where a resident means to be from a time of day, and what for."""

    at: str
    place: str
    activity: str


class GardenBed(TypedDict):
    """A resident's own plot."""

    tile: int
    stage: str
    ripe_at: int


class PlayerRequest(TypedDict):
    """What a player is on the way to say. `kind` is the command's type: chat, tell or assign."""

    kind: str
    resident: str
    text: str
    steps: NotRequired[list[StepData]]
    fact: NotRequired[str]
    stance: NotRequired[Stance]
    errand: NotRequired[str]


class Knowledge(TypedDict):
    """How, when and from whom someone learned a fact."""

    how: str  # origin, saw, heard or announced
    source: str | None
    time: int
    memory: int
    stance: NotRequired[Stance]  # by default they believe it
    visited: NotRequired[bool]  # they have been to look at the place that it names


class Promise(TypedDict):
    """To call on someone."""

    to: str
    place: str
    at: int


class Pursuit(TypedDict):
    """What a resident has chosen to do. `kind` is buy, recipe, look, promise, action or plugin."""

    kind: str
    id: str
    place: str
    doing: str
    seconds: int
    until: int  # then it is dropped
    done_at: NotRequired[int]  # once it is under way
    goal: NotRequired[str]  # the recipe that it leads up to


class Topic(TypedDict, total=False):
    """What a pending question is about. Its kind decides which keys it has."""

    talk: str
    meeting: str
    inviter: str
    errand: str
    player: str
    text: str
    reason: str
    place: str
    action: str


class Answer(TypedDict, total=False):
    """What a mind answered. The question's kind decides which keys it has."""

    say: str
    fact: str | None
    ends: bool
    accept: bool
    plan: list[PlanEntry]
    text: str
    sources: list[int]
    offer: str
    steps: list[StepData]
    why: str
    stance: Stance
    promise: bool
    choice: str
    pursuit: Pursuit
    effects: dict[str, Value]
    errors: dict[str, str]  # by the plug-in's action


class Decision(TypedDict):
    """The reply to a pending question. With no `answer`, the rules decide."""

    thought: str
    by: str
    answer: Answer | None
    recalled: NotRequired[list[int]]  # the memories behind it


class TownInput(TypedDict, total=False):
    """One thing that comes into a town from outside. It has exactly one of these keys."""

    command: dict[str, object]  # a `PlayerCommand`
    unparsed_errand: dict[str, object]  # an assign `PlayerCommand` that is left for the resident's mind to read
    decision: Decision
    settings: dict[str, int | bool]  # fields of `Meta`


@dataclass(eq=False)
class Row:
    """One entry of a table. Setting a field notes the change, so that only changes need saving."""

    table: ClassVar[str]
    # Fields that version 1 lacked. They are left out while they have these values, so that old state hashes hold.
    sparse: ClassVar[dict[str, object]] = {}
    id: str

    def __setattr__(self, name: str, value: object) -> None:
        values = self.__dict__
        if (changes := values.get("_changes")) is None:
            values[name] = value
        elif values[name] != value:
            values[name] = changes.setdefault(self.table, {}).setdefault(self.id, {})[name] = value

    def report_to(self, changes: Tables | None) -> None:
        self.__dict__["_changes"] = changes

    def as_data(self) -> dict[str, object]:
        data = self.__dict__.copy()
        data.pop("_changes", None)
        for name, default in self.sparse.items():
            if data[name] == default:
                del data[name]
        return data


@dataclass(eq=False)
class Meta(Row):
    """The one row about the town as a whole."""

    table = "meta"
    sparse: ClassVar = {"rules": 1, "state": {}, "has_plugins": False, "action_error": ""}
    seed: int = 0
    weather: str = "clear"
    paused: bool = False
    speed: int = 1
    thoughts_per_hour: int = 0  # how often each resident may ask a model; 0 offline
    plans_by_model: bool = False
    reflects: bool = True
    serial: int = 0
    events: int = 0
    memories: int = 0
    history: str = ""  # a hash of every event and memory so far
    made: dict[str, int] = field(default_factory=dict)
    used: dict[str, int] = field(default_factory=dict)
    rules: int = 1
    state: dict[str, Value] = field(default_factory=dict)  # what the town's own actions have set
    has_plugins: bool = False
    action_error: str = ""  # the latest


@dataclass(eq=False)
class Person(Row):
    """A resident or a player."""

    table = "people"
    sparse: ClassVar = {"state": {}, "pursuit": None, "promise": None, "chose_at": 0}
    name: str = ""
    player: bool = False
    tile: int = 0
    wake: int = 0  # when to act next; 0 is every tick
    path: list[int] = field(default_factory=list)
    stride: int = 0
    held_up: int = 0
    doing: str = ""
    asleep: bool = False
    using: int | None = None  # a thing's number
    needs: dict[str, int] = field(default_factory=lambda: {"energy": 85, "hunger": 20, "social": 60})
    needs_at: int = 0
    credits: int = 0
    inventory: dict[str, int] = field(default_factory=dict)
    bed: GardenBed | None = None
    relationships: dict[str, int] = field(default_factory=dict)
    last_seen: dict[str, list[int]] = field(default_factory=dict)  # id: tile, time
    knows: dict[str, Knowledge] = field(default_factory=dict)  # by the fact's id
    plan: list[PlanEntry] = field(default_factory=list)  # a model's plan, in place of the routine
    planned_on: int = -1
    planning: str | None = None
    meetings: list[str] = field(default_factory=list)
    errand: str | None = None
    talk: str | None = None
    talked_at: int = 0
    listening_for: str | None = None  # a pending question that someone is standing by for
    thought_times: list[int] = field(default_factory=list)
    unreflected: int = 0
    recalled: list[int] = field(default_factory=list)  # the memories behind the last reply
    requests: list[PlayerRequest] = field(default_factory=list)
    state: dict[str, Value] = field(default_factory=dict)
    pursuit: Pursuit | None = None
    promise: Promise | None = None
    chose_at: int = 0


@dataclass(eq=False)
class Site(Row):
    """A place that is closed, or has a shop."""

    table = "sites"
    sparse: ClassVar = {"prices": {}}
    closed: str | None = None  # the fact that says so
    stock: dict[str, int] = field(default_factory=dict)
    credits: int = 0
    prices: dict[str, int] = field(default_factory=dict)  # in place of the scenario's


@dataclass(eq=False)
class Errand(Row):
    """A request, the steps that were made of it, and the evidence that they were done."""

    table = "errands"
    resident: str = ""
    giver: str = ""
    text: str = ""
    status: str = "approaching"
    interpreted_by: str = ""
    steps: list[StepData] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)  # the steps, with projects spelt out
    done: int = 0
    progress: Progress = field(default_factory=Progress)
    evidence: list[Evidence] = field(default_factory=list)
    blocker: str = ""
    blocked_since: int | None = None
    parent: str | None = None
    helper_errand: str | None = None
    meeting: str | None = None
    created: int = 0
    ended: int | None = None

    def snapshot(self) -> ErrandData:
        return cast(ErrandData, self.as_data())


@dataclass(eq=False)
class Meeting(Row):
    """A time and place at which people have promised to be."""

    table = "meetings"
    host: str = ""
    place: str = ""
    at: int = 0
    until: int = 0
    fact: str = ""
    is_open: bool = False
    status: str = "scheduled"
    invited: list[str] = field(default_factory=list)
    accepted: list[str] = field(default_factory=list)
    declined: list[str] = field(default_factory=list)
    attended: list[str] = field(default_factory=list)


@dataclass(eq=False)
class Fact(Row):
    """A claim, true or not, that people can hear of and pass on."""

    table = "facts"
    sparse: ClassVar = {"credibility": 1}
    text: str = ""
    importance: int = 5
    stale_at: int | None = None  # after this it is not passed on
    meeting: str | None = None
    credibility: float = 1  # the chance that a hearer believes it

    def is_news_at(self, time: int) -> bool:
        return self.stale_at is None or self.stale_at > time


@dataclass(eq=False)
class Talk(Row):
    """A conversation under way between two residents."""

    table = "talks"
    people: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    turns: int = 4
    thought: str | None = None


@dataclass(eq=False)
class PendingQuestion(Row):
    """A question that the town has put to a mind. The town goes on meanwhile."""

    table = "thoughts"
    kind: str = ""
    resident: str = ""
    about: Topic = field(default_factory=Topic)
    for_player: bool = False
    may_use_model: bool = True
    expires: int = 0


ROW_TYPES: tuple[type[Row], ...] = (Meta, Person, Site, Errand, Meeting, Fact, Talk, PendingQuestion)


def apply_changes(tables: Tables, changes: Tables) -> None:
    """Brings the tables up to date, in place."""
    for table, rows in changes.items():
        for key, fields in rows.items():
            if fields is None:
                tables[table].pop(key, None)
            else:
                tables[table].setdefault(key, {}).update(fields)


def hash_of(now: int, tables: Tables) -> str:
    """The state hash, by which a replay is checked."""
    return hashlib.sha256(json.dumps([now, tables], sort_keys=True).encode()).hexdigest()
