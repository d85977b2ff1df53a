"""Judges a player who must get a suite's errand done, and reads the player's privileged signals."""

import itertools
from collections.abc import Callable

from simyard.causes import Cause
from simyard.town.interfaces.trials.errand_scoring import ErrandCause, failure_of
from simyard.town.interfaces.trials.tasks import ErrandTest
from simyard.town.rules.errands.kinds.invite import InviteCause
from simyard.town.rules.errands.wording import reading_of
from simyard.town.session import Town
from simyard.town.state.errand_values import StepData
from simyard.town.state.rows import ENDED, Errand
from simyard.worlds.signals import Progress

_WRONGLY_ASKED = (ErrandCause.NOT_UNDERSTOOD, ErrandCause.WRONG_STEPS, InviteCause.WRONG_GUESTS, InviteCause.WRONG_TIME)

# Makes the action that gives a resident a request, or with no request, the action that waits.
ActionFor = Callable[[str, str | None], object]


class TownCoach:
    """Coaches one player for one episode. A subgoal is one of the errand's steps, and a tile counts as a metre."""

    def __init__(self, town: Town, test: ErrandTest, player: str, action_for: ActionFor) -> None:
        self._town = town
        self._player = town.world.people[player]
        self._resident = town.commands.person(test.resident)
        self._steps = test.steps_in(town)
        self._action_for = action_for

    @property
    def has_succeeded(self) -> bool:
        return any(errand.status == "completed" and not self._failure_of(errand) for errand in self._errands)

    def progress(self) -> Progress:
        """Adds the player's way to the resident, until the errand is given, to the resident's way through its steps."""
        if self.has_succeeded:
            return Progress(0.0, len(self._steps), len(self._steps))
        errand = self._right_errand
        is_given = errand is not None and errand.status != "approaching"
        done = min(errand.actions[errand.done]["step"], len(self._steps) - 1) if errand and errand.actions else 0
        tiles = [self._resident.tile, *map(self._tile_of, self._steps[done:])]
        if not is_given:
            tiles.insert(0, self._player.tile)
        distance = sum(itertools.starmap(self._town.world.grid.distance, itertools.pairwise(tiles)))
        return Progress(float(distance), done, len(self._steps))

    def oracle_action(self) -> object:
        """Asks for the steps in words that the rules read, as soon as the resident is free to take them."""
        is_asking = any(errand.status == "approaching" for errand in self._errands)
        if is_asking or self._right_errand or self._resident.errand or self.has_succeeded:
            return self._action_for(self._resident.id, None)
        return self._action_for(self._resident.id, reading_of(self._town.world, self._steps))

    @property
    def _errands(self) -> list[Errand]:
        between = self._player.id, self._resident.id
        return [errand for errand in self._town.world.errands.values() if (errand.giver, errand.resident) == between]

    @property
    def _right_errand(self) -> Errand | None:
        """The errand under way that has the task's steps, if there is one."""
        under_way = (errand for errand in self._errands if errand.status not in ENDED)
        return next((errand for errand in under_way if self._failure_of(errand) not in _WRONGLY_ASKED), None)

    def _failure_of(self, errand: Errand) -> Cause | None:
        return failure_of(self._town.errand(errand.id), self._steps, errand.created)

    def _tile_of(self, step: StepData) -> int:
        """Finds where a step ends: at its person, its place, or the nearest thing of its name."""
        world = self._town.world
        if "person" in step:
            return world.people[step["person"]].tile
        if "place" in step:
            place = world.setting.places[step["place"]]
            return world.grid.tile(place.x, place.y)
        things = (thing for thing in world.setting.scenario.things if thing.name == step["thing"])
        tiles = (world.grid.tile(thing.x, thing.y) for thing in things)
        return min(tiles, key=lambda tile: world.grid.distance(self._resident.tile, tile))
