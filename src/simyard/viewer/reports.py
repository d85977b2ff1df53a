"""The reports of evaluations and experiments under the viewer's folder, and the names that they give their runs."""

import functools
import json
from contextlib import suppress
from pathlib import Path

from simyard.runs.format import RecordModel
from simyard.runs.links import VIEWER
from simyard.worlds.views import NotFound

PAGE, RESULTS, EXPERIMENT = "report.html", "results.json", "experiment.json"
MAX_BYTES = 200_000_000


class ReportInfo(RecordModel):
    """A report's row in the list. `id` is its folder."""

    id: str
    kind: str


def reports_in(root: Path) -> list[ReportInfo]:
    """Lists the reports, newest first."""
    pages = [page for depth in range(3) for page in root.glob("*/" * depth + PAGE) if _is_readable(page, root)]
    return [
        ReportInfo(
            id=page.parent.relative_to(root).as_posix(),
            kind="experiment" if page.with_name(EXPERIMENT).exists() else "evaluation",
        )
        for page in sorted(pages, key=lambda page: -page.stat().st_mtime)
    ]


def page_of(folder: Path, root: Path) -> bytes:
    """Gives a report's page, with its links leading to this server, whatever its port."""
    if not _is_readable(page := folder / PAGE, root):
        raise NotFound(f"there is no {PAGE} in {folder}")
    return page.read_bytes().replace(f'href="{VIEWER}/'.encode(), b'href="../')


def trial_names(evaluation: Path) -> dict[str, str]:
    """Names each trial, by its record's path within the evaluation's folder. It is empty for any other folder."""
    with suppress(OSError):
        if (stat := (evaluation / RESULTS).stat()).st_size <= MAX_BYTES:
            return _names_in(evaluation / RESULTS, stat.st_mtime_ns)
    return {}


@functools.lru_cache(64)
def _names_in(file: Path, changed: int) -> dict[str, str]:
    names = dict[str, str]()
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        for trial in json.loads(file.read_bytes())["trials"]:
            name = "{agent} on {suite}, task {task}, seed {seed}".format_map(trial)
            # Two names for one agent share their records.
            names[trial["record"]] = "; ".join(filter(None, [names.get(trial["record"]), name]))
    return names


def _is_readable(page: Path, root: Path) -> bool:
    return page.is_file() and page.resolve().is_relative_to(root) and page.stat().st_size <= MAX_BYTES
