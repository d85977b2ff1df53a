"""Puts a loaded scene where stock LIBERO's k-th reset would, without loading it again.

An initial state holds only joints. Fixtures such as the stove are placed by each reset, from numpy's global generator.
"""

import copy
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import mujoco
import numpy as np

from simyard.errors import SimyardError
from simyard.robot.benchmarks.global_generator import borrowed_generator, seed_for_training
from simyard.worlds.splits import is_training

# LeRobot gives each episode of a batch an environment of its own, which it builds and resets once before seeding it.
LOADS_BEFORE_LEROBOTS_RESET = 2
# LIBERO itself tries for ever, and a user's regions may have no room.
MAX_ATTEMPTS = 20
SET_BY_A_RESET = ("body_pos", "body_quat", "site_rgba")


class Resets:
    """Remembers the generator's state before each reset, so that episodes can run in any order."""

    def __init__(self, env: Any, seed: int, *, seeds_each_episode: bool) -> None:
        self._seed = seed
        self._seeds_each_episode = seeds_each_episode
        self._env = env
        self._model = env.sim.model._model
        self._as_loaded = {name: getattr(self._model, name).copy() for name in SET_BY_A_RESET}
        self._glows = {
            name: copy.copy(env.get_object(name).object_properties["vis_site_names"])
            for name in env.visualization_sites_list
        }
        self._joint_samplers = list(env.object_property_initializers)
        # Before each reset: the generator, and how many times stock LIBERO has loaded the scene.
        self._before: list[tuple[Any, int]] = [(np.random.RandomState(seed).get_state(), 1)]

    def reset(self, number: int) -> None:
        with borrowed_generator(), self._without_contacts():
            if is_training(number):
                seed_for_training(self._seed, number)
                self._place(1)
                return
            if self._seeds_each_episode:
                np.random.seed((self._seed + number) % 2**32)
                self._place(LOADS_BEFORE_LEROBOTS_RESET)
                return
            for episode in range(min(number, len(self._before) - 1), number + 1):
                state, loads = self._before[episode]
                np.random.set_state(state)
                loads = self._place(loads)
                if episode + 1 == len(self._before):
                    self._before.append((np.random.get_state(), loads))

    def _place(self, loads: int) -> int:
        """Tries until nothing overlaps, and returns the new count of loads."""
        for count in range(loads + 1, loads + 1 + MAX_ATTEMPTS):
            if self._attempt(count):
                return count
        raise SimyardError("the objects do not fit in their regions without overlapping; widen the :ranges")

    @contextmanager
    def _without_contacts(self) -> Iterator[None]:
        """Turns contacts off. Until things are placed they all lie at the origin, where finding contacts is slow."""
        flags = self._model.opt.disableflags
        self._model.opt.disableflags = flags | mujoco.mjtDisableBit.mjDSBL_CONTACT.value
        try:
            yield
        finally:
            self._model.opt.disableflags = flags

    def _attempt(self, loads: int) -> bool:
        from robosuite.utils.errors import RandomizationError

        for name, values in self._as_loaded.items():
            getattr(self._model, name)[:] = values
        for name, glows in self._glows.items():
            self._env.get_object(name).object_properties["vis_site_names"].update(glows)
        # Each load adds the samplers to LIBERO's list once more, and each of them draws a number.
        self._env.object_property_initializers = self._joint_samplers * loads
        with suppress(RandomizationError):
            self._env.reset()
            return True
        return False
