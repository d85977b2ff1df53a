"""Reads demonstrations and their starts from what Simyard itself recorded."""

from collections import defaultdict
from pathlib import Path

import numpy as np

from simyard.errors import SimyardError
from simyard.robot.benchmarks.libero.bddl.syntax import BddlError
from simyard.robot.benchmarks.task import BenchmarkTask, find_among
from simyard.robot.dataset.replaying.demonstration import Demonstration, Source, Start
from simyard.robot.dataset.starts import Starts
from simyard.robot.episode.loading import BENCHMARKS
from simyard.robot.episode.playback import own_task
from simyard.robot.events import EVENTS, EndEvent, StartEvent, StepsEvent
from simyard.robot.specs.benchmarks import spec_of
from simyard.runs import open_run
from simyard.runs.integrity import require_whole


def read_run(folder: Path) -> Source:
    run = open_run(folder)
    if run.manifest.world != "robot":
        raise SimyardError(f"{folder} is a {run.manifest.world} run, and not a robot run")
    require_whole(run)
    actions: dict[int, list[tuple[float, ...]]] = defaultdict(list)
    ends: dict[int, EndEvent] = {}
    for event in run.typed_events(EVENTS):
        if isinstance(event, StepsEvent):
            actions[event.episode] += event.actions
        elif isinstance(event, EndEvent):
            ends[event.episode] = event
    skipped = {number: reason for number in actions if (reason := _why_cut_short(ends.get(number)))}
    starts = Starts.of(run, [number for number in actions if number not in skipped])
    demonstrations = [
        Demonstration(f"episode {event.episode}", np.array(actions[event.episode]), start_of(event, starts))
        for event in starts.episodes
    ]
    reasons = {f"episode {number}": reason for number, reason in skipped.items()}
    return Source(demonstrations, settings=starts.settings, skipped=reasons)


def _why_cut_short(end: EndEvent | None) -> str | None:
    """Says why an episode's actions are only a fragment, or gives None for one that was played to its end."""
    if end and end.outcome in ("success", "failure"):
        return None
    return f"it was cut short: {end.message}" if end and end.message else "it was cut short"


def start_of(event: StartEvent, starts: Starts) -> Start:
    return Start(_task_of(event, starts), event.init_state, event.qpos)


def _task_of(event: StartEvent, starts: Starts) -> BenchmarkTask:
    if not event.file:
        tasks: list[BenchmarkTask] = BENCHMARKS[spec_of(event.suite)].list_tasks(event.suite)
        return find_among(tasks, event.name)
    try:
        return own_task(event, starts.task_files[event.file])
    except (KeyError, BddlError):
        raise SimyardError(f"the stored copy of the task {event.name} is missing or damaged") from None
