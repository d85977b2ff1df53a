"""What a town can be asked to show, how each is staged, and how the world's state scores it."""

import functools
from abc import abstractmethod
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Self

from pydantic import Field, model_validator

from simyard.settings import Settings, check, read_yaml
from simyard.town import Town
from simyard.town.clock import HOUR, MINUTE
from simyard.town.rules.ledger import ENDED
from simyard.town.scenario.schema import Step
from simyard.town.speaking import say_in_person

ASKER, STRANGER = "Asker", "Stranger"
_COMPARED = ("kind", "person", "place", "item", "thing")


@dataclass(frozen=True)
class Verdict:
    cause: str = ""  # of a failure
    metrics: dict[str, float] = field(default_factory=dict)


class Test(Settings):
    # The kinds of thought that the agent answers. The rest are left to the rules, and cost no requests.
    thoughts: ClassVar[tuple[str, ...]]
    resident: str
    text: str = Field(min_length=1, max_length=500)

    @abstractmethod
    def play(self, town: Town) -> Verdict: ...

    @abstractmethod
    def most_requests(self, residents: int) -> int: ...


class ErrandTest(Test):
    """Passed when the world has seen these steps done, in order, and no others but a report."""

    thoughts = ("errand", "invitation")
    steps: tuple[Step, ...] = Field(min_length=1, max_length=6)
    hours: float = Field(4, gt=0, le=240)

    def play(self, town: Town) -> Verdict:
        key = town.command(type="assign", player=_player(town, ASKER), resident=self.resident, text=self.text)["errand"]
        town.run(self.hours * HOUR, lambda: town.world.errands[key].status in ENDED)
        errand = town.errand(key)
        if errand["status"] == "not_understood":
            return Verdict("the request was not understood")
        if _essentials(errand["steps"]) != _essentials(self.steps_in(town)):
            return Verdict("the wrong steps were taken")
        guests = {guest for step in self.steps for guest in step.guests}
        came = {person for each in errand["evidence"] for person in each.get("attended", ())}
        if not guests <= came:
            return Verdict("not every guest came")
        return Verdict("" if errand["status"] == "completed" else "the errand was not finished")

    def steps_in(self, town: Town) -> list[dict[str, Any]]:
        """`asker` stands for the player who gives the errand."""
        steps = [step.model_dump(mode="json", exclude_defaults=True) for step in self.steps]
        asker = {"person": town.commands.person(ASKER, player=True).id}
        return [step | asker if step.get("person") == ASKER.lower() else step for step in steps]

    def most_requests(self, residents: int) -> int:
        return 1 + sum(len(step.guests) for step in self.steps)


class RecallTest(Test):
    """One player tells of several things. Passed when a stranger who asks later learns of the right one."""

    thoughts = ("chat",)
    others: tuple[str, ...] = Field(min_length=1, max_length=4)
    question: str = Field(min_length=1, max_length=500)

    def play(self, town: Town) -> Verdict:
        asker = _player(town, ASKER)
        told = sorted((self.text, *self.others), key=lambda text: town.world.dice("order", text))
        facts = {text: say_in_person(town, asker, "tell", self.resident, text)["fact"] for text in told}
        town.run(30 * MINUTE)
        say_in_person(town, stranger := _player(town, STRANGER), "chat", self.resident, self.question)
        resident = town.commands.person(self.resident).id
        learnt = {key for key, how in town.world.people[stranger].knows.items() if how["source"] == resident}
        if facts[self.text] in learnt:
            return Verdict()
        return Verdict("the wrong thing was recalled" if learnt else "nothing was recalled")

    def most_requests(self, residents: int) -> int:
        return 2 + len(self.others)


class NewsTest(Test):
    """One resident is told. Passed when a share of the others know it in time."""

    thoughts = ("talk",)
    hours: float = Field(10, gt=0, le=240)
    share: float = Field(0.75, gt=0, le=1)

    def play(self, town: Town) -> Verdict:
        fact = say_in_person(town, _player(town, ASKER), "tell", self.resident, self.text)["fact"]
        first = town.commands.person(self.resident)
        others = [each for each in town.world.people.values() if not each.player and each is not first]

        def reached() -> float:
            return sum(fact in each.knows for each in others) / max(len(others), 1)

        town.run(self.hours * HOUR, lambda: reached() >= self.share)
        cause = "" if reached() >= self.share else "it spread too little" if reached() else "it was never passed on"
        return Verdict(cause, {"reached": round(reached(), 4)})

    def most_requests(self, residents: int) -> int:
        return round(4 * residents * (self.hours + 1))


class TownTask(Settings):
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
    def test(self) -> Test:
        return next(each for each in (self.errand, self.recall, self.news) if each)


def task_from(settings: dict[str, Any], kind: str | None, number: int | None) -> TownTask:
    return check(TownTask, settings | (_suites()[kind][number] if kind else {}), "settings")


@functools.cache
def _suites() -> dict[str, Any]:
    return read_yaml(Path(__file__).with_name("town_suites.yaml"))


def _player(town: Town, name: str) -> str:
    return str(town.command(type="join", name=name)["player"])


def _essentials(steps: list[dict[str, Any]]) -> list[list[str]]:
    return [[str(step.get(key) or "").casefold() for key in _COMPARED] for step in steps if step["kind"] != "report"]
