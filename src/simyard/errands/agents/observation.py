"""All that an agent is given at one step."""

import functools
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from simyard.embodied.camera import png
from simyard.errands.events import Speech
from simyard.errands.names import Thing
from simyard.errands.tasks.request import Order
from simyard.spatial.pose import Pose


@dataclass(frozen=True, eq=False)
class Observation:
    """The picture is drawn only if `rgb`, `depth` or `png` is read, and then once."""

    orders: tuple[Order, ...]
    step: int
    steps_left: int
    pose: Pose
    carried: Thing | None
    result: str  # of the last action
    was_refused: bool
    heard: tuple[Speech, ...]  # from residents, in the last step
    draw: Callable[[], tuple[np.ndarray, np.ndarray]]

    @property
    def rgb(self) -> np.ndarray:
        return self._view[0]

    @property
    def depth(self) -> np.ndarray:
        """In metres along the view's axis."""
        return self._view[1]

    @functools.cached_property
    def png(self) -> bytes:
        return png(self.rgb)

    @property
    def news(self) -> list[str]:
        """What came of the last step, as lines of text."""
        heard = [f'{speech.speaker} says: "{speech.text}"' for speech in self.heard]
        return [*filter(None, [self.result]), *heard]

    @property
    def status(self) -> str:
        return (
            f"You are carrying {f'the {self.carried}' if self.carried else 'nothing'}. Steps left: {self.steps_left}."
        )

    @functools.cached_property
    def _view(self) -> tuple[np.ndarray, np.ndarray]:
        return self.draw()
