"""Chooses the room and the things of each training scene: one of LIBERO's casts, or one drawn at random."""

import numpy as np
from shapes import SHAPES

from simyard.robot.benchmarks.libero.own_tasks import OWN_SUITE, OwnTask
from simyard.robot.benchmarks.libero.tasks import LiberoTask, list_tasks
from simyard.robot.policies.learned.parts import Part

# LIBERO's problem for each room, and the name and kind of its table.
_ROOMS = (
    ("Tabletop", "main_table", "table"),
    ("Kitchen_Tabletop", "kitchen_table", "kitchen_table"),
    ("Floor", "floor", "floor"),
    ("Living_Room_Tabletop", "living_room_table", "living_room_table"),
    ("Study_Tabletop", "study_table", "study_table"),
)
MIXED_SCENES = 75
_TIGHT_FITS = (5, 9, 5, 9, 5)  # the rest show the caddy and the microwave, which leave little room for error
_FIXTURES = ("wooden_cabinet", "white_cabinet", "flat_stove", "wine_rack", "microwave", "desk_caddy")
_OBJECTS = [SHAPES[part].kinds for part in Part if part.is_loose]
_TASK = """(define (problem LIBERO_{problem}_Manipulation) (:domain robosuite) (:language look)
  (:regions {regions}) (:fixtures {table} - {table_kind} {fixtures}) (:objects {objects})
  (:obj_of_interest {first}) (:init {starts}) (:goal (And (On {first} {table}_{first}_region))))
"""


def scene_task(number: int, rng: np.random.Generator) -> LiberoTask:
    """Gives a task for its room and things alone. Its initial states are never used."""
    long = list_tasks("libero_10")
    if number >= MIXED_SCENES:
        return long[_TIGHT_FITS[(number - MIXED_SCENES) % len(_TIGHT_FITS)]]
    groceries, goal, spatial = (list_tasks(f"libero_{name}") for name in ("object", "goal", "spatial"))
    casts = [task for five in zip(long, groceries, goal, long[::-1], spatial, strict=True) for task in five]
    return _random_cast(number, rng) if number % 3 == 2 else casts[(number - number // 3) % len(casts)]


def _random_cast(number: int, rng: np.random.Generator) -> OwnTask:
    problem, table, table_kind = _ROOMS[number // 3 % len(_ROOMS)]
    fixtures = list(rng.choice(_FIXTURES, rng.integers(1, 3), replace=False))
    objects = list(rng.choice(_OBJECTS, 11 - 2 * len(fixtures), replace=False))
    names = [f"{kind}_1" for kind in objects + fixtures]
    # Far apart, so that LIBERO's sampler has room. Each picture then has a layout of its own.
    regions = (
        f"({name}_region (:target {table}) (:ranges (({at} 0 {at + 0.01} 0.01))))" for at, name in enumerate(names)
    )
    text = _TASK.format(
        problem=problem,
        table=table,
        table_kind=table_kind,
        regions=" ".join(regions),
        fixtures=" ".join(f"{kind}_1 - {kind}" for kind in fixtures),
        objects=" ".join(f"{kind}_1 - {kind}" for kind in objects),
        first=names[0],
        starts=" ".join(f"(On {name} {table}_{name}_region)" for name in names),
    )
    return OwnTask(OWN_SUITE, number, f"cast_{number}", text, ())
