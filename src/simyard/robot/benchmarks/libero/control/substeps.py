"""Many physics steps in one compiled call. It needs no Python, so environments on other threads step meanwhile."""

import ctypes
from pathlib import Path
from typing import Any

import mujoco
import numba
import numpy as np

from simyard.robot.benchmarks.libero.control.torques import Arrays, set_joint_torques, set_torques

# The library that the Python package has loaded already, under its name on any system.
_library = ctypes.CDLL(str(next(Path(mujoco.__file__).parent.glob("*mujoco.*"))))
_POINTER = ctypes.c_void_p
MUJOCO_CALLS = (
    ctypes.CFUNCTYPE(None, _POINTER, _POINTER)(("mj_step1", _library)),
    ctypes.CFUNCTYPE(None, _POINTER, _POINTER, _POINTER, _POINTER, ctypes.c_int)(("mj_jacSite", _library)),
    ctypes.CFUNCTYPE(None, _POINTER, _POINTER, _POINTER)(("mj_fullM", _library)),
    ctypes.CFUNCTYPE(None, _POINTER, _POINTER)(("mj_step2", _library)),
)


@numba.njit(cache=True, nogil=True)  # type: ignore[untyped-decorator]
def run_substeps(
    step1: Any,
    site_jacobian: Any,
    full_mass: Any,
    step2: Any,
    addresses: tuple[int, int, int],
    site: int,
    count: int,
    now: Arrays,
    goal: Arrays,
    drive: Arrays,
    fingers: np.ndarray,
    finger_ranges: np.ndarray,
    grip: float,
    grip_change: float,
) -> float:
    """Returns the new grip. `addresses` are of the model, the data and its mass matrix."""
    model, data, sparse_mass = addresses
    mass, jacobian = now[:2]
    for _ in range(count):
        step1(model, data)
        site_jacobian(model, data, jacobian[:3].ctypes.data, jacobian[3:].ctypes.data, site)
        full_mass(model, mass.ctypes.data, sparse_mass)
        drive_arm(now, goal, drive)
        grip = move_fingers(fingers, finger_ranges, grip + grip_change)
        step2(model, data)
    return grip


@numba.njit(cache=True, nogil=True)  # type: ignore[untyped-decorator]
def drive_arm(now: Arrays, goal: Arrays, drive: Arrays) -> None:
    """Sets the arm's motors. `goal` is a place, a turn and joint angles; with any angles, the pose is ignored."""
    if len(goal[2]):
        set_joint_torques(now, goal[2], drive)
    else:
        set_torques(now, goal[0], goal[1], drive)


@numba.njit(cache=True, nogil=True)  # type: ignore[untyped-decorator]
def move_fingers(fingers: np.ndarray, ranges: np.ndarray, grip: float) -> float:
    """Sets the fingers, and returns the grip, kept from -1 to 1. `ranges` has each one's middle, then its reach."""
    grip = min(max(grip, -1.0), 1.0)
    fingers[0] = ranges[0, 0] - ranges[1, 0] * grip
    fingers[1] = ranges[0, 1] + ranges[1, 1] * grip
    return grip
