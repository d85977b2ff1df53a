"""Adds perturbations to LIBERO."""

from simyard.robot.benchmarks.base import Simulator
from simyard.robot.benchmarks.libero.benchmark import LiberoBenchmark
from simyard.robot.benchmarks.libero.tasks import LiberoTask
from simyard.robot.config import RobotConfig


class PerturbableLibero(LiberoBenchmark):
    """Loads a perturbed simulator for a config that has `perturb`, and the plain one for any other."""

    def load(self, task: LiberoTask, config: RobotConfig) -> Simulator:
        if not config.perturb:
            return super().load(task, config)
        from simyard.robot.robustness.perturbations.simulator import PerturbedSimulator

        return PerturbedSimulator(task, config)
