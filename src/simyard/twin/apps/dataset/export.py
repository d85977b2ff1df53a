"""Writes the training set's folder, whole or not at all."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from simyard.atomic import in_place_when_whole
from simyard.errors import SimyardError
from simyard.runs import Run
from simyard.twin.apps.dataset.decisions import DecisionReader
from simyard.twin.apps.dataset.rows import ROWS, SUMMARY, DatasetSummary
from simyard.twin.apps.dataset.sources import find_runs
from simyard.twin.sim.starts import ignore


def export_dataset(
    paths: Sequence[Path],
    folder: Path,
    *,
    only_successes: bool = False,
    sensors: Sequence[str] = (),
    scene_path: str | None = None,
    on_run: Callable[[Run, int], None] = ignore,
) -> DatasetSummary:
    """Writes the runs' decisions as a training set.

    `sensors` are drawn again from the records. `scene_path` says where their scene is now, if it has moved.
    """
    runs = find_runs(paths)
    reader = DecisionReader(sensors, scene_path, only_successes=only_successes)
    decided_by = Counter[str]()
    used = 0
    has_stand_in = False
    is_empty = folder.is_dir() and not any(folder.iterdir())
    with in_place_when_whole(folder.resolve(), overwrite=is_empty) as partial:
        partial.mkdir()
        with (partial / ROWS).open("w", encoding="utf-8", newline="\n") as rows:
            for run in runs:
                before = decided_by.total()
                # Numbered, because a loader takes a folder whose name has "test" or "eval" in it for a split.
                for row, pictures in reader.rows(run, f"images/{used:05d}"):
                    for name, content in pictures.items():
                        (partial / name).parent.mkdir(parents=True, exist_ok=True)
                        (partial / name).write_bytes(content)
                    rows.write(f"{row.model_dump_json()}\n")
                    decided_by[row.decided_by] += 1
                    has_stand_in |= row.stand_in
                used += decided_by.total() > before
                on_run(run, decided_by.total() - before)
        if not used:
            raise SimyardError(f"nothing to export: no run has {'a success' if only_successes else 'a decision'}")
        summary = DatasetSummary(
            rows=decided_by.total(),
            runs=used,
            runs_left_out=len(runs) - used,
            only_successes=only_successes,
            sensors=list(sensors),
            stand_in=has_stand_in,
            decided_by=decided_by,
        )
        (partial / SUMMARY).write_text(f"{summary.model_dump_json(indent=2)}\n", "utf-8")
    return summary
