"""What the evaluator needs of a world. Each has a module here, which is imported only when a task names it."""

import importlib
from pathlib import Path
from typing import Any, Protocol, cast

from simyard.errors import require_extra
from simyard.evals.bundles import Bundle
from simyard.evals.trial import Job, Outcome, Task, Trial


class World(Protocol):
    def take_file(self, settings: dict[str, Any], folder: Path, beside: list[Path]) -> Bundle | None:
        """Removes the path of a scene or scenario from the settings, and gives the files that it stands for."""

    def check(self, job: Job) -> None:
        """Raises what `run` would raise for bad input, and runs nothing."""

    def scene_of(self, task: Task) -> str:
        """Equal for tasks that can share what `prepare` loads."""

    def most_requests(self, trial: Trial) -> int:
        """With no retries."""

    def prepare(self, job: Job) -> None: ...

    def run(self, job: Job) -> Outcome: ...


def world_called(name: str) -> World:
    require_extra(name)
    return cast(World, importlib.import_module(f"{__name__}.{name}"))
