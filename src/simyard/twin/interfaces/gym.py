"""The twin for Gymnasium, and for PettingZoo with several agents. Success earns 1, once."""

import functools
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import gymnasium
import numpy as np
import pettingzoo
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, SyncVectorEnv

from simyard.errors import SimyardError, require_extra

require_extra("twin")

from simyard.embodied.camera import CameraConfig  # noqa: E402
from simyard.twin.agents.embodied import EmbodiedAgent  # noqa: E402
from simyard.twin.agents.minds.base import Percept  # noqa: E402
from simyard.twin.config import AgentConfig, TwinConfig  # noqa: E402
from simyard.twin.interfaces.coach import TwinCoach  # noqa: E402
from simyard.twin.interfaces.episode_source import EpisodeSource, episode_source  # noqa: E402
from simyard.twin.interfaces.gym_actions import MAX_TEXT, action_space, move_of  # noqa: E402
from simyard.twin.interfaces.tool_results import task_text  # noqa: E402
from simyard.twin.sensors.masks import NOTHING  # noqa: E402
from simyard.twin.session import Session  # noqa: E402
from simyard.worlds.episode_seeds import EpisodeSeeds  # noqa: E402
from simyard.worlds.signals import Signal, Signals, checked_signals  # noqa: E402
from simyard.worlds.spaces import Words, picture  # noqa: E402
from simyard.worlds.splits import Split  # noqa: E402

FARTHEST_M = 1e9
INFO_KEYS = ("parse_status", "collided_with", "success")

gymnasium.register("simyard/Twin-v0", f"{__name__}:TwinEnv", vector_entry_point=f"{__name__}:TwinVectorEnv")


class TwinParallelEnv(pettingzoo.ParallelEnv):  # type: ignore[misc]
    """The twin as a PettingZoo environment.

    An action is a sentence of the motion language, which may also speak, or five numbers from -1 to 1.

    Where a goal needs `done`, a sixth number above 0 says it. A question is answered in a sentence.

    With `agents.actions: discrete`, one whole number takes the place of the five.
    """

    metadata: ClassVar = {"name": "simyard_twin_v1", "render_modes": []}
    render_mode = None

    def __init__(
        self,
        config: TwinConfig | None = None,
        *,
        suite: str | None = None,
        split: Split | None = None,
        buildings: int | None = None,
        privileged: Sequence[Signal] = (),
        text_actions: bool = False,
        record: bool = False,
        sensors: Sequence[str] | None = None,
        _episodes: EpisodeSource | None = None,
    ) -> None:
        """Plays the config's task, or the tasks of a `suite`'s `split`, in a pool of so many `buildings` if given.

        `sensors` takes the place of each agent's `agents.sensors`.
        """
        config = config or TwinConfig()
        self._privileged = checked_signals(privileged)
        self._is_recorded = record
        self._episodes = _episodes or episode_source(config, sensors, suite, split, buildings)
        simulation = config.simulation
        self._seeds = EpisodeSeeds(simulation.seed if "seed" in simulation.model_fields_set else None)
        self._session: Session | None = None
        team = self._episodes.team
        self.possible_agents = [agent.name for agent in team]
        self.agents = list[str]()
        self.observation_spaces = {agent.name: _observation_space(agent, config.camera) for agent in team}
        self.action_spaces = {agent.name: action_space(agent, text_actions) for agent in team}

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> tuple[dict[str, Any], dict[str, Any]]:
        """Starts an episode.

        With a suite or `task.episode`, each seed gives another episode. Each agent's info has the seed that was used.
        """
        self.close()
        seed = self._seeds.take(seed)
        episode = self._episodes.start(seed)
        self._session = session = episode.session
        if self._is_recorded:
            session.record(outside_agent=True, through="environment", privileged=self._privileged)
        self.agents = session.active
        self._paid: set[str] = set()
        self._coaches = {
            name: TwinCoach(agent, self.action_spaces[name], episode.graph) for name, agent in session.agents.items()
        }
        self._signals = {name: Signals(self._privileged, coach) for name, coach in self._coaches.items()}
        observations, infos = self._observed(session, self.agents)
        for name, info in infos.items():
            _, signals = self._signals[name].read()
            info |= {"seed": seed, **episode.info, **signals}
        return observations, infos

    def step(self, actions: Mapping[str, object]) -> tuple[dict[str, Any], ...]:
        """Makes one decision for every agent. An agent with no action stays where it is."""
        if not (session := self._session) or not self.agents:
            raise SimyardError("no episode is under way; call reset")
        acting = [name for name in self.agents if name in actions]
        events = session.act({name: move_of(actions[name], session.agents[name].config) for name in acting})
        ended = {name: name not in session.active for name in events}
        duration = session.config.simulation.duration
        goes_on = {name: ended[name] or session.agents[name].judge.expected.again for name in events}
        cut_short = {name: event.step + 1 >= duration and not goes_on[name] for name, event in events.items()}
        self.agents = [name for name in self.agents if not (ended[name] or cut_short[name])]
        successful = {name for name in events if _has_succeeded(session.agents[name].judged)}
        rewards = {name: float(name in successful - self._paid) for name in events}
        self._paid |= successful
        observations, infos = self._observed(session, list(events))
        infos = {name: {key: getattr(event, key) for key in INFO_KEYS} | infos[name] for name, event in events.items()}
        for name, info in infos.items():
            action = actions.get(name, "")
            is_scaled = not (isinstance(action, str) or session.agents[name].config.discrete)
            info["out_of_range"] = is_scaled and bool(np.abs(np.asarray(action, float)).max() > 1)
            self._coaches[name].note(action)
            gain, signals = self._signals[name].read()
            rewards[name] += gain
            info |= signals
        return observations, rewards, ended, cut_short, infos

    def close(self) -> None:
        if self._session:
            self._session.close()

    def _observed(self, session: Session, names: list[str]) -> tuple[dict[str, Any], dict[str, Any]]:
        observations, infos = {}, {}
        for name in names:
            seen = session.observe(name)
            space = self.observation_spaces[name]
            observations[name] = _observation(seen, session.agents[name].config, space)
            infos[name] = _info(seen)
        return observations, infos


