"""What every kind of step provides, and what it is given to work with."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Literal, NamedTuple, Unpack

from simyard.causes import Cause
from simyard.people import importance
from simyard.town.rules.activities import goods
from simyard.town.rules.body import walking
from simyard.town.rules.errands import finding
from simyard.town.rules.social import senses
from simyard.town.state.clock import TICK_S
from simyard.town.state.errand_values import ErrandAction, Evidence, EvidenceDetails, Progress, StepData
from simyard.town.state.rows import Errand, Person
from simyard.town.state.scenario import Scenario, Step
from simyard.town.state.town_state import TownState

# A model must fill every field of its reply. It gives this for one that does not apply.
NONE = "none"
# For each field of a step, finds the id that some words name. It raises KeyError if they name none, or several.
Lookups = Mapping[str, Callable[[str], str]]


class StepStatus(Enum):
    """Where a step stands after a tick."""

    BUSY = "busy"
    WAITING = "waiting"  # and meanwhile living as usual
    DONE = "done"


@dataclass(slots=True)
class Work:
    """A resident at one action of an errand, with the moves that most steps are made of."""

    world: TownState
    person: Person
    errand: Errand
    action: ErrandAction

    def go(self, place_id: str) -> bool:
        """Walks towards a place, and says whether the resident is there."""
        place = self.world.setting.places[place_id]
        if not (is_there := walking.walk_into(self.world, self.person, place)):
            self.person.doing = f"Walking to {place.name}"
        return is_there

    def seek(self, other: Person) -> bool:
        """Looks for someone, and says whether they are at arm's length."""
        if other is self.person:
            raise goods.Failed(f"{other.name} cannot be sent to {other.name}.")
        self.person.doing = f"Looking for {other.name}"
        return finding.find(self.world, self.person, other, self.errand)

    def spend(self, seconds: int, doing: str) -> bool:
        """Spends one tick on the work.

        Says whether the time is up. Only ticks that are really spent count, so a pause does not shorten the work.
        """
        walking.halt(self.person)
        self.person.doing = doing
        spent = self.errand.progress.get("spent", 0)
        self.note(spent=spent + TICK_S)
        return spent >= seconds

    def report(self, words: str) -> bool:
        """Looks for whoever gave the errand, and tells them this. Says whether that is done."""
        giver = self.world.people[self.errand.giver]
        if not self.seek(giver):
            return False
        senses.speak(self.world, self.person, giver, words)
        text = f"{self.person.name} reported back to {giver.name}."
        self.add_evidence("reported", text, to=giver.id, to_tile=giver.tile)
        return True

    def note(self, **progress: Unpack[Progress]) -> None:
        """Keeps something until the action is done, even if the town is saved and resumed meanwhile."""
        self.errand.progress = self.errand.progress | progress

    def add_evidence(self, kind: str, text: str, **details: Unpack[EvidenceDetails]) -> None:
        """Records something that the world has just seen happen."""
        world = self.world
        errand = self.errand
        step = self.action["step"]
        event = world.log(kind, self.person.id, text, errand=errand.id, tile=self.person.tile, **details)
        entry: Evidence = {"step": step, "event": event, "time": world.now, "kind": kind, "text": text, **details}
        errand.evidence = [*errand.evidence, entry]
        world.remember(self.person, "did", text, importance.ERRAND_WORK)


class Attempt(NamedTuple):
    """A step that a resident took, beside the one that an evaluation's task names."""

    given: StepData
    wanted: StepData
    resident: str
    began: int
    evidence: list[Evidence]


class Slot(NamedTuple):
    """One blank in a step's sentence. The builder, the model's schema and the questions back come from these."""

    field: Literal["person", "place", "item", "thing", "guests", "minutes", "when", "text"]
    lead: str = ""  # the words before it
    question: str = ""  # asked when a request leaves it out; a slot with none may stay blank
    is_often_me: bool = False  # a request may mean the player without naming them, as "come along" does

    @property
    def keys(self) -> tuple[str, ...]:
        """The fields of a step, any one of which fills it."""
        return {"when": ("at", "minutes"), "guests": ("guests", "guest_count")}.get(self.field, (self.field,))


class StepKind(ABC):
    """One kind of step: how it is asked for, checked, carried out and scored."""

    name: str
    title = ""  # in the builder's menu and the model's prompt
    label = ""  # begins its sentence, which the slots complete
    slots: tuple[Slot, ...] = ()
    verb = ""  # what a model calls it, where the name would mislead one
    # Kinds that the same words ask for when they name another sort of thing, as "visit" does with a person.
    alike: tuple[str, ...] = ()
    # Regular expressions for one clause of a request, in lower case and without articles. A group is named for a field.
    patterns: tuple[str, ...] = ()
    is_own = False  # it is a scenario's recipe, project or action
    has_meeting = False  # others are waiting at a fixed time, so the errand cannot be paused
    reports_back = False  # it ends by telling the giver what came of it
    follows = ""  # the stage that must come before it in a project
    needs_helper_steps = False
    compared: tuple[str, ...] = ("person", "place", "item", "thing")  # by an evaluation, to pair it with a task's step
    is_harmless = False  # an evaluation lets it pass where nobody asked for it

    @abstractmethod
    def act(self, work: Work) -> StepStatus:
        """Works on the step for one tick, until it gives DONE.

        It may raise `Blocked`, to be tried again later, or `Failed`.
        """

    def read(self, words: dict[str, str], lookups: Lookups) -> Step:
        """Makes a step of a pattern's groups. KeyError or ValueError passes the clause on to the next pattern."""
        return Step.model_validate({"kind": self.name} | {field: lookups[field](text) for field, text in words.items()})

    def gap_in(self, step: StepData) -> Slot | None:
        """The first slot that the step must fill and does not."""
        return next((slot for slot in self.slots if slot.question and step.keys().isdisjoint(slot.keys)), None)

    def as_meant(self, step: StepData, giver: str) -> StepData:
        """Returns the step that a player means by this one, which may be of another kind."""
        return step

    def begins_with(self, step: StepData, other: StepData, scenario: Scenario) -> bool:
        """Whether the step does the other one first anyway, as each does that walks to a place or finds a person."""
        return other in ({"kind": "visit", "place": step.get("place")}, {"kind": "meet", "person": step.get("person")})

    def objection(self, step: StepData, world: TownState, resident: Person) -> str | None:
        """Why this resident could never take the step, if that is plain from the start."""
        return None

    def failure_of(self, attempt: Attempt) -> Cause | None:
        """Why an evaluation fails a step whose `compared` fields are right."""
        return None
