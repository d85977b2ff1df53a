"""What every agent is."""

from typing import NamedTuple, Protocol

from simyard.errands.agents.observation import Observation
from simyard.errands.events import Action


class Decision(NamedTuple):
    action: Action
    reply: str | None = None  # a model's words, or what a built-in agent is about


class Agent(Protocol):
    def decide(self, seen: Observation) -> Decision: ...