def _has_succeeded(judged: list[EmbodiedAgent]) -> bool:
    return bool(judged) and all(agent.judge.has_succeeded for agent in judged)


def _observation_space(agent: AgentConfig, camera: CameraConfig) -> spaces.Dict:
    size = camera.height, camera.width
    parts: dict[str, spaces.Space[Any]] = {
        "image": picture(*size),
        "pose": spaces.Box(-FARTHEST_M, FARTHEST_M, (5,), np.float32),
        "task": Words(max(MAX_TEXT, len(task_text(agent.task)))),
        "heard": Words(MAX_TEXT),
    }
    if "depth" in agent.sensors:
        parts["depth"] = spaces.Box(0, camera.far, size, np.float32)
    if "masks" in agent.sensors:
        parts["masks"] = spaces.Box(NOTHING, np.iinfo(np.int32).max - 1, size, np.int32)
    if "camera" in agent.sensors:
        parts["intrinsics"] = spaces.Box(0, max(camera.focal_px, *size), (3, 3), np.float64)
        parts["camera_to_world"] = spaces.Box(-FARTHEST_M, FARTHEST_M, (4, 4), np.float64)
    return spaces.Dict(list(parts.items()))


def _observation(seen: Percept, agent: AgentConfig, space: spaces.Dict) -> dict[str, object]:
    usual = {
        "image": seen.sensors.rgb if seen.sensors else seen.rgb.copy(),  # a reading has its own copy
        "pose": np.array([*seen.pose.feet, seen.pose.yaw, seen.pose.pitch], np.float32),
        "task": task_text(agent.task),
        "heard": "\n".join(f"{speaker}: {words}" for speaker, words in seen.heard)[-MAX_TEXT:],
    }
    return {key: usual[key] if key in usual else getattr(seen.sensors, key) for key in space}


def _info(seen: Percept) -> dict[str, object]:
    """Collects what has no fixed size, and so fits no space."""
    info: dict[str, object] = {}
    if seen.sensors and seen.sensors.objects is not None:
        info["objects"] = seen.sensors.objects
    if seen.pictures:
        info["pictures"] = tuple((shown.caption, shown.rgb.copy()) for shown in seen.pictures)
    return info


class TwinEnv(gymnasium.Env[dict[str, Any], Any]):
    """The twin as a Gymnasium environment for one agent. Its options are those of TwinParallelEnv."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 1}  # noqa: RUF012

    def __init__(self, config: TwinConfig | None = None, *, render_mode: str | None = None, **options: Any) -> None:
        self._team = TwinParallelEnv(config, **options)
        if len(self._team.possible_agents) > 1:
            raise SimyardError("this config or suite has several agents; use TwinParallelEnv")
        self.render_mode = render_mode
        (self._name,) = self._team.possible_agents
        self.observation_space = self._team.observation_space(self._name)
        self.action_space = self._team.action_space(self._name)

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[dict[str, Any], dict[str, Any]]:
        super().reset(seed=seed)
        self._latest, info = (by_agent[self._name] for by_agent in self._team.reset(seed))
        return self._latest, info

    def step(self, action: Any) -> tuple[dict[str, Any], float, bool, bool, dict[str, Any]]:
        results = self._team.step({self._name: action})
        self._latest, reward, ended, cut_short, info = (by_agent[self._name] for by_agent in results)
        return self._latest, reward, ended, cut_short, info

    def render(self) -> Any:
        return self._latest["image"].copy() if self.render_mode else None

    def close(self) -> None:
        self._team.close()


class TwinVectorEnv(SyncVectorEnv):
    """Copies of TwinEnv in one process, which share loaded scenes. Its other options are those of TwinEnv."""

    def __init__(
        self,
        num_envs: int,
        config: TwinConfig | None = None,
        *,
        autoreset_mode: str | AutoresetMode = AutoresetMode.NEXT_STEP,
        **options: Any,
    ) -> None:
        if num_envs < 1:
            raise SimyardError("num_envs must be at least 1")
        config = config or TwinConfig()
        configs = [config] * num_envs
        if "seed" in config.simulation.model_fields_set:  # or else all would play the same episodes
            configs = [config.with_values("simulation", seed=config.simulation.seed + n) for n in range(num_envs)]
        chosen = {key: options.get(key) for key in ("sensors", "suite", "split", "buildings")}
        episodes = episode_source(config, **chosen)
        makers = [functools.partial(TwinEnv, own, _episodes=episodes, **options) for own in configs]
        super().__init__(makers, autoreset_mode=autoreset_mode)
