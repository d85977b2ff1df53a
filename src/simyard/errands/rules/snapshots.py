"""Writes a house and a state in the record's own terms, so that a page needs neither."""

from typing import Any

from simyard.errands.events import FloorPlan, Outline, ShownPerson, ShownThing
from simyard.errands.house.house import House
from simyard.errands.house.model import Opener
from simyard.errands.names import AGENT, Thing
from simyard.errands.rules.geometry import pose_of_thing
from simyard.errands.rules.state import State
from simyard.scenes.generate.plan.geometry import Rect, corners_of
from simyard.spatial.pose import Pose

HALF_DOOR_M, HALF_FRONT_M = 0.07, 0.09
STANDS_BELOW_M = 0.1  # what begins higher up hangs on a wall


def floor_plan(house: House) -> FloorPlan:
    building = house.building
    doorways = [door[0] for door in building.circulation.doors]
    standing = [item for items in building.items.values() for item in items if item.box.low < STANDS_BELOW_M]
    return FloorPlan(
        rooms=[Outline(name=room.type.name, corners=corners_of(room.outline)) for room in building.plan.rooms],
        doorways=[
            _outline("doorway", way.frame.rect(-way.width / 2, -HALF_DOOR_M, way.width / 2, HALF_DOOR_M))
            for way in doorways
        ],
        furniture=[_outline(item.name, item.box.rect) for item in standing],
        openers=[_outline(opener.name, _rect_of(opener)) for opener in house.openers],
    )


def snapshot(house: House, state: State) -> dict[str, Any]:
    """Gives the fields of a Moment that say where everything is."""
    people = [(AGENT, state.pose), *((resident.name, resident.pose) for resident in state.residents)]
    return {
        "people": [ShownPerson(name=name, pose=_rounded(pose)) for name, pose in people],
        "things": [_shown(state, thing) for thing in state.locations],
        "opened": [number for number, opener in enumerate(house.openers) if opener in state.opened],
    }


def _shown(state: State, thing: Thing) -> ShownThing:
    location = state.locations[thing]
    pose = _rounded(pose_of_thing(state, thing))
    return ShownThing(
        thing=thing,
        x=pose.x,
        y=pose.y,
        where=location if isinstance(location, str) else str(location.place.name),
        is_held=isinstance(location, str),
        is_shut_away=state.is_shut_away(location),
    )


def _rect_of(opener: Opener) -> Rect:
    if opener.doorway:
        return Rect(*opener.doorway.buffer(HALF_DOOR_M, cap_style="flat").bounds)
    x, y, _ = opener.front
    return Rect(x, y, x, y).grown(HALF_FRONT_M)


def _outline(name: str, rect: Rect) -> Outline:
    return Outline(name=name, corners=[(round(x, 2), round(y, 2)) for x, y in corners_of(rect.polygon)])


def _rounded(pose: Pose) -> Pose:
    return Pose(*(round(value, 3) + 0.0 for value in (*pose.feet, pose.yaw, pose.pitch)))
