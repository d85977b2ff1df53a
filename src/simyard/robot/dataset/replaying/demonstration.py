"""A demonstration, whichever kind of file it came from."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from pydantic import JsonValue

from simyard.errors import SimyardError
from simyard.robot.benchmarks.base import Simulator
from simyard.robot.benchmarks.task import BenchmarkTask

# Whether the file holds the starts, another file's were matched to it, or the user said what they are.
StartsAre = Literal["stored", "matched", "assumed"]


@dataclass(frozen=True, eq=False)
class Start:
    """Where an episode begins: at one of a task's initial states."""

    task: BenchmarkTask
    init_state: int
    qpos: list[float] | None = None  # what the reset must give
    first_action: int = 0  # those before it led up to this state


@dataclass(frozen=True, eq=False)
class ArmPath:
    """Where the arm was before each action: the hand's position in metres, or the joints' angles in radians."""

    rows: np.ndarray
    unit: Literal["m", "rad"]

    def gap(self, simulator: Simulator, step: int) -> float:
        """Measures how far the simulator's arm is from the recorded one."""
        recorded = self.rows[step]
        if self.unit == "m":
            return float(np.linalg.norm(simulator.physics.readings(objects=False)["robot0_eef_pos"] - recorded))
        return float(np.abs(simulator.physics.joint_state()[0][: len(recorded)] - recorded).max())


@dataclass(frozen=True, eq=False)
class Demonstration:
    """One episode's actions, and as much else as its file has."""

    name: str  # as its file numbers it
    actions: np.ndarray
    start: Start | None = None
    path: ArmPath | None = None
    instruction: str = ""


@dataclass
class Source:
    """The demonstrations that a path holds."""

    demonstrations: list[Demonstration] = field(default_factory=list)
    starts: StartsAre | None = "stored"
    settings: dict[str, JsonValue] = field(default_factory=dict)  # keys of RobotConfig, with which they were made
    fps: float | None = None
    run: str | None = None  # the name of the run that recorded them
    skipped: dict[str, str] = field(default_factory=dict)  # why, for each that cannot be played
    warnings: list[str] = field(default_factory=list)


def rows_of_numbers(values: ArrayLike, what: str) -> np.ndarray:
    """Gives a row of finite numbers for each step, or refuses."""
    try:
        rows = np.asarray(values, float)
    except (TypeError, ValueError):
        raise SimyardError(f"its {what} are not rows of numbers") from None
    if not rows.size:
        raise SimyardError(f"it has no {what}")
    if rows.ndim != 2:
        raise SimyardError(f"its {what} have the shape {rows.shape}, and not a row for each step")
    if not np.isfinite(rows).all():
        raise SimyardError(f"its {what} hold NaN or infinity at step {np.isfinite(rows).all(axis=1).argmin()}")
    return rows
