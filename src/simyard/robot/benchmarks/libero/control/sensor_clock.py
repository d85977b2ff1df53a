"""When, within a step, robosuite reads its sensors."""

from dataclasses import dataclass


@dataclass
class SensorClock:
    """Times the sensors. A reset's own readings advance it, so they are read shortly before a step ends."""

    timestep_s: float
    period_s: float
    elapsed_s: float
    has_read: bool = True

    def advance(self) -> list[bool]:
        """Runs one period, and says after which physics steps the sensors are read. Rounding moves that moment."""
        reads = []
        for _ in range(int(self.period_s / self.timestep_s)):
            self.elapsed_s += self.timestep_s
            reads.append(not self.has_read)
            self.has_read = self.elapsed_s < self.period_s
            if not self.has_read:
                self.elapsed_s %= self.period_s
        return reads
