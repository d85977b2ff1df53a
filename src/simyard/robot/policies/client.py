"""What a run tells the policies that pass its observations on to another process."""

from typing import TYPE_CHECKING

from simyard.robot.policies.base import RobotPolicy

if TYPE_CHECKING:
    from simyard.robot.benchmarks.base import Simulator
    from simyard.robot.config import RobotConfig


class PolicyClient(RobotPolicy):
    """A policy whose model runs in a server. It is Simyard's own code, so it may know more than the model is sent."""

    def check_config(self, config: "RobotConfig") -> None:
        """Refuses a run whose settings the server cannot follow, as far as it is known."""

    def set_episode(self, config: "RobotConfig", simulator: "Simulator", init_state: int) -> None:
        """Learns which episode comes next, before `begin_episode`, for a protocol that says so."""
