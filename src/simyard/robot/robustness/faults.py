"""Things that go wrong on purpose, to test recovery."""

from typing import TYPE_CHECKING

import numpy as np

from simyard.errors import SimyardError, did_you_mean
from simyard.robot.benchmarks.base import Simulator
from simyard.robot.config import FaultConfig, RobotConfig
from simyard.robot.events import FaultEvent
from simyard.robot.robustness.moved_items import MOVED_M, item_to_move
from simyard.robot.specs.actions import SETTLE
from simyard.robot.specs.suites import suite_and_variant

if TYPE_CHECKING:
    from simyard.robot.benchmarks.libero.items import SceneItems

LIFTED_M = 0.04  # high enough that the item really falls
NEARLY_TOUCHED_M = 0.09  # from the hand: the policy has committed to a grasp, and has not yet made it
OPEN_STEPS = 8  # long enough for the item to leave the fingers
PUSH_N = (40, 110)
STEPS_BETWEEN_PUSHES = (15, 45)
DIRECTIONS = 8  # in which a move is tried


def faults_of(config: RobotConfig, simulator: Simulator, seed: int) -> list["Fault | Push"]:
    """Makes those of the config, and a `_moved` suite's own. A benchmark with no objects refuses both beforehand."""
    faults = list(config.faults)
    if suite_and_variant(config.suite)[1] == "moved":
        is_movable = {item.name: item.movable for item in simulator.require_items().layout.items}
        item = item_to_move(simulator.goal.predicates, is_movable)
        faults.append(FaultConfig(kind="move", item=item, step=0, distance_m=MOVED_M))
    rng = np.random.default_rng(seed)
    return [Push(fault, simulator, rng) if fault.kind == "push" else Fault(fault, simulator) for fault in faults]


def inject(event: FaultEvent, simulator: Simulator) -> None:
    """Does to the scene what the event says. A drop is in the recorded actions."""
    if event.shift:
        simulator.require_items().shift(event.item, event.shift)
    if event.force:
        simulator.require_items().push_hand(event.force)


class Push:
    """Shoves the hand off course, sideways or up. The policy's actions are left as they are, and show a recovery."""

    def __init__(self, config: FaultConfig, simulator: Simulator, rng: np.random.Generator) -> None:
        self._simulator = simulator
        self._rng = rng
        self._repeats = config.step is None
        self._due = int(rng.integers(STEPS_BETWEEN_PUSHES[1])) if config.step is None else config.step

    def strike(self, episode: int, step: int) -> list[FaultEvent]:
        if step != self._due:
            return []
        self._due += int(self._rng.integers(*STEPS_BETWEEN_PUSHES)) if self._repeats else 0
        way = self._rng.normal(size=3)
        way[2] = abs(way[2]) / 2
        force = (self._rng.uniform(*PUSH_N) * way / np.linalg.norm(way)).round(2).tolist()
        event = FaultEvent(episode=episode, step=step, fault="push", item="hand", force=force)
        inject(event, self._simulator)
        return [event]

    def distort(self, action: np.ndarray, step: int) -> np.ndarray:
        return action


class Fault:
    """Strikes once in an episode. A drop forces the fingers open; a move slides an item towards free space."""

    def __init__(self, config: FaultConfig, simulator: Simulator) -> None:
        self._config = config
        self._simulator = simulator
        items = [item for item in self._items.layout.items if item.movable or (config.kind == "move" and config.item)]
        words = (config.item or "").strip().lower().replace(" ", "_")
        matches = [item for item in items if words in item.name]
        self._targets = [item.name for item in matches if item.movable] or [item.name for item in matches]
        if not self._targets:
            advice = did_you_mean(words, [item.name for item in items])
            raise SimyardError(f"the fault's item {config.item!r} is not in {simulator.task.name}; {advice}")
        self._start = self._positions()
        self._struck_at: int | None = None

    def strike(self, episode: int, step: int) -> list[FaultEvent]:
        """Strikes if the fault is due before this step, and returns what happened."""
        if self._struck_at is not None:
            return []
        positions = self._positions()
        hand = self._simulator.observe(images=False, objects=False)["robot0_eef_pos"]
        item = min(self._targets, key=lambda name: float(np.linalg.norm(positions[name] - hand)))
        if self._config.step is not None:
            is_due = step >= self._config.step
        elif self._config.kind == "drop":
            is_due = positions[item][2] > self._start[item][2] + LIFTED_M
        else:
            is_due = float(np.linalg.norm(positions[item] - hand)) < NEARLY_TOUCHED_M
        if not is_due:
            return []
        self._struck_at = step
        if self._config.kind == "drop":
            return [FaultEvent(episode=episode, step=step, fault="drop", item=item)]
        group = self._items.with_its_load(item)
        shift = self._roomiest_shift(group, positions)
        for name in group:
            self._items.shift(name, shift)
        return [FaultEvent(episode=episode, step=step, fault="move", item=name, shift=shift) for name in group]

    def distort(self, action: np.ndarray, step: int) -> np.ndarray:
        if self._config.kind == "drop" and self._struck_at is not None and step < self._struck_at + OPEN_STEPS:
            return self._simulator.physics.from_delta_pose(np.array(SETTLE))
        return action

    @property
    def _items(self) -> "SceneItems":
        return self._simulator.require_items()  # not kept, so that closing the simulator frees the scene

    def _positions(self) -> dict[str, np.ndarray]:
        return {item.name: self._items.position_of(item.name).copy() for item in self._items.layout.items}

    def _roomiest_shift(self, group: list[str], positions: dict[str, np.ndarray]) -> list[float]:
        others = [position for name, position in positions.items() if name not in group]

        def merit(shift: list[float]) -> tuple[bool, float]:
            gaps = (float(np.linalg.norm((positions[group[0]] + shift - other)[:2])) for other in others)
            return not self._items.would_disturb(group, shift), min(gaps, default=0)

        angles = np.arange(DIRECTIONS) * 2 * np.pi / DIRECTIONS
        shifts = self._config.distance_m * np.column_stack([np.cos(angles), np.sin(angles), np.zeros(DIRECTIONS)])
        options: list[list[float]] = shifts.round(4).tolist()
        return max(options, key=merit)
