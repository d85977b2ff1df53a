"""What a town can be asked to show, how each is staged, and how the world's state scores it."""

import functools
from abc import abstractmethod
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Self

from pydantic import Field, model_validator

from simyard.causes import Cause
from simyard.config.settings import Settings, check
from simyard.config.yaml_reader import read_yaml
from simyard.town.events import TownCause
from simyard.town.interfaces.trials.errand_scoring import failure_of
from simyard.town.interfaces.trials.generated_tasks import generated_task
from simyard.town.minds.settings import REQUESTS_PER_HOUR
from simyard.town.play.asking import run_and_attend
from simyard.town.play.speaking import WALK_OVER_S, say_in_person
from simyard.town.rules.errands.kinds import ERRAND_KINDS, kind_of
from simyard.town.rules.errands.kinds.ask import Ask
from simyard.town.rules.errands.kinds.invite import MAX_ASKED
from simyard.town.rules.social.beliefs import stance_of
from simyard.town.rules.social.talks import QUIET_AFTER_S
from simyard.town.session import Town
from simyard.town.state.clock import HOUR, MINUTE
from simyard.town.state.errand_values import StepData
from simyard.town.state.rows import ENDED
from simyard.town.state.scenario import Step

ASKER, STRANGER = "Asker", "Stranger"
NO_LIMIT = 10_000  # thoughts an hour
LINES_EACH = 3  # the most that one resident says in one talk


@dataclass(frozen=True)
class TownTestResult:
    """How a test ended. One with no `cause` was passed."""

    cause: Cause | None = None
    metrics: dict[str, float] = field(default_factory=dict)
    crash: str = ""  # what the agent's code did, if that ended the trial


class TownTest(Settings):
    """Something that a resident is asked or told, and the state of the town that counts as a pass."""

    # The kinds of thought that the agent answers. The rest are left to the rules, and cost no requests.
    thoughts: ClassVar[tuple[str, ...]]
    resident: str
    text: str = Field(min_length=1, max_length=500)

    @property
    def thoughts_per_hour(self) -> int:
        """How often a resident may ask the agent, past which rules decide.

        What a player says always goes to the agent.
        """
        return REQUESTS_PER_HOUR

    @abstractmethod
    def play(self, town: Town) -> TownTestResult: ...

    @abstractmethod
    def max_requests(self, residents: int) -> int: ...


class ErrandTest(TownTest):
    """Gives an errand.

    It passes when the world has seen these steps done, in order and as written, and no others but a report.
    """

    thoughts = ("errand", "invitation", "chat")
    steps: tuple[Step, ...] = Field(min_length=1, max_length=6)
    hours: float = Field(4, gt=0, le=240)

    @property
    def thoughts_per_hour(self) -> int:
        """Lifts the limit where there may be guests, so that they answer for themselves."""
        may_invite = any(kind_of(step.kind).has_meeting or step.kind not in ERRAND_KINDS for step in self.steps)
        return NO_LIMIT if may_invite else REQUESTS_PER_HOUR

    def play(self, town: Town) -> TownTestResult:
        asker = _player(town, ASKER)
        has_agent = town.world.meta.thoughts_per_hour > 0
        command: dict[str, object] = {"type": "assign", "player": asker, "resident": self.resident, "text": self.text}
        # Rules that read a clear request in the agent's place would earn it the score. Their own baseline has no agent.
        key = town.apply({"unparsed_errand": command} if has_agent else {"command": command})["errand"]
        errand = town.world.errands[key]
        end = town.world.now + self.hours * HOUR
        town.run(end - town.world.now, lambda: errand.status not in ("approaching", "interpreting"))
        if errand.status == "proposed":  # the reading is what is tested, so the asker takes it as it is
            town.command(type="accept", errand=key)
        started = town.world.now
        run_and_attend(town, asker, end - town.world.now, lambda: errand.status in (*ENDED, "asking"))
        return TownTestResult(failure_of(town.errand(key), self.steps_in(town), started))

    def steps_in(self, town: Town) -> list[StepData]:
        """Returns the wanted steps, with the player who gives the errand in the place of `asker`."""
        steps = [step.as_data() for step in self.steps]
        asker = town.commands.person(ASKER, player=True).id
        return [step | {"person": asker} if step.get("person") == ASKER.lower() else step for step in steps]

    def max_requests(self, residents: int) -> int:
        guests = sum(len(step.guests) or (MAX_ASKED if step.guest_count else 0) for step in self.steps)
        return 1 + guests + sum(step.kind == Ask.name for step in self.steps)


