"""An audit's figures and findings, which are the contents of its results.json."""

from typing import Literal

import numpy as np
from pydantic import BaseModel

from simyard.scenes.building.rooms import Room
from simyard.scenes.building.things import ExitSource, Thing
from simyard.scenes.building.words import in_words, spaced
from simyard.scenes.model import CategorySource, SceneError
from simyard.spatial.access.settings import AuditSettings
from simyard.spatial.access.survey import WALKER, AccessSurvey
from simyard.spatial.body import point
from simyard.spatial.pose import Point

NOTICE = (
    "This audit measures a model's geometry. It certifies nothing, and does not show that a building meets any fire, "
    "access or building code."
)
NAMES_SHOWN = 5
FindingKind = Literal[
    "no way out", "long walk", "low headroom", "not step-free", "no exit sign", "narrow door", "obstructed door"
]


class RoomAudit(BaseModel):
    id: str
    name: str
    number: str | None
    label: str
    storey: str | None
    area_m2: float
    exit_distance_m: float | None  # None with no way out
    exit: str | None  # the id of the door that the walk ends at
    cut_off_m2: float | None  # of floor with no way out, in a room whose rest has one
    is_roof_space: bool  # nobody is meant to be in it, so it has no findings
    low_headroom: bool  # the only way out of it, or of a sizeable part, is too low to walk upright
    step_free: bool
    wheelchair_cut_off_m2: float | None  # of floor that a wheelchair does not get to, in a room that it enters
    exit_sign_share: float | None  # of its floor, from which a sign shows; None where the model has no signs
    walk: list[Point]
    position: Point | None  # in the part that has no way out, if there is one


class DoorAudit(BaseModel):
    id: str
    name: str  # as a question or a goal names it
    label: str  # as the file names it
    storey: str | None
    rooms: list[str]
    clear_width_m: float | None  # None for a hatch, or a door with no shape
    clear_way_m: float | None  # with what stands before and behind it
    is_exit: bool
    exit_source: CategorySource | ExitSource | None
    position: Point


class Finding(BaseModel):
    kind: FindingKind
    id: str
    subject: str
    text: str
    position: Point


class AuditResults(BaseModel):
    format_version: int = 1
    notice: str = NOTICE
    scene: str
    settings: AuditSettings
    rooms: list[RoomAudit]
    doors: list[DoorAudit]
    findings: list[Finding]
    warnings: list[str]


def audited(survey: AccessSurvey, settings: AuditSettings, scene: str, warnings: list[str]) -> AuditResults:
    """Measures every room and door. Raises SceneError for a building that has neither."""
    building = survey.building
    if not (building.rooms or building.doors):
        raise SceneError("the scene has no rooms and no doors to audit; name them with `simyard twin plan --edit`")
    rooms = [_of_room(survey, room) for room in building.rooms]
    doors = [_of_door(survey, door) for door in building.doors]
    findings = [finding for room in rooms for finding in _room_findings(room, settings)]
    findings += [finding for door in doors for finding in _door_findings(door, settings)]
    unmeasured = [door.name for door in doors if door.clear_width_m is None]
    guessed = [door.name for door in doors if door.exit_source == "position"]
    shut_in = [_name_of(door) for door in building.doors if _is_shut_in(door)]
    roofs = [room.label for room in rooms if room.is_roof_space]
    gaps = {
        f"exits that the file does not mark were worked out from where they stand: {_some(guessed)}; "
        "give any that is wrong the category door": guessed,
        f"external, but no exit, since walls shut in what is behind: {_some(shut_in)}; "
        "give any that does lead out the category exit": shut_in,
        f"not audited, as a space on or in the roof that no door or stair leads to: {_some(roofs)}": roofs,
        "the scene marks out no rooms, so only its doors are measured; name the rooms on the plan": not rooms,
        "no door is known to lead outdoors; give each that does the category exit": not survey.exits,
        "the model has no exit signs, so none is looked for; label any that there are": not survey.signs,
        f"not measured, as a hatch or for want of a shape: {_some(unmeasured)}": unmeasured,
    }
    warnings = [*warnings, *(gap for gap, applies in gaps.items() if applies)]
    return AuditResults(scene=scene, settings=settings, rooms=rooms, doors=doors, findings=findings, warnings=warnings)


def _some(names: list[str]) -> str:
    return ", ".join(names[:NAMES_SHOWN]) + (f" and {len(names) - NAMES_SHOWN} more" if names[NAMES_SHOWN:] else "")


def _is_shut_in(door: Thing) -> bool:
    return bool(door.element.is_external) and door.category == "door" and door.source != "label"


