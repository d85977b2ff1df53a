"""What a trial read beyond its key. It is found as the trial runs, and checked before the trial is reused."""

from pathlib import Path

from pydantic import BaseModel

from simyard.config import user_code
from simyard.file_digests import digest_of
from simyard.worlds.trials import Job, Trial, digest


class Inputs(BaseModel):
    # A file among the trial's bundles is named `N:relative path`, so that its folder can move.
    files: dict[str, str] = {}
    rewritten: dict[str, str] = {}  # those that it read and then wrote, such as a cache
    place: str = ""  # of the bundles, if the trial also read a file that lies elsewhere
    weights: list[str] = []  # what the models' replies said of them
    has_unknown_weights: bool = False  # something answered, and nothing tells what


def files_read_by(job: Job) -> tuple[Inputs, Path | None]:
    """Gives what the user's code has read in this process, and a file that has changed since the trial was planned."""
    options = [value for value in job.trial.agent.spec.policy_options.values() if isinstance(value, str)]
    read = user_code.inputs_in_use(options)
    roots = [job.root_of(bundle) for bundle in job.trial.bundles]
    files = {_name_of(path, roots): content for path, content in read.files.items()}
    rewritten = {_name_of(path, roots): content for path, content in read.rewritten.items()}
    lies_elsewhere = any(Path(name).is_absolute() for name in (*files, *rewritten))
    place = _place_of(job.trial) if lies_elsewhere else ""
    planned = {
        root / name: content
        for root, bundle in zip(roots, job.trial.bundles, strict=True)
        for name, content in bundle.digests.items()
    }
    edited = (path for path, content in read.files.items() if planned.get(path, content) != content)
    return Inputs(files=files, rewritten=rewritten, place=place, has_unknown_weights=read.calls_a_server), next(
        edited, None
    )


def are_unchanged(inputs: Inputs, trial: Trial) -> bool:
    """True if the trial would find the same files now."""
    if inputs.place and inputs.place != _place_of(trial):
        return False
    # A cache changes with every trial, so a label lets an agent that keeps one be resumed.
    files = inputs.files if trial.agent.spec.checkpoint_label else inputs.files | inputs.rewritten
    return all(digest_of(_path_of(name, trial)) == content for name, content in files.items())


def _name_of(path: Path, roots: list[Path]) -> str:
    for number, root in reversed(list(enumerate(roots))):  # the agent's own folders come last
        if path.is_relative_to(root):
            return f"{number}:{path.relative_to(root).as_posix()}"
    return str(path)


def _path_of(name: str, trial: Trial) -> Path:
    number, _, relative = name.partition(":")
    return trial.bundles[int(number)].root / relative if number.isdecimal() else Path(name)


def _place_of(trial: Trial) -> str:
    """Hashes where the trial runs.

    The same code may reach other files from another folder, as through `../prompt.txt`.
    """
    return digest([str(Path.cwd()), *(str(bundle.root) for bundle in trial.bundles)])[:16]
