"""Starts an environment's episodes: those of a config, or those of a suite's split."""

import functools
import gc
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from simyard.config.layers import set_key
from simyard.config.settings import check
from simyard.errors import SimyardError
from simyard.scenes.config import SceneConfig
from simyard.spatial.nav_graph import NavGraph
from simyard.twin.config import AgentConfig, TaskConfig, TwinConfig
from simyard.twin.episode.setup import episode_maker
from simyard.twin.interfaces import suites
from simyard.twin.session import Session, open_scene
from simyard.twin.sim.loaded_scene import LoadedScene
from simyard.twin.sim.starts import StartFinder, ignore
from simyard.twin.tasks.episodes import EpisodeMaker
from simyard.twin.tasks.questions.balanced import TASKS_PER_BUILDING
from simyard.worlds.splits import FIRST_TRAINING, Split, checked_split, draw, suite_of


@dataclass(frozen=True)
class Episode:
    """An episode that has just begun."""

    session: Session
    graph: NavGraph | None = None  # one that the start is on, if one has been built
    info: dict[str, object] = field(default_factory=dict)


class EpisodeSource(Protocol):
    """Keeps scenes loaded, and starts the episode of any seed. Several environments may share one."""

    team: Sequence[AgentConfig]  # with the kind of task that each has

    def start(self, seed: int) -> Episode: ...


def episode_source(
    config: TwinConfig, sensors: Sequence[str] | None, suite: str | None, split: Split | None, buildings: int | None
) -> EpisodeSource:
    """Makes the source that an environment's arguments ask for."""
    if suite is not None:
        return SuiteEpisodes(config, sensors, suite, checked_split(split), buildings)
    if split is not None or buildings is not None:
        raise SimyardError("split and buildings need a suite, such as suite='twin_find'")
    return ConfigEpisodes(config.with_sensors(sensors, "the environment"))


class ConfigEpisodes:
    """Plays the config's own task in its own scene."""

    def __init__(self, config: TwinConfig) -> None:
        self._config = config
        self._scene = open_scene(config)
        self.team: Sequence[AgentConfig] = config.agent_configs

    def start(self, seed: int) -> Episode:
        return Episode(Session(self._config.with_values("simulation", seed=seed), self._scene))


class SuiteEpisodes:
    """Plays a suite's tasks as the evaluator does, with the config's body and camera, and its scene if it names one."""

    def __init__(
        self, config: TwinConfig, sensors: Sequence[str] | None, name: str, split: Split, buildings: int | None
    ) -> None:
        self._suite = suite_of("twin", name)
        self._split = split
        self._has_scene = "usd_path" in config.scene.model_fields_set
        if config.task != TaskConfig() or config.agents.team:
            raise SimyardError("the suite decides the task and the team; remove them from the config")
        if buildings is not None and (split != "train" or self._has_scene):
            raise SimyardError("buildings is a pool of generated buildings, so it needs split='train' and no scene")
        if buildings is not None and (not isinstance(buildings, int) or buildings < 1):
            raise SimyardError(f"buildings is a whole number from 1, not {buildings!r:.40}")
        self._buildings = buildings
        self._config = _for_suite(config, self._suite.kind).with_sensors(sensors, "the environment")
        variants = 2 if self._suite.kind == "answer" else 1  # of one building
        self._loaded = functools.lru_cache(variants * (buildings or 1))(self._load)
        self.team: Sequence[AgentConfig] = self.start(0).session.config.agent_configs

    def start(self, seed: int) -> Episode:
        number, trial_seed = draw(self._suite, self._split, seed)
        scene_config = self._scene_of(number)
        scene, maker = self._loaded(scene_config.model_dump_json())
        agents = list(self._config.agent_configs)
        if self._suite.kind == "answer":
            agents = [suites.with_question(agents[0], number, maker, self._has_scene)]
        else:
            episode = suites.episode_for(maker, self._suite.kind, number, self._has_scene)
            agents = suites.place_agents(agents, episode, maker)
        agents[0] = suites.turned_for(agents[0], number, trial_seed)
        config = self._config.with_agents(agents).with_values("simulation", seed=trial_seed)
        session = Session(config.model_copy(update={"scene": scene_config}), scene)
        return Episode(session, maker.graph, {"task": number, "scene": scene_config.usd_path})

    def _scene_of(self, number: int) -> SceneConfig:
        if self._has_scene:
            return self._config.scene
        if self._buildings:  # the pool's are the first training buildings
            number = FIRST_TRAINING + (number - FIRST_TRAINING) % (self._buildings * TASKS_PER_BUILDING)
        settings = suites.scene_settings(self._suite.kind, number)
        own = {key.removeprefix("scene."): value for key, value in settings.items()}
        return self._config.scene.model_copy(update=own)

    def _load(self, scene_json: str) -> tuple[LoadedScene, EpisodeMaker]:
        gc.collect()  # ended sessions are cycles that hold their buildings, and Python would let dozens pile up
        config = self._config.model_copy(update={"scene": SceneConfig.model_validate_json(scene_json)})
        scene = open_scene(config)
        starts = StartFinder(scene.space, config.agent_configs[0], ignore)
        return scene, episode_maker(scene, starts, config.camera)


def _for_suite(config: TwinConfig, kind: str) -> TwinConfig:
    data = config.model_dump(exclude_unset=True)
    for key, value in suites.suite_settings(kind, "duration" in config.simulation.model_fields_set).items():
        set_key(data, key, value)
    return check(TwinConfig, data, "the environment")
