"""What an agent means to do in one decision."""

import math
from dataclasses import dataclass, replace

from pydantic import with_config

from simyard.runs.format import RecordModel
from simyard.spatial.pose import Point, Pose, wrapped


@with_config(RecordModel.model_config)
@dataclass(frozen=True)
class Command:
    """One decision's movement, in metres and degrees. The body turns, then moves along `bearing` (+90 is left)."""

    distance: float = 0.0
    bearing: float = 0.0
    yaw_delta: float = 0.0
    pitch_delta: float = 0.0
    vertical: float = 0.0

    def shift_from(self, pose: Pose) -> Point:
        """Returns how far the command would move the feet from this pose, with nothing in the way."""
        heading = math.radians(pose.yaw + self.yaw_delta + self.bearing)
        return self.distance * math.cos(heading), self.distance * math.sin(heading), self.vertical

    def as_written(self) -> "Command":
        """Returns the command that its text is read as, which has three decimals."""
        distance, yaw_delta, pitch_delta, vertical = (
            round(amount, 3) + 0.0 for amount in (self.distance, self.yaw_delta, self.pitch_delta, self.vertical)
        )
        return Command(distance, wrapped(self.bearing) + 0.0 if distance else 0.0, yaw_delta, pitch_delta, vertical)

    def as_text(self, turn_after: float = 0.0) -> str:
        """Writes the same command in the motion language, with `turn_after` degrees of its turn put after its move."""
        if turn_after:
            first = replace(self, bearing=wrapped(self.bearing + turn_after), yaw_delta=self.yaw_delta - turn_after)
            return f"{first.as_text()}, then {Command(yaw_delta=turn_after).as_text()}"
        phrases = []
        if self.yaw_delta:
            phrases.append(f"turn {'left' if self.yaw_delta > 0 else 'right'} {_amount(self.yaw_delta)} degrees")
        if self.distance:
            way = {0: "forward", 90: "left", -90: "right", 180: "back"}.get(round(self.bearing))
            length = f"{_amount(self.distance)} m"
            phrases.append(f"move {way} {length}" if way else f"move {length} at bearing {self.bearing:g} degrees")
        if self.vertical:
            phrases.append(f"move {'up' if self.vertical > 0 else 'down'} {_amount(self.vertical)} m")
        if self.pitch_delta:
            phrases.append(f"look {'up' if self.pitch_delta > 0 else 'down'} {_amount(self.pitch_delta)} degrees")
        return " and ".join(phrases) or "stay"


def action_text(movement: str, pixel: str | None, *, looks_around: bool, done: bool, answer: str | None) -> str:
    """Writes a whole action in the motion language. `movement` is all that the body does, or with a pixel its gaze."""
    if answer is not None:
        return 'answer "{}"'.format(answer.replace('"', "'"))
    steps = [f"go to {pixel}" if pixel else "", "" if movement == "stay" else movement]
    steps += ["look around" if looks_around else "", "done" if done else ""]
    return ", then ".join(filter(None, steps)) or "stay"


def _amount(value: float) -> str:
    return f"{abs(value):.3f}".rstrip("0").rstrip(".")
