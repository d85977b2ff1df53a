"""The trips file: the starts and goals that a user wants compared."""

from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator, Field, field_validator

from simyard.config.settings import Settings, check
from simyard.config.yaml_reader import read_yaml
from simyard.embodied.language.description import Description
from simyard.twin.config import Coordinate, GoalConfig, VersionedFile

MAX_TRIPS = 1000


def _room_or_point(value: object) -> object:
    numbers = value if isinstance(value, list | tuple) else ()
    is_point = len(numbers) in (2, 3) and all(isinstance(number, int | float) for number in numbers)
    if not (is_point or (isinstance(value, str | int) and str(value).strip())):
        raise ValueError("expected a room's name, or a point [x, y] or [x, y, z]")
    return value


class Trip(Settings):
    """A start and a goal, which every layout gets."""

    start: Annotated[str | tuple[Coordinate, ...], BeforeValidator(_room_or_point)]
    yaw: Coordinate | None = None
    goal: GoalConfig

    @field_validator("goal", mode="before")
    @classmethod
    def _a_bare_target_is_to_be_reached(cls, goal: object) -> object:
        is_whole = isinstance(goal, GoalConfig) or (isinstance(goal, dict) and "thing" not in goal)
        return goal if is_whole else {"reach": goal}

    @property
    def start_in_words(self) -> str:
        return place_in_words(self.start)

    @property
    def goal_in_words(self) -> str:
        return ("see " if self.goal.see else "") + ", then ".join(map(place_in_words, self.goal.targets))


class TripsFile(VersionedFile):
    """A whole trips file."""

    trips: list[Trip] = Field(min_length=1, max_length=MAX_TRIPS)


def read_trips(path: Path) -> list[Trip]:
    """Reads a trips file. Raises SimyardError with the cause, for one that is not a list of trips."""
    return check(TripsFile, read_yaml(path), str(path)).trips


def place_in_words(place: str | Description | tuple[float, ...]) -> str:
    """Writes a name as it was written, a description in words, or a point to the centimetre."""
    return f"({', '.join(f'{metres:.2f}' for metres in place)})" if isinstance(place, tuple) else str(place).strip()
