"""An experiment's plots: each measure over time, and who told whom."""

from collections import defaultdict
from statistics import fmean

from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from simyard.evals.report.svg import plain_text, printable, svg_of
from simyard.experiments.town.effects.readings import is_share
from simyard.experiments.town.rows import CurveRow, TellingRow

MAX_PANELS, PANELS_IN_A_ROW = 12, 4
MAX_LISTENERS = 40
STANCE_COLOURS = {"believes": "#2a7d46", "doubts": "#c98a12", "denies": "#b23a2a"}


def curves_plot(curves: list[CurveRow], arms: list[str], first: list[str]) -> str:
    """Draws the mean over seeds, in a band of their range. A measure that is 0 throughout is left out."""
    points = defaultdict[str, dict[str, dict[float, list[float]]]](lambda: {arm: defaultdict(list) for arm in arms})
    for row in curves:
        if row["value"] is not None:
            points[row["measure"]][row["arm"]][row["hour"]].append(row["value"])
    varied = {row["measure"] for row in curves if row["value"]}
    shown = [measure for measure in dict.fromkeys((*first, *points)) if measure in varied][:MAX_PANELS]
    if not shown:
        return ""
    columns, rows = min(len(shown), PANELS_IN_A_ROW), -(-len(shown) // PANELS_IN_A_ROW)
    with plain_text():
        figure = Figure((max(6, 3.1 * columns), 0.9 + 2.2 * rows), layout="constrained")
        for number, measure in enumerate(shown, 1):
            axes = figure.add_subplot(rows, columns, number)
            for colour, by_hour in enumerate(points[measure].values()):
                _draw_curve(axes, by_hour, colour)
            if is_share(measure):
                axes.set_ylim(-0.03, 1.03)
            axes.set_title(printable(measure[:36]), fontsize=10)
            axes.grid(alpha=0.3)
            axes.spines[["top", "right"]].set_visible(False)
        figure.supxlabel("Hours since the start", fontsize=10)
        figure.legend(axes.lines, map(printable, arms), loc="outside upper center", ncols=5, frameon=False)
        return svg_of(figure)


def _draw_curve(axes: Axes, by_hour: dict[float, list[float]], number: int) -> None:
    colour, hours = colormaps["tab10"](number % 10), list(by_hour)
    lows, means, highs = (list(map(figure, by_hour.values())) for figure in (min, fmean, max))
    axes.fill_between(hours, lows, highs, color=colour, alpha=0.15, linewidth=0)
    axes.plot(hours, means, color=colour, linestyle=("-", "--", "-.", ":")[number % 4])


def network_plot(tellings: list[TellingRow], names: dict[str, str]) -> str:
    """Draws who told whom one claim in one run. Each resident has a line, and each arrow is a telling."""
    people = list(dict.fromkeys(key for row in tellings for key in (row["speaker"], row["listener"]) if key))
    heights = {key: number for number, key in enumerate(people[:MAX_LISTENERS])}
    with plain_text():
        figure = Figure((9, 1.2 + 0.22 * len(heights)), layout="constrained")
        axes = figure.subplots()
        for row in tellings:
            if row["listener"] not in heights:
                continue
            colour, end = STANCE_COLOURS[row["stance"]], (row["hour"], heights[row["listener"]])
            fill = colour if row["is_first"] else "white"
            axes.plot(*end, "o" if row["speaker"] else "s", color=colour, markerfacecolor=fill, markersize=6)
            if row["speaker"] in heights:
                arrow = {"arrowstyle": "->", "color": colour, "alpha": 0.9 if row["is_first"] else 0.35, "shrinkB": 3}
                axes.annotate("", end, (row["hour"], heights[row["speaker"]]), arrowprops=arrow)
        axes.set_yticks(range(len(heights)), [printable(names.get(key, key)[:24]) for key in heights], fontsize=9)
        axes.set(ylim=(len(heights) - 0.4, -0.6), xlabel="Hours since the start")
        axes.grid(axis="y", alpha=0.3)
        axes.spines[["top", "right"]].set_visible(False)
        keys = [axes.plot([], [], "o", color=colour)[0] for colour in STANCE_COLOURS.values()]
        labels = ("told as true", "told as doubtful", "told as false")
        figure.legend(keys, labels, loc="outside upper center", ncols=3, frameon=False)
        return svg_of(figure)
