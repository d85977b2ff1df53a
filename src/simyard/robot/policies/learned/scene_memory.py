"""Remembers where things are, by joining what both cameras have seen. Each thing has a Kalman filter."""

from dataclasses import dataclass

import numpy as np

from simyard.robot.policies.learned.arm import Hand
from simyard.robot.policies.learned.parts import DRAWER_TRAVEL_M, DRAWERS, Part, Thing
from simyard.robot.policies.learned.routes import Load
from simyard.robot.policies.learned.vision import Sighting, View

# For each height of LIBERO's tables: where the robot stands, along x.
_SHOULDERS = {0.0: -0.6, 0.437: -0.51, 0.883: -0.75, 0.9: -0.66}
CENTRE_M = 0.58  # in front of the shoulder
DRIFT_M, DOUBT_M = 0.0025, 0.04  # the error that a position gains with each look, and when it may have moved
BELIEVED, MOST_BELIEF = 0.45, 3.0


@dataclass(eq=False)
class _Track:
    thing: Thing
    covariance: np.ndarray
    heading_variance: float
    state_variance: float
    least_noise: float  # of its best sighting since it last moved
    belief: float  # grows with each sighting, and shrinks when it should have been seen and was not


class SceneMemory:
    def __init__(self, table: float) -> None:
        self.table = table
        self.shoulder = np.array([_SHOULDERS[min(_SHOULDERS, key=lambda height: abs(height - table))], 0])
        self.centre = np.array([self.shoulder[0] + CENTRE_M, 0, table])
        self.load: Load | None = None
        self.worked: Thing | None = None  # what the hand is moving, from too near to see it move
        self._tracks: dict[Thing, _Track] = {}
        self._hand = Hand(np.zeros(3), np.eye(3), 0)

    @property
    def things(self) -> list[Thing]:
        """The things that are probably there, surest first. LIBERO's scenes have no fixture twice."""
        things: list[Thing] = []
        for track in sorted(self._tracks.values(), key=lambda track: -track.belief):
            rivals = [self._tracks[thing].belief for thing in things if thing.part is track.thing.part]
            if track.belief > max(BELIEVED, 0.3 * max(rivals, default=0)) and (track.thing.part.is_loose or not rivals):
                things.append(track.thing)
        return things

    def move_hand(self, hand: Hand) -> None:
        self._hand = hand
        if self.load:
            self.load.thing.position = hand.position + hand.axes @ self.load.middle

    def see(self, view: View) -> None:
        unseen = list(self._tracks.values())
        for sighting in sorted(view.sightings, key=lambda sighting: -sighting.strength):
            if not self._is_in_reach(sighting.thing):
                continue
            alike = [track for track in self._tracks.values() if track.thing.part is sighting.thing.part]
            track = min(alike, key=lambda track: self._distance(track, sighting, view), default=None)
            if not track or self._distance(track, sighting, view) > 1:
                self._begin_track(sighting)
            elif track in unseen:
                unseen.remove(track)
                self._update(track, sighting, view)
        for track in unseen:
            is_held = self.load and self.load.thing is track.thing
            if track.thing.part.is_loose and not is_held and view.is_wrist and view.shows(track.thing.position):
                track.belief = max(0, 0.7 * track.belief - 0.15)
        if self.load:
            middle = (self.load.thing.position - self._hand.position) @ self._hand.axes
            self.load = Load(self.load.thing, middle, self.load.up)

    def take(self, thing: Thing) -> None:
        hand = self._hand
        self._tracks[thing].covariance = self._tracks[thing].covariance + 0.005**2 * np.eye(3)
        self.load = Load(thing, (thing.position - hand.position) @ hand.axes, hand.axes[2])

    def let_go(self) -> None:
        if self.load:
            self.doubt(self.load.thing)
        self.load = None

    def doubt(self, thing: Thing) -> None:
        track = self._tracks[thing]
        track.covariance = DOUBT_M**2 * np.eye(3)
        track.heading_variance = track.state_variance = track.least_noise = 1

    def set_state(self, thing: Thing, state: float) -> None:
        """Notes that the hand has felt a drawer, a door or a knob move this far."""
        track, change = self._tracks[thing], state - thing.state
        thing.state = state
        if thing.part in DRAWERS:
            thing.position = thing.position + DRAWER_TRAVEL_M * change * thing.forward
            track.covariance = track.covariance + 0.005**2 * np.eye(3)
        else:
            self.doubt(thing)

    def _is_in_reach(self, thing: Thing) -> bool:
        x, y, z = thing.position - self.centre
        return bool(abs(x) < 0.55 and abs(y) < 0.6 and -0.06 < z < 0.6)

    def _begin_track(self, sighting: Sighting) -> None:
        if sighting.strength > 0.25:
            variances = sighting.heading_error**2, float(np.trace(sighting.covariance))
            self._tracks[sighting.thing] = _Track(sighting.thing, sighting.covariance, *variances, variances[1], sighting.strength)

    def _distance(self, track: _Track, sighting: Sighting, view: View) -> float:
        """Gives more than 1 for a sighting that is of another thing."""
        way = sighting.thing.position - track.thing.position
        if not track.thing.part.is_loose:
            return float(np.linalg.norm(way)) / 0.35
        spread = 9 * (track.covariance + sighting.covariance) + 0.045**2 * np.eye(3)
        distance = float(np.sqrt(way @ np.linalg.solve(spread, way)))
        has_left = view.is_wrist and sighting.strength > 0.7 and view.shows(track.thing.position)
        return min(distance, float(np.linalg.norm(way)) / 0.2 + 0.3) if has_left else distance

    def _update(self, track: _Track, sighting: Sighting, view: View) -> None:
        track.belief += sighting.strength * (1 - track.belief / MOST_BELIEF)
        thing, seen = track.thing, sighting.thing
        if thing is self.worked:
            return
        noise = sighting.covariance / max(sighting.strength, 0.05) ** 2
        way = seen.position - thing.position
        is_surprise = way @ np.linalg.solve(track.covariance + noise, way) > 30 and sighting.strength > 0.6
        is_held = self.load and self.load.thing is thing
        # The front camera errs the same way in each picture, so it must not wear down what the wrist has seen.
        if not view.is_wrist and (is_held or (np.trace(track.covariance) < 0.4 * np.trace(noise) and not is_surprise)):
            return
        if is_surprise and np.trace(noise) < 0.04**2:
            self.doubt(thing)
        # Poor views come in runs that err alike, so they count for less than their errors say.
        track.least_noise = min(track.least_noise, float(np.trace(noise)))
        discount = float(np.trace(noise)) / track.least_noise
        noise = noise * discount
        before = track.covariance + DRIFT_M**2 * np.eye(3)
        gain = before @ np.linalg.inv(before + noise)
        thing.position, track.covariance = thing.position + gain @ way, before - gain @ before

        share, track.state_variance = _share(track.state_variance + DRIFT_M**2, float(np.trace(noise)))
        thing.state += share * (seen.state - thing.state)
        period = 2 * np.pi if thing.part.has_a_front else np.pi
        share, track.heading_variance = _share(track.heading_variance + 0.02**2, discount * sighting.heading_error**2)
        turn = (seen.heading - thing.heading + period / 2) % period - period / 2
        thing.heading += share * turn


def _share(variance: float, noise: float) -> tuple[float, float]:
    """Gives a one-number Kalman filter's gain, and its variance afterwards."""
    gain = variance / (variance + noise)
    return gain, variance * (1 - gain)
