"""Works out a question's true answer from the building's model, and from the figures that an audit gives."""

import math
from collections.abc import Iterable
from dataclasses import replace

from simyard.embodied.language.nouns import with_article
from simyard.embodied.language.question import QuestionConfig, Way
from simyard.scenes.building.categories import category_named
from simyard.scenes.building.lookup import known_names, regions_of, rooms_named, things_named
from simyard.scenes.building.model import building_of
from simyard.scenes.building.names import suggest_name
from simyard.scenes.building.rooms import Room
from simyard.scenes.building.things import Thing
from simyard.scenes.model import Scene, SceneError
from simyard.spatial.access.settings import AuditSettings
from simyard.spatial.access.survey import AccessSurvey, survey_of
from simyard.spatial.collision_world import CollisionWorld
from simyard.twin.tasks.questions.answers import Question
from simyard.twin.tasks.questions.counting import count, goal_for, named_rooms, several_rooms

# What a menu offers when the question gives no choices.
COUNTS = tuple(str(number) for number in range(10))
WIDTHS = tuple(f"{tenths / 10:g} m" for tenths in range(0, 25, 2))
DISTANCES = tuple(f"{2 * 1.2**step:.1f} m" for step in range(24))
YES_OR_NO = ("yes", "no")
DISTANCE_TOLERANCE = 0.1  # of a walk's length


def ask(config: QuestionConfig, space: CollisionWorld, audit: AuditSettings | None = None) -> Question:
    """Gives the question with its true answer. Raises SceneError where the scene does not settle it."""
    try:
        question = _unchecked(config, space, audit or AuditSettings())
    except SceneError as error:
        raise SceneError(f"task.question: {error}") from None
    if unreadable := [choice for choice in config.choices if question.form.read(choice) is None]:
        wanted = replace(question.form, choices=()).in_words
        raise SceneError(f"task.question: the choice {unreadable[0]} is not {wanted}")
    if any(map(question.is_right, question.choices)):
        return question
    if config.choices:
        raise SceneError(f"task.question: none of the choices is the true answer, which is {question.truth}")
    lacking = f"in choice mode no answer on offer is right: add {question.truth} to `choices`"
    return replace(question, menu_warning=lacking)


def _unchecked(config: QuestionConfig, space: CollisionWorld, audit: AuditSettings) -> Question:
    scene = space.scene
    if config.count or config.exists:
        found = count(scene, config)
        if config.exists:
            return _yes_or_no(config, bool(found.number), found.evidence)
        choices = config.choices or COUNTS
        return Question(
            config.text,
            config.form,
            choices,
            str(found.number),
            tuple(dict.fromkeys(found.evidence)),
            lambda said: said == found.number,
            found.warning,
        )
    if config.room_of:
        return _about_a_things_room(config, scene, config.room_of)
    survey = survey_of(space, audit)
    if room := config.exit_distance or config.step_free or config.exit_sign:
        return _about_a_rooms_access(config, survey, named_rooms(scene, room), audit)
    width, evidence = _width(
        scene, survey, config.width or config.clear_width or config.is_clear or "", bool(config.width)
    )
    if config.is_clear:
        return _yes_or_no(config, width >= config.min_width_m - 1e-6, evidence)
    return _length(config, WIDTHS, width, config.tolerance_m, evidence)


def _about_a_things_room(config: QuestionConfig, scene: Scene, name: str) -> Question:
    building = building_of(scene)
    found = _named(scene, name)
    rooms = [room for thing in found for room in building.rooms_of(thing)]
    if not rooms:
        raise SceneError(f"the {name} is in no named room; name the rooms in a labels file")
    right = {own for room in rooms for own in (room.name, room.label, room.number)}
    offered = config.choices or tuple(sorted({room.name for room in building.rooms}))
    numbers = (own for room in building.rooms if room.number for own in (room.number, room.label))
    form = replace(config.form, choices=config.choices or tuple(dict.fromkeys([*offered, *numbers])))

    def matches(said: object) -> bool:
        return said in right or (bool(config.choices) and any(room in rooms for room in rooms_named(scene, str(said))))

    evidence = tuple(dict.fromkeys(thing.reference for thing in found if thing.has_shape))
    return Question(config.text, form, offered, min(room.name for room in rooms), evidence, matches)


