"""What an agent remembers. All of it comes from its own actions, poses and pictures."""

import math
from collections import deque

import numpy as np

from simyard.embodied.language.command import Command
from simyard.spatial.pose import Point, Pose, wrapped
from simyard.twin.agents.minds.base import WHOLE_VIEW, CaptionedPicture, PastAction, Percept
from simyard.twin.agents.trail_map import trail_map
from simyard.twin.config import AgentSettings

# Every 45 degrees from ahead, turning left.
_SIDES = (
    *("ahead", "ahead on your left", "on your left", "behind on your left"),
    *("behind you", "behind on your right", "on your right", "ahead on your right"),
)
MESSAGES_REMEMBERED = 10  # keeps the prompt short in a long conversation
MIN_SHORTFALL_M = 0.005  # a smaller one gives no direction


class AgentMemory:
    """An agent's recent actions, notes, pictures and what it has heard. Each part has a limit."""

    def __init__(self, settings: AgentSettings, start: Pose) -> None:
        self._settings = settings
        self.actions: deque[PastAction] = deque(maxlen=settings.memory_size)
        self.notes: deque[str] = deque(maxlen=settings.memory_notes)
        self.heard: deque[tuple[str, str]] = deque(maxlen=MESSAGES_REMEMBERED)  # speaker and words
        self._frames: deque[CaptionedPicture] = deque(maxlen=settings.memory_frames)
        self._trail = [start.feet]
        self._bumps = list[Point]()

    def add(self, seen: Percept, action: PastAction, memo: str | None, pose: Pose) -> None:
        """Remembers a decision, which began with `seen` and ended at `pose`."""
        self.actions.append(action)
        if memo and memo not in self.notes:
            self.notes.append(memo)
        caption = f"what you saw at decision {seen.step + 1}, with heading {round(seen.pose.yaw)} degrees"
        self._frames.append(CaptionedPicture(WHOLE_VIEW, seen.step, caption, seen.rgb))
        if self._settings.memory_map:
            self._trail.append(pose.feet)
            if action.collided and (way := _way_to_obstacle(action.command, seen.pose, pose)) is not None:
                x, y, _ = np.add(pose.feet, way * self._settings.body_size.radius)
                self._bumps.append((x, y, pose.z))

    def pictures(self, step: int, pose: Pose) -> list[CaptionedPicture]:
        """Returns its last frames, oldest first, and then its map."""
        maps = [trail_map(self._trail, self._bumps, pose, step)] if self._settings.memory_map else []
        return [*self._frames, *maps]


def blocked_side(command: Command, start: Pose, end: Pose) -> str:
    """Says where an obstacle was felt, in words, for the agent as it now faces."""
    way = _way_to_obstacle(command, start, end)
    if way is None:
        return "close by"
    if abs(way[2]) > math.hypot(way[0], way[1]):
        return "above you" if way[2] > 0 else "below you"
    return _SIDES[round(wrapped(math.degrees(math.atan2(way[1], way[0])) - end.yaw) / 45) % len(_SIDES)]


def _way_to_obstacle(command: Command, start: Pose, end: Pose) -> np.ndarray | None:
    """Finds the direction of an obstacle. The body slides along it, so the missing part of the move points into it."""
    made = np.subtract(end.feet, start.feet) * (1, 1, bool(command.vertical))
    missing = command.shift_from(start) - made
    length = float(np.linalg.norm(missing))
    return missing / length if length > MIN_SHORTFALL_M else None
