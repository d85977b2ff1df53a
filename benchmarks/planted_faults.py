"""Stand-ins that each fail in one known way. Most spoil the actions of a good episode, and never look or recover."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from simyard.robot.benchmarks.libero.simulator import LiberoSimulator
from simyard.robot.policies.base import Observation
from simyard.robot.policies.skills import SkillsPolicy
from simyard.robot.skills.executor import carry_out
from simyard.robot.skills.hand import SkillFailed
from simyard.robot.skills.language import Clause, read

Actions = Iterator[np.ndarray]


class DoesNotApply(Exception):
    """This fault cannot be planted in this task, or did not take effect."""


@dataclass
class GoodEpisode:
    """What `skills` did, up to the goal."""

    simulator: LiberoSimulator
    actions: np.ndarray
    first_met: int  # steps until the first subgoal held
    heights_m: np.ndarray  # at each of those, how far any object had risen

    @property
    def lifted(self) -> np.ndarray:
        return np.flatnonzero(self.heights_m > 0.02)


def _repeat(steps: int, move: object = (0, 0, 0), grip: float = 0) -> Actions:
    yield from (np.r_[move, 0, 0, 0, grip] for _ in range(steps))


def _needs_a_carry(good: GoodEpisode) -> None:
    if len(good.lifted) < 6:
        raise DoesNotApply


def _hand(simulator: LiberoSimulator) -> np.ndarray:
    return simulator.observe(images=False, objects=False)["robot0_eef_pos"]


def _go(simulator: LiberoSimulator, target: np.ndarray, steps: int, grip: float) -> Actions:
    for _ in range(steps):
        if np.linalg.norm(way := target - _hand(simulator)) < 0.01:
            return
        yield np.r_[(30 * way).clip(-0.8, 0.8), 0, 0, 0, grip]


def _bystanders(simulator: LiberoSimulator) -> list:
    return [
        item
        for item in simulator.items.layout.items
        if item.movable and item.name not in " ".join(simulator.goal.predicates)
    ]


def never_reached(good: GoodEpisode, rng: np.random.Generator) -> Actions:
    """Wanders overhead, or mimes the task's start at half its size."""
    if rng.random() < 0.5:
        start = _hand(good.simulator)
        for _ in range(6):
            yield from _go(good.simulator, start + rng.uniform((-0.05, -0.15, 0.02), (0.1, 0.15, 0.1)), 12, -1)
    else:
        yield from good.actions[: good.first_met] * (0.4, 0.4, 0.3, 1, 1, 1, 0)
        yield from _repeat(10, grip=1)


def no_grasp(good: GoodEpisode, rng: np.random.Generator) -> Actions:
    """Never closes the fingers, or closes them and opens them again before it lifts."""
    _needs_a_carry(good)
    actions, lifts = good.actions[: good.first_met].copy(), good.lifted[0]
    closes = next(step for step in range(lifts, 0, -1) if actions[step, 6] > 0 >= actions[step - 1, 6])
    actions[closes + rng.choice([0, 2]) :, 6] = -1
    yield from actions


def dropped(good: GoodEpisode, rng: np.random.Generator) -> Actions:
    """Opens the fingers at some moment of the carry, and goes on with the rest of the task."""
    _needs_a_carry(good)
    actions, early = good.actions.copy(), good.lifted[: len(good.lifted) // 2]
    if not len(high := early[good.heights_m[early] > 0.04]):
        raise DoesNotApply
    actions[rng.choice(high) : good.first_met, 6] = -1
    yield from actions


def misplaced(good: GoodEpisode, rng: np.random.Generator) -> Actions:
    """Strays sideways during the carry, and then sets the object down as usual."""
    _needs_a_carry(good)
    strays, angle = good.lifted[len(good.lifted) // 2], rng.uniform(0, 2 * np.pi)
    yield from good.actions[:strays]
    yield from _repeat(rng.integers(10, 16), (np.cos(angle), np.sin(angle), 0), 1)
    yield from good.actions[strays : good.first_met]
    yield from _repeat(3)
    yield from _repeat(10, grip=-1)
    yield from _repeat(10, (0, 0, 1), -1)


def stalled(good: GoodEpisode, rng: np.random.Generator) -> Actions:
    """Stops at any moment before the first subgoal, and trembles."""
    yield from good.actions[: rng.integers(0, good.first_met - 8)]
    yield from (np.r_[rng.normal(0, 0.05, 6), 0] for _ in range(20))


def knocked_over(good: GoodEpisode, rng: np.random.Generator) -> Actions:
    """Sweeps the hand through the top of the tallest loose object."""
    simulator, data = good.simulator, good.simulator.physics.data
    loose = [simulator.physics.model.body(item.root_body).id for item in simulator.items.layout.items if item.movable]
    body = max(loose, key=lambda body: data.xipos[body, 2])
    top, upright = data.xipos[body] + (0, 0, 0.03), data.xmat[body, 6:].copy()
    way = np.array([rng.choice([-0.08, 0.08]), 0, 0])
    for corner in (top - way + (0, 0, 0.15), top - way, top + way, top + way + (0, 0, 0.15)):
        yield from _go(simulator, corner, 40, 1)
    if data.xmat[body, 6:] @ upright > 0.3:
        raise DoesNotApply


def wrong_object(good: GoodEpisode, rng: np.random.Generator) -> Actions:
    """`skills` does the task's first move with an object that the goal does not name."""
    _needs_a_carry(good)
    if not (others := _bystanders(good.simulator)):
        raise DoesNotApply
    other = others[rng.integers(len(others))]

    def with_other(steps: list[Clause]) -> list[Clause]:
        return [replace(step, item=other) for step in steps if step.item][:1]

    height = good.simulator.items.position_of(other.name)[2].copy()
    was_lifted = False
    for action in _skills(good.simulator, with_other):
        yield action
        was_lifted |= good.simulator.items.position_of(other.name)[2] > height + 0.03
    if not was_lifted:
        raise DoesNotApply


def subgoal_short(good: GoodEpisode, rng: np.random.Generator) -> Actions:
    """`skills` leaves the instruction's last step out."""
    if len(good.simulator.goal.predicates) < 2:
        raise DoesNotApply
    yield from _skills(good.simulator, lambda steps: steps[:-1])
    if good.simulator.holding.count(False) != 1:
        raise DoesNotApply


def _skills(simulator: LiberoSimulator, edit: Callable[[list[Clause]], list[Clause]]) -> Actions:
    class Edited(SkillsPolicy):
        def _follow(self, scene, checker, instruction):
            yield from carry_out(scene, checker, edit(read(scene, instruction, None)), 1)

    policy = Edited()
    try:
        while True:
            yield from policy.act(Observation({}, simulator.task.instruction, simulator.scene_state()))
    except (StopIteration, SkillFailed):
        return


FAULTS = (never_reached, wrong_object, no_grasp, dropped, misplaced, knocked_over, stalled, subgoal_short)
