"""A simulator whose every reset is perturbed. A replay loads the same one, so a record needs only the config."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from simyard.robot.benchmarks.libero.assets import assets_folder
from simyard.robot.benchmarks.libero.simulator import LiberoSimulator
from simyard.robot.benchmarks.libero.tasks import LiberoTask
from simyard.robot.config import RobotConfig
from simyard.robot.robustness.perturbations import background, camera, generator, layout, light, noise, robot
from simyard.robot.specs.observations import CAMERAS, Sensors


class PerturbedSimulator(LiberoSimulator):
    """Every axis but `language`, which changes only what the policy is told."""

    def __init__(self, task: LiberoTask, config: RobotConfig, **options: Any) -> None:
        self._levels: dict[str, int] = {}  # the base class resets once as it loads
        super().__init__(task, **options)
        self._levels = {each.axis: each.level for each in config.perturb}
        self._seed, self._assets = config.seed, assets_folder(config.assets)
        self._plain_textures = list(self.textures)
        self._plain_looks = [(array, array.copy()) for array in (*camera.arrays(self.model), *light.arrays(self.model))]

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
            self._capture()

    def pictures(self, cameras: Sequence[str] = CAMERAS) -> Sensors:
        return self._through_sensor(functools.partial(super().pictures, cameras))()

    def snapshot(self) -> Callable[[], Sensors]:
        return self._through_sensor(super().snapshot())

    def _change_looks(self) -> None:
        for array, plain in self._plain_looks:
            array[:] = plain
        if level := self._levels.get("camera"):
            camera.orbit(self.model, self.layout.table_origin[2], level, self._generator("camera"))
        if level := self._levels.get("light"):
            light.relight(self.model, level, self._generator("light"))
        if level := self._levels.get("background"):
            room, rng = background.room_textures(self.model, self.layout), self._generator("background")
            self.textures[:] = background.covered(self._plain_textures, room, self._assets, level, rng)

    def _through_sensor(self, draw: Callable[[], Sensors]) -> Callable[[], Sensors]:
        """The noise follows from the simulated time, so it does not matter when or how often a moment is drawn."""
        if not (level := self._levels.get("noise")):
            return draw
        new_rng = functools.partial(
            generator, "noise", self._seed, self.task, self._init_state, round(1000 * self.data.time)
        )
        return lambda: noise.degraded(draw(), level, new_rng())

    def _generator(self, axis: str) -> np.random.Generator:
        return generator(axis, self._seed, self.task, self._init_state)
