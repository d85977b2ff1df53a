"""strands-robots-sim's async policies, as adapters to and from RobotPolicy."""

import functools
from abc import abstractmethod
from typing import Any, cast

import numpy as np

from simyard.robot.interfaces.bridging import in_thread, wait_for
from simyard.robot.policies import Maker, load_policy, options_taken
from simyard.robot.policies.base import Observation, Report, RobotPolicy
from simyard.robot.policies.groot.client import Gr00tClient
from simyard.robot.policies.random import RandomPolicy
from simyard.robot.specs.actions import checked_actions
from simyard.robot.specs.observations import STATE_KEYS


class Policy(RobotPolicy):
    """A policy with an async `get_actions`. It runs wherever a RobotPolicy does."""

    # Set by a policy that knows when it has no more to do for the instruction, to say how that went.
    finished: str | None = None
    _last_report: Report | None = None
    _has_state_keys = False

    @abstractmethod
    async def get_actions(
        self, observation_dict: dict[str, Any], instruction: str, **kwargs: Any
    ) -> list[dict[str, Any]]:
        """Returns one or more actions, each as `{"action": [x, y, z, roll, pitch, yaw, gripper]}`."""

    def set_robot_state_keys(self, robot_state_keys: list[str]) -> None:
        """Learns the names of the arm's readings, before the first episode."""
        self.robot_state_keys = robot_state_keys

    async def reset(self, seed: int) -> None:
        """Gets ready for an episode."""

    def act(self, observation: Observation) -> np.ndarray:
        self._give_state_keys()
        scene = {"scene": observation.scene} if self.privileged else {}
        chunk = wait_for(self.get_actions(observation.sensors, observation.instruction, **scene))
        return np.array(checked_actions(chunk, observation.action_space))

    def begin_episode(self, seed: int) -> None:
        self._give_state_keys()
        wait_for(self.reset(seed))

    @property
    def report(self) -> Report | None:
        if self._last_report and self._last_report.text == self.finished:
            return self._last_report
        return Report.from_text(str(self.finished)) if self.finished else None

    @report.setter
    def report(self, report: Report | None) -> None:
        self._last_report = report
        self.finished = report.text if report else None

    def _give_state_keys(self) -> None:
        if not self._has_state_keys:
            self._has_state_keys = True
            self.set_robot_state_keys(list(STATE_KEYS))


class _AsyncAdapter(Policy):
    """Runs a synchronous policy's methods off the event loop. It is listed before that policy among a class's bases."""

    async def reset(self, seed: int) -> None:
        await in_thread(lambda: self._synchronous.begin_episode(seed))

    async def get_actions(
        self, observation_dict: dict[str, Any], instruction: str, **kwargs: Any
    ) -> list[dict[str, Any]]:
        observation = Observation(observation_dict, instruction, kwargs.get("scene"))
        return await in_thread(lambda: self._action_dicts(observation))

    def _action_dicts(self, observation: Observation) -> list[dict[str, object]]:
        return [{"action": row.tolist()} for row in checked_actions(self._synchronous.act(observation))]

    @property
    def _synchronous(self) -> RobotPolicy:
        return cast(RobotPolicy, super(Policy, self))


class MockPolicy(_AsyncAdapter, RandomPolicy):
    """The random baseline. Beside each action is one number for each state key, as strands-robots-sim's has."""

    robot_state_keys: list[str] = []  # noqa: RUF012

    def _action_dicts(self, observation: Observation) -> list[dict[str, object]]:
        rows = RandomPolicy.act(self, observation).tolist()
        return [{key: row[n % 7] for n, key in enumerate(self.robot_state_keys)} | {"action": row} for row in rows]


class Gr00tPolicy(_AsyncAdapter, Gr00tClient):
    """A GR00T client. Unless its data config is LIBERO's, each action also has the server's keys and the robot's."""

    robot_state_keys: list[str] = []  # noqa: RUF012

    def _action_dicts(self, observation: Observation) -> list[dict[str, object]]:
        parts = self._predict(observation)
        actions = []
        hand = self._hand_actions(parts)
        for step, row in enumerate(np.hstack(list(parts.values())).tolist()):
            action: dict[str, object] = {} if hand is None else {"action": hand[step].tolist()}
            if not self._has_axis_actions:
                action |= {key: part[step].tolist() for key, part in parts.items()}
                action |= zip(self.robot_state_keys, row, strict=False)
            actions.append(action)
        return actions


def create_policy(provider: str, **kwargs: object) -> Policy:
    """Makes any policy that `--policy` takes, with the async methods of Policy."""
    return cast(Policy, load_policy(provider, options_taken(provider, kwargs), _with_async_methods))


@functools.cache
def _with_async_methods(make: Maker) -> Maker:
    if not isinstance(make, type) or issubclass(make, Policy):
        return make
    own: dict[type, Maker] = {RandomPolicy: MockPolicy, Gr00tClient: Gr00tPolicy}
    return own.get(make) or type(make.__name__, (_AsyncAdapter, make), {})
