"""A policy is one method: it gets an observation, and returns the next actions."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from simyard.robot.specs.action_spaces import DELTA_POSE, ActionSpace
from simyard.robot.specs.actions import InvalidAction, crashes_as_faults
from simyard.robot.specs.observations import Sensors
from simyard.runs import StandIn
from simyard.wording import counted

if TYPE_CHECKING:
    from simyard.robot.benchmarks.libero.layout import SceneState


@dataclass(frozen=True)
class Observation:
    """What a policy is given at one step."""

    sensors: Sensors
    instruction: str
    scene: "SceneState | None" = None  # every shape and pose, for a privileged policy alone
    action_space: ActionSpace = DELTA_POSE  # what its answer is read as
    seed: int = 0  # the episode's, as `begin_episode` gets it
    step: int = 0


class ReportCode(StrEnum):
    """How an instruction went, in the policy's own view."""

    DONE = "done"
    FAILED = "failed"
    NOT_UNDERSTOOD = "not_understood"


@dataclass(frozen=True)
class Report:
    """A policy has no more to do for its instruction. Programs read the code; people and planners read the text."""

    code: ReportCode
    text: str

    @classmethod
    def from_text(cls, text: str) -> "Report":
        """Reads the code from the text, for the async `Policy.finished` and for servers that give none."""
        codes = (code for code in ReportCode if text.startswith(code.replace("_", " ")))
        return cls(next(codes, ReportCode.DONE), text)


class RobotPolicy(ABC):
    """Turns an observation into the next actions. A subclass needs only `act`."""

    # False spares drawing the cameras, which is most of a step's time.
    uses_images: bool = True
    # True adds the objects' poses to the sensors, and gives the observation a `scene`.
    privileged: bool = False
    # True for a policy that gives changes of pose whatever the run's action space, to which they are then converted.
    gives_delta_poses: bool = False
    # True for a mock or a baseline, whose score says nothing about a learnt policy.
    stand_in: bool = False
    # False when the seed that `begin_episode` gets cannot reach whatever samples the actions.
    is_seeded: bool = True
    # How many actions of each chunk are used before the policy is asked again. None uses them all.
    # Unless a policy sets this itself, a run uses its preset's number.
    horizon: int | None = 8
    # Tells these weights from any others. It is read after `identify`, and as episodes end.
    checkpoint_id: str | None = None
    # Set by a policy that knows when it has no more to do, and cleared by its `begin_episode`.
    report: Report | None = None

    @abstractmethod
    def act(self, observation: Observation) -> ArrayLike:
        """Returns one or more actions. By default, each is x, y, z, roll, pitch, yaw and gripper, from -1 to 1."""

    def identify(self) -> None:  # noqa: B027
        """Learns what a client's server runs, before a run's record is made. It begins no episode."""

    def begin_episode(self, seed: int) -> None:  # noqa: B027
        """Gets ready for an episode, or for the next instruction once the policy has reported."""

    def end_episode(self) -> None:  # noqa: B027
        """Tidies up after an episode."""

    def close(self) -> None:  # noqa: B027
        """Frees what the policy holds, once it is needed no more."""

    @functools.cached_property
    def provider_name(self) -> str:
        """Its name in records and reports. By default, that of its class."""
        return type(self).__name__

    @property
    def label(self) -> str:
        """Its name, and whether it is a stand-in."""
        if self.privileged:
            return f"{self.provider_name} (privileged stand-in)"
        return f"{self.provider_name} (stand-in)" if self.stand_in else self.provider_name

    @property
    def stand_in_kind(self) -> StandIn | None:
        if self.privileged:
            return StandIn.ORACLE
        return StandIn.MOCK if self.stand_in else None

    @property
    def preprocessing(self) -> Mapping[str, object]:
        """What is done to observations and actions on the way, for the record."""
        return {}


def sets_own_horizon(policy: RobotPolicy) -> bool:
    """True if the policy or its class has a `horizon`, which then takes the place of the preset's."""
    return any("horizon" in vars(owner) for owner in (policy, *type(policy).__mro__) if owner is not RobotPolicy)


class BatchPolicy(RobotPolicy):
    """Answers for several episodes in one call, so that one copy of its weights serves `envs` environments.

    With more than one, `begin_episode` is called only once. An observation's `seed` tells its episode from the others.
    """

    @abstractmethod
    def act_batch(self, observations: Sequence[Observation]) -> Sequence[ArrayLike]:
        """Returns what `act` would, for each observation."""

    def act(self, observation: Observation) -> ArrayLike:
        return self.act_batch([observation])[0]


def chunks_for(policy: BatchPolicy, observations: Sequence[Observation]) -> list[ArrayLike]:
    """Asks for a batch, and checks that each observation has an answer."""
    with crashes_as_faults():
        chunks = list(policy.act_batch(observations))
    if len(chunks) != len(observations):
        given = counted(len(observations), "observation")
        raise InvalidAction(f"act_batch got {given}, and gave {len(chunks)} answers")
    return chunks
