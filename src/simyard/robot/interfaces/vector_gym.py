"""Many LIBERO environments in one process, which share their meshes and textures."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, SyncVectorEnv

from simyard.errors import SimyardError
from simyard.robot.benchmarks.libero.tasks import find_task
from simyard.robot.episode.start_order import StartOrder
from simyard.robot.gym import Options, RobotEnv, SavedState
from simyard.robot.specs.observations import Sensors


class RobotVectorEnv(SyncVectorEnv):
    """Runs many environments, and deals tasks out in turn. Those of one task take turns through its initial states."""

    def __init__(
        self,
        num_envs: int,
        suite: str = "libero_spatial",
        task: int | str | Sequence[int | str] = 0,
        *,
        autoreset_mode: str | AutoresetMode = AutoresetMode.NEXT_STEP,
        **settings: Any,
    ) -> None:
        """Makes the environments. `settings` are RobotEnv's."""
        asked = np.atleast_1d(np.array(task, object)).tolist()
        if not 1 <= len(asked) <= num_envs:
            raise SimyardError(
                f"{num_envs} environments cannot hold {len(asked)} tasks; each has one, and none is empty"
            )
        tasks = [find_task(suite, str(asked[index % len(asked)])).index for index in range(num_envs)]
        orders = {task: StartOrder() for task in tasks}
        self._ranks = [tasks[:index].count(task) for index, task in enumerate(tasks)]  # among those of its task
        members = [
            partial(_Member, suite, task, orders[task], index, num_envs, **settings) for index, task in enumerate(tasks)
        ]
        super().__init__(members, autoreset_mode=autoreset_mode)

    def reset(
        self, *, seed: int | list[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Resets every environment. With one seed, k, the environments of each task start from k, k + 1 and so on."""
        seeds: list[int | None] | None = [seed + rank for rank in self._ranks] if isinstance(seed, int) else seed
        return super().reset(seed=seeds, options=options)

    def save_state(self) -> tuple[SavedState, ...]:
        """Saves every environment's moment, for `reset(options={"state": ...})`."""
        return self.call("save_state")


class _Member(RobotEnv):
    _stride_after_a_seed = 1  # its order is shared with its neighbours

    def __init__(self, suite: str, task: int, order: StartOrder, index: int, count: int, **settings: Any) -> None:
        super().__init__(suite, task, **settings)
        self._order = order
        self._index = index
        self._count = count

    def reset(self, *, seed: int | None = None, options: Options = None) -> tuple[Sensors, dict[str, object]]:
        """Resets with its own options. Each is one value for all the environments, or a list with one for each."""
        own = {name: self._own(name, value) for name, value in (options or {}).items()}
        return super().reset(seed=seed, options=own)

    def _own(self, name: str, value: object) -> object:
        if not isinstance(value, list | tuple | range | np.ndarray):
            return value
        if len(value) != self._count:
            raise SimyardError(f"the option {name} has {len(value)} values for {self._count} environments")
        return value[self._index]
