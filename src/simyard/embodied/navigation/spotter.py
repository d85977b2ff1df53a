"""Collects the sightings of one kind of thing from the views that it reads."""

import math
from dataclasses import replace

from simyard.embodied.language.colours import Colour
from simyard.embodied.navigation.colour_fit import colour_fit
from simyard.embodied.navigation.perception import Ask, Perception
from simyard.embodied.navigation.sightings import Sighting, locate
from simyard.embodied.navigation.view import DepthView
from simyard.embodied.navigation.view_memory import ViewReader

CHECKS_PER_VIEW = 3
ANOTHER_PLACE_M = 0.5  # what hides part of a thing lines up with it from one place alone
TOO_NEAR_M, TOO_NEAR_FIT = 0.9, 0.6  # from so near, a view shows only a part of a thing


class Spotter(ViewReader):
    """Finds one kind of thing in each view, and joins the looks at one place into a sighting."""

    def __init__(self, name: str, perception: Perception, colour: Colour | None = None) -> None:
        super().__init__()
        self.sightings: list[Sighting] = []
        self._name = name
        self._perception = perception
        self._colour = colour

    def read(self, view: DepthView, ask: Ask) -> None:
        self._spot(view, ask)

    def _spot(self, view: DepthView, ask: Ask) -> list[Sighting]:
        seen: list[Sighting] = []
        for number, detection in enumerate(self._perception.detect(ask, view.rgb, self._name)[:CHECKS_PER_VIEW], 1):
            if not (look := locate(view, detection.box)):
                continue
            sighting = next((sighting for sighting in self.sightings if sighting.holds(look)), None)
            if sighting in seen or (sighting and (sighting.is_confirmed or sighting.is_ruled_out)):
                continue
            if not sighting:
                sighting = Sighting()
                self.sightings.append(sighting)
            chance = self._perception.check(ask, view.rgb, self._name, detection, number)
            chance *= colour_fit(view, look, self._colour) if self._colour else 1
            sighting.looks.append(replace(look, chance=chance * (TOO_NEAR_FIT if look.distance_m < TOO_NEAR_M else 1)))
            is_seen_again = any(math.dist(earlier.feet, look.feet) > ANOTHER_PLACE_M for earlier in sighting.looks)
            is_close = look.distance_m <= sighting.check_from_m and _is_whole(look.box, view)
            sighting.is_checked |= is_seen_again and is_close
            seen.append(sighting)
        return seen


def _is_whole(box: tuple[int, int, int, int], view: DepthView) -> bool:
    """True if the box is clear of the picture's edges.

    A thing that the picture's edge cuts is easily taken for another.
    """
    return min(box[0], box[1], view.camera.width - box[2], view.camera.height - box[3]) > 2
