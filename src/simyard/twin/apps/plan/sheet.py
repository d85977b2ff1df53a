"""Puts the plans of all the storeys on one sheet, and writes it."""

import io
import math
import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from simyard.atomic import in_place_when_whole
from simyard.errors import SimyardError
from simyard.twin.apps.plan.drawing import CUT_FURNITURE, GLASS, WALKABLE, draw_plan, draw_storey
from simyard.twin.apps.plan.floor_plan import StoreyPlan
from simyard.twin.apps.plan.lettering import INK, SOURCE_KEY, font_for

FORMATS = (".png", ".svg", ".pdf")
DPI = 150
INCHES_PER_M, SIDE_INCHES = 0.45, (7.0, 18.0)  # a plan's long side is within these
# Round each plan is room for its title, numbers and scale bar, and the sheet has bands for its own title and key.
MIN_PANEL_INCHES = 5.4
FRAME_INCHES = 1.0
CORNER_INCHES = (0.8, 0.65)
BAND_INCHES = 0.45
MAX_PIXELS = 40_000_000  # 160 MB while it is drawn
SHEET_SHAPE = 1.6


def check_destination(path: Path) -> None:
    """Refuses a path that cannot take a plan. It is called before the scene loads, so that a slip costs no wait."""
    if path.is_dir():
        raise SimyardError(f"{path} is a folder; name a file")
    if path.suffix.lower() not in FORMATS:
        raise SimyardError(f"{path}: a plan's name must end in {', '.join(FORMATS[:-1])} or {FORMATS[-1]}")


def write_sheet(plans: Sequence[StoreyPlan], title: str, path: Path) -> None:
    check_destination(path)
    size = np.array(plan_inches(plans[0]))
    panel = np.maximum(size + FRAME_INCHES, (MIN_PANEL_INCHES, 0))
    columns = min(
        range(1, len(plans) + 1),
        key=lambda count: max(count * panel[0], SHEET_SHAPE * math.ceil(len(plans) / count) * panel[1]),
    )
    rows = math.ceil(len(plans) / columns)
    sheet = panel * (columns, rows) + (0, 2 * BAND_INCHES)
    figure = Figure(tuple(sheet))
    for number, plan in enumerate(plans):
        corner = panel * (number % columns, rows - 1 - number // columns) + CORNER_INCHES + (0, BAND_INCHES)
        draw_plan(figure.add_axes((*corner / sheet, *size / sheet)), plan)
    top = 1 - 0.3 * BAND_INCHES / sheet[1]
    figure.suptitle(title, y=top, fontproperties=font_for(title, 12), color=INK, parse_math=False)
    key = [
        Patch(color=WALKABLE, linewidth=0, label="walkable"),
        Patch(color=INK, label="wall"),
        Patch(facecolor=CUT_FURNITURE, edgecolor=INK, linewidth=0.5, label="tall thing"),
        Line2D([], [], color=GLASS, label="glass"),
        *(
            Line2D([], [], color=colour, marker="$a$", linestyle="", label=words)
            for words, colour in SOURCE_KEY.items()
        ),
    ]
    figure.legend(handles=key, loc="lower center", ncols=len(key) // 2, frameon=False, fontsize=8)
    dpi = min(DPI, math.sqrt(MAX_PIXELS / sheet.prod()))
    with in_place_when_whole(path) as partial:
        save_figure(figure, partial, path.suffix.lower()[1:], dpi)


def bare_picture(plan: StoreyPlan) -> bytes:
    """Draws a PNG whose edges are those of the extent."""
    figure = Figure(plan_inches(plan))
    axes = figure.add_axes((0, 0, 1, 1))
    draw_storey(axes, plan)
    axes.set_axis_off()
    axes.set_aspect("auto")  # rounding to pixels must not leave a margin
    file = io.BytesIO()
    save_figure(figure, file, "png", 1.5 * DPI)
    return file.getvalue()


def plan_inches(plan: StoreyPlan) -> tuple[float, float]:
    west, east, south, north = plan.extent
    length = max(east - west, north - south)
    per_metre = min(max(INCHES_PER_M * length, SIDE_INCHES[0]), SIDE_INCHES[1]) / length
    return per_metre * (east - west), per_metre * (north - south)


def save_figure(figure: Figure, file: Path | io.BytesIO, kind: str, dpi: float) -> None:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # it is drawn as a box, which says as much
        figure.savefig(file, format=kind, dpi=dpi)
