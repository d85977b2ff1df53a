"""Draws one storey's plan with matplotlib."""

import math

import numpy as np
import shapely
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection, PolyCollection
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.transforms import offset_copy
from mpl_toolkits.axes_grid1.anchored_artists import AnchoredSizeBar  # type: ignore[import-untyped]

from simyard.twin.apps.plan.floor_plan import StoreyPlan
from simyard.twin.apps.plan.lettering import INK, LABELLED, Lettering, font_for
from simyard.twin.apps.plan.walkable import CellGrid

WALKABLE, CUT_FURNITURE, GLASS = "#3fae7c55", "#b9b2ad", "#3f8fd6"
# Whatever a caller draws at zorder 2 lies over the floor and the furniture, and under the walls and the names.
_FLOOR, _WALKABLE, _WALLS, _NAMES = 0, 1, 3, 5
_BELOW_THE_AXES_POINTS = 22


def draw_plan(axes: Axes, plan: StoreyPlan, *, walkable: bool = True) -> None:
    """Draws a plan in the scene's metres, with a title, axes and a scale bar."""
    draw_storey(axes, plan, walkable=walkable)
    title = plan.summary if walkable else plan.name
    axes.set_title(title, loc="left", fontproperties=font_for(title, 10), color=INK, parse_math=False)
    axes.set_xlabel("x (m)", fontsize=8, loc="right")
    axes.set_ylabel("y (m)", fontsize=8, loc="top")
    axes.ticklabel_format(style="plain", useOffset=False)  # a survey's coordinates are read off in full
    axes.tick_params(labelsize=7, color="#aaa")
    axes.spines[:].set_color("#ccc")
    if max(map(abs, plan.extent[:2])) >= 10_000:
        axes.locator_params("x", nbins=4)
    _draw_scale_bar(axes, plan.extent[1] - plan.extent[0])


def draw_storey(axes: Axes, plan: StoreyPlan, *, walkable: bool = True) -> None:
    """Draws what lies within the plan's extent."""
    axes.imshow(plan.picture, extent=plan.extent, zorder=_FLOOR, interpolation_stage="rgba")
    if walkable and plan.walkable.any():
        x, y, _ = np.moveaxis(CellGrid(plan.extent).centres(0), -1, 0)
        axes.contourf(x, y, plan.walkable, [0.5, 2], colors=[WALKABLE], zorder=_WALKABLE, antialiased=True)
    cut = plan.section
    fills = [CUT_FURNITURE if prim in plan.furniture_prims else INK for prim, _ in cut.solids]
    solids = PathCollection([_path_of(shape) for _, shape in cut.solids], facecolors=fills, linewidths=0, zorder=_WALLS)
    labelled = [caption.shape.exterior.coords for caption in plan.captions if caption.kind == "labelled thing"]
    for collection in (
        solids,
        LineCollection(list(cut.lines), colors=INK, linewidths=0.5, zorder=_WALLS, capstyle="round"),
        LineCollection(list(cut.glass), colors=GLASS, linewidths=0.7, zorder=_WALLS),
        PolyCollection(labelled, facecolors="none", edgecolors=LABELLED, linewidths=1, zorder=_NAMES),
    ):
        axes.add_collection(collection, autolim=False)
    lettering = Lettering(axes, plan.captions)
    axes.add_artist(lettering).set_zorder(_NAMES)
    axes.set(xlim=plan.extent[:2], ylim=plan.extent[2:], aspect="equal")


def _path_of(shape: shapely.Polygon) -> Path:
    rings = shapely.get_rings(shapely.orient_polygons(shape))  # a hole runs the other way round
    return Path.make_compound_path(*(Path(shapely.get_coordinates(ring), closed=True) for ring in rings))


def _draw_scale_bar(axes: Axes, width_m: float) -> None:
    power = 10 ** math.floor(math.log10(width_m / 4))
    length = max((factor * power for factor in (2, 5) if factor * power <= width_m / 4), default=power)
    below = offset_copy(axes.transAxes, axes.get_figure(root=True), y=-_BELOW_THE_AXES_POINTS, units="points")
    bar = AnchoredSizeBar(
        axes.transData,
        length,
        f"{length:g} m",
        "upper left",
        pad=0,
        borderpad=0,
        sep=3,
        frameon=False,
        color=INK,
        fontproperties=FontProperties(size=8),
        bbox_to_anchor=(0, 0),
        bbox_transform=below,
    )
    bar.size_bar.get_children()[0].set(linewidth=3, joinstyle="miter")
    axes.add_artist(bar).set_clip_on(False)
