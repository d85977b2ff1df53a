"""`learned` with a shaky hand, so that an evaluation has agents whose order is known."""

import numpy as np

from simyard.robot.policies.base import Observation
from simyard.robot.policies.learned.policy import LearnedPolicy


class NoisyLearned(LearnedPolicy):
    """Adds Gaussian noise to each move. `noise` is its standard deviation, where a move runs from -1 to 1."""

    def __init__(self, noise: float) -> None:
        super().__init__()
        self.provider_name = f"learned with noise {noise:g}"
        self._noise = noise

    def act(self, observation: Observation) -> np.ndarray:
        actions = super().act(observation).copy()
        rng = np.random.default_rng([observation.seed, observation.step])
        actions[:, :3] += rng.normal(0, self._noise, (len(actions), 3))
        return actions.clip(-1, 1)
