"""Turns a matplotlib figure into a picture that is safe in a page, whatever names it shows."""

import base64
import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from matplotlib import rc_context
from matplotlib.figure import Figure


def data_url(svg: str) -> str:
    """Gives the SVG as an address for an <img>, in which it can run nothing."""
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"


@contextmanager
def plain_text() -> Iterator[None]:
    """Has plots treat all text as plain.

    The browser draws the letters, so it does not matter that matplotlib's font lacks some.
    """
    with rc_context({"svg.fonttype": "none", "text.parse_math": False}), warnings.catch_warnings(action="ignore"):
        yield


def svg_of(figure: Figure) -> str:
    figure.savefig(drawn := io.StringIO(), format="svg", bbox_inches="tight", metadata={"Date": None})
    return drawn.getvalue()


def printable(text: str) -> str:
    return "".join(filter(str.isprintable, text))
