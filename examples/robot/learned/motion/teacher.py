"""The scripted teacher that the motion network imitates: for each skill and part, ways for the hand to do it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np
from scipy.spatial.transform import Rotation

from simyard.robot.policies.learned.keyposes import SQUEEZE, Keypose, Query, Skill, Spot, Way
from simyard.robot.policies.learned.parts import DRAWER_TRAVEL_M, DRAWERS, Part, Thing
from simyard.robot.policies.learned.turns import DOWN, yawed

Ways = Iterator[tuple[list[Keypose], float]]  # each with its cost, in metres of intrusion

UP = np.array([0, 0, 1.0])
EIGHTHS = np.arange(8) * np.pi / 4
DOOR_TRAVEL, KNOB_TRAVEL = 2.094, 2.1
# What is held by its rim: how far from its middle the fingers go, and how far above it.
_RIMS = {
    Part.BOWL: (0.045, 0.002),
    Part.PLATE: (0.056, 0.002),
    Part.RAMEKIN: (0.04, 0.003),
    Part.BASKET: (0.072, 0.045),
    Part.WHITE_MUG: (0.043, 0.03),
    Part.YELLOW_MUG: (0.047, 0.03),
    Part.RED_MUG: (0.041, 0.043),
}
_HANDLES = {
    Part.MOKA_POT: (0.058, 0.03),
    Part.FRYING_PAN: (0.14, 0.015),
    Part.WHITE_MUG: (0.064, 0.008),
    Part.YELLOW_MUG: (0.072, 0.012),
    Part.RED_MUG: (0.062, 0.012),
}
# Where the underside of a thing is let go, from the place's position.
_SEATS = {
    Part.BASKET: (0, 0, -0.035),
    Part.BOWL: (0, 0, -0.005),
    Part.RAMEKIN: (0, 0, 0.005),
    Part.PLATE: (0, 0, 0),
    Part.FRYING_PAN: (0, 0, -0.01),
    Part.CABINET: (0.01, 0, 0.112),
    **dict.fromkeys(DRAWERS, (-0.098, 0, -0.018)),
}
_COMPARTMENTS = {Spot.BACK: (-0.033, 0), Spot.FRONT: (0.033, 0), Spot.LEFT: (0, -0.14), Spot.RIGHT: (0, 0.14)}


class Teacher:
    def ways(self, query: Query) -> list[Way]:
        if query.thing.is_loose:
            skills = {Skill.GRASP: _grasps, Skill.PLACE: _placings}
        elif query.thing in DRAWERS:
            skills = {Skill.OPEN: _pulls, Skill.CLOSE: _pushes}
        else:
            worked = {Part.KNOB: _turns, Part.DOOR: _swings}.get(query.thing)
            skills = {Skill.OPEN: worked, Skill.CLOSE: worked} if worked else {}
        found = skills[query.skill](query) if query.skill in skills else ()
        return [Way(number, keyposes, cost) for number, (keyposes, cost) in enumerate(found)]


def _hand(azimuth: float, tilt_deg: float = 0, spin_deg: float = 0) -> np.ndarray:
    """A hand that leans out towards the azimuth and points back. With no spin, its fingers close across that line."""
    return Rotation.from_euler("zyz", [np.radians(spin_deg), np.radians(tilt_deg), azimuth]).as_matrix() @ DOWN


def _grasp(at: np.ndarray, axes: np.ndarray, width: float, back: float = 0.05) -> list[Keypose]:
    return [
        Keypose(at - back * axes[:, 2], axes, width, 0.016),
        Keypose(at, axes, width, 0.006, may_stall=True),
        Keypose(at, axes, SQUEEZE, 0.02, may_stall=True),
        Keypose(at + 0.05 * UP, axes, SQUEEZE, 0.025, may_stall=True),
    ]


def _opening(thing: Thing) -> float:
    if thing.part in (*_RIMS, *_HANDLES) and not thing.is_toppled:
        return 0.05
    return min(0.08, round(2 * thing.half[1] + 0.04, 2))


def _grasps(query: Query) -> Ways:
    thing = Thing(query.thing, np.zeros(3), state=query.state)
    part, width, up = thing.part, _opening(thing), thing.half[2]
    top = max(up - 0.024, 0.007 - up) * UP
    is_sideways = query.place is Part.MICROWAVE
    if thing.is_toppled:
        for along in (0, -0.02, 0.02):
            yield _grasp(np.array([along, 0, 0]), _hand(0), width, 0.06), abs(along) / 4
    elif part in _HANDLES and (is_sideways or part not in _RIMS):
        out, above = _HANDLES[part]
        if part is Part.MOKA_POT and not is_sideways:  # it hangs level from the knob on its lid
            yield _grasp(0.066 * UP, _hand(0), width), -0.008
        for tilt in (55, 45) if is_sideways else (0, 15):
            yield _grasp(np.array([out, 0, above]), _hand(0, tilt), width, 0.06), 0.003 * (tilt in (45, 15))
    elif is_sideways:
        yield (
            _grasp(
                np.array([_RIMS[part][0], 0, top[2]]) if part in _RIMS else top,
                _hand(0, 45, 90 * (part in _RIMS)),
                width,
            ),
            0,
        )
    elif part in _RIMS:
        out, above = _RIMS[part]
        for angle in EIGHTHS:
            by_handle = 0.03 * max(0, np.cos(angle)) * (part in _HANDLES)
            yield (
                _grasp(yawed(angle) @ (out, 0, above), _hand(angle, 12 * (part is Part.PLATE), 90), width, 0.07),
                by_handle,
            )
        # Leaning along the rim, and leaving that way, for what stands under something.
        for angle in EIGHTHS[::2] if part is Part.BOWL else ():
            for lean in (angle + np.pi / 2, angle - np.pi / 2):
                at = yawed(angle) @ (out, 0, above)
                hover, *grip, lift = _grasp(at, _hand(lean, 25), width)
                outside = yawed(lean) @ (0.06, 0, 0)
                yield (
                    [
                        replace(hover, position=hover.position + outside / 3),
                        *grip,
                        replace(lift, position=lift.position + outside),
                    ],
                    0.005,
                )
    else:
        angles = EIGHTHS[:4] if part.is_round else EIGHTHS[[0, 2]] if part.half[0] < 0.03 else [0]
        for angle in angles:
            yield _grasp(top, _hand(angle), width, 0.06), 0.004 * (angle > 0 and not part.is_round)
        # Askew or leaning, for a low box beside something tall.
        for skew, tilt in product((0, -0.38, 0.38), (0, -30, 30)) if up < 0.02 else ():
            if skew or tilt:
                yield _grasp(top, _hand(skew, tilt), width, 0.06), 0.004 * (bool(skew) + bool(tilt))


def _placing(at: np.ndarray, axes: np.ndarray, width: float, start: np.ndarray, away: np.ndarray) -> list[Keypose]:
    return [
        Keypose(at + start, axes, SQUEEZE, 0.016),
        Keypose(at, axes, SQUEEZE, 0.008, may_stall=True),
        Keypose(at, axes, width, 0.03, may_stall=True),
        Keypose(at + away, axes, width, 0.02, may_stall=True),
    ]


def _placings(query: Query) -> Ways:
    thing, place, spot = Thing(query.thing, np.zeros(3), state=query.state), query.place, query.spot
    along, across, up = thing.half
    width = 0.04 if _opening(thing) == 0.05 else min(0.08, round(2 * across + 0.025, 2))
    if spot is Spot.BESIDE:
        gap = 0.018 if place.is_loose else 0.055
        for angle, extent in ((np.pi / 2, across), (0, along)):
            at = np.array([place.half[0] + gap + extent, 0, up + 0.002])
            yield _placing(at, _hand(angle), width, 0.05 * UP, 0.08 * UP), 0.002 * (angle == 0)
    elif place is Part.MICROWAVE:
        at, axes = np.array([0.042, -0.03, up - 0.048]), _hand(0.3, 55)
        yield _placing(at, axes, width, np.array([0.16, 0.02, 0.008]), np.array([0.1, 0.03, 0.02])), 0
    elif place is Part.RACK:
        # It lies along the upper board, with its foot against the lip.
        slope, normal = np.array([-0.857, 0, 0.515]), np.array([0.515, 0, 0.857])
        at = np.array([0.068, 0, 0.076]) + (up + 0.008) * slope + (across + 0.008) * normal
        for spin in (90, 0):
            yield (
                _placing(at, _hand(np.pi, 59, spin), width, 0.06 * normal, 0.05 * slope + 0.04 * UP),
                0.01 * (spin == 0),
            )
    elif place is Part.CADDY:
        at = np.array([*_COMPARTMENTS.get(spot, (0, 0)), max(up - 0.045, 0.085 - up)])
        # A corner goes in first, and the thing then slides into place.
        for side in (1, -1):
            _, *rest = _placing(at, _hand(np.pi / 2), width, UP, 0.08 * UP)
            corner = Keypose(
                np.array([*at[:2], up + 0.06]),
                _hand(side * np.pi / 2, 22, 90 - side * 90),
                SQUEEZE,
                0.012,
                may_stall=True,
            )
            yield (
                [
                    replace(corner, position=corner.position + 0.055 * UP, tolerance=0.016, may_stall=False),
                    corner,
                    *rest,
                ],
                0,
            )
    else:
        at = np.array(_SEATS.get(place, (0, 0, place.half[2]))) + (up + 0.003) * UP
        at[2] = max(at[2], place.half[2] - 0.026 - max(0, up - 0.024))  # the palm stays above a rim
        over = max(0.045, place.half[2] + up + 0.025 - at[2]) * UP
        aside = {Part.STOVE: 0.05, Part.BASKET: 0.022, Part.CABINET: 0.06}.get(place, 0) * (spot is Spot.SHARED)
        if aside:
            for angle in EIGHTHS[::2]:
                for spin in (90, 0):
                    shifted = at + yawed(angle) @ (aside, 0, 0)
                    yield _placing(shifted, _hand(angle, 0, spin), width, over, over + 0.03 * UP), 0.02 * (spin == 0)
        else:
            over += (0.03, 0, 0.01) if place in DRAWERS else 0  # past the handles above it
            for angle in EIGHTHS[:4]:
                yield (
                    _placing(at, _hand(angle), width, over, over + 0.03 * UP),
                    0.015 * (place in DRAWERS and angle > 0),
                )


def _pulls(query: Query) -> Ways:
    out = np.array([DRAWER_TRAVEL_M * (1 - query.state) + 0.03, 0, 0])
    is_low = query.thing is Part.BOTTOM_DRAWER
    for tilt, spin, cost in ((75, 90, 0), (75, 55, 0.006), (75, -55, 0.006), (65, 35, 0.014), (65, -35, 0.014)):
        axes = _hand(0, tilt - 10 * is_low, spin)
        approach = _grasp(np.array([0.001, 0, 0]), axes, 0.06, 0.06)[:3]
        pulled = Keypose(out, axes, SQUEEZE, 0.03, may_stall=True)
        let_go = Keypose(out - (0.02, 0, 0), axes, 0.05, 0.04, may_stall=True)
        yield [*approach, pulled, let_go, Keypose(out + (0.02, 0, 0.02), axes, 0.05, 0.02, may_stall=True)], cost


def _pushes(query: Query) -> Ways:
    at, home = np.array([0.045, 0, 0.012]), np.array([-DRAWER_TRAVEL_M * query.state - 0.04, 0, 0.012])
    for tilt, azimuth, cost in ((50, 0, 0), (50, 0.5, 0.004), (50, -0.5, 0.004), (65, 0, 0.006)):
        axes = _hand(azimuth, tilt)
        yield (
            [
                Keypose(at + (0.01, 0, 0.05), axes, SQUEEZE, 0.02),
                Keypose(at, axes, SQUEEZE, 0.012, may_stall=True),
                Keypose(home, axes, SQUEEZE, 0.008, may_stall=True),
                Keypose(home + (0.12, 0, 0.08), axes, SQUEEZE, 0.02, may_stall=True),
            ],
            cost,
        )


def _turns(query: Query) -> Ways:
    turn = (0.5 - query.state if query.skill is Skill.OPEN else -query.state - 0.06) * KNOB_TRAVEL
    at, axes = 0.006 * UP, _hand(turn)
    turned = Keypose(at, axes, SQUEEZE, 0.006, may_stall=True)
    away = Keypose(at + 0.08 * UP, axes, 0.06, 0.02, may_stall=True)
    yield [*_grasp(at, _hand(0), 0.06, 0.06)[:3], turned, replace(turned, width=0.06, tolerance=0.03), away], 0


def _swings(query: Query) -> Ways:
    hinge, angle = np.array([-0.012, -0.13, 0]), query.state * DOOR_TRAVEL

    def on_the_arc(turn: float, at: tuple[float, ...], axes: np.ndarray, tolerance: float = 0.025) -> Keypose:
        return Keypose(hinge + yawed(turn) @ at, axes, SQUEEZE, tolerance, may_stall=True)

    if query.skill is Skill.OPEN:
        handle, swing = (0.054, 0.235, 0.055), angle - 1.55
        approach = _grasp(hinge + handle, _hand(0, 40), 0.06)[:3]
        arc = [on_the_arc(share * swing, handle, _hand(0.7 * share * swing, 40), 0.016) for share in (0.35, 0.7, 1)]
        yield [*approach, *arc, replace(arc[-1], position=arc[-1].position + 0.04 * UP, width=0.06)], 0
        return
    for radius, cost in ((0.18, 0), (0.14, 0.005)):
        axes = _hand(angle / 2, 35)
        start = on_the_arc(0, (0.07, radius, 0.055), axes, 0.015)
        arc = [on_the_arc(share * angle, (0.03, radius, 0.055), axes) for share in (0.33, 0.66)]
        shut = on_the_arc(angle, (0.005, radius, 0.055), _hand(0.8 * angle, 35), 0.008)
        above = replace(start, position=start.position + 0.07 * UP, tolerance=0.02, may_stall=False)
        yield [above, start, *arc, shut, on_the_arc(angle, (0.09, radius, 0.11), shut.axes)], cost
