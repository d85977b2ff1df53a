"""What the sensors could see at one instant, kept so that an observation is only worked out when it is wanted."""

from dataclasses import dataclass
from typing import Any

import mujoco
import numpy as np

_FIELDS = ("qpos", "qvel", "xpos", "xquat", "xmat", "site_xpos", "site_xmat")
_VIEW_FIELDS = ("cam_xpos", "cam_xmat", "light_xpos", "light_xdir")


@dataclass(frozen=True)
class SensorSnapshot:
    """Copies of the few arrays of MuJoCo's that readings and pictures need."""

    arrays: dict[str, np.ndarray]
    site_colours: np.ndarray  # a stove's glow is a site that comes and goes

    @classmethod
    def of(cls, model: mujoco.MjModel, data: mujoco.MjData) -> "SensorSnapshot":
        return cls({name: getattr(data, name).copy() for name in (*_FIELDS, *_VIEW_FIELDS)}, model.site_rgba.copy())

    def readings(self, env: Any, *, objects: bool) -> dict[str, np.ndarray]:
        """LIBERO's observation less the pictures, under its names. No real robot senses the objects' poses."""
        from robosuite.utils import transform_utils as poses

        robot, qpos, qvel = env.robots[0], self.arrays["qpos"], self.arrays["qvel"]
        places, turns = self.arrays["xpos"], self.arrays["xquat"][:, [1, 2, 3, 0]]
        joints = qpos[robot._ref_joint_pos_indexes]
        wrist = env.sim.model.body_name2id(robot.robot_model.eef_name)
        hand = self.arrays["site_xpos"][robot.eef_site_id], turns[wrist]
        body = {
            "robot0_joint_pos": joints,
            "robot0_joint_pos_cos": np.cos(joints),
            "robot0_joint_pos_sin": np.sin(joints),
            "robot0_joint_vel": qvel[robot._ref_joint_vel_indexes],
            "robot0_eef_pos": hand[0].copy(),
            "robot0_eef_quat": hand[1],
            "robot0_gripper_qpos": qpos[robot._ref_gripper_joint_pos_indexes],
            "robot0_gripper_qvel": qvel[robot._ref_gripper_joint_vel_indexes],
        }
        proprioception = {"robot0_proprio-state": np.concatenate(list(body.values()))}
        if not objects:
            return body | proprioception
        into_hand = poses.pose_inv(poses.pose2mat(hand))
        things: dict[str, np.ndarray] = {}
        for name in env.objects_dict:
            pose = places[env.obj_body_id[name]].copy(), turns[env.obj_body_id[name]]
            relative = poses.mat2pose(into_hand.dot(poses.pose2mat(pose)))
            keys = (f"{name}_{key}" for key in ("pos", "quat", "to_robot0_eef_pos", "to_robot0_eef_quat"))
            things |= dict(zip(keys, (*pose, *relative), strict=True))
        return body | things | proprioception | {"object-state": np.concatenate(list(things.values()))}
