"""Counts a building's things, rooms or storeys, and refuses where its model cannot settle the count."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from simyard.embodied.language.nouns import with_article
from simyard.embodied.language.question import DOWNSTAIRS, UPSTAIRS, QuestionConfig
from simyard.scenes.building.categories import category_named, mentions, read_name, with_broader
from simyard.scenes.building.lookup import known_names, regions_of, rooms_named, things_named
from simyard.scenes.building.model import Building, building_of
from simyard.scenes.building.names import same_name, squeezed, suggest_name
from simyard.scenes.building.rooms import Room
from simyard.scenes.building.things import Thing
from simyard.scenes.building.vocabulary import FABRIC, FREE_STANDING, HOLDERS, ROOMS
from simyard.scenes.building.words import in_words, meanings, singular
from simyard.scenes.model import Scene, SceneError, Storey

EXAMPLES = 4
_ROOM_WORDS, _STOREY_WORDS = ("room", "space"), ("floor", "storey", "story", "level")
_IS_OUTER = dict.fromkeys(("external", "exterior", "outer", "outside"), True) | dict.fromkeys(
    ("internal", "interior", "inner", "inside"), False
)
_HOW_TO_LABEL = "`simyard twin inspect --category NAME=CATEGORY`, or on the plan"


@dataclass(frozen=True)
class Count:
    """How many there are, and what a goal calls each."""

    number: int
    evidence: tuple[str, ...] = ()
    warning: str | None = None


@dataclass(frozen=True)
class _Scope:
    """The part of a building that a question is about. None is no limit."""

    building: Building
    room: Room | None
    storeys: list[Storey] | None

    def holds(self, thing: Thing) -> bool:
        building = self.building
        if self.storeys is not None and building.storey_of(thing) not in self.storeys:
            return False
        if self.room is None or not self.room.is_area:
            return self.room is None or self.room in building.rooms_of(thing)
        middle = thing.box.mean(axis=0)
        return any(map(self.holds_room, building.rooms_of(thing))) or self.touches(np.array([middle, middle]))

    def holds_room(self, room: Room) -> bool:
        if self.room is None and self.storeys is None:
            return True
        if not room.regions or room is self.room:
            return False
        middle = np.append(room.shape.point_on_surface().coords[0], room.heights[0] + 1)
        is_on_it = self.storeys is None or self.building.storey_of_room(room) in self.storeys
        return is_on_it and self.touches(np.array([middle, middle]))

    def touches(self, box: np.ndarray) -> bool:
        """True if a box reaches into the room."""
        plan = shapely.envelope(shapely.multipoints(box[:, :2]))
        return self.room is None or any(
            region.heights[0] < box[1, 2] and box[0, 2] < region.heights[1] and region.polygon.intersects(plan)
            for region in self.room.regions
        )


def count(scene: Scene, question: QuestionConfig) -> Count:
    """Counts what a question asks about. Of several rooms of one name, each must give the same answer."""
    building = building_of(scene)
    name = question.count or question.exists or ""
    storeys = _storeys_named(building, question.storey) if question.storey else None
    if question.room is None:
        return _count_in(scene, name, _Scope(building, None, storeys), is_exact=bool(question.count))
    rooms = named_rooms(scene, question.room)
    regions_of(rooms)
    rooms = [room for room in rooms if _Scope(building, None, storeys).holds_room(room)] or rooms
    counts = [_count_in(scene, name, _Scope(building, room, storeys), is_exact=bool(question.count)) for room in rooms]
    evidence = tuple(dict.fromkeys(own for counted in counts for own in counted.evidence))
    warning = next((counted.warning for counted in counts if counted.warning), None)
    if question.room.lower().endswith("s") and squeezed(question.room) != squeezed(rooms[0].name):  # "in the bedrooms"
        shared = sum(
            times - 1 for times in Counter(own for counted in counts for own in set(counted.evidence)).values()
        )
        return Count(sum(counted.number for counted in counts) - shared, evidence, warning)
    if len({counted.number if question.count else bool(counted.number) for counted in counts}) > 1:
        raise several_rooms(question.room, rooms)
    return Count(counts[0].number, evidence, warning)


def named_rooms(scene: Scene, name: str) -> list[Room]:
    """Finds the rooms of a name, and raises SceneError if there are none."""
    if rooms := rooms_named(scene, name):
        return rooms
    known = [room.name for room in building_of(scene).rooms]
    raise SceneError(
        f"the scene has no room {name}; {suggest_name(name, known) if known else 'name its rooms in a labels file'}"
    )


def several_rooms(name: str, rooms: Sequence[Room]) -> SceneError:
    examples = ", ".join(room.label for room in rooms[:EXAMPLES])
    return SceneError(f"{len(rooms)} rooms are named {name}, and the answer differs between them; name one: {examples}")


def goal_for(room: Room) -> str:
    """Gives a name that means this room, as nearly as a goal can."""
    return room.label if room.number else room.name


def _count_in(scene: Scene, name: str, scope: _Scope, *, is_exact: bool) -> Count:
    building = scope.building
    word = meanings(name, with_synonyms=False)[0]
    if word in _STOREY_WORDS and scope.room is None:
        if not building.storeys:
            raise SceneError("the scene names no storeys or rooms; name a room on each storey in a labels file")
        return Count(len(building.storeys if scope.storeys is None else scope.storeys))
    everywhere = things_named(scene, name)
    side, _, opening = in_words(name).partition(" ")
    if side in _IS_OUTER and (kind := category_named(opening)) in ("door", "window"):
        return _count_by_side(scene, str(kind), side, scope, is_exact=is_exact)
    rooms = building.rooms if word in _ROOM_WORDS else rooms_named(scene, name)
    is_a_kind_of_room = word in _ROOM_WORDS or (category_named(name, ROOMS) and not category_named(name))
    if is_a_kind_of_room or (rooms and not everywhere and not category_named(name)):
        return _count_rooms(
            name, [room for room in rooms if scope.holds_room(room)], scope, bool(rooms) and word in _ROOM_WORDS
        )
    found = [thing for thing in everywhere if scope.holds(thing)]
    if is_exact and (several := [thing.reference for thing in found if thing.is_several]):
        raise SceneError(f"{several[0]} is one mesh with a plural name; label each {name} in it, or give it a category")
    category = category_named(name)
    is_by_class = bool(everywhere) and category in FABRIC and all(thing.source == "class" for thing in everywhere)
    unknown = (
        []
        if is_by_class or scene.is_complete
        else [own for own in building.things if not own.category and scope.touches(own.box)]
    )
    counted = set(found)
    unknown = [thing for thing in unknown if thing not in counted]
    if category and not is_by_class and (is_exact or not found):
        _refuse_if_in_doubt(category, [own for own in building.things if own not in counted], scope)
    wider = [] if scene.is_complete else [own for own in _of_wider_kind(name, scope) if own not in counted]
    if not found:
        _refuse_unless_none(scene, name, bool(everywhere), unknown, wider, scope)
    left_out = [_listed(unknown)] if unknown else []
    left_out += [f"{len(wider):,} known only as {wider[0].category}"] if wider else []
    warning = (
        f"the count leaves out {', and '.join(left_out)}; "
        f"if one is {with_article(category or name)}, say so with {_HOW_TO_LABEL}"
    )
    evidence = tuple(thing.reference for thing in found if thing.has_shape)
    return Count(len(found), evidence, warning if left_out and is_exact else None)


def _count_by_side(scene: Scene, category: str, side: str, scope: _Scope, *, is_exact: bool) -> Count:
    """Counts the doors or windows that are in outer walls, or those that are not."""
    building = scope.building
    of_both_sides = _count_in(scene, category, scope, is_exact=is_exact)
    is_outer = {own: _is_outer(own, building) for own in building.of_category(category) if scope.holds(own)}
    found = [thing for thing, own in is_outer.items() if own is _IS_OUTER[side]]
    unsettled = [thing for thing, own in is_outer.items() if own is None]
    if unsettled and (is_exact or not found):
        raise SceneError(
            f"the scene does not say whether these are {side}: {_references(unsettled)}. Give each the category "
            f"`external {category}` or `internal {category}`, with {_HOW_TO_LABEL}"
        )
    return Count(len(found), tuple(thing.reference for thing in found if thing.has_shape), of_both_sides.warning)


def _is_outer(thing: Thing, building: Building) -> bool | None:
    side = (thing.category or "").partition(" ")[0]
    return _IS_OUTER[side] if side in _IS_OUTER else building.is_outer(thing)


def _refuse_if_in_doubt(category: str, others: list[Thing], scope: _Scope) -> None:
    """Raises SceneError if a thing's name hints at the category, and does not settle it."""
    if doubtful := [thing for thing in others if category in thing.doubts and scope.holds(thing)]:
        raise SceneError(
            f"the name does not settle whether this is {with_article(category)}: {_references(doubtful)}. "
            f"Say what it is with {_HOW_TO_LABEL}"
        )


