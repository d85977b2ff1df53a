"""The privileged signals that an environment gives a trainer who asks for them: progress, a reward, and the oracle."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal, Protocol, get_args

from simyard.errors import SimyardError, did_you_mean

Signal = Literal["progress", "reward", "oracle"]
SIGNALS = get_args(Signal)


@dataclass(frozen=True)
class Progress:
    """How far an agent has got, by the world's true state."""

    distance_m: float | None  # None if the goal is at no place, or there is no way to it
    subgoals_done: int
    subgoals: int


class Coach(Protocol):
    """Reads the true state of one agent's episode. It works nothing out until it is asked."""

    def progress(self) -> Progress: ...

    def oracle_action(self) -> object:
        """Gives what the oracle would do now, as a member of the agent's action space."""


def checked_signals(privileged: str | Sequence[str]) -> frozenset[str]:
    """Checks an environment's argument `privileged`."""
    names: Iterable[Any] = privileged if isinstance(privileged, list | tuple | set | frozenset) else [privileged]
    for name in names:
        if name not in SIGNALS:
            raise SimyardError(f"privileged: there is no signal {name!r:.40}; {did_you_mean(str(name)[:40], SIGNALS)}")
    return frozenset(names)


class Signals:
    """Gives one agent's episode the signals that were asked for, and no others."""

    def __init__(self, asked: frozenset[str], coach: Coach) -> None:
        self._asked = asked
        self._coach = coach
        self._last: Progress | None = None
        self._first_distance_m = 0.0

    def read(self) -> tuple[float, dict[str, object]]:
        """Returns what to add to the reward and to `info`. Call it at the start, and once after each step."""
        reward = 0.0
        signals: dict[str, object] = {}
        if self._asked & {"progress", "reward"}:
            progress = self._coach.progress()
            if "progress" in self._asked:
                signals |= {key: value for key, value in asdict(progress).items() if value is not None}
            if "reward" in self._asked:
                reward = signals["reward"] = self._gain(progress)
        if "oracle" in self._asked:
            signals["oracle_action"] = self._coach.oracle_action()
        return reward, {"privileged": signals} if signals else {}

    def _gain(self, now: Progress) -> float:
        """Adds the share of the first distance that a step made good to the share of the subgoals that it did.

        Going back costs what going on earns, so no round trip gains anything.
        """
        last = self._last or now
        distance_m = last.distance_m if now.distance_m is None else now.distance_m
        self._last = Progress(distance_m, now.subgoals_done, now.subgoals)
        self._first_distance_m = self._first_distance_m or distance_m or 0.0
        gain = (now.subgoals_done - last.subgoals_done) / max(now.subgoals, 1)
        if self._first_distance_m and last.distance_m is not None and distance_m is not None:
            gain += (last.distance_m - distance_m) / self._first_distance_m
        return gain
