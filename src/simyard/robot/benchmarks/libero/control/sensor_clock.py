"""When, within a step, robosuite reads its sensors."""

from dataclasses import dataclass


@dataclass
class SensorClock:
    """The readings that a reset forces advance it, so sensors are read shortly before a step ends."""

    timestep_s: float
    period_s: float
    elapsed_s: float = 0.0
    has_read: bool = True

    def restart(self, *, readings: int) -> None:
        self.elapsed_s, self.has_read = readings * self.timestep_s, True

    def advance(self) -> list[bool]:
        """For each physics step of one period, whether the sensors are read after it. Rounding moves that moment."""
        reads = []
        for _ in range(int(self.period_s / self.timestep_s)):
            self.elapsed_s += self.timestep_s
            reads.append(not self.has_read)
            self.has_read = self.elapsed_s < self.period_s
            if not self.has_read:
                self.elapsed_s %= self.period_s
        return reads
