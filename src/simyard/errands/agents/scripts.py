"""Two stand-ins that use no picture. They show how much of a suite can be solved by luck."""

from random import Random

from simyard.embodied.camera import CameraConfig
from simyard.embodied.language.command import Command
from simyard.errands.agents.base import Decision
from simyard.errands.agents.observation import Observation
from simyard.errands.events import PHRASES, Action, PointingVerb
from simyard.errands.names import PlaceName

TRIES_AFTER_A_BUMP = 3
GROPING_PITCH_DEG = -35.0


class RandomScript:
    """Walks or points at random."""

    def __init__(self, camera: CameraConfig, rng: Random) -> None:
        self._camera = camera
        self._rng = rng

    def decide(self, seen: Observation) -> Decision:
        rng = self._rng
        if rng.random() < 0.5:
            return Decision(Action("move", Command(1.0, yaw_delta=rng.randint(-90, 90))))
        return self._point(rng.choice(list(PHRASES)))

    def _point(self, verb: PointingVerb) -> Decision:
        pixel = self._rng.randrange(self._camera.width), self._rng.randrange(self._camera.height)
        return Decision(Action(verb, pixel=pixel))


class GropingScript(RandomScript):
    """Walks until it runs into something, and then feels about: it opens, picks up, and delivers what fits an order."""

    _tries_left = 0

    def decide(self, seen: Observation) -> Decision:
        if "ran into" in seen.result:
            self._tries_left = TRIES_AFTER_A_BUMP + 1
        self._tries_left -= 1
        if self._tries_left > 0:
            return self._point(self._verb(seen))
        turn = self._rng.randint(60, 300) if self._tries_left == 0 else 0
        return Decision(Action("move", Command(1.0, 0, turn, GROPING_PITCH_DEG - seen.pose.pitch)))

    def _verb(self, seen: Observation) -> PointingVerb:
        if self._tries_left == TRIES_AFTER_A_BUMP:
            return "open"
        if not (thing := seen.carried):
            return "pick"
        fitting = (order for order in seen.orders if order.kind == thing.kind and order.colour in (None, thing.colour))
        return "give" if any(not isinstance(order.to, PlaceName) for order in fitting) else "put"
