"""A simulator whose every reset is perturbed. A replay loads the same one, so a record needs only the config."""

from collections.abc import Callable, Mapping
from functools import partial
from types import MappingProxyType

import numpy as np

from simyard.physics.visual_fields import visual_fields
from simyard.robot.benchmarks.libero.assets import assets_folder
from simyard.robot.benchmarks.libero.simulator import LiberoSimulator
from simyard.robot.benchmarks.libero.tasks import LiberoTask
from simyard.robot.config import RobotConfig
from simyard.robot.robustness.perturbations import background, camera, generator, layout, light, noise, robot
from simyard.robot.specs.observations import Sensors


class PerturbedSimulator(LiberoSimulator):
    """Perturbs each reset on every axis but `language`, which changes only what the policy is told."""

    _levels: Mapping[str, int] = MappingProxyType({})  # none yet, for the reset that loading makes

    def __init__(self, task: LiberoTask, config: RobotConfig) -> None:
        super().__init__(task, config)
        self._levels = {perturbation.axis: perturbation.level for perturbation in config.perturb}
        self._seed = config.seed
        self._assets = assets_folder(config.assets)
        self._plain_textures = list(self.textures)
        self._plain_looks = [(array, array.copy()) for array in visual_fields(self.physics.model)]
        if "noise" in self._levels:
            self.cameras.effect_now = self._noise_now

    def reset(self, init_state: int, *, settle: bool = True) -> None:
        self._init_state = init_state
        if self._levels:
            self._change_looks()
        super().reset(init_state, settle=settle)
        if level := self._levels.get("layout"):
            layout.move_objects(self, level, self._generator("layout"))
        if level := self._levels.get("robot"):
            robot.move_hand(self, level, self._generator("robot"))
            self._judge()
            self.physics.capture()

    def _change_looks(self) -> None:
        for array, plain in self._plain_looks:
            array[:] = plain
        if level := self._levels.get("camera"):
            camera.orbit(self.physics.model, self.items.layout.table_origin[2], level, self._generator("camera"))
        if level := self._levels.get("light"):
            light.relight(self.physics.model, level, self._generator("light"))
        if level := self._levels.get("background"):
            room = background.room_textures(self.physics.model, self.items.layout)
            rng = self._generator("background")
            self.textures[:] = background.covered(self._plain_textures, room, self._assets, level, rng)

    def _noise_now(self) -> Callable[[Sensors], Sensors]:
        """Seeds the noise by the simulated time, so that it does not matter when or how often a moment is drawn."""
        time_ms = round(1000 * self.physics.data.time)
        new_generator = partial(generator, "noise", self._seed, self.task, self._init_state, time_ms)
        level = self._levels["noise"]
        return lambda pictures: noise.degraded(pictures, level, new_generator())

    def _generator(self, axis: str) -> np.random.Generator:
        return generator(axis, self._seed, self.task, self._init_state)
