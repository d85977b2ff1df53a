"""Checks the actions that policies give, and names what can go wrong with them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import numpy as np

from simyard.causes import AgentCause
from simyard.config import user_code
from simyard.errors import AgentFault, SimyardError
from simyard.robot.events import RobotCause
from simyard.robot.specs.action_spaces import DELTA_POSE, ActionSpace

STEPS_PER_SECOND = 20
METRES_PER_UNIT = 0.05
RADIANS_PER_UNIT = 0.5
GAIN = 2.0  # the controller covers only part of a commanded move in one step
OPEN = -1.0
CLOSE = 1.0
SETTLE = (0.0, 0.0, 0.0, 0.0, 0.0, 0.0, OPEN)
NOT_JOINTS = "the arm takes a move and a turn of the hand, not joint positions, unless `action_space` says so"


class EpisodeError(SimyardError):
    """The episode could not go on. Unless it is also an AgentFault, that is an error, and not the policy's failure."""


class InvalidAction(EpisodeError, AgentFault):
    """The policy's answer was not one or more actions of finite numbers."""

    cause = RobotCause.INVALID_ACTION


class UnstablePhysics(EpisodeError, AgentFault):
    """MuJoCo diverged."""

    cause = RobotCause.UNSTABLE_PHYSICS


class PolicyCrashed(EpisodeError, AgentFault):
    """The policy raised an exception or exited."""

    cause = AgentCause.CRASHED


@contextmanager
def crashes_as_faults() -> Iterator[None]:
    """Turns a crash in a policy, which is anyone's code, into the policy's fault or an outage."""
    try:
        yield
    except SimyardError:
        raise
    except user_code.CRASHES as error:
        kind = EpisodeError if user_code.is_outage(error) else PolicyCrashed
        raise kind(f"the policy {user_code.describe_crash(error)}") from None


def steering_action(shift: np.ndarray, rotation: np.ndarray, gripper: float, speed: float = 1.0) -> np.ndarray:
    """Gives the change of pose that heads straight for a pose this many metres and radians away."""
    move = GAIN * shift / METRES_PER_UNIT
    spin = GAIN * rotation / RADIANS_PER_UNIT
    return np.array([*move / max(1, np.abs(move).max() / speed), *spin / max(1, np.abs(spin).max()), gripper])


def checked_action(action: object, space: ActionSpace = DELTA_POSE) -> np.ndarray:
    """Checks that an action is the space's numbers, alone or under the key `action`. Nothing is padded or cut."""
    if isinstance(action, Mapping):
        if "action" not in action:
            keys = str(list(action))[:200]
            raise InvalidAction(f"an action needs the key 'action', and this one has {keys}; {NOT_JOINTS}")
        action = action["action"]
    try:
        numbers = np.asarray(action).astype(np.float64, casting="same_kind")
    except (TypeError, ValueError):
        raise InvalidAction(f"an action is {space.size} numbers, not {str(action)[:200]!r}") from None
    if numbers.shape != (space.size,):
        raise InvalidAction(f"an action is {space.size} numbers, and this one has the shape {numbers.shape}")
    if not np.isfinite(numbers).all():
        raise InvalidAction(f"an action holds NaN or infinity: {numbers.tolist()}")
    return numbers


def checked_actions(chunk: object, space: ActionSpace = DELTA_POSE) -> list[np.ndarray]:
    if not isinstance(chunk, list | tuple | np.ndarray) or not len(chunk):
        raise InvalidAction(f"a policy returns a list of one or more actions, not {str(chunk)[:200]!r}")
    return [checked_action(action, space) for action in chunk]
