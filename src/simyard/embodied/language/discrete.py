"""The few fixed moves of a body with discrete actions."""

import math
from dataclasses import dataclass

from simyard.embodied.language.command import Command
from simyard.spatial.pose import wrapped


@dataclass(frozen=True)
class DiscreteActions:
    """The size of a step, a turn and a tilt."""

    step_m: float
    turn_deg: float
    tilt_deg: float

    @property
    def moves(self) -> tuple[Command, ...]:
        """Forward, left, right, up and down: Habitat's order, after its stop."""
        turns = Command(yaw_delta=self.turn_deg), Command(yaw_delta=-self.turn_deg)
        return Command(self.step_m), *turns, Command(pitch_delta=self.tilt_deg), Command(pitch_delta=-self.tilt_deg)

    def first_of(self, command: Command) -> Command:
        """Returns the one move with which the command begins. A walk to one side begins with a turn to that side."""
        turn = wrapped(command.yaw_delta + command.bearing) if command.distance else command.yaw_delta
        if command.distance and abs(turn) <= self.turn_deg / 2:
            return Command(self.step_m)
        if turn:
            return Command(yaw_delta=math.copysign(self.turn_deg, turn))
        if command.pitch_delta:
            return Command(pitch_delta=math.copysign(self.tilt_deg, command.pitch_delta))
        return Command()