def _of_wider_kind(name: str, scope: _Scope) -> list[Thing]:
    """Finds the things that may be of a narrower kind, as any plain lamp may be a wall lamp."""
    category = category_named(name)
    if category == "exit":  # the model has judged every door
        return []
    wider = with_broader(category or singular(in_words(name)))[1:]
    # A blue box is no red box, but it may be a cardboard box.
    things = scope.building.things
    found = [thing for thing in things if thing.category in wider and (category or thing.title == thing.category)]
    # A label such as "Malm bed" may name a bed. A correction has said all that there is to say.
    labelled = (thing for thing in things if thing.region or thing.source == "semantics")
    found += [thing for thing in labelled if category in read_name(thing.category or "").doubts]
    return [thing for thing in found if scope.holds(thing)]


def _refuse_unless_none(
    scene: Scene, name: str, is_elsewhere: bool, unknown: list[Thing], wider: list[Thing], scope: _Scope
) -> None:
    """Raises SceneError unless the model shows that there is none."""
    category = category_named(name)
    if not (category or is_elsewhere):
        advice = suggest_name(name, known_names(scene))
        raise SceneError(f"{name} is not a category that Simyard knows, and nothing in the scene is named so; {advice}")
    if scene.is_complete:
        return
    doubt = f"it has {_listed(unknown)}" if unknown else category and _doubt_in_names(category, is_elsewhere, scope)
    if wider and not doubt:
        doubt = f"{_references(wider)} may be one"
    if not doubt and (rooms := [room for room in rooms_named(scene, name) if scope.holds_room(room)]):
        doubt = f"the word also names a room, such as {rooms[0].label}"
    if doubt:
        raise SceneError(
            f"the scene cannot show that there is no {category or name}, since {doubt}. Label any that there is, with "
            f"{_HOW_TO_LABEL}. If there is none, put `complete: true` in the labels file"
        )


