"""The town for PettingZoo. Each agent is a player, and earns 1 for each errand of theirs that the world verifies."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
import pettingzoo
from gymnasium import spaces

from simyard.errors import SimyardError
from simyard.town.interfaces.coach import TownCoach
from simyard.town.interfaces.trials.tasks import ASKER, ErrandTest, task_from
from simyard.town.minds.settings import MindSource
from simyard.town.rules.errands.request_parser import MAX_CHARS
from simyard.town.scenario.files import load_scenario
from simyard.town.session import Town
from simyard.town.state.clock import HOUR
from simyard.town.state.scenario import Scenario
from simyard.town.views import heard_by
from simyard.worlds.episode_seeds import EpisodeSeeds
from simyard.worlds.signals import Signal, Signals, checked_signals
from simyard.worlds.spaces import Words
from simyard.worlds.splits import Draw, Split, checked_split, draw, suite_of

KINDS = ("wait", "walk", "chat", "tell", "assign")
MAX_HEARD = 4000  # characters in one observation


class TownParallelEnv(pettingzoo.ParallelEnv):  # type: ignore[misc]  # PettingZoo has no types
    """A town in which each agent is a player.

    An action's `kind`, `resident` and `place` are indices into `kinds`, `residents` and `places`.

    With a `suite` there is one player, who earns 1 only for the errand that its `task` asks for.
    """

    metadata: ClassVar = {"name": "simyard_town_v1", "render_modes": []}
    render_mode = None
    kinds = KINDS

    def __init__(
        self,
        scenario: Scenario | None = None,
        *,
        suite: str | None = None,
        split: Split | None = None,
        privileged: Sequence[Signal] = (),
        players: int | None = None,
        step_s: int = 60,
        hours: float = 4,
        mind: MindSource | None = None,
    ) -> None:
        """There are two `players` unless another number, or a suite, is given."""
        self._privileged = checked_signals(privileged)
        self._suite = None if suite is None else (suite_of("town", suite), checked_split(split))
        if self._suite:
            if scenario or players not in (None, 1):
                raise SimyardError("a town suite has one player in Larkmead, so it takes no scenario and no players")
            self._test_of(0)
        elif split is not None or self._privileged:
            raise SimyardError("split and privileged need a suite, such as suite='town_errands'")
        if players is None:
            players = 1 if self._suite else 2
        self._coach: TownCoach | None = None
        self._task: dict[str, str] = {}
        self._scenario = scenario or load_scenario()
        self._mind = mind
        self._step_s = step_s
        self._seconds = hours * HOUR
        self._seeds = EpisodeSeeds()
        self._town: Town | None = None
        self.residents = [resident.id for resident in self._scenario.residents]
        self.places = [place.id for place in self._scenario.places]
        self.possible_agents = [f"player_{number}" for number in range(players)]
        self.agents = list[str]()
        texts = {key: Words(MAX_HEARD) for key in (("heard", "task") if self._suite else ("heard",))}
        self.observation_spaces = {
            name: spaces.Dict(
                [("hours", spaces.Box(0, 1e6, (1,))), ("position", spaces.Box(0, 1e6, (2,))), *texts.items()]
            )
            for name in self.possible_agents
        }
        choices = {"kind": KINDS, "resident": self.residents, "place": self.places}
        self.action_spaces = {
            name: spaces.Dict(
                {key: spaces.Discrete(len(options)) for key, options in choices.items()} | {"text": Words(MAX_CHARS)}
            )
            for name in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Dict:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> tuple[dict[str, Any], dict[str, Any]]:
        self.close()
        seed = self._seeds.take(seed)
        test, episode = self._test_of(seed) if self._suite else (None, None)
        town = self._town = Town(None, self._scenario, seed=episode.seed if episode else seed, mind=self._mind)
        self._end = town.world.now + self._seconds
        self.agents = self.possible_agents[:]
        self._ids = {name: town.command(type="join", name=ASKER if test else name)["player"] for name in self.agents}
        self._paid: set[str] = set()
        self._assigned: set[object] = set()
        info: dict[str, object] = {"seed": seed}
        if test and episode:
            self._task = {"task": f'You want to say this to {town.commands.person(test.resident).name}: "{test.text}"'}
            self._coach = TownCoach(town, test, self._ids[self.agents[0]], self._action_for)
            self._signals = Signals(self._privileged, self._coach)
            info |= {"task": episode.number, **self._signals.read()[1]}
        return self._observations(town, town.world.meta.events), {name: dict(info) for name in self.agents}

    def step(self, actions: Mapping[str, Any]) -> tuple[dict[str, Any], ...]:
        town = self._town
        if not town or not self.agents:
            raise SimyardError("no episode is under way; call reset")
        before = town.world.meta.events
        infos = {name: self._act(town, name, actions.get(name) or {}) for name in self.agents}
        self._accept_readings(town, infos)
        town.run(self._step_s)
        has_succeeded = self._coach is not None and self._coach.has_succeeded
        if self._coach:
            (name,) = self.agents
            gain, signals = self._signals.read()
            rewards = {name: has_succeeded + gain}
            infos[name] |= {"success": has_succeeded, **signals}
        else:
            rewards = self._pay_for_errands(town)
        observations = self._observations(town, before)
        is_late = town.world.now >= self._end and not has_succeeded
        self.agents = [] if is_late or has_succeeded else self.agents
        return observations, rewards, dict.fromkeys(rewards, has_succeeded), dict.fromkeys(rewards, is_late), infos

    def close(self) -> None:
        if self._town:
            self._town.close()
        self._town = None

    def _test_of(self, index: int) -> tuple[ErrandTest, Draw]:
        assert self._suite
        suite, split = self._suite
        episode = draw(suite, split, index)
        if not (test := task_from({}, suite.kind, episode.number).errand):
            raise SimyardError(
                "recall and news test a resident's own mind; a player takes town_errands or town_meetings"
            )
        return test, episode

    def _action_for(self, resident: str, request: str | None) -> dict[str, object]:
        kind = KINDS.index("assign" if request else "wait")
        return {"kind": kind, "resident": self.residents.index(resident), "place": 0, "text": request or ""}

    def _pay_for_errands(self, town: Town) -> dict[str, float]:
        completed = (errand for errand in town.world.errands.values() if errand.status == "completed")
        done = [errand for errand in completed if errand.id not in self._paid]
        self._paid |= {errand.id for errand in done}
        return {name: float(sum(errand.giver == self._ids[name] for errand in done)) for name in self.agents}

    def _act(self, town: Town, name: str, action: Mapping[str, Any]) -> dict[str, object]:
        kind = KINDS[action.get("kind", 0)]
        if kind == "wait":
            return {}
        said = {"resident": self.residents[action.get("resident", 0)], "text": action.get("text")}
        fields = {"place": self.places[action.get("place", 0)]} if kind == "walk" else said
        try:
            return dict(town.command(None, type=kind, player=self._ids[name], **fields))
        except SimyardError as refusal:
            return {"refused": str(refusal)}

    def _accept_readings(self, town: Town, infos: Mapping[str, Mapping[str, object]]) -> None:
        """Starts each errand that a model has read back to an agent, unless that agent is asking the resident anew."""
        self._assigned |= {info["errand"] for info in infos.values() if "errand" in info}
        under_way = [errand for errand in town.world.errands.values() if errand.status == "approaching"]
        asked_anew = {(errand.giver, errand.resident) for errand in under_way}
        for errand in list(town.world.errands.values()):
            if errand.status == "proposed" and errand.id in self._assigned:
                is_off = (errand.giver, errand.resident) in asked_anew or town.world.people[errand.resident].errand
                town.command(type="cancel" if is_off else "accept", errand=errand.id)

    def _observations(self, town: Town, after: int) -> dict[str, object]:
        world = town.world
        return {
            name: {
                "hours": np.array([world.now / HOUR], np.float32),
                "position": np.array(world.grid.xy(world.people[key].tile), np.float32),
                "heard": "\n".join(heard_by(town, key, after))[-MAX_HEARD:],
                **self._task,
            }
            for name, key in self._ids.items()
        }
