"""Puts a robot run's episodes into the run record, and works its outcome out from them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from pydantic import JsonValue

from simyard.causes import Cause
from simyard.errors import SimyardError
from simyard.robot import events
from simyard.robot.benchmarks.task import BenchmarkTask
from simyard.robot.config import RobotConfig
from simyard.robot.episode import resolved_settings
from simyard.robot.episode.log import EpisodeLog, task_file
from simyard.robot.events import EndEvent, EpisodeCounts, RobotOutcome, StartEvent
from simyard.robot.policies.base import RobotPolicy
from simyard.robot.specs.presets import PRESETS
from simyard.robot.specs.suites import names_files
from simyard.runs import Recorder, Run, RunSummary, StandIn
from simyard.runs.format import Status
from simyard.stats.rates import count_interval
from simyard.worlds.task_tools import Caller

LIBRARIES = ("hf-libero", "robosuite", "mujoco", "bddl", "metaworld", "numpy", "numba", "scipy", "pillow")


class RobotRecorder(Recorder[RobotOutcome]):
    """Records a run, and numbers its episodes. With no `policy`, the caller chooses as it goes."""

    def __init__(self, config: RobotConfig, policy: RobotPolicy | None, caller: Caller | None = None) -> None:
        is_mock = config.mock_environment or bool(config.planner and config.planner.model.stand_in)
        caller_kind = caller.stand_in if caller else None
        preset = PRESETS[config.preset]
        tasks = f"task {config.task}" if config.task else "all tasks"
        tasks = Path(config.task or "").name if names_files(config.task) else f"{config.suite}, {tasks}"
        self.details = events.RobotDetails(
            preprocessing=_preprocessing(config),
            preset=preset.name,
            departures=resolved_settings.departures(config, policy),
            checkpoint=resolved_settings.checkpoint(config, policy) if policy else None,
            settling_steps=preset.settling_steps,
            policy=policy.label if policy else (caller.label if caller else None),
            task=config.instruction or tasks,
        )
        super().__init__(
            config.output_dir,
            "robot",
            config,
            lambda run: score(run, is_mock or caller_kind is not None),
            details=self.details,
            stand_ins=[StandIn.MOCK if is_mock else None, policy.stand_in_kind if policy else None, caller_kind],
            libraries=LIBRARIES,
        )
        self._latest = EpisodeLog(-1, self.add_event)

    @property
    def episode(self) -> int:
        return self._latest.number

    def next_episode(self) -> EpisodeLog:
        """Begins the next episode's log, whose events are written as they come."""
        self._latest.flush()
        self._latest = EpisodeLog(self.episode + 1, self.add_event)
        return self._latest

    def keep_copy(self, task: BenchmarkTask) -> None:
        if file := task_file(task):
            self.add_file(*file)

    def finish(
        self, status: Status = "finished", message: str | None = None, fault: Cause | None = None
    ) -> RunSummary[RobotOutcome]:
        self._latest.flush()
        return super().finish(status, message, fault)

    def raise_unless_finished(self) -> None:
        """Raises what ended the `with` block early, for a caller that has no result without the whole run."""
        if self.summary.status == "interrupted":
            raise KeyboardInterrupt
        if self.summary.message:
            raise SimyardError(f"{self.summary.message}; the record is in {self.path}")


def _preprocessing(config: RobotConfig) -> dict[str, JsonValue]:
    size = config.picture_size
    camera = {"camera": "fast", "renderer": "Simyard's rasteriser, version 1"}
    return {
        "images": f"{size}x{size}, {'turned by 180 degrees' if config.benchmark.mirrors_pictures else 'upright'}",
        "textures": "linear, as in MuJoCo 3.2.3",
        "state": "position, axis-angle, two finger positions",
        **(camera if config.fast_camera else {"camera": "exact"}),
    }


def score(run: Run, is_mock: bool) -> RobotOutcome:
    """Works out the outcome that follows from the run's events. `is_mock` is for the environment and the planner."""
    by_task: dict[tuple[str, int, str], list[EndEvent]] = {}
    ends = []
    of_this_task = list[EndEvent]()
    for event in run.typed_events(events.EVENTS):
        if isinstance(event, StartEvent):
            of_this_task = by_task.setdefault((event.suite, event.task, event.name), [])
        elif isinstance(event, EndEvent):
            ends.append(event)
            of_this_task.append(event)
    total = count(ends)
    policies = {end.policy: end.stand_in for end in ends if end.policy}
    return RobotOutcome(
        **total.model_dump(),
        success_rate=None if total.rate is None else round(total.rate, 4),
        interval_95=count_interval(total.successes, total.failures, total.errors),
        causes=dict(Counter(end.cause for end in ends if end.cause).most_common()),
        out_of_range_share=out_of_range_share(ends),
        departures=run.typed_details(events.RobotDetails).departures | _departures(ends),
        policy=", ".join(policies),
        stand_in=is_mock or any(policies.values()),
        tasks=[
            events.TaskCounts(suite=suite, index=index, name=name, **count(own).model_dump())
            for (suite, index, name), own in by_task.items()
        ],
    )


def out_of_range_share(ends: Sequence[EndEvent]) -> float:
    actions = sum(end.policy_actions for end in ends)
    outside = sum(round(end.out_of_range_share * end.policy_actions) for end in ends)
    return outside / actions if actions else 0.0


def _departures(ends: Sequence[EndEvent]) -> dict[str, JsonValue]:
    """Merges the episodes' departures. A count of undos carries on between episodes, so the last value is the whole."""
    return {name: value for end in ends for name, value in end.departures.items()}


def count(ends: Iterable[EndEvent]) -> EpisodeCounts:
    tally = Counter(end.outcome for end in ends if end.outcome != "stopped")
    return EpisodeCounts(
        episodes=tally.total(), successes=tally["success"], failures=tally["failure"], errors=tally["error"]
    )
