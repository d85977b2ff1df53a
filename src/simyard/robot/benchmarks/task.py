"""What every benchmark's tasks have, and how a user picks among them."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from simyard.errors import SimyardError


@dataclass(frozen=True)
class BenchmarkTask:
    """A scene and a goal."""

    suite: str
    index: int
    name: str

    @property
    def instruction(self) -> str:
        return self.name

    @property
    def base_suite(self) -> str:
        """The suite that this task is a perturbed form of, or else its own."""
        return self.suite

    @property
    def recorded_words(self) -> str | None:
        """The instruction, if a record must hold it: its page could not tell it from the name."""
        return None


@dataclass(frozen=True)
class WordedTask(BenchmarkTask):
    """A task as a record has it, without its files."""

    words: str

    @property
    def instruction(self) -> str:
        return self.words


TaskT = TypeVar("TaskT", bound=BenchmarkTask)


def select_among(tasks: Sequence[TaskT], which: str | None) -> list[TaskT]:
    """Picks every task of a suite; one, as `find_among` takes it; or indices and ranges, such as 0,2,5-7."""
    if which is None:
        return list(tasks)
    spans = [re.fullmatch(r"\s*(\d{1,9})(?:\s*-\s*(\d{1,9}))?\s*", part) for part in which.split(",")]
    if not all(spans):
        return [find_among(tasks, which)]
    indices: list[int] = []
    for span in filter(None, spans):
        first, last = (find_among(tasks, end).index for end in (span[1], span[2] or span[1]))
        if last < first:
            raise SimyardError(f"the tasks {first}-{last} are in the wrong order; write {last}-{first}")
        indices += range(first, last + 1)
    return [tasks[index] for index in dict.fromkeys(indices)]


def find_among(tasks: Sequence[TaskT], which: int | str) -> TaskT:
    """Finds a task by its index, name or instruction. If several scenes share the instruction, the error lists them."""
    if isinstance(which, int) or re.fullmatch(r"\s*-?\d{1,9}\s*", which):
        if not 0 <= int(which) < len(tasks):
            raise SimyardError(f"{tasks[0].suite} has no task {which}; its tasks are 0 to {len(tasks) - 1}")
        return tasks[int(which)]
    matches = [task for task in tasks if task.name == which] or tasks_called(tasks, which)
    if len(matches) == 1:
        return matches[0]
    problem = "several tasks are called" if matches else "no task is called"
    near = matches or nearest_tasks(tasks, which)
    listed = "".join(f"\n  {task.index}: {task.name}" for task in near)
    raise SimyardError(f"in {tasks[0].suite}, {problem} {which[:200]!r}; the nearest are:{listed}")


def tasks_called(tasks: Sequence[TaskT], text: str) -> list[TaskT]:
    return [task for task in tasks if _words(text) in (_words(task.name), _words(task.instruction))]


def nearest_tasks(tasks: Sequence[TaskT], text: str) -> list[TaskT]:
    """Gives the three whose names share the most words with the text, and then look the most like it."""
    wanted = _words(text[:200])

    def likeness(task: TaskT) -> tuple[int, float]:
        name = _words(task.name)
        return len({*wanted.split()} & {*name.split()}), difflib.SequenceMatcher(None, wanted, name).ratio()

    return sorted(tasks, key=likeness, reverse=True)[:3]


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))
