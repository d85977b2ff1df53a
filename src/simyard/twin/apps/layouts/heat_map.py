"""Draws how many trips pass each spot, on a layout's floor plans."""

import io
import warnings
from collections.abc import Sequence

import numpy as np
from matplotlib import colormaps, rc_context
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from PIL import Image, ImageDraw

from simyard.twin.apps.layouts.layout import Layout
from simyard.twin.apps.plan.drawing import draw_plan
from simyard.twin.apps.plan.floor_plan import StoreyPlan, floor_plans, storey_of

CELL_M, MAX_CELLS = 0.04, 1500  # along a side
TRAIL_WIDTH_M = 0.4  # about a body, so that paths which brush shoulders add up
WIDTH_IN = 7.0
BAR_IN = 0.15
LETTERING_IN = 1.0
DPI = 130
ABOVE_THE_FLOOR, ABOVE_THE_WALLS = 2, 10  # draw_plan's layers
# Without its palest end, which would not show on the floor.
_COLOURS = ListedColormap(colormaps["YlOrRd"](np.linspace(0.3, 1, 256)))


class HeatMap:
    """How often paths cross each cell of one layout. Each path is (points, 3): the feet after each tick."""

    def __init__(self, layout: Layout, paths: Sequence[np.ndarray]) -> None:
        self._name = layout.name
        self._paths = paths
        self.plans = floor_plans(layout.scene.space, layout.config.agent_configs[0])
        self.counts = [self._count(storey) for storey in range(len(self.plans))]

    @property
    def busiest(self) -> int:
        return max((int(counts.max()) for counts in self.counts), default=0)

    def png(self, busiest: int) -> bytes:
        """Draws the storeys that have a path, from the lowest.

        All layouts are given one `busiest`, to share a scale.
        """
        storeys = [storey for storey, counts in enumerate(self.counts) if counts.any()] or [0]
        width, depth = _size_m(self.plans[storeys[0]])
        heights_in = [WIDTH_IN * float(np.clip(depth / width, 0.3, 1.2))] * len(storeys) + [BAR_IN]
        norm = Normalize(1, max(busiest, 2))
        # A name may hold a dollar sign, or letters that the font lacks.
        with rc_context({"text.parse_math": False}), warnings.catch_warnings(action="ignore"):
            figure = Figure((WIDTH_IN, sum(heights_in) + LETTERING_IN), DPI, layout="constrained")
            figure.suptitle("".join(filter(str.isprintable, self._name)), fontweight="bold")
            *all_axes, bar_axes = figure.subplots(len(heights_in), height_ratios=heights_in)
            for axes, storey in zip(all_axes, storeys, strict=True):
                plan = self.plans[storey]
                counts = np.ma.masked_equal(self.counts[storey], 0)
                draw_plan(axes, plan, walkable=False)
                look = {"origin": "lower", "interpolation": "nearest", "alpha": 0.85, "zorder": ABOVE_THE_FLOOR}
                heat = axes.imshow(counts, _COLOURS, norm, extent=plan.extent, **look)
                for end, marker, fill in ((0, "o", "white"), (-1, "s", "black")):
                    spots = np.array([path[end] for path in self._paths]).reshape(-1, 3)
                    x, y, _ = spots[storey_of(self.plans, spots[:, 2]) == storey].T
                    axes.scatter(x, y, 16, fill, marker=marker, edgecolors="black", zorder=ABOVE_THE_WALLS)
            bar = figure.colorbar(heat, bar_axes, orientation="horizontal", ticks=MaxNLocator(integer=True))
            bar.set_label("Trips that pass.  ○ start   ■ end")
            file = io.BytesIO()
            figure.savefig(file, format="png")
        return file.getvalue()

    def _count(self, storey: int) -> np.ndarray:
        """Counts the trips in each cell. A trip counts once in a cell, however long it lingers there."""
        plan = self.plans[storey]
        size_m = np.array(_size_m(plan))
        corner = np.array(plan.extent[::2])
        columns, rows = cells = np.ceil(size_m / max(CELL_M, size_m.max() / MAX_CELLS)).astype(int).tolist()
        brush = max(3, round(TRAIL_WIDTH_M * columns / size_m[0]))
        counts = np.zeros((rows, columns), np.int32)
        for path in self._paths:
            trail = Image.new("1", (columns, rows))
            pen = ImageDraw.Draw(trail)
            spots = ((path[:, :2] - corner) / size_m * cells).tolist()
            for number in np.flatnonzero(storey_of(self.plans, path[:, 2]) == storey).tolist():
                pen.line([*spots[max(number - 1, 0)], *spots[number]], 1, brush)
                pen.circle(spots[number], brush / 2, 1)
            counts += np.asarray(trail)
        return counts


def _size_m(plan: StoreyPlan) -> tuple[float, float]:
    left, right, bottom, top = plan.extent
    return right - left, top - bottom
