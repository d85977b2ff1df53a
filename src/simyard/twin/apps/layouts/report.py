"""Writes a comparison's folder: results.json, a heat map of each layout, and one page that holds them all."""

import base64
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from simyard.runs import open_run
from simyard.twin.apps.layouts.heat_map import HeatMap
from simyard.twin.apps.layouts.layout import Layout
from simyard.twin.apps.layouts.results import LayoutResults, TripRun
from simyard.twin.apps.layouts.wording import MEASURES
from simyard.twin.apps.report_files import write_page, write_results, write_whole
from simyard.twin.events import DecisionEvent


def write_report(results: LayoutResults, layouts: Sequence[Layout], folder: Path) -> Path:
    """Writes the folder, and returns the page. The figures are saved first, as they cost the runs."""
    write_results(folder, results)
    whole = [pair.runs for pair in results.pairs if [run.status for run in pair.runs] == ["finished"] * len(layouts)]
    maps = [HeatMap(layout, [_path(runs[n], folder) for runs in whole]) for n, layout in enumerate(layouts)]
    pictures = [heat_map.png(max(other.busiest for other in maps)) for heat_map in maps]
    for number, picture in enumerate(pictures, 1):
        write_whole(folder / f"heat_map_{number}.png", picture)
    addresses = [f"data:image/png;base64,{base64.b64encode(picture).decode()}" for picture in pictures]
    return write_page(
        folder, "layouts/report.html", results=results, heat_maps=addresses, drawn=len(whole), measures=MEASURES
    )


def _path(run: TripRun, folder: Path) -> np.ndarray:
    events = open_run(folder / run.record).typed_events(DecisionEvent)
    return np.array([run.start.feet, *(feet for event in events for feet in event.path)])