def _doubt_in_names(category: str, is_elsewhere: bool, scope: _Scope) -> str | None:
    """Says how a thing of a category could hide among things that are known only by their names."""
    things = scope.building.things
    named = [thing for thing in things if thing.source == "name" and scope.touches(thing.box)]
    if category in FABRIC:
        is_unsure = category == "exit" or any(thing.is_fabric for thing in named)
        return "one may be an unnamed part of the building" if is_unsure and not is_elsewhere else None
    # Each element of an IFC model is one product.
    may_be_built_in = FREE_STANDING.isdisjoint(with_broader(category)) and not any(
        thing.source == "class" for thing in things
    )
    for thing in named:
        is_held = may_be_built_in and not HOLDERS.isdisjoint(thing.categories)
        if mentions(thing.element.name, category) and category not in thing.categories:
            return f"one is in the name of {thing.reference}"
        if is_held and not is_elsewhere and thing.category not in with_broader(category):
            return f"{thing.reference} may have one modelled into it"
    return None


def _count_rooms(name: str, found: list[Room], scope: _Scope, is_every_room: bool) -> Count:
    rooms = scope.building.rooms
    if not rooms:
        raise SceneError("the scene marks out no rooms; name them in a labels file, or on the plan")
    unknown = (
        []
        if is_every_room
        else [own for own in rooms if not own.category and own not in found and scope.holds_room(own)]
    )
    examples = ", ".join(room.label for room in unknown[:EXAMPLES])
    if unknown and not found:
        raise SceneError(
            f"the scene cannot show that there is no {name}, since it does not say what these rooms are: {examples}"
        )
    warning = f"the count leaves out rooms whose names do not say what they are: {examples}" if unknown else None
    return Count(len(found), tuple(goal_for(room) for room in found if room.regions), warning)


def _storeys_named(building: Building, name: str) -> list[Storey]:
    """Finds storeys by the file's name for one, or as the ground floor, the top floor, upstairs or downstairs."""
    storeys = building.storeys
    if not storeys:
        raise SceneError("the scene names no storeys or rooms; name a room on each storey in a labels file")
    if named := [storey for storey in storeys if squeezed(storey.name) == squeezed(name)]:
        return named
    with_exits = Counter(building.storey_of(door) for door in building.exits)
    ground = storeys.index(max(storeys, key=lambda storey: (with_exits[storey], -abs(storey.elevation))))
    words = re.sub(rf" (?:{'|'.join(_STOREY_WORDS)})$", "", name.lower())
    if words == "ground" or (words == DOWNSTAIRS and not ground):
        return [storeys[ground]]
    if words in (UPSTAIRS, "top") or same_name(words, "basement"):
        return storeys[ground + 1 :] if words == UPSTAIRS else storeys[-1:] if words == "top" else storeys[:ground]
    known = ", ".join(storey.name for storey in storeys)
    raise SceneError(f"{name} does not name one storey; use ground floor, top floor, upstairs, or one of {known}")


def _references(things: Sequence[Thing]) -> str:
    more = f" and {len(things) - EXAMPLES:,} more" if len(things) > EXAMPLES else ""
    return ", ".join(thing.reference for thing in things[:EXAMPLES]) + more


def _listed(unknown: Sequence[Thing]) -> str:
    names = ", ".join(list(dict.fromkeys(thing.title or thing.reference for thing in unknown))[:EXAMPLES])
    return f"{len(unknown):,} thing{'s' * (len(unknown) > 1)} with no category ({names})"
