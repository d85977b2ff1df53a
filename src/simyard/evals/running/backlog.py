"""The trials still to run, handed out so that each worker loads as few scenes as it can."""

import itertools
from collections import Counter, deque

from simyard.worlds.registry import trial_runner
from simyard.worlds.trials import Task, Trial

_THEN = "\n"  # parts an agent's program from a scene


class Backlog:
    """A worker begins a new process for another agent's own code, so here a scene is one program's."""

    def __init__(self, trials: list[Trial]) -> None:
        """`trials` are the first of those that it will hold."""
        self._scenes: dict[Task, str] = {}
        self._waiting: dict[str, deque[Trial]] = {}
        self._workers_in, self._count = Counter[str](), 0
        self._baselines_program = next((trial.agent.program for trial in trials if not trial.agent.spec.baseline), "")
        for trial in trials:
            self.add(trial)

    def __len__(self) -> int:
        return self._count

    def add(self, trial: Trial) -> None:
        if (task := trial.task) not in self._scenes:
            self._scenes[task] = f"{task.world}/{trial_runner(task.world).scene_of(task)}"
        program = self._baselines_program if trial.agent.spec.baseline else trial.agent.program
        self._waiting.setdefault(f"{program}{_THEN}{self._scenes[task]}", deque()).append(trial)
        self._count += 1

    def take(self, loaded: str) -> tuple[Trial, str]:
        """Takes a trial from the scene that the worker has; else from one that nobody has; else where help is needed
        most.
        """
        scene = loaded
        if scene not in self._waiting:
            untouched = [name for name in self._waiting if not self._workers_in[name]]
            program = loaded[: loaded.rfind(_THEN) + 1]
            same_program = (name for name in untouched if name.startswith(program))
            scene = next(itertools.chain(same_program, untouched), "") or max(
                self._waiting, key=lambda it: len(self._waiting[it]) / self._workers_in[it]
            )
            self._workers_in.update({loaded: -1, scene: 1})
        trial = self._waiting[scene].popleft()
        self._count -= 1
        if not self._waiting[scene]:
            del self._waiting[scene]
        return trial, scene
