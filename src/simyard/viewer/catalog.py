"""The runs under a folder, each as a row of the viewer's list."""

import functools
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from simyard.errors import SimyardError
from simyard.runs import Run, StandIn
from simyard.runs import format as fmt
from simyard.viewer.records import damage_explained, damage_of, is_run_folder, open_record
from simyard.viewer.reports import ReportInfo, trial_names
from simyard.viewer.tool_calls import ToolCallList, briefing_of
from simyard.worlds.registry import get_world
from simyard.worlds.views import EventList, NotFound

MAX_DEPTH = 4
MAX_TASK_CHARS = 300


class RunInfo(fmt.RecordModel):
    """A run's row in the list, and the heading of its page."""

    id: str = ""
    name: str
    world: str = ""
    created: str = ""
    model: str = ""
    task: str = ""
    trial: str = ""  # as its evaluation names it
    stand_in: bool = False
    stand_in_kinds: tuple[StandIn, ...] = ()
    has_tool_calls: bool = False
    privileged: tuple[str, ...] = ()  # what its tools gave it
    status: str = ""
    verdict: str = "damaged"
    outcome: str = ""
    message: str | None = None


BROWSER_TYPES = (RunInfo, ReportInfo, EventList, ToolCallList)


class Catalog:
    def __init__(self, root: Path) -> None:
        self.root = root.expanduser().resolve()
        if not self.root.is_dir():
            raise NotFound(f"{root}: no such folder; name the one that holds your runs")
        self._rows: dict[Path, tuple[object, RunInfo]] = {}

    def rows(self) -> list[RunInfo]:
        """Lists the runs, newest first. A run is read again only when one of its files has changed."""
        rows = {}
        for folder, stamp in _run_folders(self.root, MAX_DEPTH):
            known = self._rows.get(folder)
            rows[folder] = known if known and known[0] == stamp else (stamp, self._row(folder))
        self._rows = rows
        names_in = functools.cache(trial_names)
        named = (_with_trial(row, folder, names_in) for folder, (_, row) in rows.items())
        return sorted(named, key=lambda row: (row.created, row.id), reverse=True)

    def folder(self, run_id: str) -> Path:
        """Finds a run's folder.

        A report names a run from its own folder, which may lie below the one that is viewed.
        """
        named = self.root / run_id.replace("\0", "")
        if re.fullmatch(r"records/\w{1,80}/[\w-]{1,80}", run_id) and not named.exists():
            named = next((match for below in ("*", "*/*") for match in self.root.glob(f"{below}/{run_id}")), named)
        folder = Path(os.path.realpath(named))
        if not folder.is_relative_to(self.root) or not os.path.isdir(folder):  # noqa: PTH112
            raise NotFound(f"there is no run {run_id[:200]!r} in {self.root}")
        return folder

    def _row(self, folder: Path) -> RunInfo:
        row, changes = RunInfo(name=folder.name), {"id": folder.relative_to(self.root).as_posix()}
        try:
            with damage_explained(folder):
                row = run_info(open_record(folder), thorough=False)
        except SimyardError as error:
            changes |= {"verdict": "damaged", "message": str(error)}
        return row.model_copy(update=changes)


def _with_trial(row: RunInfo, folder: Path, names_in: Callable[[Path], dict[str, str]]) -> RunInfo:
    if folder.parent.parent.name != "records":
        return row
    return row.model_copy(update={"trial": names_in(folder.parents[2]).get("/".join(folder.parts[-3:]), "")})


def run_info(run: Run, *, thorough: bool = True) -> RunInfo:
    """Gives a run's row. A damaged record gets its cause in place of its outcome. `thorough` is as for `damage_to`."""
    description = get_world(run.manifest.world).describe(run)
    info = RunInfo(
        name=run.path.resolve().name,
        world=run.manifest.world,
        created=run.manifest.created,
        model=description.model,
        task=description.task[:MAX_TASK_CHARS],
        stand_in=run.stand_in,
        stand_in_kinds=run.manifest.stand_in_kinds,
        status=run.status,
        verdict=description.verdict if description.verdict and run.status == "finished" else run.status,
        outcome=description.outcome,
        message=run.result.message if run.result else None,
    )
    if damage := damage_of(run, thorough=thorough):
        return info.model_copy(update={"verdict": "damaged", "outcome": "", "message": damage})
    if briefing := briefing_of(run):
        model = info.model if briefing.agent in info.model else briefing.agent
        return info.model_copy(update={"model": model, "has_tool_calls": True, "privileged": briefing.privileged})
    return info


def _run_folders(folder: Path, depth: int) -> Iterator[tuple[Path, object]]:
    try:
        entries = list(os.scandir(folder))
        if is_run_folder({entry.name for entry in entries}):
            stats = {entry.name: entry.stat(follow_symlinks=False) for entry in entries}
            yield folder, {name: (stat.st_size, stat.st_mtime_ns) for name, stat in stats.items()}
            return
    except OSError:
        return
    for entry in entries if depth else ():
        if entry.is_dir(follow_symlinks=False) and not entry.name.startswith("."):
            yield from _run_folders(Path(entry.path), depth - 1)
