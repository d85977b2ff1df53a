"""A simulator whose episodes begin where demonstrations did."""

from dataclasses import replace

import mujoco
import numpy as np

from simyard.robot.benchmarks.libero.own_tasks import OwnTask
from simyard.robot.benchmarks.libero.simulator import LiberoSimulator
from simyard.worlds.splits import is_training

FIRST_FINGER = 7  # among the joints
FINGER_TRAVEL_M = 0.04


class DemonstratedSimulator(LiberoSimulator):
    """Also puts the fixtures where each demonstration had them, and never waits for things to settle."""

    task: OwnTask

    def reset(self, init_state: int, *, settle: bool = False) -> None:
        super().reset(init_state, settle=is_training(init_state))
        if is_training(init_state):  # it is sampled, and no demonstration began there
            return
        physics = self.physics
        for name, pose in self.task.fixtures[init_state].items():
            body = physics.model.body(self._env.fixtures_dict[name].root_body)
            body.pos = pose[:3]
            body.quat = pose[3:]
        mujoco.mj_forward(physics.model, physics.data)
        if physics.data.time:
            self._catch_up_controller()
        self._judge()
        physics.capture()

    def _catch_up_controller(self) -> None:
        """Fits the controller, which no state holds, to a start that is part of the way through an episode.

        After a reset it would steer the first step by the arm's pose from before, and half close the fingers.
        """
        state = self.physics.get_state()
        opening = np.clip(self.physics.data.qpos[FIRST_FINGER] / FINGER_TRAVEL_M, 0, 1)
        self.physics.set_state(replace(state, arm=replace(state.arm, grip=float(1 - 2 * opening), at_reset=None)))
