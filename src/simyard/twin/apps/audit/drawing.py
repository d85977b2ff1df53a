"""Draws an audit's findings on each storey's plan."""

import base64
import io
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.patheffects import Normal, Stroke
from numpy.typing import ArrayLike

from simyard.spatial.access.survey import SIGN_CELLS, AccessSurvey
from simyard.spatial.nav_graph import cell_size
from simyard.twin.apps.audit.results import AuditResults
from simyard.twin.apps.plan.drawing import draw_plan
from simyard.twin.apps.plan.floor_plan import StoreyPlan, storey_of
from simyard.twin.apps.plan.sheet import DPI, plan_inches, save_figure

GOOD, BAD, WALK, STEP_FREE, NO_SIGN = "#1c6b3a", "#c0281b", "#4a3fb5", "#7fb8e6", "#f0a030"
MARGIN_INCHES = (1.3, 1.7)
WALKS_DRAWN = 3  # of each storey, besides those that are too long
_OVER_THE_FLOOR, _OVER_THE_WALLS = 2, 6


def pictures(plans: Sequence[StoreyPlan], survey: AccessSurvey, results: AuditResults) -> Iterator[tuple[str, str]]:
    """Yields each picture's caption and data URL. A storey has two."""
    for number, plan in enumerate(plans):
        bare = replace(plan, captions=[caption for caption in plan.captions if caption.kind == "room"])
        for title, draw in (("the walk to an exit", _draw_walks), ("step-free floor and exit signs", _draw_access)):
            figure = Figure(tuple(np.maximum(np.add(plan_inches(plan), MARGIN_INCHES), (7, 0))), layout="constrained")
            axes = figure.add_subplot()
            draw_plan(axes, bare, walkable=False)
            axes.set_autoscale_on(False)
            key = draw(axes, _OnStorey(plans, number), survey, results)
            _draw_doors(axes, _OnStorey(plans, number), results)
            key += [_mark("^", GOOD, "exit"), _mark("X", BAD, "narrow or obstructed door, with its width in m")]
            figure.legend(handles=key, loc="outside lower center", ncols=2, frameon=False, fontsize=8)
            file = io.BytesIO()
            save_figure(figure, file, "png", 0.8 * DPI)
            yield f"{plan.name}: {title}", f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"


class _OnStorey:
    """Tells which of (n, 3) points belong on one storey's plan."""

    def __init__(self, plans: Sequence[StoreyPlan], number: int) -> None:
        self._plans = plans
        self._number = number

    def __call__(self, points: ArrayLike) -> np.ndarray:
        return np.asarray(storey_of(self._plans, np.reshape(points, (-1, 3))[:, 2]) == self._number)


def _draw_walks(axes: Axes, is_here: _OnStorey, survey: AccessSurvey, results: AuditResults) -> list[Line2D | Patch]:
    egress = survey.egress
    spots = np.concatenate([np.zeros(0, int), *map(egress.reach.spots_in, survey.building.rooms)])
    spots = spots[is_here(egress.reach.spots[spots]) & np.isfinite(egress.distances_m[spots])]
    if len(spots):
        longest = max(room.exit_distance_m or 0 for room in results.rooms)
        cells, extent = _as_cells(egress.reach.spots[spots], egress.distances_m[spots], cell_size(egress.reach.body))
        shown = axes.imshow(cells, "YlOrRd", extent=extent, vmin=0, vmax=longest, alpha=0.6, zorder=_OVER_THE_FLOOR)
        axes.figure.colorbar(shown, ax=axes, shrink=0.4, label="metres to the nearest exit")
    limit = results.settings.max_exit_distance_m
    rooms = [room for room in results.rooms if room.walk]
    rooms.sort(key=lambda room: -(room.exit_distance_m or 0))
    drawn: Counter[str | None] = Counter()
    for room in rooms:
        drawn[room.storey] += 1
        is_too_long = (room.exit_distance_m or 0) > limit
        if drawn[room.storey] <= WALKS_DRAWN or is_too_long:
            legs = np.stack([room.walk[:-1], room.walk[1:]], axis=1)
            legs = legs[is_here(legs.mean(axis=1)), :, :2]
            colour = BAD if is_too_long else WALK
            axes.add_collection(LineCollection(list(legs), colors=colour, linewidths=1.2, zorder=4), autolim=False)
            if is_here(room.walk[0])[0]:
                _write(axes, room.walk[0], f"{room.exit_distance_m:.1f} m", colour, "o")
    for room in results.rooms:
        is_trapped = room.exit_distance_m is None and not room.is_roof_space
        if room.position and room.storey and is_trapped and is_here(room.position)[0]:
            _write(axes, room.position, "no way out", BAD, "")
    return [Line2D([], [], color=WALK, label="the longest walks"), Line2D([], [], color=BAD, label=f"over {limit:g} m")]


