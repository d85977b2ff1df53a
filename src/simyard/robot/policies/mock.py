"""A stand-in that moves at random."""

from typing import Any

import numpy as np

from simyard.robot.policies.base import Policy

CHUNK = 8
LARGEST = 0.1


class MockPolicy(Policy):
    stand_in = True
    uses_images = False

    def __init__(self, **_: Any) -> None:
        self.robot_state_keys: list[str] = []
        self._dice = np.random.default_rng(0)

    @property
    def provider_name(self) -> str:
        return "mock"

    def set_robot_state_keys(self, robot_state_keys: list[str]) -> None:
        self.robot_state_keys = robot_state_keys

    async def reset(self, seed: int) -> None:
        self._dice = np.random.default_rng(seed)

    async def get_actions(
        self, observation_dict: dict[str, Any], instruction: str, **kwargs: Any
    ) -> list[dict[str, Any]]:
        """Beside each action is one number for each state key, which strands-robots-sim's scripts expect."""
        rows = self._dice.uniform(-LARGEST, LARGEST, (CHUNK, 7)).tolist()
        return [{key: row[n % 7] for n, key in enumerate(self.robot_state_keys)} | {"action": row} for row in rows]
