"""The questions of the suite twin_answer. The answer is chosen first, so that no guess beats chance."""

import random

from simyard.embodied.language.question import QuestionConfig
from simyard.scenes.building.lookup import things_named
from simyard.scenes.building.model import building_of
from simyard.scenes.generate.catalogue import PORTABLE
from simyard.scenes.model import Scene

TASKS_PER_BUILDING = 4
COUNTS = (1, 2, 3, 4)
EXIT_WIDTHS = ("0.9 m", "1.2 m", "1.5 m", "1.8 m")
ROOM_CHOICES = 4
_HOW_MANY, _IS_THERE, _WHICH_ROOM, _THE_EXIT = range(TASKS_PER_BUILDING)


def obstacle_for(number: int) -> str:
    """Picks the building's variant. A pallet is there whichever the answer is, so its mere sight gives nothing away."""
    building, place = divmod(number, TASKS_PER_BUILDING)
    if place != _THE_EXIT or building % 2:
        return "none"
    return "pallet_at_exit" if building // 2 % 2 else "pallet_beside_exit"


def question_for(number: int, scene: Scene) -> QuestionConfig:
    """Makes a task's question. `scene` is the task's building, with the variant of `obstacle_for`."""
    building, place = divmod(number, TASKS_PER_BUILDING)
    rng = random.Random(f"question/{number}")
    if place == _THE_EXIT:
        if obstacle_for(number) == "none":
            return QuestionConfig(clear_width="exit", choices=EXIT_WIDTHS)
        return QuestionConfig(is_clear="exit")
    found = {name: things_named(scene, name) for name in rng.sample(PORTABLE, len(PORTABLE))}
    if place == _HOW_MANY:
        return QuestionConfig(count=min(found, key=lambda name: _off_by(len(found[name]), building)))
    if place == _IS_THERE:
        return QuestionConfig(exists=max(found, key=lambda name: bool(found[name]) == bool(building % 2)))
    # The exit is the last resort, in the rare building with nothing portable.
    name = min((name for name in found if found[name]), key=lambda name: len(found[name]), default="exit")
    model = building_of(scene)
    right = sorted({room.name for thing in things_named(scene, name) for room in model.rooms_of(thing)})
    wrong = sorted({room.name for room in model.rooms} - set(right))
    choices = [rng.choice(right), *rng.sample(wrong, min(len(wrong), ROOM_CHOICES - 1))]
    return QuestionConfig(room_of=name, choices=tuple(rng.sample(choices, len(choices))))


def _off_by(count: int, building: int) -> int:
    """Measures how far a count is from the one that this building should have.

    The counts take turns. Where a building lacks one, the next in turn will do.
    """
    return (count - COUNTS[0] - building) % len(COUNTS) if count in COUNTS else len(COUNTS)
