"""What passes between the server and the process of one copy of its policy."""

from dataclasses import dataclass

import numpy as np

from simyard.config import user_code
from simyard.errors import AgentFault, SimyardError
from simyard.robot.policies.base import Report
from simyard.robot.policies.protocols import extension
from simyard.robot.specs import observations
from simyard.robot.specs.actions import EpisodeError
from simyard.robot.specs.observations import Sensors


@dataclass(frozen=True)
class PolicyRecipe:
    """How a copy is made."""

    name: str
    options: dict[str, object]
    assets: str | None = None
    batch_size: int = 1  # above 1, one copy answers every client


@dataclass(frozen=True)
class Description:
    """What a copy says of its policy once that is loaded."""

    label: str
    stand_in: bool
    traits: dict[str, object]  # as `extension.traits_of` gives them
    checkpoint: str | None  # its files' hash, or its own `checkpoint_id`
    has_unknown_weights: bool
    code: str  # the fingerprint of a user's code, or Simyard's version for its own


@dataclass(frozen=True)
class Query:
    """One request for actions, in either protocol."""

    sensors: Sensors
    instruction: str
    extension: dict[str, object]  # what Simyard's clients add

    @classmethod
    def of(cls, request: object, pictures: list[np.ndarray | None], state: np.ndarray, instruction: object) -> "Query":
        """Builds a query from a request. `pictures` are the front camera's and the wrist's."""
        if np.shape(state) != (8,):
            raise EpisodeError(f"the state should be 8 numbers, and has the shape {np.shape(state)}")
        cameras = zip((observations.FRONT_NAMES, observations.WRIST_NAMES), pictures, strict=True)
        sensors = {name: picture for names, picture in cameras if picture is not None for name in names[:2]}
        sensors |= observations.from_state_vector(np.asarray(state, np.float64))
        return cls(sensors, str(instruction), extension.only_ours(request))


@dataclass(frozen=True)
class Act:
    """Asks for an ActionsReply."""

    query: Query
    seed: int
    calls: int  # the episode's so far; with none, it begins here


@dataclass(frozen=True)
class ActBatch:
    """Asks for a BatchReply."""

    orders: list[Act]


@dataclass(frozen=True)
class EndEpisode:
    """Says that the client has left. It gets no reply."""


@dataclass(frozen=True)
class ActionsReply:
    """One row of numbers for each step."""

    actions: np.ndarray
    report: Report | None


@dataclass(frozen=True)
class Failure:
    """Comes in place of a Description or an ActionsReply."""

    text: str


@dataclass(frozen=True)
class BatchReply:
    """One reply for each order."""

    replies: list[ActionsReply | Failure]


def error_text(error: Exception) -> str:
    """Words an error for a client."""
    if isinstance(error, AgentFault):
        return extension.fault_text(error)
    if isinstance(error, KeyError):
        return f"the request has no {error}"
    return str(error) if isinstance(error, SimyardError) else f"the server {user_code.describe_crash(error)}"
