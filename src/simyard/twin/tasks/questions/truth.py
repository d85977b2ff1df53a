"""Works out a question's true answer from the scene."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from simyard.scenes.building.names import suggest_name
from simyard.scenes.model import Region, Scene, SceneError
from simyard.spatial.collision_world import CollisionWorld
from simyard.twin.language.question import QuestionConfig, Way
from simyard.twin.tasks.questions import places
from simyard.twin.tasks.questions.answers import Question, count_in, room_in, yes_or_no_in
from simyard.twin.tasks.questions.clear_way import Door, width_between, width_through
from simyard.twin.tasks.questions.widths import metres_in

# What a menu offers when the question gives no choices.
COUNTS = tuple(str(count) for count in range(10))
WIDTHS = tuple(f"{tenths / 10:g} m" for tenths in range(0, 25, 2))
YES_OR_NO = ("yes", "no")


def ask(config: QuestionConfig, space: CollisionWorld) -> Question:
    """Gives the question with its true answer. Raises SceneError where the scene holds no answer."""
    scene = space.scene
    if name := config.count or config.exists:
        question = _about_things(config, scene, name)
    elif config.room_of:
        question = _about_a_room(config, scene, config.room_of)
    else:
        width, evidence = _width(scene, config.clear_width or config.is_clear or "")
        question = _yes_or_no(config, width >= config.min_width_m, evidence)
        if config.clear_width:

            def is_near(answer: str) -> bool:
                said = metres_in(answer)
                return said is not None and abs(said - width) <= config.tolerance_m + 1e-9

            question = _question(config, WIDTHS, f"{width:g} m", evidence, is_near)
    if any(map(question.is_right, question.choices)):
        return question
    if config.choices:
        raise SceneError(f"task.question: none of the choices is the true answer, which is {question.truth}")
    return replace(question, warning=f"in choice mode no answer on offer is right: add {question.truth} to `choices`")


def _about_things(config: QuestionConfig, scene: Scene, name: str) -> Question:
    found = places.things_in(scene, name, config.room) if config.room else places.things(scene, name)
    evidence = [thing.reference for thing in found]
    question = _yes_or_no(config, bool(found), evidence)
    if config.count:
        question = _question(config, COUNTS, str(len(found)), evidence, lambda answer: count_in(answer) == len(found))
    if found or places.things(scene, name):
        return question
    advice = suggest_name(name, places.known_names(scene))
    return replace(
        question, warning=f"nothing in the scene is named {name}, so the truth is {question.truth}; {advice}"
    )


def _about_a_room(config: QuestionConfig, scene: Scene, name: str) -> Question:
    found = _named(scene, name)
    rooms = sorted({room for thing in found if (room := places.room_of(scene, thing))})
    if not rooms:
        raise SceneError(f"task.question: the {name} is in no named room; name the rooms in a labels file")
    known = sorted({*places.room_names(scene), *rooms})
    evidence = [thing.reference for thing in found]
    return _question(config, known, rooms[0], evidence, lambda answer: room_in(answer, known) in rooms)


def _width(scene: Scene, way: Way) -> tuple[float, list[str]]:
    """Measures a way's clear width.

    Of several doors with one name, the narrowest counts, so that one blocked exit is never overlooked.
    """
    if isinstance(way, str):
        doors = [Door.of(scene, thing) for thing in _named(scene, way)]
        width, reference = min((width_through(scene, door), door.thing.reference) for door in doors)
        return width, [reference]
    ends = _end(scene, way[0]), _end(scene, way[1])
    return width_between(scene, ends), [end.thing.reference if isinstance(end, Door) else end.name for end in ends]


def _end(scene: Scene, name: str) -> Door | Region:
    found: list[Door | Region] = [*places.rooms(scene, name)]
    found = found or [Door.of(scene, thing) for thing in _named(scene, name)]
    if len(found) > 1:
        raise SceneError(f"task.question: {len(found)} places are named {name}; give one's whole name or prim path")
    return found[0]


def _named(scene: Scene, name: str) -> list[places.NamedThing]:
    if not (found := places.things(scene, name)):
        raise SceneError(f"task.question: nothing is named {name}; {suggest_name(name, places.known_names(scene))}")
    return found


def _yes_or_no(config: QuestionConfig, truth: bool, evidence: Iterable[str]) -> Question:
    return _question(config, YES_OR_NO, YES_OR_NO[not truth], evidence, lambda answer: yes_or_no_in(answer) == truth)


def _question(
    config: QuestionConfig, choices: Iterable[str], truth: str, evidence: Iterable[str], matches: Callable[[str], bool]
) -> Question:
    return Question(config.text, config.choices or tuple(choices), truth, tuple(dict.fromkeys(evidence)), matches)