def _draw_access(axes: Axes, is_here: _OnStorey, survey: AccessSurvey, results: AuditResults) -> list[Line2D | Patch]:
    rolled = survey.wheelchair.spots[survey.is_rolled_on]
    _shade(axes, rolled[is_here(rolled)], cell_size(survey.wheelchair.body), STEP_FREE)
    key: list[Line2D | Patch] = [Patch(color=STEP_FREE, label="where the middle of a wheelchair gets")]
    if survey.signs:
        views = [survey.sign_views(room) for room in survey.building.rooms]
        blind = np.concatenate([np.zeros((0, 3)), *(places[~sees] for places, sees in views)])
        size = SIGN_CELLS * cell_size(survey.egress.reach.body)
        x, y, _ = blind[is_here(blind)].T
        axes.scatter(x, y, s=40 * size, color=NO_SIGN, linewidths=0, zorder=_OVER_THE_FLOOR + 0.5)
        feet = np.array([sign.box.mean(axis=0) - (0, 0, 2) for sign in survey.signs])
        x, y, _ = feet[is_here(feet)].T
        axes.scatter(x, y, s=30, color=GOOD, marker="s", zorder=_OVER_THE_WALLS)
        key += [_mark("o", NO_SIGN, "no exit sign in sight"), _mark("s", GOOD, "exit sign")]
    return key


def _draw_doors(axes: Axes, is_here: _OnStorey, results: AuditResults) -> None:
    for door in (door for door in results.doors if is_here(door.position)[0]):
        if door.is_exit:
            axes.plot(*door.position[:2], "^", color=GOOD, markersize=11, zorder=_OVER_THE_WALLS)
        if door.clear_way_m is not None and door.clear_way_m < results.settings.min_door_width_m:
            _write(axes, door.position, f"{door.clear_way_m:.2f}", BAD, "X")


def _shade(axes: Axes, spots: np.ndarray, cell: float, colour: str) -> None:
    if len(spots):
        cells, extent = _as_cells(spots, np.ones(len(spots)), cell)
        axes.imshow(cells, ListedColormap([colour]), extent=extent, alpha=0.7, zorder=_OVER_THE_FLOOR)


def _as_cells(
    spots: np.ndarray, values: np.ndarray, cell: float
) -> tuple[np.ndarray, tuple[float, float, float, float]]:
    """Puts the spots' values on a picture, north at the top, and gives its extent."""
    first = spots[0, :2] + cell * np.floor((spots[:, :2].min(axis=0) - spots[0, :2]) / cell)
    columns, rows = np.round((spots[:, :2] - first) / cell).astype(int).T
    cells = np.full((rows.max() + 1, columns.max() + 1), np.nan)
    cells[rows, columns] = values
    (west, south), (east, north) = first - cell / 2, first + cell * (np.array(cells.shape[::-1]) - 0.5)
    return cells[::-1], (west, east, south, north)


def _write(axes: Axes, at: Sequence[float], text: str, colour: str, marker: str) -> None:
    axes.plot(*at[:2], marker=marker, color=colour, markersize=6, zorder=_OVER_THE_WALLS)
    halo = [Stroke(linewidth=2.5, foreground="white"), Normal()]
    note = axes.annotate(text, (at[0], at[1]), (4, -11), textcoords="offset points")
    note.set(color=colour, fontsize=7.5, weight="bold", path_effects=halo, zorder=_OVER_THE_WALLS + 1)


def _mark(marker: str, colour: str, label: str) -> Line2D:
    return Line2D([], [], marker=marker, color=colour, linestyle="", label=label)
