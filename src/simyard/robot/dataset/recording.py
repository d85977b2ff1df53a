"""Runs a policy and writes its data set as it goes. Until it is whole, its episodes wait in FOLDER.part."""

import itertools
import json
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import JsonValue

from simyard.atomic import in_place_when_whole
from simyard.errors import SimyardError
from simyard.robot.benchmarks.task import BenchmarkTask
from simyard.robot.config import RobotConfig
from simyard.robot.dataset.assembly import WrittenDataset, assemble, require_free
from simyard.robot.dataset.provenance import identity_of
from simyard.robot.dataset.workers import EpisodeJob, load_watched, play_all
from simyard.robot.episode.loading import benchmark_of
from simyard.robot.episode.log import task_file
from simyard.robot.episode.recorder import RobotRecorder
from simyard.robot.events import EndEvent, RobotOutcome
from simyard.robot.policies.base import RobotPolicy
from simyard.robot.runner import identify, raise_after_repeated_errors, with_own_suite_name
from simyard.runs import RunSummary, open_run
from simyard.runs.format import sha256

PART_VERSION = 2
# Gets the task, its start, how the episode ended, and how many episodes there are in all.
OnRecorded = Callable[[BenchmarkTask, int, EndEvent, int], None]


def needs_a_whole_run(config: RobotConfig) -> bool:
    """True if the episodes share more than a policy, so that they must be run first and drawn afterwards."""
    return bool(config.planner or config.video or config.envs > 1)


def record(
    config: RobotConfig, folder: Path | None, *, workers: int, as_png: bool, on_episode: OnRecorded
) -> tuple[RunSummary[RobotOutcome], WrittenDataset | None]:
    """Runs the episodes and writes their data set.

    The same call takes up an unfinished recording. By default, the data set goes in the run's folder.
    """
    if folder:
        require_free(folder)
    tasks = benchmark_of(config).select_tasks(config)
    config = with_own_suite_name(config)
    starts = range(config.first_init_state, config.first_init_state + config.episodes)
    with closing(load_watched(config)) as policy:
        identify(policy, config)
        identity = identity_of(config, policy)
        recorder = RobotRecorder(config, policy)
        folder = (folder or recorder.path / "dataset").absolute()
        part = folder.with_name(f"{folder.name}.part")
        settings = config.model_dump(mode="json", exclude={"output_dir", "assets"})
        settings |= {"version": PART_VERSION, "png": as_png} | identity
        settings["task_files"] = sha256(b"".join(file[1] for file in map(task_file, tasks) if file))
        episodes = enumerate(itertools.product(tasks, starts))
        jobs = [
            EpisodeJob(config, as_png, task, start, number, part / str(number)) for number, (task, start) in episodes
        ]
        with _holding(part, settings, jobs, recorder):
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
    jobs: Sequence[EpisodeJob], policy: RobotPolicy, workers: int, recorder: RobotRecorder, on_episode: OnRecorded
) -> None:
    """Plays the episodes that are left. The run's record gets every episode, whenever it was played."""
    verdicts = {job.number: end for job in jobs if (end := job.verdict())}
    first = next(iter(verdicts.values()), None)
    kept = {number for number, end in verdicts.items() if first and end.checkpoint == first.checkpoint}
    left = {job.number: job for job in jobs if job.number not in kept}
    for job in left.values():
        shutil.rmtree(job.folder, ignore_errors=True)
    ends = list[EndEvent]()
    with closing(play_all(list(left.values()), policy, workers)) as played:
        for job in jobs:
            if job.number in left:
                next(played)
                first = first or job.verdict()
                _require_same_weights(job, first)
            recorder.keep_copy(job.task)
            for event in job.events():
                recorder.add_event(event)
                ends += [event] if isinstance(event, EndEvent) else []
            on_episode(job.task, job.start, ends[-1], len(jobs))
            raise_after_repeated_errors(ends)


def _require_same_weights(job: EpisodeJob, first: EndEvent | None) -> None:
    """Refuses an episode from other weights. Some policies name theirs only once they act, and servers get swapped."""
    end = job.verdict()
    if first and end and end.checkpoint != first.checkpoint:
        shutil.rmtree(job.folder)
        raise SimyardError(f"the recording began with the checkpoint {first.checkpoint}, and this is {end.checkpoint}")


@contextmanager
def _holding(
    part: Path, settings: dict[str, JsonValue], jobs: Sequence[EpisodeJob], recorder: RobotRecorder
) -> Iterator[None]:
    """Makes the folder, or checks that it is this recording's, and keeps any other process out."""
    file = part / "settings.json"
    lock = FileLock(part / "lock", timeout=0)
    try:
        if not part.exists():
            with in_place_when_whole(part) as new:
                new.mkdir()
                (new / file.name).write_text(json.dumps(settings))
        _check_settings(file, settings)
        lock.acquire()
        _check_inputs(part, jobs)
    except (SimyardError, Timeout) as error:
        lock.release()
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
    if before.get("version") != PART_VERSION:
        raise SimyardError(f"{file.parent} was begun by another release of Simyard; finish it with that, or delete it")
    if changed := [key for key, value in settings.items() if before.get(key) != value]:
        raise SimyardError(
            f"{file.parent} is an unfinished recording with another {', '.join(changed)}; "
            "give the same settings to go on with it, or delete it"
        )


def _check_inputs(part: Path, jobs: Sequence[EpisodeJob]) -> None:
    """Refuses to go on unless the episodes so far came from what the policy would use now."""
    for job in jobs:
        end = job.verdict()
        if not end:
            continue
        inputs = job.inputs()
        if changed := inputs.changed_files():
            raise SimyardError(
                f"{part} is an unfinished recording whose policy read {changed[0]}, which has changed since; "
                "put it back to go on, or delete the recording"
            )
        if inputs.calls_a_server and not end.checkpoint:
            raise SimyardError(
                f"{part} is an unfinished recording from a server that does not name its weights, so they may have "
                "changed; delete it, and record with --checkpoint-label to be able to go on after a stop"
            )
