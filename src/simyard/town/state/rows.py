"""All that can change in a town, as rows that note their own changes.

Every value is plain JSON. A list or dict is replaced, never changed in place, or the change would not be saved.
"""

import hashlib
import json
from dataclasses import dataclass, field
from typing import Any, ClassVar, cast

from simyard.town.state.errand_values import ErrandAction, ErrandData, Evidence, Progress, StepData
from simyard.town.state.values import (
    GardenBed,
    Knowledge,
    PlanEntry,
    PlayerRequest,
    Post,
    Promise,
    Pursuit,
    Sale,
    Topic,
    Value,
    WaitingQuestion,
)

# table -> id -> field -> value, as JSON that is read back from a database or record. In changes, None removes a row.
Tables = dict[str, dict[str, Any]]
# The statuses from which an errand never goes on.
ENDED = ("completed", "failed", "cancelled", "declined", "not_understood")
# The version of the rules. Raise it when they change. A saved town is upgraded when it first resumes.
RULES = 3


@dataclass(eq=False)
class Row:
    """One entry of a table. Setting a field notes the change, so that only changes need saving."""

    table: ClassVar[str]
    # Fields that are left out of the stored row, and so of the state hash, while they have these values.
    sparse: ClassVar[dict[str, object]] = {}
    id: str

    def __setattr__(self, name: str, value: object) -> None:
        values = self.__dict__
        changes = values.get("_changes")
        if changes is None:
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
    sparse |= {"news_by_model": False, "rules_stand_in": True, "posts": []}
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
    news_by_model: bool = False  # a model decides what is believed and posted
    rules_stand_in: bool = True  # if not, what the model does not decide waits or is left unmade
    posts: list[Post] = field(default_factory=list)  # the newest on the feed


@dataclass(eq=False)
class Person(Row):
    """A resident or a player."""

    table = "people"
    sparse: ClassVar = {"state": {}, "pursuit": None, "promise": None, "chose_at": 0, "waiting": [], "feed_read_at": 0}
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
    waiting: list[WaitingQuestion] = field(default_factory=list)
    feed_read_at: int = 0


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
    actions: list[ErrandAction] = field(default_factory=list)  # the steps, with projects spelt out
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
    sparse: ClassVar = {"credibility": 1, "avoid": None}
    text: str = ""
    importance: int = 5
    stale_at: int | None = None  # after this it is not passed on
    meeting: str | None = None
    credibility: float = 1  # the chance that a hearer believes it
    avoid: str | None = None  # a place that believers keep away from

    def is_news_at(self, time: int) -> bool:
        return self.stale_at is None or self.stale_at > time


@dataclass(eq=False)
class Talk(Row):
    """A conversation under way: between two residents, who take turns, or between a player and a resident."""

    table = "talks"
    sparse: ClassVar = {"has_chosen": [], "spoken_at": None, "sale": None}
    people: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)  # each opens with its speaker's name
    turns: int = 4
    thought: str | None = None
    has_chosen: list[str] = field(default_factory=list)  # the residents who have chosen to pass nothing more on
    spoken_at: int | None = None  # only with a player
    sale: Sale | None = None  # on offer to the player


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
