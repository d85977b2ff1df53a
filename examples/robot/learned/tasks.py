"""Writes the training tasks: libero_object's floor, with its ten objects dealt out anew to its six places.

In the suite itself each scene has one instruction, so a policy could pass it without reading.
"""

import numpy as np

from simyard.robot.policies.learned import OBJECTS

PLACES = ((-0.12, -0.24), (0.05, -0.1), (-0.15, 0.06), (0.1, -0.2), (0.15, 0.03), (-0.2, -0.08))
BASKET = (0.0, 0.26)
# The suite puts its target in one of the first two places. The others are taught less often.
TARGET_PLACES = (0, 1, 0, 1, 2, 0, 1, 3, 0, 1, 4, 5)
SPREAD_M = 0.065  # to each side of a place
_TASK = """(define (problem LIBERO_Floor_Manipulation) (:domain robosuite)
  (:language pick up the {words} and place it in the basket)
  (:regions {regions} (contain_region (:target basket_1)))
  (:fixtures floor - floor)
  (:objects {objects})
  (:obj_of_interest {target}_1 basket_1)
  (:init {starts})
  (:goal (And (In {target}_1 basket_1_contain_region))))
"""


def write_tasks(folder, count, seed):
    folder.mkdir(parents=True, exist_ok=True)
    rng = np.random.default_rng(seed)
    for number in range(count):
        turn, words = number // len(OBJECTS), OBJECTS[number % len(OBJECTS)]
        names = [str(name) for name in rng.permutation(OBJECTS) if name != words][: len(PLACES) - 1]
        names.insert(TARGET_PLACES[turn % len(TARGET_PLACES)], words)
        kinds = [name.replace(" ", "_") for name in (*names, "basket")]
        text = _TASK.format(
            words=words,
            target=words.replace(" ", "_"),
            regions=" ".join(_region(kind, *place) for kind, place in zip(kinds, (*PLACES, BASKET), strict=True)),
            objects=" ".join(f"{kind}_1 - {kind}" for kind in kinds),
            starts=" ".join(f"(On {kind}_1 floor_{kind}_region)" for kind in kinds),
        )
        (folder / f"fetch_{number:03d}.bddl").write_text(text)


def _region(kind, x, y):
    corners = " ".join(f"{value:.3f}" for value in (x - SPREAD_M, y - SPREAD_M, x + SPREAD_M, y + SPREAD_M))
    return f"({kind}_region (:target floor) (:ranges (({corners}))))"
