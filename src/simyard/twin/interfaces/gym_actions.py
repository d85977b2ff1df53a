"""An environment's actions: their space, the move that each makes, and the action that makes a move."""

import math
from typing import Any

import numpy as np
from gymnasium import spaces

from simyard.embodied.language.command import Command
from simyard.embodied.language.discrete import DiscreteActions
from simyard.embodied.language.reading import Reading
from simyard.errors import SimyardError
from simyard.twin.config import AgentConfig
from simyard.worlds.spaces import Words

MAX_TEXT = 4000
MOTIONS = 5  # forward, left, up, turn left and look up


def action_space(agent: AgentConfig, is_text: bool) -> spaces.Space[Any]:
    if is_text or agent.task.question:
        return Words(MAX_TEXT)
    if agent.discrete:
        return spaces.Discrete(1 + len(agent.discrete.moves))
    return spaces.Box(-1, 1, (MOTIONS + 1 if _needs_done(agent) else MOTIONS,), np.float32)


def _needs_done(agent: AgentConfig) -> bool:
    return bool(agent.task.goal and agent.task.goal.needs_done)


def move_of(action: object, body: AgentConfig) -> str | Reading:
    """Turns an action into a move. A plain movement comes with its reading, since parsing takes as long as drawing."""
    if isinstance(action, str):
        return action
    numbers = np.asarray(action, float)
    command, is_done = _discrete_action(numbers, body.discrete) if body.discrete else _scaled_action(numbers, body)
    reading = Reading(command.as_written(), "ok", (), done=is_done)
    return reading.as_text() if is_done or body.task.question else reading


def action_for(move: Reading, body: AgentConfig) -> int | np.ndarray:
    """Turns a movement or `done` into numbers: the reverse of `move_of`. A discrete body stays by saying `done`."""
    command = move.command
    if body.discrete:
        return (Command(), *body.discrete.moves).index(body.discrete.first_of(command))
    bearing = math.radians(command.bearing)
    forward, left = command.distance * math.cos(bearing), command.distance * math.sin(bearing)
    amounts = (forward, left, command.vertical, command.yaw_delta, command.pitch_delta)
    limits = (*[body.max_translation] * 3, body.max_turn, body.max_pitch_change)
    shares = [amount / limit if limit else 0.0 for amount, limit in zip(amounts, limits, strict=True)]
    if _needs_done(body):
        shares.append(1.0 if move.done else -1.0)
    return np.clip(shares, -1, 1).astype(np.float32)


def _discrete_action(numbers: np.ndarray, actions: DiscreteActions) -> tuple[Command, bool]:
    """Reads a number in Habitat's order: stop, forward, left, right, look up and look down."""
    moves = (Command(), *actions.moves)
    if numbers.size != 1 or numbers.item() not in range(len(moves)):
        raise SimyardError("an action is text, or 0 to 5: done, forward, turn left, turn right, look up, look down")
    return moves[int(numbers.item())], not numbers.item()


def _scaled_action(numbers: np.ndarray, body: AgentConfig) -> tuple[Command, bool]:
    shares = numbers.ravel().tolist()
    if numbers.shape not in ((MOTIONS,), (MOTIONS + _needs_done(body),)) or not all(map(math.isfinite, shares)):
        sixth = ", and a sixth for done" if _needs_done(body) else ""
        raise SimyardError(f"an action is text, or five finite numbers: forward, left, up, turn left, look up{sixth}")
    forward, left, up, turn, look = (min(max(share, -1.0), 1.0) for share in shares[:MOTIONS])
    reach = body.max_translation
    bearing = round(math.degrees(math.atan2(left, forward)))
    distance = min(1.0, math.hypot(forward, left)) * reach
    command = Command(distance, bearing, turn * body.max_turn, look * body.max_pitch_change, up * reach)
    return command, any(share > 0 for share in shares[MOTIONS:])
