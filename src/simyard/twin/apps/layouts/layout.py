"""One of the layouts that are compared, loaded, and what it makes of a start or a goal."""

import functools
import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from simyard.embodied.language.description import Description
from simyard.scenes.building.lookup import regions_to_stand_in
from simyard.scenes.building.objects import named_objects
from simyard.scenes.building.regions import is_in_any
from simyard.scenes.building.words import in_words
from simyard.scenes.model import SceneError
from simyard.spatial.body import NOBODY
from simyard.spatial.pose import Point, Pose
from simyard.twin.apps.layouts.trips import Trip
from simyard.twin.config import GoalConfig, TaskConfig, TwinConfig
from simyard.twin.episode.setup import EPISODE_PITCH_DEG, episode_maker
from simyard.twin.session import open_scene
from simyard.twin.sim.starts import StartFinder, Warn
from simyard.twin.tasks.targets import target_of

ON_THE_SPOT_M = 1e-6  # a start that has to move at all is no longer the same start


class Layout:
    """One of the scenes that are compared. `config` has this layout's scene, one agent, and no start."""

    def __init__(self, name: str, config: TwinConfig, warn: Warn) -> None:
        self.name = name
        self.config = config
        self.scene = open_scene(config)
        self._geometry = self.scene.space.scene
        self._starts = StartFinder(self.scene.space, config.agent_configs[0], warn)
        self.why_not_a_goal = functools.cache(self._why_not_a_goal)

    def goal_names(self) -> set[str]:
        """Lists its rooms, its labelled things, and the things that generated trips lead to."""
        return {*map(_named, named_objects(self._geometry)), *(region.name for region in self._geometry.regions)}

    def why_not_a_room(self, name: str) -> str | None:
        """Says why the name is not a room here. Returns None if it is one."""
        try:
            regions_to_stand_in(self._geometry, name)
        except SceneError as error:
            return str(error)
        return None

    def is_in_room(self, name: str, feet: Point) -> bool:
        return bool(is_in_any(regions_to_stand_in(self._geometry, name), np.array([feet]))[0])

    def start_in(self, room: str) -> Pose | None:
        """Finds where a run that is told to start in the room would. None if the body fits nowhere in it."""
        try:
            return self._starts.in_room(room, None, NOBODY)
        except SceneError:
            return None

    def standing_at(self, x: float, y: float, z: float | None = None) -> Point | None:
        """Places the feet on the floor there. None if the spot is blocked, has no floor or is outside."""
        if self._starts.is_outside(x, y):
            return None
        try:
            feet = self._starts.near(x, y, z, NOBODY)
        except SceneError:
            return None
        is_level = z is None or abs(feet[2] - z) <= self._starts.body.hull.step_height
        return feet if is_level and math.dist(feet[:2], (x, y)) <= ON_THE_SPOT_M else None

    def generated_trips(self, count: int) -> Iterator[Trip]:
        """Yields the episodes of `twin episodes`, or their starts with the config's own goal."""
        config = self.config
        maker = episode_maker(self.scene, self._starts, self.config.camera)
        for number in range(count):
            if goal := config.task.goal:
                start = maker.any_start(config.simulation.seed * count + number)
            else:
                episode = maker.episode(config.simulation.seed, number, config.task.episode_kind)
                start = episode.start
                goal = _by_name(episode.goal)
            yield Trip(start=start.feet, yaw=start.yaw, goal=goal)

    def config_for(self, trip: Trip, start: Pose) -> TwinConfig:
        """Makes an ordinary config, which `twin run` would run the same."""
        agent = self.config.agent_configs[0]
        start = replace(start, pitch=EPISODE_PITCH_DEG if agent.start_pitch is None else agent.start_pitch)
        task = agent.task if agent.task.goal == trip.goal else TaskConfig(goal=trip.goal)
        return self.config.with_agents([agent.starting_at(start, task=task)])

    def _why_not_a_goal(self, target: str | Description | Point) -> str | None:
        try:
            target_of(self.scene.space, target)
        except SceneError as error:
            return str(error).removeprefix("task.goal: ")
        return None


def _by_name(goal: GoalConfig) -> GoalConfig:
    names = tuple(_named(target) if isinstance(target, str) else target for target in goal.targets)
    return goal.model_copy(update={"visit": names} if goal.visit else {"see" if goal.see else "reach": names[0]})


def _named(target: str) -> str:
    """Names a target in words where it can, since another file may keep the same thing at another path."""
    return in_words(target) if target.startswith("/") else target
