"""Adds perturbations to LIBERO."""

from simyard.robot.benchmarks.base import Simulator
from simyard.robot.benchmarks.libero.benchmark import LiberoBenchmark
from simyard.robot.benchmarks.libero.tasks import LiberoTask
from simyard.robot.config import RobotConfig
from simyard.robot.specs.presets import Preset


class PerturbableLibero(LiberoBenchmark):
    """Loads a perturbed simulator for a config that has `perturb`, and the plain one for any other."""

    def _simulator(self, task: LiberoTask, preset: Preset, config: RobotConfig) -> Simulator:
        if not config.perturb:
            return super()._simulator(task, preset, config)
        from simyard.robot.robustness.perturbations.simulator import PerturbedSimulator

        simulator = PerturbedSimulator.of(task, preset, config)
        simulator.perturb(config)
        return simulator
