"""Writes a comparison's folder: results.json, a heat map of each layout, and one page that holds them all."""

import base64
from collections.abc import Sequence
from pathlib import Path

import jinja2
import numpy as np

from simyard.atomic import in_place_when_whole
from simyard.runs import open_run
from simyard.twin.apps.layouts.heat_map import HeatMap
from simyard.twin.apps.layouts.layout import Layout
from simyard.twin.apps.layouts.results import LayoutResults, TripRun
from simyard.twin.apps.layouts.wording import MEASURES
from simyard.twin.events import DecisionEvent

PAGE, RESULTS = "report.html", "results.json"


def write_report(results: LayoutResults, layouts: Sequence[Layout], folder: Path) -> Path:
    """Returns the page. The figures are saved first, as they cost the runs."""
    _write(folder / RESULTS, results.model_dump_json(indent=2).encode())
    whole = [pair.runs for pair in results.pairs if [run.status for run in pair.runs] == ["finished"] * len(layouts)]
    maps = [HeatMap(layout, [_path(runs[n], folder) for runs in whole]) for n, layout in enumerate(layouts)]
    pictures = [heat_map.png(max(other.busiest for other in maps)) for heat_map in maps]
    for number, picture in enumerate(pictures, 1):
        _write(folder / f"heat_map_{number}.png", picture)
    pages = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."), autoescape=True, undefined=jinja2.StrictUndefined
    )
    addresses = [f"data:image/png;base64,{base64.b64encode(picture).decode()}" for picture in pictures]
    page = pages.get_template(PAGE).render(results=results, heat_maps=addresses, drawn=len(whole), measures=MEASURES)
    _write(folder / PAGE, page.encode(errors="replace"))
    return folder / PAGE


def _path(run: TripRun, folder: Path) -> np.ndarray:
    events = open_run(folder / run.record).typed_events(DecisionEvent)
    return np.array([run.start.feet, *(feet for event in events for feet in event.path)])


def _write(path: Path, content: bytes) -> None:
    with in_place_when_whole(path) as partial:
        partial.write_bytes(content)
