"""The order in which Gymnasium's environments go through a task's initial states."""

from dataclasses import dataclass

from simyard.robot.specs.suites import INIT_STATES

# Gymnasium seeds a vector's environments with k, k + 1 and so on, so counting up from a seed would repeat the
# neighbour's episodes. This stride meets all 50 starts, and as their golden section keeps neighbours apart for long.
STRIDE_AFTER_A_SEED = 19


@dataclass
class StartOrder:
    """Deals out a task's initial states.

    No start comes twice before every other has come once. Environments that share one never repeat each other.
    """

    upcoming: int = 0
    stride: int = 1

    def take(self) -> int:
        start = self.upcoming % INIT_STATES
        self.upcoming = start + self.stride
        return start

    def go_on_from(self, start: int, stride: int = 1) -> None:
        self.upcoming = start
        self.stride = stride