class RecallTest(TownTest):
    """One player tells of several things. Passed when a stranger who asks later learns of the right one."""

    thoughts = ("chat",)
    others: tuple[str, ...] = Field(min_length=1, max_length=4)
    question: str = Field(min_length=1, max_length=500)

    def play(self, town: Town) -> TownTestResult:
        asker = _player(town, ASKER)
        told = sorted((self.text, *self.others), key=lambda text: town.world.chance("order", text))
        facts = {text: say_in_person(town, asker, "tell", self.resident, text) for text in told}
        town.run(30 * MINUTE)
        stranger = _player(town, STRANGER)
        say_in_person(town, stranger, "chat", self.resident, self.question)
        # What the stranger overhears on the way is small talk, which rules make.
        learnt = {event["fact"] for event in town.store.events(player=stranger) if event.get("to") == stranger} - {None}
        if facts[self.text] in learnt:
            return TownTestResult()
        return TownTestResult(TownCause.WRONG_RECALL if learnt else TownCause.NOTHING_RECALLED)

    def max_requests(self, residents: int) -> int:
        return 3 + len(self.others)  # the question takes two: a choice, and then a reply


class NewsTest(TownTest):
    """One resident is told. Passed when a share of those who did not hear that know it in time."""

    thoughts = ("talk",)
    hours: float = Field(10, gt=0, le=240)
    share: float = Field(0.75, gt=0, le=1)

    @property
    def thoughts_per_hour(self) -> int:
        return NO_LIMIT

    def play(self, town: Town) -> TownTestResult:
        fact = say_in_person(town, _player(town, ASKER), "tell", self.resident, self.text)
        # Whoever heard the asker say it, the resident included, owes nothing to the agent.
        others = [person for person in town.world.residents if fact not in person.knows]

        def reached() -> float:
            return sum(stance_of(person, fact) == "believes" for person in others) / max(len(others), 1)

        town.run(self.hours * HOUR, lambda: reached() >= self.share)
        cause = None
        if reached() < self.share:
            cause = TownCause.SPREAD_TOO_LITTLE if reached() else TownCause.NEVER_PASSED_ON
        return TownTestResult(cause, {"reached": round(reached(), 4)})

    def max_requests(self, residents: int) -> int:
        return LINES_EACH * residents * (1 + int((WALK_OVER_S + self.hours * HOUR) // QUIET_AFTER_S))


class TownTask(Settings):
    """A town task's `settings` in an evaluation file."""

    residents: int | None = Field(None, ge=1)
    errand: ErrandTest | None = None
    recall: RecallTest | None = None
    news: NewsTest | None = None

    @model_validator(mode="after")
    def _one_test(self) -> Self:
        if [self.errand, self.recall, self.news].count(None) != 2:
            raise ValueError("give exactly one of errand, recall and news")
        return self

    @property
    def test(self) -> TownTest:
        return next(test for test in (self.errand, self.recall, self.news) if test)


def task_from(settings: dict[str, object], kind: str | None, number: int | None) -> TownTask:
    if kind and number is not None:
        written = _suites()[kind]
        settings = settings | (written[number] if number < len(written) else generated_task(kind, number))
    return check(TownTask, settings, "settings")


@functools.cache
def _suites() -> dict[str, Any]:
    return read_yaml(Path(__file__).with_name("town_suites.yaml"))


def _player(town: Town, name: str) -> str:
    return str(town.command(type="join", name=name)["player"])