def _about_a_rooms_access(
    config: QuestionConfig, survey: AccessSurvey, rooms: list[Room], audit: AuditSettings
) -> Question:
    regions_of(rooms)
    evidence = [goal_for(room) for room in rooms]
    if not survey.exits:
        raise SceneError("the scene has no exit; give the category exit to a door that is one")
    ways = [] if config.step_free else [survey.way_out_of(room) for room in rooms]
    for way in ways:
        if way.walk is None:
            part = f"{way.cut_off.area_m2:.0f} m2 of " if way.cut_off else ""
            raise SceneError(f"no way leads from {part}{config.subject} to an exit")
    if config.exit_distance:
        lengths = [way.walk.length_m for way in ways if way.walk]
        if max(lengths) - min(lengths) > config.tolerance_m:
            raise several_rooms(config.subject, rooms)
        tolerance_m = max(config.tolerance_m, DISTANCE_TOLERANCE * lengths[0])
        return _length(config, DISTANCES, lengths[0], tolerance_m, evidence)
    if config.exit_sign and not survey.signs:
        raise SceneError("the scene has no exit sign, and may only have left them out; label them on the plan")
    truths = {
        survey.is_step_free(room) if config.step_free else (survey.sign_share(room) or 0) >= audit.min_sign_share
        for room in rooms
    }
    if len(truths) > 1:
        raise several_rooms(config.subject, rooms)
    return _yes_or_no(config, truths.pop(), evidence)


def _width(scene: Scene, survey: AccessSurvey, way: Way, is_own: bool) -> tuple[float, list[str]]:
    """Measures a way's clear width, or with `is_own` that of a door or a stair itself.

    Of several with one name, the narrowest counts, so that one blocked exit is never overlooked.
    """
    widths = survey.widths
    if isinstance(way, str):
        of_door = widths.of_door if is_own else widths.through_door
        things = _named(scene, way)
        width, reference = min(
            (widths.of_stair(thing) if "stair" in thing.categories else of_door(thing), thing.reference)
            for thing in things
        )
        return width, [reference]
    ends = _end(scene, way[0]), _end(scene, way[1])
    return widths.between(*ends), [goal_for(end) if isinstance(end, Room) else end.reference for end in ends]


def _end(scene: Scene, name: str) -> Room | Thing:
    rooms = rooms_named(scene, name)
    found: list[Room | Thing] = [*rooms] if rooms and regions_of(rooms) else [*_named(scene, name)]
    if len(found) > 1:
        raise SceneError(f"{len(found)} places are named {name}; give one's number, whole name or prim path")
    return found[0]


def _named(scene: Scene, name: str) -> list[Thing]:
    if found := things_named(scene, name):
        return found
    if rooms := rooms_named(scene, name):
        raise SceneError(
            f"{name} is a room, and this question takes a thing, such as a door. For the width that it leaves to walk "
            f'in, ask "How wide is the way from {goal_for(rooms[0])} to ...?"'
        )
    things = building_of(scene).things
    if doubtful := [thing.reference for thing in things if category_named(name) in thing.doubts]:
        raise SceneError(f"nothing is known to be {with_article(name)}; if {doubtful[0]} is one, give it that category")
    raise SceneError(f"nothing is named {name}; {suggest_name(name, known_names(scene))}")


def _yes_or_no(config: QuestionConfig, truth: bool, evidence: Iterable[str]) -> Question:
    choices = config.choices or YES_OR_NO
    return Question(
        config.text,
        config.form,
        choices,
        YES_OR_NO[not truth],
        tuple(dict.fromkeys(evidence)),
        lambda said: said is truth,
    )


def _length(
    config: QuestionConfig, choices: tuple[str, ...], metres: float, tolerance_m: float, evidence: Iterable[str]
) -> Question:
    def is_near(said: object) -> bool:
        return isinstance(said, float | int) and math.isclose(said, metres, rel_tol=0, abs_tol=tolerance_m + 1e-9)

    return Question(
        config.text, config.form, config.choices or choices, f"{round(metres, 2):g} m", tuple(evidence), is_near
    )
