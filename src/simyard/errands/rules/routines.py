"""Residents walk from stop to stop, open the doors on their way, and carry things about."""

import math
from dataclasses import replace

from simyard.errands.events import Speech
from simyard.errands.house.model import BODY, Slot
from simyard.errands.rules.geometry import REACH_M, Geometry
from simyard.errands.rules.memory import look_round, move_thing
from simyard.errands.rules.speech import pass_on_news
from simyard.errands.rules.state import Resident, State
from simyard.spatial.pose import Point, Pose, heading_to

SPOTS_A_SECOND = 4  # about 0.6 m
STAY_S = (15, 35)
TAKES_ALONG_CHANCE = 0.6
APART_M = 2 * BODY.radius + 0.03


def live(state: State, geometry: Geometry, resident: Resident) -> list[Speech]:
    """Plays one second of a resident's routine, and gives what they say in it."""
    if state.time_s < resident.stays_until_s:
        return []
    if resident.is_at_stop:
        _leave(state, geometry, resident)
    is_blocked = _walk(state, geometry, resident)
    stop = resident.routine[0]
    if resident.spot == stop.spot and stop != resident.last_stop:
        return _arrive(state, geometry, resident)
    if is_blocked or resident.spot == stop.spot:  # going elsewhere keeps two who meet from waiting for ever
        resident.routine.rotate(-1)
    return []


def face(resident: Resident, point: Point) -> None:
    resident.pose = replace(resident.pose, yaw=round(heading_to(resident.pose.feet, point), 1))


def _walk(state: State, geometry: Geometry, resident: Resident) -> bool:
    """Walks on towards the stop. Returns whether someone is in the way."""
    house = geometry.house
    onward = house.way_to(resident.routine[0].spot)
    others = [state.pose.feet, *(other.pose.feet for other in state.residents if other is not resident)]
    start = resident.spot
    is_blocked = False
    for _ in range(SPOTS_A_SECOND):
        if (spot := onward[resident.spot]) < 0:
            break
        if (door := house.door_at[spot]) and door not in state.opened:
            state.opened.add(door)
            break
        here, there = house.spots[resident.spot], house.spots[spot]
        is_blocked = any(math.dist(there, other) < min(APART_M, math.dist(here, other)) for other in others)
        if is_blocked:
            break
        resident.spot = spot
    if resident.spot != start:
        feet = house.spots[resident.spot]
        resident.pose = Pose(*feet, round(heading_to(house.spots[start], feet), 1))
    return is_blocked


def _arrive(state: State, geometry: Geometry, resident: Resident) -> list[Speech]:
    place = resident.routine[0].place
    resident.is_at_stop = True
    resident.last_stop = resident.routine[0]
    resident.stays_until_s = state.time_s + state.rng.randint(*STAY_S)
    face(resident, place.slots[0].aim)
    free = [] if place.name in state.kept_free else state.free_slots(place)
    if (held := state.held_by(resident.name)) and (slots := _in_reach(state, geometry, resident, free)):
        move_thing(state, geometry, held[0], slots[0])
    look_round(state, geometry, resident)
    return pass_on_news(state, geometry, resident)


def _leave(state: State, geometry: Geometry, resident: Resident) -> None:
    stop = resident.routine[0]
    resident.routine.rotate(-1)
    resident.is_at_stop = False
    if state.held_by(resident.name) or state.rng.random() > TAKES_ALONG_CHANCE:
        return
    usable = {location: thing for thing, location in state.locations.items() if thing in state.in_use}
    if slots := _in_reach(state, geometry, resident, [slot for slot in stop.place.slots if slot in usable]):
        move_thing(state, geometry, usable[slots[0]], resident.name)


def _in_reach(state: State, geometry: Geometry, resident: Resident, slots: list[Slot]) -> list[Slot]:
    in_reach = geometry.in_sight(state, resident.pose, [slot.aim for slot in slots], REACH_M)
    return [slot for slot, is_reached in zip(slots, in_reach, strict=True) if is_reached]
