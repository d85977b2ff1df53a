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
# The error that a position gains with each look, and that it has once it is let go, or may have moved.
DRIFT_M, LET_GO_M, DOUBT_M = 0.0025, 0.01, 0.04
# These never move, and a near view shows too little of them to be as good as it says.
_BULKY, BULKY_ERROR_M = (Part.CADDY, Part.CABINET, Part.RACK, Part.MICROWAVE), 0.015
TOO_NEAR_M, MOST_SLIP_M = 0.07, 0.008  # what is at the fingers or in them is too near to be seen well
BELIEVED, MOST_BELIEF = 0.45, 3.0


@dataclass(eq=False)
class _Track:
    thing: Thing
    covariance: np.ndarray
    heading_variance: float
    state_variance: float
    least_noise: float  # of its best sighting since it last moved
    belief: float  # grows with each sighting, and shrinks when it should have been seen and was not
    is_lost: bool = False  # it may be anywhere


class SceneMemory:
    """What is believed about the things around the arm."""

    def __init__(self, table: float) -> None:
        self.table = table
        self.shoulder = np.array([_SHOULDERS[min(_SHOULDERS, key=lambda height: abs(height - table))], 0])
        self.centre = np.array([self.shoulder[0] + CENTRE_M, 0, table])
        self.load: Load | None = None
        self.worked: Thing | None = None  # what the hand is moving, from too near to see it move
        self._tracks: dict[Thing, _Track] = {}
        self._last_held_at = np.zeros(3)
        self._taken_at = np.zeros(3)  # the load's middle in the hand's frame, as the fingers closed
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
        before, self._hand = self._hand, hand
        if self.load:
            self._last_held_at = self.load.thing.position if hand is not before else self._last_held_at
            self.load.thing.position = hand.position + hand.axes @ self.load.middle

    def see(self, view: View) -> None:
        unseen, is_first = list(self._tracks.values()), not self._tracks
        for sighting in sorted(view.sightings, key=lambda sighting: -sighting.strength):
            if not self._is_in_reach(sighting.thing) or self._is_load_mistaken(sighting.thing):
                continue
            alike = [track for track in self._tracks.values() if track.thing.part is sighting.thing.part]
            near = {track: distance for track in alike if (distance := self._distance(track, sighting, view)) < 1}
            lost = [track for track in alike if track.is_lost and sighting.strength > 0.6]
            track = min(near, key=near.__getitem__, default=lost[0] if lost else None)
            if not track:
                if is_first or self._may_be_new(sighting.thing, view):
                    self._begin_track(sighting)
            elif track in unseen:
                unseen.remove(track)
                self._update(track, sighting, view)
        for track in unseen:
            is_held = self.load and self.load.thing is track.thing
            if track.thing.part.is_loose and not is_held and view.shows(track.thing.position):
                track.belief = max(0, 0.7 * track.belief - 0.15 if view.is_wrist else 0.85 * track.belief)
        if self.load:
            slip = (self.load.thing.position - self._hand.position) @ self._hand.axes - self._taken_at
            middle = self._taken_at + slip / max(1, np.linalg.norm(slip) / MOST_SLIP_M)
            self.load = Load(self.load.thing, middle, self.load.up)
            self.move_hand(self._hand)

    def take(self, thing: Thing) -> None:
        hand = self._hand
        self._tracks[thing].covariance = self._tracks[thing].covariance + 0.005**2 * np.eye(3)
        self._last_held_at = thing.position
        self._taken_at = (thing.position - hand.position) @ hand.axes
        self.load = Load(thing, self._taken_at, hand.axes[2])

    def let_go(self) -> None:
        if self.load:
            self.doubt(self.load.thing, LET_GO_M)
        self.load = None

    def lose(self, thing: Thing) -> None:
        """Notes that a loose thing is not where it was thought to be. What was in the hand has fallen."""
        if self.load:
            thing.position = np.append(self._last_held_at[:2], self.table + thing.half[2])
        self.load = None
        self.doubt(thing)
        self._tracks[thing].is_lost = True

    def doubt(self, thing: Thing, error_m: float = DOUBT_M) -> None:
        track = self._tracks[thing]
        track.covariance = error_m**2 * np.eye(3)
        track.least_noise = 3 * error_m**2
        track.heading_variance, track.state_variance = (10 * error_m) ** 2, 3 * error_m**2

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

    def _is_load_mistaken(self, thing: Thing) -> bool:
        """True for something else that is seen where the hand's load is."""
        if not self.load or thing.part is self.load.thing.part or not thing.part.is_loose:
            return False
        return bool(np.linalg.norm(thing.position - self.load.thing.position) < 0.04 + max(self.load.thing.half) / 2)

    def _may_be_new(self, thing: Thing, view: View) -> bool:
        """False for what is more likely a poor sighting of a known thing."""
        is_like_the_load = self.load and self.load.thing.part is thing.part
        if is_like_the_load or np.linalg.norm(thing.position - self._hand.position) < TOO_NEAR_M:
            return False
        return view.is_wrist or all(known.part is not thing.part for known in self.things)

    def _begin_track(self, sighting: Sighting) -> None:
        if sighting.strength > 0.25:
            variances = sighting.heading_error**2, float(np.trace(sighting.covariance))
            self._tracks[sighting.thing] = _Track(
                sighting.thing, sighting.covariance, *variances, variances[1], sighting.strength
            )

    def _distance(self, track: _Track, sighting: Sighting, view: View) -> float:
        """Gives more than 1 for a sighting that is of another thing."""
        way = sighting.thing.position - track.thing.position
        if not track.thing.part.is_loose:
            return float(np.linalg.norm(way)) / 0.35
        if (overlap := float(np.linalg.norm(way)) / (1.7 * track.thing.part.half[1])) < 0.5:  # two cannot overlap
            return overlap / 2
        spread = 9 * (track.covariance + sighting.covariance) + 0.045**2 * np.eye(3)
        distance = float(np.sqrt(way @ np.linalg.solve(spread, way)))
        distance = min(distance, overlap)
        has_left = view.is_wrist and sighting.strength > 0.7 and view.shows(track.thing.position)
        return min(distance, float(np.linalg.norm(way)) / 0.2 + 0.3) if has_left else distance

    def _update(self, track: _Track, sighting: Sighting, view: View) -> None:
        track.belief += sighting.strength * (1 - track.belief / MOST_BELIEF)
        thing, seen = track.thing, sighting.thing
        if thing is self.worked:
            return
        track.is_lost &= not view.is_wrist
        noise = sighting.covariance / max(sighting.strength, 0.05) ** 2
        noise = noise + (thing.part in _BULKY) * BULKY_ERROR_M**2 * np.eye(3)
        way = seen.position - thing.position
        is_surprise = way @ np.linalg.solve(track.covariance + noise, way) > 30 and sighting.strength > 0.6
        is_held = self.load and self.load.thing is thing
        # The front camera errs the same way in each picture, so it must not wear down what the wrist has seen.
        if not view.is_wrist and (is_held or (np.trace(track.covariance) < 0.4 * np.trace(noise) and not is_surprise)):
            return
        if is_surprise and not is_held and np.trace(noise) < 0.04**2:
            self.doubt(thing)
        # Poor views come in runs that err alike, so they count for less than their errors say.
        track.least_noise = min(track.least_noise, float(np.trace(noise)))
        discount = float(np.trace(noise)) / track.least_noise
        noise = noise * discount
        before = track.covariance + (DRIFT_M if thing.part not in _BULKY else 0) ** 2 * np.eye(3)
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
