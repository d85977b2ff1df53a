"""What a replay of demonstrations found. Its run's folder keeps this as replay.json."""

from typing import Literal

from simyard.robot.dataset.replaying.demonstration import StartsAre
from simyard.robot.events import Verdict
from simyard.runs.format import RecordModel


class Played(RecordModel):
    """How one demonstration went."""

    name: str
    task: str
    episode: int  # in the record
    outcome: Verdict
    cause: str | None
    message: str | None
    steps: int  # it ends as soon as the goal holds
    recorded_steps: int
    drift: float | None  # the farthest that the arm strayed from its recorded path
    drift_unit: Literal["m", "rad"] | None


class ReplayResult(RecordModel):
    """Which demonstrations still succeed."""

    version: Literal[1] = 1
    starts: StartsAre
    episodes: int
    successes: int
    demonstrations: list[Played]
    skipped: dict[str, str]
    warnings: list[str]
    run_dir: str
