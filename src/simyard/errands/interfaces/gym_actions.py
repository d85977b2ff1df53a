"""An errand's actions as members of a Gymnasium space."""

from typing import Any

import numpy as np
from gymnasium import spaces

from simyard.embodied.camera import CameraConfig
from simyard.embodied.language.command import Command
from simyard.errands.events import PHRASES, Action, Verb
from simyard.errands.names import COLOURS, KINDS
from simyard.errands.rules.step import PITCH_LIMIT_DEG, STRIDE_M
from simyard.errors import SimyardError

VERBS: tuple[Verb, ...] = ("wait", "move", *PHRASES, "ask")
ANY_OR_COLOURS = (None, *COLOURS)
FULL_MOVE = np.array([STRIDE_M, 180.0, 2 * PITCH_LIMIT_DEG])  # what 1 means: forward, to the left, and up


def action_space(camera: CameraConfig) -> spaces.Dict:
    """`verb` says which of the other keys counts."""
    return spaces.Dict(
        verb=spaces.Discrete(len(VERBS)),
        move=spaces.Box(-1, 1, (3,), np.float32),
        pixel=spaces.MultiDiscrete([camera.width, camera.height]),
        topic=spaces.MultiDiscrete([len(KINDS), len(ANY_OR_COLOURS)]),
    )


def action_of(member: Any, space: spaces.Dict) -> Action:
    """Reads a member of the space. A key that its verb does not use may be left out."""
    if not isinstance(member, dict) or member.keys() - space.keys():
        raise SimyardError(f"an action is a sentence, or a dict with keys among {', '.join(space.keys())}")
    member = member_of(Action("wait")) | member
    for key, part in space.items():
        try:
            fits = np.asarray(member[key], part.dtype) in part
        except (TypeError, ValueError):
            fits = False
        if not fits:
            raise SimyardError(f"the action's {key} is not in {part}")
    verb = VERBS[int(member["verb"])]
    if verb == "move":
        forward, turn, tilt = (np.asarray(member["move"], float) * FULL_MOVE).tolist()
        return Action(verb, Command(abs(forward), 180.0 * (forward < 0), turn, tilt).as_written())
    if verb == "ask":
        return Action(verb, kind=KINDS[int(member["topic"][0])], colour=ANY_OR_COLOURS[int(member["topic"][1])])
    return Action(verb, pixel=(int(member["pixel"][0]), int(member["pixel"][1])) if verb in PHRASES else None)


def member_of(action: Action) -> dict[str, Any]:
    """Writes one of the oracle's actions, which never asks, and only walks forwards."""
    command = action.command or Command()
    return {
        "verb": np.int64(VERBS.index(action.verb)),
        "move": (np.array([command.distance, command.yaw_delta, command.pitch_delta]) / FULL_MOVE).astype(np.float32),
        "pixel": np.array(action.pixel or (0, 0)),
        "topic": np.zeros(2, np.int64),
    }
