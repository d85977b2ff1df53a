"""Things that go wrong on purpose, to test recovery."""

from typing import TYPE_CHECKING, Any

import numpy as np

from simyard.errors import SimyardError, did_you_mean
from simyard.robot.actions import OPEN
from simyard.robot.config import FaultConfig

if TYPE_CHECKING:
    from simyard.robot.sim.simulator import Simulator

LIFTED_M = 0.04
NEARLY_TOUCHED_M = 0.09
OPEN_STEPS = 8


class Fault:
    """Strikes once in an episode. A drop forces the fingers open; a move slides an item towards free space."""

    def __init__(self, config: FaultConfig, simulator: "Simulator") -> None:
        self._config, self._simulator = config, simulator
        self._names = [item.name for item in simulator.layout.items if item.movable]
        words = (config.item or "").strip().lower().replace(" ", "_")
        self._targets = [name for name in self._names if words in name]
        if not self._targets:
            raise SimyardError(
                f"the fault's item {config.item!r} is not in {simulator.task.name}; {did_you_mean(words, self._names)}"
            )
        self._start = self._positions()
        self._struck_at: int | None = None

    def strike(self, step: int) -> dict[str, Any] | None:
        """What happened, when the fault strikes before this step."""
        if self._struck_at is not None:
            return None
        positions, hand = self._positions(), self._simulator.observe(images=False)["robot0_eef_pos"]
        item = min(self._targets, key=lambda name: float(np.linalg.norm(positions[name] - hand)))
        if self._config.step is not None:
            is_due = step >= self._config.step
        elif self._config.kind == "drop":
            is_due = positions[item][2] > self._start[item][2] + LIFTED_M
        else:
            is_due = float(np.linalg.norm(positions[item] - hand)) < NEARLY_TOUCHED_M
        if not is_due:
            return None
        self._struck_at = step
        if self._config.kind == "drop":
            return {"fault": "drop", "item": item}
        shift = self._roomiest_shift(item, positions)
        self._simulator.shift_item(item, shift)
        return {"fault": "move", "item": item, "shift": shift}

    def distort(self, action: np.ndarray, step: int) -> np.ndarray:
        is_dropping = (
            self._config.kind == "drop" and self._struck_at is not None and step < self._struck_at + OPEN_STEPS
        )
        return np.array([0, 0, 0, 0, 0, 0, OPEN]) if is_dropping else action

    def _positions(self) -> dict[str, np.ndarray]:
        readings = self._simulator.observe(images=False)
        return {name: readings[f"{name}_pos"] for name in self._names}

    def _roomiest_shift(self, item: str, positions: dict[str, np.ndarray]) -> list[float]:
        simulator = self._simulator
        others = [simulator.data.body(each.root_body).xpos for each in simulator.layout.items if each.name != item]
        shifts = [
            self._config.distance_m * np.array([np.cos(angle), np.sin(angle), 0]) for angle in np.arange(8) * np.pi / 4
        ]
        best = max(
            shifts,
            key=lambda shift: min(
                (float(np.linalg.norm((positions[item] + shift - other)[:2])) for other in others), default=0
            ),
        )
        return best.round(4).tolist()
