"""Writes a plan's names so that none covers another. What finds no room is left out."""

import functools
import itertools
import textwrap
from collections.abc import Iterator, Sequence

import numpy as np
import shapely
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.patheffects import Normal, Stroke
from matplotlib.text import Text

from simyard.scenes.model import CategorySource
from simyard.twin.apps.plan.captions import Caption
from simyard.worlds.panel import FONT

INK, LABELLED, BY_NAME, UNKNOWN = "#2b2733", "#b3261e", "#1f5fae", "#857f78"
SOURCE_KEY = {"as the file states": INK, "from its name": BY_NAME, "your label": LABELLED, "no category": UNKNOWN}
_SOURCE_COLOURS: dict[CategorySource | None, str] = {"name": BY_NAME, "label": LABELLED, None: UNKNOWN}
ROOM_POINTS = (9.0, 7.5, 6.0)
THING_POINTS = 6.5
LINE_CHARS, MAX_LINES, SHORT_NAME_WORDS = 14, 3, 2
GAP_POINTS, REPEAT_POINTS = 1.5, 12.0  # round any name, and between two that are the same
MAX_SPILL = 2.0  # the name of a cupboard of a room may cover its walls, up to this many times its area
# A thing that is drawn much smaller than its name could not be told from its neighbours.
MIN_THING_POINTS = 10.0
_FIRST_JAPANESE = "\u3000"
_KIND_ORDER = ("labelled thing", "room", "thing")
_SHIFTS = np.array(((0, 0), (0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)))

Places = Iterator[tuple[Text, np.ndarray]]  # ways to write a name, the best first, each with its box in pixels


def font_for(text: str, points: float, *, bold: bool = False) -> FontProperties:
    """Picks matplotlib's own font, helped out with Japanese by ours, which has no bold."""
    if max(text, default="") < _FIRST_JAPANESE:
        return FontProperties(family=["DejaVu Sans"], size=points, weight="bold" if bold else "normal")
    return FontProperties(family=["DejaVu Sans", _japanese_family()], size=points)


@functools.cache
def _japanese_family() -> str:
    fontManager.addfont(FONT)
    return FontProperties(fname=FONT).get_name()


class Lettering(Artist):
    """Lays the names out as it is drawn, since only then is the size of the axes known."""

    def __init__(self, axes: Axes, captions: Sequence[Caption]) -> None:
        super().__init__()
        self.set_in_layout(False)
        self.written: list[Text] = []
        self._axes = axes
        self._captions = sorted(captions, key=lambda caption: (_KIND_ORDER.index(caption.kind), -caption.shape.area))

    def draw(self, renderer: RendererBase) -> None:
        point_px = self._axes.figure.dpi / 72
        self.written = []
        taken = np.zeros((0, 2, 2))
        low, high = self._axes.bbox.get_points()
        shapes = [shapely.transform(caption.shape, self._axes.transData.transform) for caption in self._captions]
        pairs = list(zip(self._captions, shapes, strict=True))
        furniture = shapely.STRtree([shape for caption, shape in pairs if caption.kind != "room"])
        for caption, shape in pairs:
            if caption.kind == "room":
                places = self._in_a_room(caption, shape, furniture, renderer, point_px)
            else:
                places = self._by_a_thing(caption, shape, renderer, point_px)
            for text, box in places:
                apart = np.maximum(box[0] - taken[:, 1], taken[:, 0] - box[1]).max(axis=1)
                near = np.flatnonzero(apart < REPEAT_POINTS * point_px)
                if caption.kind == "thing" and any(self.written[n].get_text() == text.get_text() for n in near):
                    break  # one name does for a row of chairs
                if (apart > 0).all() and (low <= box[0]).all() and (box[1] <= high).all():
                    text.set_position(tuple(box.mean(axis=0)))
                    text.draw(renderer)
                    self.written.append(text)
                    taken = np.concatenate([taken, box[None]])
                    break

    def _by_a_thing(self, caption: Caption, shape: shapely.Polygon, renderer: RendererBase, point_px: float) -> Places:
        bounds = np.reshape(shape.bounds, (2, 2))
        size = np.ptp(bounds, axis=0)
        if caption.kind == "thing" and size.max() < MIN_THING_POINTS * point_px:
            return
        text = self._text(caption, THING_POINTS)
        half = np.array(text.get_window_extent(renderer).size) / 2 + GAP_POINTS * point_px
        if caption.kind == "labelled thing":  # its own outline is not written over
            shifts = _SHIFTS[1:] * (size / 2 + half)
        elif len(caption.text.split()) <= SHORT_NAME_WORDS:
            shifts = np.concatenate([_SHIFTS[:3] * half, _SHIFTS[1:5] * (size / 2 + half)])
        else:  # a catalogue's long name is written only on a thing that is as long
            shifts = _SHIFTS[: int(size.max() >= 2 * half[0])]
        yield from ((text, bounds.mean(axis=0) + shift + [-half, half]) for shift in shifts)

    def _in_a_room(
        self,
        caption: Caption,
        shape: shapely.Polygon,
        furniture: shapely.STRtree,
        renderer: RendererBase,
        point_px: float,
    ) -> Places:
        shape = shapely.make_valid(shape)
        if not shape.area:
            return
        middle = np.array((shape.centroid if shape.contains(shape.centroid) else shape.point_on_surface()).coords[0])
        spilling = []
        for points, rotation in itertools.product(ROOM_POINTS, (0, 90)):
            text = self._text(caption, points, rotation)
            half = np.array(text.get_window_extent(renderer).size) / 2 + GAP_POINTS * point_px
            centres = middle + np.concatenate([_SHIFTS * 2 * half.min() * far for far in (1, 2, 3)])
            outlines = shapely.box(*(centres - half).T, *(centres + half).T)
            covered = np.bincount(furniture.query(outlines)[0], minlength=len(outlines))
            order = np.argsort(covered, kind="stable")
            yield from ((text, centres[n] + [-half, half]) for n in order[shapely.contains(shape, outlines)[order]])
            if points == ROOM_POINTS[-1] and outlines[0].area < MAX_SPILL * shape.area:
                spilling.append((text, middle + [-half, half]))
        yield from spilling

    def _text(self, caption: Caption, points: float, rotation: int = 0) -> Text:
        words = textwrap.fill(caption.text, LINE_CHARS, max_lines=MAX_LINES, placeholder="…")
        text = Text(
            text=words.upper() if caption.kind == "room" else words,
            color=INK if caption.kind == "room" else _SOURCE_COLOURS.get(caption.source, INK),
            fontproperties=font_for(words, points, bold=caption.kind != "thing"),
            horizontalalignment="center",
            verticalalignment="center",
            rotation=rotation,
            parse_math=False,
            path_effects=[Stroke(linewidth=2, foreground="white", alpha=0.85), Normal()],
        )
        text.set_figure(self._axes.figure)
        return text
