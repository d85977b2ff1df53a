"""What the navigator does with its search: goes to the goal, or answers a question."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import Literal

from simyard.embodied.language.answer_forms import length_in
from simyard.embodied.language.command import Command
from simyard.embodied.language.question import QuestionConfig
from simyard.embodied.navigation.doors import clear_width_m
from simyard.embodied.navigation.perception import Ask
from simyard.embodied.navigation.search import Search
from simyard.embodied.navigation.sightings import Sighting
from simyard.embodied.navigation.view import DepthView

Activity = Literal["exploring", "checking", "approaching", "found", "not found", "answering", "recalling"]
STOP_SHARES = (0.72, 0.85, 1.0)  # of the distance that counts: well within it, unless it can get no nearer
LAST_RESORT = 0.12  # the least belief at which a sighting is tried, once there is nothing else
LIKELY = 0.35  # a sighting this good saves a second round of the building
CLEARLY_BETTER = 0.1
ROOM_FROM_M = 1.2
ROOM_VIEWS = 4


@dataclass(frozen=True)
class NavigationStep:
    """What to do at one decision."""

    activity: Activity
    command: Command = Command()  # noqa: RUF009
    answer: str | None = None


class GoTo:
    """Walks up to the thing.

    If the run goes on after it has arrived, the sighting was false, and the search goes on too.
    """

    def __init__(self, search: Search, within_m: float) -> None:
        self._search = search
        self._within_m = within_m
        self._arrived_at: Sighting | None = None
        self._is_late = False

    def step(self, view: DepthView, ask: Ask, decisions_left: int) -> NavigationStep:
        search = self._search
        if self._arrived_at:
            self._arrived_at.is_ruled_out = True
            self._arrived_at = None
        surest = max((sighting.belief for sighting in search.confirmed), default=1.0)
        if command := search.check(at_least=surest + CLEARLY_BETTER):
            return NavigationStep("checking", command)
        if step := self._approach(search.confirmed):
            return step
        doubtful = [sighting for sighting in search.sightings if sighting.belief >= LAST_RESORT]
        best = max(doubtful, key=lambda sighting: sighting.belief, default=None)
        spot = search.spot_near(best, self._within_m) if best else None
        self._is_late |= spot is not None and not search.explorer.has_time_beyond(spot, decisions_left)
        if self._is_late and (step := self._approach(doubtful)):
            return step
        is_likely = spot is not None and best is not None and best.belief >= LIKELY
        return _search_on(search, sweeps=not is_likely) or self._approach(doubtful) or NavigationStep("not found")

    def _approach(self, sightings: list[Sighting]) -> NavigationStep | None:
        search = self._search
        for sighting in sorted(sightings, key=lambda sighting: -sighting.belief):
            for share in STOP_SHARES:
                if (spot := search.spot_near(sighting, share * self._within_m)) is None:
                    continue
                if not search.is_at(spot):
                    return NavigationStep("approaching", search.explorer.walk_to(spot))
                self._arrived_at = sighting
                return NavigationStep("found", search.explorer.steering.with_done(search.face(sighting)))
        return None


class FindOut:
    """Answers a question from the sightings that it has confirmed, and from its map."""

    def __init__(self, search: Search, question: QuestionConfig, choices: tuple[str, ...]) -> None:
        self._search = search
        self._question = question
        self._choices = choices
        self._votes: Counter[str] = Counter()
        self._room_views = 0
        self._has_faced = False

    def step(self, view: DepthView, ask: Ask, decisions_left: int) -> NavigationStep:
        search, question = self._search, self._question
        found = max(search.confirmed, key=lambda sighting: sighting.belief, default=None)
        step = None
        if decisions_left > 1 and (question.count or not found):
            step = _search_on(search, sweeps=not (question.count and found))
        elif decisions_left > 1 and found and not question.exists:
            step = self._study_room(found, view, ask) if question.room_of else self._study_door(found)
        return step or NavigationStep("answering", answer=self._answer(found))

    def _study_room(self, found: Sighting, view: DepthView, ask: Ask) -> NavigationStep | None:
        """Turns a circle beside the thing, to find out which room it is in."""
        spot = self._search.spot_near(found, ROOM_FROM_M)
        if not self._room_views and spot is not None and not self._search.is_at(spot):
            return NavigationStep("approaching", self._search.explorer.walk_to(spot))
        self._votes.update(self._search.perception.rooms(ask, self._choices))
        self._room_views += 1
        if self._room_views > ROOM_VIEWS:
            return None
        onward = self._search.explorer.steering.gaze(view.pose, view.pose.yaw + 360 / (ROOM_VIEWS + 1))
        return NavigationStep("checking", onward)

    def _study_door(self, found: Sighting) -> NavigationStep | None:
        """Looks once at the door's foot, which puts on the map whatever stands before it."""
        explorer = self._search.explorer
        if self._has_faced:
            return None
        self._has_faced = True
        foot = found.best.middle.copy()
        foot[2] = found.best.feet[2] + 0.3
        command = explorer.steering.face(explorer.pose, explorer.voxels.body.eye_height, foot)
        return NavigationStep("checking", command) if command else None

    def _answer(self, found: Sighting | None) -> str:
        question = self._question
        if question.count:
            return str(len(self._search.confirmed))
        if question.exists:
            return "yes" if found else "no"
        if question.room_of:
            return max(self._choices, key=lambda room: self._votes[room])
        width = clear_width_m(self._search.explorer.voxels, found) if found else None
        if question.is_clear:
            return "yes" if width is not None and width >= question.min_width_m else "no"
        if width is None:
            return self._choices[0]
        if not question.choices:
            return f"{width:.2f} m"
        return min(question.choices, key=lambda choice: abs(_metres(choice) - width))


def _search_on(search: Search, *, sweeps: bool = True) -> NavigationStep | None:
    if command := search.check():
        return NavigationStep("checking", command)
    if command := search.explore():
        return NavigationStep("exploring", command)
    if command := search.check(however_far=True):
        return NavigationStep("checking", command)
    command = search.explorer.sweep() if sweeps else None
    return NavigationStep("exploring", command) if command else None


def _metres(choice: str) -> float:
    metres = length_in(choice)
    return math.inf if metres is None else metres
