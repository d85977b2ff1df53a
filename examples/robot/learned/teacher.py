"""The privileged policy that `learned` imitates. It lifts an upright object and drops it in the basket.

`skills` remembers a plan, and chooses among many grasps. This teacher's action follows from the present scene alone,
so a network with no memory can copy it.
"""

import numpy as np
from scipy.spatial.transform import Rotation

from simyard.robot import RobotPolicy
from simyard.robot.skills.scene_model import SceneModel

OPEN, CLOSE = -1.0, 1.0
TOP_SPEED = 0.85  # of the largest action
SLOWS_WITHIN_M = 0.04
TRAVEL_HEIGHT_M = 0.22  # of the fingertips, or of the underside of what they hold
RELEASE_HEIGHT_M = 0.09  # of the underside
GRASP_DEPTH_M, LOWEST_M = 0.022, 0.011
DOWN = Rotation.from_quat([1, 0, 0, 0])


class Teacher(RobotPolicy):
    provider_name = "teacher"
    privileged = stand_in = True
    uses_images = False
    _scene = None

    def act(self, observation):
        if not self._scene or self._scene.layout is not observation.scene.layout:
            self._scene = SceneModel(observation.scene.layout)
        scene = self._scene
        scene.update(observation.scene)
        items = {item.kind.replace("_", " "): item for item in scene.layout.items}
        corners = scene.corners_of(next(items[name] for name in items if f"up the {name}" in observation.instruction))
        hand, basket = scene.hand[:3, 3], scene.position_of(items["basket"])
        goal, gripper = _goal(hand, scene.width, corners, basket)
        turn = (DOWN * Rotation.from_quat(observation.sensors["robot0_eef_quat"]).inv()).as_rotvec()
        return [[*_velocity((goal - hand) * (1, 1, 0)) + _velocity((goal - hand) * (0, 0, 1)), *turn, gripper]]


def _goal(hand, width, corners, basket):
    """Where the fingertips should go, and what the fingers should do. `corners` are the object's."""
    low, high = corners.min(axis=0), corners.max(axis=0)
    top = corners[corners[:, 2] > high[2] - GRASP_DEPTH_M - 0.008]  # a bottle is held by its cap
    thickness = np.ptp(top[:, 1])
    grasp = np.array([*(top.min(axis=0) + top.max(axis=0))[:2] / 2, max(high[2] - GRASP_DEPTH_M, low[2] + LOWEST_M)])
    aside, above = np.linalg.norm((grasp - hand)[:2]), hand[2] - grasp[2]
    to_basket = np.linalg.norm((basket - grasp)[:2])
    if to_basket < 0.03 and low[2] < RELEASE_HEIGHT_M + 0.02:
        return hand, OPEN
    if aside < 0.03 and abs(above) < 0.025 and -0.02 < width - thickness < 0.003:
        hanging = hand[2] - low[2]
        height = np.interp(to_basket, [0.015, 0.06], [RELEASE_HEIGHT_M - 0.02, TRAVEL_HEIGHT_M])
        # It rises before it travels, to clear the other objects.
        share = 1 if to_basket < 0.06 else np.interp(low[2], [0.08, 0.17], [0, 1])
        across = (basket - grasp)[:2] * min(1, share * 0.08 / max(to_basket, 1e-6))
        return np.array([*hand[:2] + across, height + hanging]), CLOSE
    if aside < 0.012 and abs(above) < 0.01 and width > thickness - 0.012:
        return grasp, CLOSE
    # A funnel: the farther to the side the hand is, the higher it stays.
    is_open = width > min(thickness + 0.005, 0.075)
    heights = [grasp[2], high[2] + 0.02, max(TRAVEL_HEIGHT_M, high[2] + 0.04)]
    height = np.interp(aside if is_open else max(aside, 0.02), [0.007, 0.02, 0.07], heights)
    return np.array([*grasp[:2], height]), OPEN


def _velocity(shift):
    distance = max(np.linalg.norm(shift), 1e-9)
    return TOP_SPEED * np.tanh(distance / SLOWS_WITHIN_M) * shift / distance
