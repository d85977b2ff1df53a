"""The report's plots: each rate with its interval."""

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from simyard.evals.report.svg import plain_text, printable, svg_of
from simyard.evals.scoring.rows import Score
from simyard.evals.scoring.tables import PLAIN, Cell, Table
from simyard.runs.rates import errors_in_words, stand_in_note
from simyard.wording import counted

MAX_ROWS = 150
MAX_PANELS, PANELS_IN_A_ROW = 36, 4

Lines = dict[str, list[tuple[int, Cell]]]  # each agent's points


def success_plot(scores: list[Score]) -> str:
    shown = [score for score in scores if score["success_rate"] is not None][:MAX_ROWS]
    if not shown:
        return ""
    agents = list(dict.fromkeys(score["agent"] for score in shown))
    suites = list(dict.fromkeys(score["suite"] for score in shown))
    shown.sort(key=lambda score: suites.index(score["suite"]))
    heights = [number + 0.7 * suites.index(score["suite"]) for number, score in enumerate(shown)]
    with plain_text():
        figure = Figure((9, 0.8 + 0.22 * (heights[-1] + 1)))
        axes = figure.subplots()
        for height, score in zip(heights, shown, strict=True):
            colour = colormaps["tab10"](agents.index(score["agent"]) % 10)
            axes.plot([100 * end for end in score["interval_95"]], [height, height], color=colour, linewidth=2)
            fill = "white" if score["stand_in"] else colour
            axes.plot(100 * (score["success_rate"] or 0), height, "o", color=colour, markerfacecolor=fill)
        axes.set_yticks(heights, [_label(score) for score in shown], fontsize=9)
        axes.set(
            xlim=(-2, 102), ylim=(heights[-1] + 0.8, -0.8), xlabel="Success (%), with 95% interval for tasks like these"
        )
        axes.grid(axis="x", alpha=0.3)
        axes.spines[["top", "right"]].set_visible(False)
        return svg_of(figure)


def curve_plot(table: Table) -> str:
    panels: dict[str, Lines] = {suite: {} for suite in table.columns[-MAX_PANELS:]}
    for ((agent, step), suite), cell in table.cells.items():
        panels.get(suite, {}).setdefault(agent, []).append((int(step), cell))
    return _line_plots(panels, "Training step")


def robustness_plot(table: Table) -> str:
    panels: dict[str, Lines] = {}
    for ((agent, suite, axis), level), cell in table.cells.items():
        point = (0 if level == PLAIN else int(level), cell)
        panels.setdefault(f"{axis}: {suite}", {}).setdefault(agent, []).append(point)
    return _line_plots(dict(list(panels.items())[:MAX_PANELS]), "Level (0 is plain)")


OF_TABLES = {"curve": curve_plot, "robustness": robustness_plot}


def _line_plots(panels: dict[str, Lines], x_label: str) -> str:
    agents = list(dict.fromkeys(agent for lines in panels.values() for agent in lines))
    columns = min(len(panels), PANELS_IN_A_ROW)
    rows = -(-len(panels) // columns)
    with plain_text():
        figure, handles = Figure((max(6, 3 * columns), 0.9 + 2.3 * rows), layout="constrained"), {}
        for number, (title, lines) in enumerate(panels.items(), 1):
            axes = figure.add_subplot(rows, columns, number)
            for agent, points in lines.items():
                _draw_line(axes, points, colormaps["tab10"](agents.index(agent) % 10))
                handles[printable(agent)] = axes.lines[-1]
            axes.set(ylim=(-3, 103), xlabel=x_label)
            axes.set_title(printable(title[:40]), fontsize=10)
            axes.locator_params("x", integer=True, nbins=5)
            axes.grid(alpha=0.3)
            axes.spines[["top", "right"]].set_visible(False)
        figure.supylabel("Success (%), with 95% interval", fontsize=10)
        figure.legend(handles.values(), handles.keys(), loc="outside upper center", ncols=3, frameon=False)
        return svg_of(figure)


def _draw_line(axes: Axes, points: list[tuple[int, Cell]], colour: tuple[float, float, float, float]) -> None:
    scored = sorted((x, cell.rate, *cell.interval) for x, cell in points if cell.rate is not None)
    across, rates, lows, highs = (np.reshape(scored, (-1, 4)) * (1, 100, 100, 100)).T
    axes.fill_between(across, lows, highs, color=colour, alpha=0.15, linewidth=0)
    axes.plot(across, rates, "o-", color=colour, markersize=4)


def _label(score: Score) -> str:
    suite = score["suite"][:30] + (f" ({counted(score['tasks'], 'task')})" if score["subset"] else "")
    words = f"{suite}: {score['agent'][:30]}{stand_in_note(score['stand_in'], score['stand_in_kinds'])}"
    words += f", {errors_in_words(score['errors'])}"
    return printable(words)
