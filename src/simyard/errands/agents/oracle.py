"""The privileged oracle. It reads the true state, and acts through the same actions as any agent."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from simyard.embodied.language.command import Command
from simyard.errands.agents.base import Decision
from simyard.errands.agents.observation import Observation
from simyard.errands.events import Action, PointingVerb
from simyard.errands.house.model import BODY, Opener, Slot
from simyard.errands.names import PlaceName, Thing
from simyard.errands.rules.geometry import REACH_M, Geometry, Pointed, eye_of, is_in_reach
from simyard.errands.rules.state import Resident, State
from simyard.errands.rules.step import PITCH_LIMIT_DEG, STRIDE_M
from simyard.errands.tasks.judge import Judge
from simyard.spatial.body import point
from simyard.spatial.pose import Point, heading_to, wrapped

CHEST_M = 1.2
BESIDE_M = 0.9  # how near to a person it walks
WALKING_PITCH_DEG = -15.0
STRIDE_SPOTS = 8
SAME_VIEW_M = 0.2  # a stand this near to one from which it could not point is given up too
MAKES_WAY_M, MAKES_WAY_STEPS = 2.5, 6


@dataclass(frozen=True)
class _Aim:
    """Something to point at, and the spots to do that from."""

    verb: PointingVerb
    point: Point
    is_right: Callable[[Pointed], bool]
    stands: np.ndarray


class Oracle:
    """Takes each thing to its destination by the shortest way. It never asks, since it knows."""

    def __init__(self, state: State, geometry: Geometry, judge: Judge) -> None:
        self._state = state
        self._geometry = geometry
        self._judge = judge
        self._graph = geometry.house.graph
        self._rng = Random(0)
        self._is_useless = np.zeros(len(self._graph.spots), bool)  # for the present aim
        self._aim_point: Point | None = None
        self._retreat: np.ndarray | None = None
        self._retreats_until_s = 0

    def decide(self, seen: Observation | None = None) -> Decision:
        if not (aim := self._aim()):
            return Decision(Action("wait"))
        if aim.point != self._aim_point:
            self._aim_point = aim.point
            self._is_useless[:] = False
        return Decision(self._handle(aim) or self._approach(aim))

    def _aim(self) -> _Aim | None:
        state = self._state
        left = self._judge.undelivered(state)
        if (carried := state.carried) and carried in left:
            to = self._judge.destinations[carried]
            return self._to_put(to) if isinstance(to, PlaceName) else self._to_give(state.resident(to))
        if carried:
            return self._to_put(None)
        return self._to_pick(left[0]) if left else None

    def _to_pick(self, thing: Thing) -> _Aim | None:
        slot = self._state.locations[thing]
        if isinstance(slot, str):
            return None
        return self._to_open(slot) or _Aim("pick", slot.aim, lambda pointed: pointed.thing == thing, slot.stands)

    def _to_put(self, name: PlaceName | None) -> _Aim | None:
        """Aims at a free slot of the named place, or with no name, of any place that the errand does not need."""
        needed = self._judge.destinations.values()
        places = self._geometry.house.places
        wanted = (place for place in places if (place.name == name if name else place.name not in needed))
        if not (slot := next((slot for place in wanted for slot in self._state.free_slots(place)), None)):
            return None

        def is_right(pointed: Pointed) -> bool:
            in_reach = self._geometry.in_sight(self._state, self._state.pose, [slot.aim], REACH_M)
            return pointed.fixture.place is slot.place and in_reach[0]

        return self._to_open(slot) or _Aim("put", slot.pose.feet, is_right, slot.stands)

    def _to_open(self, slot: Slot) -> _Aim | None:
        opener = slot.place.opener
        return _opening(opener, slot.stands) if opener and opener not in self._state.opened else None

    def _to_give(self, resident: Resident) -> _Aim:
        x, y, z = resident.pose.feet
        near = np.flatnonzero(np.linalg.norm(self._graph.spots - (x, y, z), axis=1) < BESIDE_M)
        eyes = [point(spot) for spot in self._graph.spots[near] + (0, 0, BODY.eye_height)]
        stands = near[self._geometry.in_sight(self._state, resident.pose, eyes)]
        return _Aim("give", (x, y, z + CHEST_M), lambda pointed: pointed.resident is resident, stands)

    def _handle(self, aim: _Aim) -> Action | None:
        """Points at the aim, or turns to it, if that will work from here."""
        state = self._state
        if not is_in_reach(state.pose, aim.point):
            return None
        if pixel := self._pixel_for(aim, state):
            return Action(aim.verb, pixel=pixel)
        x, y, z = np.subtract(aim.point, eye_of(state.pose)).tolist()
        pitch = max(math.degrees(math.atan2(z, math.hypot(x, y))), -PITCH_LIMIT_DEG)
        facing = replace(state.pose, yaw=heading_to(state.pose.feet, aim.point), pitch=pitch)
        turn = Command(
            yaw_delta=wrapped(facing.yaw - state.pose.yaw), pitch_delta=pitch - state.pose.pitch
        ).as_written()
        turned = replace(facing, yaw=state.pose.yaw + turn.yaw_delta, pitch=state.pose.pitch + turn.pitch_delta)
        return Action("move", turn) if self._pixel_for(aim, replace(state, pose=turned)) else None

    def _pixel_for(self, aim: _Aim, state: State) -> tuple[int, int] | None:
        pixel = self._geometry.pixel_of(state.pose, aim.point)
        pointed = self._geometry.point_at(state, pixel) if pixel else None
        return pixel if pointed and is_in_reach(state.pose, pointed.point) and aim.is_right(pointed) else None

    def _approach(self, aim: _Aim) -> Action:
        state = self._state
        if self._retreat is not None and state.time_s < self._retreats_until_s:
            return self._walk(self._retreat) or Action("wait")
        distances = np.linalg.norm(self._graph.spots - state.pose.feet, axis=1)
        if distances[aim.stands].min() < SAME_VIEW_M / 2:
            self._is_useless |= distances < SAME_VIEW_M
        stands = aim.stands[~self._is_useless[aim.stands]]
        if len(stands) and (action := self._walk(stands)):
            return action
        # Someone is in the way, or hides the aim: it steps aside for a while, and tries anew.
        self._is_useless[:] = False
        self._retreat = np.array([self._rng.choice(np.flatnonzero(distances < MAKES_WAY_M).tolist())])
        self._retreats_until_s = state.time_s + MAKES_WAY_STEPS
        return self._walk(self._retreat) or Action("wait")

    def _walk(self, ends: np.ndarray) -> Action | None:
        """Makes a stride towards the nearest end, or opens a door on the way. None if it gets no further."""
        state, house = self._state, self._geometry.house
        onward = self._ways_to(ends)[1]
        path = [self._spot()]
        while len(path) <= STRIDE_SPOTS and onward[path[-1]] >= 0:
            path.append(int(onward[path[-1]]))
        shut = next((door for spot in path if (door := house.door_at[spot]) and door not in state.opened), None)
        if shut and (action := self._handle(_opening(shut, ends))):
            return action
        for spot in reversed(path):
            if not 0.02 < (distance := math.dist(state.pose.feet, house.spots[spot])) <= STRIDE_M:
                continue
            turn = wrapped(heading_to(state.pose.feet, house.spots[spot]) - state.pose.yaw)
            command = Command(distance, 0, turn, WALKING_PITCH_DEG - state.pose.pitch).as_written()
            feet, obstacle = self._geometry.stride(state, command.shift_from(state.pose))
            slides_past = obstacle == "someone" and math.dist(feet, house.spots[spot]) < distance / 2
            if (obstacle is None or slides_past) and (spot != path[0] or len(path) == 1 or distance > 0.05):
                return Action("move", command)
        return None

    def _spot(self) -> int:
        return int(self._graph.nearest(self._state.pose.feet, 1)[0])

    def _ways_to(self, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        costs = np.full(len(self._graph.spots), np.inf)
        costs[ends] = 0
        return self._graph.distances_to(costs)


def _opening(opener: Opener, stands: np.ndarray) -> _Aim:
    return _Aim("open", opener.front, lambda pointed: pointed.fixture.opener is opener, stands)