def _of_room(survey: AccessSurvey, room: Room) -> RoomAudit:
    way = survey.way_out_of(room)
    walk = way.walk
    not_rolled_on = survey.cut_off_for_a_wheelchair(room)
    storey = survey.building.storey_at(room.heights[0]) if room.regions and room.category != "roof" else None
    middle = np.append(room.shape.point_on_surface().coords[0], room.heights[0]) if room.regions else None
    if way.cut_off:
        middle = way.cut_off.middle
    return RoomAudit(
        id=room.id,
        name=room.name,
        number=room.number,
        label=room.label,
        storey=storey.name if storey else None,
        area_m2=round(room.shape.area, 2),
        exit_distance_m=walk.length_m if walk else None,
        exit=walk.exit.element.id if walk else None,
        cut_off_m2=way.cut_off.area_m2 if way.cut_off else None,
        is_roof_space=not walk and survey.is_roof_space(room),
        low_headroom=bool(walk and walk.stoops),
        step_free=survey.is_step_free(room),
        wheelchair_cut_off_m2=not_rolled_on.area_m2 if not_rolled_on else None,
        exit_sign_share=survey.sign_share(room) if survey.signs else None,
        walk=[point(corner.round(3)) for corner in walk.path] if walk else [],
        position=None if middle is None else point(middle.round(3)),
    )


def _of_door(survey: AccessSurvey, door: Thing) -> DoorAudit:
    building = survey.building
    doorway = building.doorway_of(door)
    storey = building.storey_of(door)
    return DoorAudit(
        id=door.element.id,
        name=_name_of(door),
        label=door.element.name,
        storey=storey.name if storey else None,
        rooms=[room.label for room in building.rooms_of(door)],
        clear_width_m=survey.widths.of_door(door) if doorway else None,
        clear_way_m=survey.widths.through_door(door) if doorway else None,
        is_exit="exit" in door.categories,
        exit_source=door.exit_source or door.source if "exit" in door.categories else None,
        position=point((doorway.middle if doorway else door.box.mean(axis=0)).round(3)),
    )


def _name_of(door: Thing) -> str:
    """Names a door as a question can: "door 13", or else its path."""
    numbered = (
        spaced(part) for part in reversed(door.reference.split("/")) if in_words(part) == "door" != spaced(part)
    )
    return next(numbered, door.reference)


def _room_findings(room: RoomAudit, settings: AuditSettings) -> list[Finding]:
    found: dict[FindingKind, str] = {}
    if room.exit_distance_m is None:
        part = f"about {room.cut_off_m2:.0f} m² of its floor" if room.cut_off_m2 else "it"
        found["no way out"] = f"No walk leads from {part} to an exit."
    elif room.exit_distance_m > settings.max_exit_distance_m:
        limit = settings.max_exit_distance_m
        found["long walk"] = (
            f"Its longest walk to an exit is {room.exit_distance_m:.1f} m, and the limit is {limit:g} m."
        )
    if room.low_headroom:
        found["low headroom"] = (
            f"The only way out of it, or of a part of it, has less than {WALKER.height:g} m of headroom."
        )
    if room.exit_distance_m is not None and not room.step_free:
        cut_off_m2 = room.wheelchair_cut_off_m2
        part = f"to about {cut_off_m2:.0f} m² of its floor" if cut_off_m2 else "into it"
        found["not step-free"] = (
            f"A wheelchair {settings.wheelchair_width_m:g} m wide does not get {part} from any exit."
        )
    if room.exit_sign_share is not None and room.exit_sign_share < settings.min_sign_share:
        found["no exit sign"] = f"No exit sign can be seen from {1 - room.exit_sign_share:.0%} of its floor."
    if room.position is None or room.is_roof_space:
        return []
    at = room.walk[0] if "long walk" in found else room.position
    return [Finding(kind=kind, id=room.id, subject=room.label, text=text, position=at) for kind, text in found.items()]


def _door_findings(door: DoorAudit, settings: AuditSettings) -> list[Finding]:
    least = settings.min_door_width_m
    if door.clear_width_m is None or door.clear_way_m is None or door.clear_way_m >= least:
        return []
    kind: FindingKind = "narrow door" if door.clear_width_m < least else "obstructed door"
    text = f"Its clear width is {door.clear_width_m:.2f} m, and the least is {least:g} m."
    if door.clear_way_m < door.clear_width_m:
        text += f" What stands by it leaves a way of {door.clear_way_m:.2f} m."
    return [Finding(kind=kind, id=door.id, subject=door.name, text=text, position=door.position)]
