"""Draws the people's answers beside the simulated ones."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from simyard.evals.report.svg import plain_text, printable, svg_of
from simyard.experiments.town.humans.section import Comparison
from simyard.experiments.town.rows import AgreementRow

MAX_PANELS, PANELS_IN_A_ROW, MAX_TICKS = 6, 2, 12
PEOPLE_COLOUR, SIMULATED_COLOUR = "#55524b", "#d9822b"


def shares_plot(comparison: Comparison) -> str:
    """Draws a panel for each condition, with a pair of bars for each answer."""
    conditions = [condition for condition in comparison.conditions if comparison.having("share", condition)][
        :MAX_PANELS
    ]
    if not conditions:
        return ""
    columns = min(len(conditions), PANELS_IN_A_ROW)
    rows = -(-len(conditions) // PANELS_IN_A_ROW)
    with plain_text():
        figure = Figure((5.5 * columns, 0.5 + 2.4 * rows), layout="constrained")
        for number, condition in enumerate(conditions, 1):
            axes = figure.add_subplot(rows, columns, number, sharey=figure.axes[0] if figure.axes else None)
            _draw_shares(axes, comparison.having("share", condition))
            axes.set_title(printable(condition[:50]), fontsize=10)
        figure.legend(*axes.get_legend_handles_labels(), loc="outside upper center", ncols=3, frameon=False)
        return svg_of(figure)


def _draw_shares(axes: Axes, shares: list[AgreementRow]) -> None:
    places = np.arange(len(shares))
    axes.bar(places - 0.2, [row["people"] or 0 for row in shares], 0.4, color=PEOPLE_COLOUR, label="People")
    axes.bar(places + 0.2, [row["simulated"] or 0 for row in shares], 0.4, color=SIMULATED_COLOUR, label="Simulated")
    axes.axhline(shares[0]["guess"] or 0, color="#3b74a8", linestyle=":", label="Even guess")
    labels = [printable(row["of"][:20]) for row in shares]
    apart = -(-len(shares) // MAX_TICKS)
    is_crowded = sum(map(len, labels[::apart])) > 50
    axes.set_xticks(places[::apart], labels[::apart], rotation=30 * is_crowded, ha="right" if is_crowded else "center")
    axes.set_ylabel("Share of answers")
    axes.spines[["top", "right"]].set_visible(False)
