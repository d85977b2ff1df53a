"""Sets the network's ways into the world, and picks the one that has room and is easiest for the wrist."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from simyard.robot.policies.learned.arm import Hand
from simyard.robot.policies.learned.keyposes import Keypose, Way
from simyard.robot.policies.learned.obstacles import Obstacles, hand_points, load_points
from simyard.robot.policies.learned.parts import Thing
from simyard.robot.policies.learned.turns import from_vector, twist, yawed

# Costs are in metres of intrusion.
TURN_COST, TWIST_COST, REACH_COST = 0.004, 0.1, 0.3
MOST_YAW, MOST_REACH_M = 1.75, 0.74
_COLUMN = np.array([0, 0.05, 0.1, 0.15])[:, None] * (0, 0, 1)  # the hand comes and goes from above
_HALF_TURN = np.array([-1, -1, 1])


@dataclass(frozen=True)
class Load:
    """What the hand holds."""

    thing: Thing
    middle: np.ndarray  # in the hand's frame
    up: np.ndarray  # likewise: what was up when it was picked

    @cached_property
    def levelling(self) -> np.ndarray:
        """Leans a hand that points down as it leant when it took the thing."""
        axis = np.array([-self.up[1], self.up[0], 0])
        return from_vector(axis * np.arccos(np.clip(-self.up[2], -1, 1)) / max(np.linalg.norm(axis), 1e-9))


@dataclass(frozen=True)
class Choice:
    """One of the network's ways, for the hand as proposed or after half a turn, which grips the same."""

    number: int
    is_turned: bool


def in_the_world(way: Way, is_turned: bool, anchor: Thing, load: Load | None) -> list[Keypose]:
    turn, keyposes = yawed(anchor.heading), []
    for keypose in way.keyposes:
        axes = turn @ keypose.axes * (_HALF_TURN if is_turned else 1)
        if load and axes[2, 2] < -0.99:  # a way with a level hand is meant to keep the thing level
            axes = axes @ load.levelling
        position = anchor.position + turn @ keypose.position - (axes @ load.middle if load else 0)
        keyposes.append(replace(keypose, position=position, axes=axes))
    return keyposes


def outline(width: float, load: Load | None) -> np.ndarray:
    return np.vstack([hand_points(width), load_points(load.thing, load.middle)]) if load else hand_points(width)


def best_choice(
    ways: list[Way],
    anchor: Thing,
    hand: Hand,
    load: Load | None,
    obstacles: Obstacles,
    shoulder: np.ndarray,
) -> Choice:
    """Picks the way that costs least, with the things that it would touch and the wrist's effort counted in."""
    costs: dict[Choice, float] = {}
    for way in sorted(ways, key=lambda way: way.cost):
        for is_turned in (False, True):
            if way.cost > min(costs.values(), default=np.inf):
                continue
            keyposes = in_the_world(way, is_turned, anchor, load)
            yaws = np.array([twist(each.axes) for each in keyposes])
            # The arm's own swing uses up some of the wrist's range, which is the shorter clockwise.
            swing = math.atan2(*(keyposes[1].position[:2] - shoulder)[::-1])
            most = max(yaws.max() - max(swing, 0), swing - yaws.min())
            if most > MOST_YAW + 0.8:
                continue
            work = keyposes[1]
            points = outline(work.width, load) @ work.axes.T
            places = [work.position, *(keyposes[0].position + _COLUMN), *(keyposes[-1].position + _COLUMN[1:])]
            swept = [points + place for place in places]
            if anchor.part.is_loose and not load:  # what is lifted needs room too
                swept += [load_points(anchor, place - work.position + anchor.position) for place in places[-3:]]
            crowding = obstacles.intrusion(np.vstack(swept))
            reach = np.linalg.norm((work.position - 0.2 * work.axes[:, 2])[:2] - shoulder)
            turn = abs(yaws[1] - twist(hand.axes))
            effort = TURN_COST * turn + TWIST_COST * (max(0, most - MOST_YAW) + max(0, turn - 2.6))
            effort += REACH_COST * max(0, reach - MOST_REACH_M)
            costs[Choice(way.number, is_turned)] = way.cost + crowding + effort
    return min(costs, key=costs.__getitem__, default=Choice(ways[0].number, False))
