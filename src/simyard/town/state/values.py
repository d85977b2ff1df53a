"""The JSON values that a town's rows hold, and that go into and come out of the town."""

from typing import NotRequired

from typing_extensions import TypedDict

from simyard.people.claims import Stance
from simyard.town.state.errand_values import EvidenceDetails, StepData

Value = bool | int | float | str  # of an attribute, or of a scenario's own state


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

    how: str  # origin, saw, heard, announced or read
    source: str | None
    time: int
    memory: int
    stance: NotRequired[Stance | None]  # by default they believe it; None until the model has decided
    by: NotRequired[str]  # who made the belief; by default the rules
    visited: NotRequired[bool]  # they have been to look at the place that it names


class Hearing(TypedDict):
    """One time that someone was given a claim."""

    fact: str
    stance: Stance  # the speaker's
    words: str  # as the hearer remembers them
    speaker: str | None
    how: str
    is_overheard: NotRequired[bool]


class Post(TypedDict):
    """What a resident wrote on the public feed."""

    author: str
    fact: str
    stance: Stance
    time: int


class Promise(TypedDict):
    """A promise to call on someone."""

    to: str
    place: str
    at: int


class Sale(TypedDict):
    """One item that a resident has offered to sell, at the price that they named."""

    place: str
    item: str
    price: int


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
    fact: str  # the claim that a player has just told
    reason: str
    place: str
    action: str
    hearing: Hearing


class WaitingQuestion(TypedDict):
    """A question that waits for room in a resident's hourly allowance."""

    kind: str
    about: Topic


class Answer(TypedDict, total=False):
    """What a mind answered. The question's kind decides which keys it has."""

    say: str
    fact: str | None
    ends: bool
    accept: bool
    plan: list[PlanEntry]
    text: str
    sources: list[int]
    sale: Sale  # one that the words offer
    takes: bool  # the player's line takes, or turns down, what is on offer
    is_request: bool  # the player's line is an errand, to be read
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
