"""Starts the hand in another pose."""

import mujoco
import numpy as np
from scipy.spatial.transform import Rotation

from simyard.robot.benchmarks.libero.bddl.check import ARM_JOINTS
from simyard.robot.benchmarks.libero.simulator import LiberoSimulator
from simyard.robot.specs.action_spaces import DELTA_POSE
from simyard.robot.specs.actions import METRES_PER_UNIT, OPEN, RADIANS_PER_UNIT

# For each level.
MOVE_M = 0.02
TURN_DEG = 4
STEPS = 25
GAIN = 2


def move_hand(simulator: LiberoSimulator, level: int, rng: np.random.Generator) -> None:
    """Drives the hand to another pose, so that its controller holds that and does not pull back to the old one."""
    place, turn = _hand(simulator)
    qpos, qvel = simulator.physics.joint_state()
    way, axis = (vector / np.linalg.norm(vector) for vector in rng.normal(size=(2, 3)))
    way[2] = abs(way[2])  # never down, where the objects are
    target = place + level * MOVE_M * way
    target_turn = Rotation.from_rotvec(level * TURN_DEG * axis, True) * turn
    for _ in range(STEPS):
        place, turn = _hand(simulator)
        move = (target - place) / METRES_PER_UNIT
        spin = (target_turn * turn.inv()).as_rotvec() / RADIANS_PER_UNIT
        simulator.step(np.r_[GAIN * move, GAIN * spin, OPEN].clip(-1, 1), DELTA_POSE)
    # Everything else goes back to where the plain episode has it.
    qpos[:ARM_JOINTS], qvel[:ARM_JOINTS] = (array[:ARM_JOINTS] for array in simulator.physics.joint_state())
    simulator.physics.set_joint_state(qpos, qvel)
    mujoco.mj_forward(simulator.physics.model, simulator.physics.data)


def _hand(simulator: LiberoSimulator) -> tuple[np.ndarray, Rotation]:
    readings = simulator.observe(images=False, objects=False)
    return readings["robot0_eef_pos"], Rotation.from_quat(readings["robot0_eef_quat"])
