"""Judges an errand by the state of the world alone."""

from dataclasses import dataclass, field

from simyard.errands.events import ErrandCause, Subgoal
from simyard.errands.names import AGENT, PlaceName, Thing
from simyard.errands.rules.geometry import Geometry, point_of
from simyard.errands.rules.state import State


@dataclass
class Judge:
    """Each thing has two subgoals: to have been picked up, and to be at its destination now."""

    destinations: dict[Thing, PlaceName | str]
    _seen: set[Thing] = field(default_factory=set)
    _picked_up: set[Thing] = field(default_factory=set)
    _last_carried: Thing | None = None
    _gave_wrong_thing: bool = False

    def watch(self, state: State, geometry: Geometry) -> None:
        """Takes in the state after a step."""
        if (last := self._last_carried) and last not in self.destinations:
            self._gave_wrong_thing |= state.locations[last] in self.destinations.values()
        self._last_carried = state.carried
        for thing in self.destinations:
            location = state.locations[thing]
            if location == AGENT:
                self._picked_up.add(thing)
            elif thing not in self._seen and not state.is_shut_away(location):
                point = point_of(state, location)
                if geometry.pixel_of(state.pose, point) and geometry.in_sight(state, state.pose, [point])[0]:
                    self._seen.add(thing)

    def undelivered(self, state: State) -> list[Thing]:
        return [thing for thing in self.destinations if not self._is_delivered(state, thing)]

    def is_decided(self, state: State) -> bool:
        """True once all is delivered, or the one who asked has been handed the wrong thing."""
        return self._gave_wrong_thing or not self.undelivered(state)

    def subgoals(self, state: State) -> list[Subgoal]:
        subgoals = []
        for thing, to in self.destinations.items():
            delivery = f"Put the {thing} {to}" if isinstance(to, PlaceName) else f"Give the {thing} to {to}"
            subgoals.append(Subgoal(text=f"Pick up the {thing}", is_met=thing in self._picked_up))
            subgoals.append(Subgoal(text=delivery, is_met=self._is_delivered(state, thing)))
        return subgoals

    def cause(self, state: State) -> ErrandCause | None:
        """Says why the errand has failed if it ends now. None means success."""
        if self._gave_wrong_thing:
            return ErrandCause.WRONG_THING
        if not (left := self.undelivered(state)):
            return None
        if left[0] in self._picked_up:
            return ErrandCause.NOT_DELIVERED
        if left[0] in self._seen:
            return ErrandCause.NOT_PICKED_UP
        return ErrandCause.SHUT_AWAY if state.is_shut_away(state.locations[left[0]]) else ErrandCause.NEVER_IN_VIEW

    def _is_delivered(self, state: State, thing: Thing) -> bool:
        location = state.locations[thing]
        return (location if isinstance(location, str) else location.place.name) == self.destinations[thing]
