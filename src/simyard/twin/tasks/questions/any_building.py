"""The questions of twin_answer in a user's building. Each kind's answers take turns, as far as the building allows."""

import random
from collections import Counter

from simyard.embodied.language.question import QuestionConfig
from simyard.errors import SimyardError
from simyard.scenes.building.model import building_of
from simyard.scenes.generate.catalogue import PORTABLE
from simyard.scenes.model import Scene, SceneError
from simyard.spatial.collision_world import CollisionWorld
from simyard.twin.tasks.questions.balanced import COUNTS, ROOM_CHOICES
from simyard.twin.tasks.questions.truth import ask
from simyard.twin.tasks.search_goals import kinds_of_thing

ByAnswer = list[list[QuestionConfig]]


def question_in(space: CollisionWorld, number: int) -> QuestionConfig:
    """Makes a task's question. Raises SceneError if no kind of question has two different answers here."""
    kinds = space.remembered("balanced questions", lambda: _kinds_of_question(space))
    if not kinds:
        raise SceneError(
            "cannot make fair questions: too few of the scene's things have a category; see `simyard twin inspect`"
        )
    turn, kind = divmod(number, len(kinds))
    turn, answer = divmod(turn, len(kinds[kind]))
    return kinds[kind][answer][turn % len(kinds[kind][answer])]


def _kinds_of_question(space: CollisionWorld) -> list[ByAnswer]:
    things = kinds_of_thing(space.scene)
    counts = [QuestionConfig(count=name) for name in things if len(things[name]) in COUNTS]
    presence = [QuestionConfig(exists=name) for name in sorted({*things, *PORTABLE})]
    kinds = (_by_answer(space, questions) for questions in (counts, presence, _about_rooms(space.scene)))
    return [kind for kind in kinds if len(kind) > 1]


def _by_answer(space: CollisionWorld, questions: list[QuestionConfig]) -> ByAnswer:
    """Groups the questions that the building's model can settle by their answers."""
    groups: dict[str, list[QuestionConfig]] = {}
    for question in random.Random(0).sample(questions, len(questions)):
        try:
            groups.setdefault(ask(question, space).truth, []).append(question)
        except SimyardError:
            continue
    return [groups[truth] for truth in sorted(groups)]


def _about_rooms(scene: Scene) -> list[QuestionConfig]:
    """Asks where things are, among the rooms that a look can tell apart: each is the only one of its kind."""
    building = building_of(scene)
    kinds = Counter(room.category for room in building.rooms)
    distinct = sorted({room.name for room in building.rooms if room.category and kinds[room.category] == 1})
    questions = []
    for name, things in kinds_of_thing(scene).items():
        homes = {room.name for thing in things for room in building.rooms_of(thing)}
        if len(homes) == 1 and homes < set(distinct):
            rng = random.Random(name)
            wrong = [room for room in distinct if room not in homes]
            choices = [*homes, *rng.sample(wrong, min(len(wrong), ROOM_CHOICES - 1))]
            questions.append(QuestionConfig(room_of=name, choices=tuple(rng.sample(choices, len(choices)))))
    return questions
