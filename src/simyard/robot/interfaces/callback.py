"""Scores a policy object from inside a training loop."""

from typing import Self

from simyard.errors import SimyardError
from simyard.robot.config import RobotConfig
from simyard.robot.episode.loading import SimulatorCache, benchmark_of
from simyard.robot.events import FAILURE_CAUSES
from simyard.robot.policies.base import RobotPolicy
from simyard.robot.runner import run_on


class EvalCallback:
    """Runs the config's episodes every `every` training steps. Each time leaves a run, to view or verify."""

    def __init__(self, config: RobotConfig, *, every: int = 1) -> None:
        if every < 1:
            raise SimyardError(f"`every` counts training steps, so it must be 1 or more, not {every}")
        benchmark_of(config).select_tasks(config)  # a wrong task must not wait for hours of training to show
        self._config = config
        self._every = every
        self._simulators = SimulatorCache()

    def __call__(self, policy: RobotPolicy, step: int) -> dict[str, float]:
        """Figures by name, ready for a logger. It is empty at a step that is not due."""
        if step % self._every:
            return {}
        label = " ".join(filter(None, [self._config.checkpoint_label, f"step {step}"]))
        summary = run_on(self._simulators, self._config.model_copy(update={"checkpoint_label": label}), policy)
        if summary.status == "interrupted":  # the run took the Ctrl+C that was meant for the training
            raise KeyboardInterrupt
        if summary.status != "finished":
            raise SimyardError(f"{summary.message}; the record is {summary.run_dir}")
        outcome = summary.typed_outcome
        figures: dict[str, float] = {"episodes": outcome.episodes, "errors": outcome.errors}
        if outcome.success_rate is not None:
            figures["success_rate"] = outcome.success_rate
            figures["success_rate_low"], figures["success_rate_high"] = outcome.interval_95
        figures |= {f"task/{task.name}": task.rate for task in outcome.tasks if task.rate is not None}
        # With zeros, so that a cause that is cured shows as a line that falls, and not as one that ends.
        causes = dict.fromkeys(FAILURE_CAUSES, 0) | outcome.causes
        return figures | {f"failures/{cause}": count for cause, count in causes.items()}

    def close(self) -> None:
        """Frees the scene, which is kept loaded between calls."""
        self._simulators.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
