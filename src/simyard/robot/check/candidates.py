"""Lists the cures that are worth a probe, the likeliest first."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from simyard.robot.check.probes import Changes, Probe
from simyard.robot.config import RobotConfig
from simyard.robot.specs.actions import METRES_PER_UNIT, RADIANS_PER_UNIT
from simyard.robot.specs.conventions import Conventions

Convention = Literal["image", "cameras", "gripper", "state", "rotation", "scale"]

# A policy that uses its range has its largest moves between these.
USUAL_PEAK = (0.6, 1.4)
PEAK_PERCENTILE = 98
LEAST_FACTOR = 1e-4  # past this, or its inverse, the moves are noise and not another unit
GRIPPER_NOISE = 0.2
DEGREES_FROM = 10  # a turn this large is not in the action's units, nor in radians


@dataclass(frozen=True)
class Candidate:
    """A suspected fault. Its cures overlap, so that a wrong one may half work: all are tried, and the best is kept."""

    convention: Convention
    cures: tuple[Changes, ...]
    sign: str | None = None  # what in the policy's actions points to it


def candidates(probe: Probe, config: RobotConfig, *, uses_images: bool) -> list[Candidate]:
    """Lists the faults that the probe's actions point to, and then the others, the most common first."""
    listed = [*_gripper_faults(probe.actions), *_scale_faults(probe.actions)] if probe.steps else []
    if uses_images:
        listed += [_flip("rotate_180"), _one("cameras", cameras="swapped")]
        listed += [_flip("flip_vertical"), _flip("flip_horizontal")]
    listed += [
        _one("rotation", action_rotation="inverted"),
        _one("state", state="controller"),
        _one("state", state="undo_controller"),
        _one("rotation", quaternion="wxyz"),
        _one("rotation", quaternion="undo_wxyz"),
        _one("rotation", state_rotation="shortest"),
        _one("rotation", state_rotation="negated"),
        _one("state", state_origin="base"),
        _one("state", state_origin="undo_base"),
        _one("state", state_fingers="negated"),
        _one("rotation", state_rotation="euler"),
        _one("rotation", state_rotation="undo_euler"),
        _one("rotation", quaternion="conjugate"),
        _one("rotation", action_rotation="yaw_first"),
        Candidate("scale", ({"action_scale": -1.0}, {"move_scale": -1.0})),
    ]
    if uses_images:
        listed.append(_one("image", channels="bgr"))
    usable = (_usable(candidate, probe, config) for candidate in listed)
    return sorted((candidate for candidate in usable if candidate.cures), key=lambda candidate: not candidate.sign)


def _usable(candidate: Candidate, probe: Probe, config: RobotConfig) -> Candidate:
    """Leaves out the cures that this run cannot take, or that would overwrite the probe's own changes."""
    unavailable = config.refused_conventions.keys() | probe.changes.keys()
    given = config.conventions.changed
    cures = [_on_top_of(given, cure) for cure in candidate.cures if not unavailable & cure.keys()]
    return Candidate(candidate.convention, tuple(cures), candidate.sign)


def _on_top_of(given: Changes, cure: Changes) -> Changes:
    """Allows for what the user has set. A scale multiplies theirs, and a value that they have is tried without."""
    settings = dict(cure)
    for name in cure.keys() & given.keys():
        ours, theirs = cure[name], given[name]
        if not isinstance(ours, str) and not isinstance(theirs, str):
            settings[name] = _rounded(ours * theirs)
        elif ours == theirs:
            settings[name] = Conventions.model_fields[name].default
    return settings


def _one(convention: Convention, **cure: str) -> Candidate:
    return Candidate(convention, (dict(cure),))


def _flip(flip: str) -> Candidate:
    return Candidate("image", tuple({name: flip} for name in ("image", "front_image", "wrist_image")))


def _gripper_faults(actions: np.ndarray) -> list[Candidate]:
    """Reads the gripper's commands. A policy that agrees with the benchmark usually begins with the hand open."""
    commands = actions[:, -1]
    closes_first = commands[0] > 0.5
    sign = "it closes the gripper at its first step" if closes_first else None
    faults = [Candidate("gripper", ({"gripper": "inverted"},), sign)]
    if commands.min() > -GRIPPER_NOISE:
        ranges = ("zero_closes", "zero_opens") if closes_first else ("zero_opens", "zero_closes")
        sign = "its gripper commands never go below 0"
        faults += [Candidate("gripper", ({"gripper": name},), sign) for name in ranges]
    return faults


def _scale_faults(actions: np.ndarray) -> list[Candidate]:
    """Works out the factors that would bring the largest moves, or the largest turns, to 1."""
    low, high = USUAL_PEAK
    move = _peak(actions[:, :3])
    turn = _peak(actions[:, 3:-1])
    if move and not low < move < high:
        factor = _rounded(1 / move)
        if not LEAST_FACTOR < factor < 1 / LEAST_FACTOR:
            return []
        in_metres: Changes = {"move_scale": factor, "turn_scale": 1 / RADIANS_PER_UNIT}
        cures: tuple[Changes, ...] = ({"action_scale": factor}, {"move_scale": factor})
        cures += (in_metres,) if low < move / METRES_PER_UNIT < high else ()
        return [Candidate("scale", cures, f"its largest moves are {move:.2g}, where the range is -1 to 1")]
    if turn > high:
        sign = f"its largest turns are {turn:.2g}, where the range is -1 to 1"
        factor = math.radians(1) if turn > DEGREES_FROM else 1 / turn
        return [Candidate("scale", ({"turn_scale": _rounded(factor)},), sign)]
    return []


def _peak(numbers: np.ndarray) -> float:
    return float(np.percentile(np.abs(numbers).max(axis=1, initial=0), PEAK_PERCENTILE))


def _rounded(factor: float) -> float:
    return float(f"{factor:.2g}")
