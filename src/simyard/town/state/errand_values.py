"""The JSON values that an errand holds: its steps, its progress and its evidence."""

from typing import NotRequired, Required

from typing_extensions import TypedDict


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
    text: str


class ErrandAction(StepData):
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
    asked: bool  # the question has been put
    findings: str  # still to be told to the giver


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
    effects: dict[str, bool | int | float | str]


class Evidence(EvidenceDetails):
    """Proof of part of an errand's step. `event` is the id of the logged event."""

    step: int
    event: int
    time: int
    kind: str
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
    actions: list[ErrandAction]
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
