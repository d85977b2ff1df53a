"""Draws the floor plan, with the people and the things on it."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from simyard.errands.events import ErrandDetails, Moment, Outline, ShownPerson
from simyard.errands.names import AGENT
from simyard.worlds.panel import INK, LINE, NIGHT, PAPER, SOFT, font, label
from simyard.worlds.views import Size

SMOOTHING = 2  # it is drawn this much larger, and shrunk
MARGIN_M = 0.5
SHUT, TRAIL = "#8a5a2b", "#e08a3c"
PERSON_M, THING_M, WALL_M = 0.26, 0.14, 0.12


class PlanPainter:
    """Draws what stands still once, and the rest for each moment. North is up."""

    def __init__(self, details: ErrandDetails, size: Size) -> None:
        self._details = details
        plan = details.plan
        corners = np.array([corner for room in plan.rooms for corner in room.corners])
        self._size = SMOOTHING * np.array(size)
        self._middle = (corners.min(axis=0) + corners.max(axis=0)) / 2
        self._scale = float((self._size / (np.ptp(corners, axis=0) + 2 * MARGIN_M)).min())
        self._backdrop = Image.new("RGB", (SMOOTHING * size[0], SMOOTHING * size[1]), NIGHT)
        pen = ImageDraw.Draw(self._backdrop)
        for room in plan.rooms:
            pen.polygon(self._shape(room), PAPER, SOFT, max(round(WALL_M / 2 * self._scale), 1))
        for outlines, colour in ((plan.doorways, PAPER), (plan.furniture, LINE)):
            for outline in outlines:
                pen.polygon(self._shape(outline), colour)
        for room in plan.rooms:
            x, y = np.mean(self._shape(room), axis=0)
            pen.text((x, y), room.name, SOFT, font(round(0.42 * self._scale)), "mm")

    def picture(self, moment: Moment, trail: Sequence[tuple[float, float]]) -> Image.Image:
        picture = self._backdrop.copy()
        pen = ImageDraw.Draw(picture)
        for number, opener in enumerate(self._details.plan.openers):
            if number not in moment.opened:
                pen.polygon(self._shape(opener), SHUT)
        pen.line([self._at(*point) for point in trail], TRAIL, max(round(0.06 * self._scale), 1), "curve")
        for person in moment.people:
            self._add_person(picture, pen, person)
        for shown in moment.things:
            colour = self._details.colours[shown.thing.colour]
            fill, outline = (None, colour) if shown.is_shut_away else (colour, INK)
            pen.circle(self._at(shown.x, shown.y), THING_M * self._scale, fill, outline, 2)
        return picture.reduce(SMOOTHING)

    def _add_person(self, picture: Image.Image, pen: ImageDraw.ImageDraw, person: ShownPerson) -> None:
        pose = person.pose
        x, y = self._at(pose.x, pose.y)
        heading = math.radians(pose.yaw)
        nose = self._at(pose.x + 2 * PERSON_M * math.cos(heading), pose.y + 2 * PERSON_M * math.sin(heading))
        pen.line([(x, y), nose], INK, 3)
        colour = TRAIL if person.name == AGENT else self._details.colours[person.name]
        pen.circle((x, y), PERSON_M * self._scale, colour, INK, 2)
        label(picture, person.name, x, y - 1.3 * PERSON_M * self._scale, max(round(0.36 * self._scale), 4))

    def _shape(self, outline: Outline) -> list[tuple[float, float]]:
        return [self._at(*corner) for corner in outline.corners]

    def _at(self, x: float, y: float) -> tuple[float, float]:
        across, down = (self._size / 2 + self._scale * ((x, y) - self._middle) * (1, -1)).tolist()
        return across, down
