"""Runs a policy and writes its data set as it goes. Until it is whole, its episodes wait in FOLDER.part."""

import itertools
import json
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import JsonValue

from simyard.atomic import in_place_when_whole
from simyard.errors import SimyardError
from simyard.robot.actions import crashes_as_faults
from simyard.robot.benchmarks.loading import benchmark_of
from simyard.robot.benchmarks.task import Task
from simyard.robot.config import RobotConfig
from simyard.robot.dataset.assembly import Written, assemble, require_free
from simyard.robot.dataset.workers import Job, play_all
from simyard.robot.episode_log import task_file
from simyard.robot.events import EndEvent, RobotOutcome
from simyard.robot.policies import load_policy
from simyard.robot.policies.base import RobotPolicy
from simyard.robot.recorder import RobotRecorder
from simyard.robot.runner import raise_after_repeated_errors, with_own_suite_name
from simyard.runs import RunSummary, open_run
from simyard.runs.format import sha256

PART_VERSION = 1
# Gets the task, its start, how the episode ended, and how many episodes there are in all.
OnRecorded = Callable[[Task, int, EndEvent, int], None]


def needs_a_whole_run(config: RobotConfig) -> bool:
    """Whether its episodes share more than a policy, so that it must be run first and drawn afterwards."""
    return bool(config.planner or config.video or config.envs > 1)


def record(
    config: RobotConfig, folder: Path | None, *, workers: int, as_png: bool, on_episode: OnRecorded
) -> tuple[RunSummary[RobotOutcome], Written | None]:
    """The same call takes up an unfinished recording. By default, the data set goes in the run's folder."""
    if folder:
        require_free(folder)
    tasks, config = benchmark_of(config).select_tasks(config), with_own_suite_name(config)
    starts = range(config.first_init_state, config.first_init_state + config.episodes)
    with closing(load_policy(config.policy, config.policy_options)) as policy:
        with suppress(SimyardError), crashes_as_faults():  # a server says here what it serves
            policy.begin_episode(config.seed)
        recorder = RobotRecorder(config, policy)
        folder = (folder or recorder.path / "dataset").absolute()
        part = folder.with_name(f"{folder.name}.part")
        settings = config.model_dump(mode="json", exclude={"output_dir", "assets"})
        settings |= {"version": PART_VERSION, "png": as_png, "checkpoint": recorder.details.checkpoint}
        settings["task_files"] = sha256(b"".join(file[1] for file in map(task_file, tasks) if file))
        episodes = enumerate(itertools.product(tasks, starts))
        jobs = [Job(config, as_png, task, start, number, part / str(number)) for number, (task, start) in episodes]
        with _holding(part, settings, recorder):
            with recorder:
                _play_the_rest(jobs, policy, workers, recorder, on_episode)
            if recorder.summary.status != "finished":
                return recorder.summary, None
            if not recorder.summary.typed_outcome.successes:
                shutil.rmtree(part)
            written = assemble(open_run(recorder.path), config, part, folder)
        shutil.rmtree(part)
    return recorder.summary, written


def _play_the_rest(
    jobs: Sequence[Job], policy: RobotPolicy, workers: int, recorder: RobotRecorder, on_episode: OnRecorded
) -> None:
    """The run's record gets every episode, whenever it was played."""
    left = {job.number: job for job in jobs if not _is_judged(job)}
    for job in left.values():
        shutil.rmtree(job.folder, ignore_errors=True)
    ends = list[EndEvent]()
    with closing(play_all(list(left.values()), policy, workers)) as played:
        for job in jobs:
            if job.number in left:
                next(played)
            recorder.keep_copy(job.task)
            for event in job.events():
                recorder.add_event(event)
                ends += [event] if isinstance(event, EndEvent) else []
            on_episode(job.task, job.start, ends[-1], len(jobs))
            raise_after_repeated_errors(ends)


def _is_judged(job: Job) -> bool:
    return any(isinstance(event, EndEvent) and event.outcome in ("success", "failure") for event in job.events())


@contextmanager
def _holding(part: Path, settings: dict[str, JsonValue], recorder: RobotRecorder) -> Iterator[None]:
    """Makes the folder, or checks that it is this recording's, and keeps any other process out."""
    file, lock = part / "settings.json", FileLock(part / "lock", timeout=0)
    try:
        if not part.exists():
            with in_place_when_whole(part) as new:
                new.mkdir()
                (new / file.name).write_text(json.dumps(settings))
        _check_settings(file, settings)
        lock.acquire()
    except (SimyardError, Timeout) as error:
        shutil.rmtree(recorder.path)  # nothing ran
        raise SimyardError(
            f"another process is recording into {part}" if isinstance(error, Timeout) else error
        ) from None
    try:
        yield
    finally:
        lock.release()
        if not any(part.glob("[0-9]*")):
            shutil.rmtree(part, ignore_errors=True)


def _check_settings(file: Path, settings: dict[str, JsonValue]) -> None:
    try:
        before = dict(json.loads(file.read_bytes()))
    except (OSError, ValueError, TypeError):
        raise SimyardError(f"{file.parent} is in the way, and is no unfinished recording; move it") from None
    if changed := [key for key, value in settings.items() if before.get(key, value) != value]:
        raise SimyardError(
            f"{file.parent} is an unfinished recording with another {', '.join(changed)}; "
            "give the same settings to go on with it, or delete it"
        )
