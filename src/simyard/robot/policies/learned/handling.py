"""Does one skill at a time: asks the motion network, picks a way, follows it, and feels what the fingers hold."""

from collections import Counter, defaultdict
from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from simyard.robot.policies.learned import routes
from simyard.robot.policies.learned.arm import WIDEST_M, Arm, Stalled
from simyard.robot.policies.learned.grounding import SIDES
from simyard.robot.policies.learned.keyposes import SQUEEZE, Keypose, Motions, Query, Skill, Way
from simyard.robot.policies.learned.obstacles import Obstacles
from simyard.robot.policies.learned.parts import Thing
from simyard.robot.policies.learned.scene_memory import SceneMemory
from simyard.robot.policies.learned.turns import DOWN

T = TypeVar("T")
Acting = Generator[np.ndarray, None, T]  # yields a chunk of actions, and is resumed once they have been sensed
Asking = Callable[[], tuple[Query, Thing]]  # gives the query, and the frame of its answer, as things are seen now

CHOOSES_AGAIN_WITHIN_M, COMMITS_WITHIN_M = 0.13, 0.015
EMPTY_M = 0.0022  # fingers that are closer than this hold nothing
SLIPPED_M = 0.011  # a change in the fingers' width that only a lost grip explains
# In metres of intrusion: against a way that failed, and for the way that the hand is already taking.
TRIED_COST, CHOSEN_GAIN = 0.02, 0.004


class Failed(Exception):
    """A step could not be done. The message says why."""


class WentWrong(Exception):
    """One attempt failed. The message says how."""


@dataclass
class Handled:
    """What came of a skill."""

    meant: np.ndarray  # where its last grip should have left the thing
    has_felt_it_move: bool = False  # the fingers held a handle or a knob all the way


class Handling:
    def __init__(self, motions: Motions, scene: SceneMemory, arm: Arm) -> None:
        self._motions = motions
        self._scene = scene
        self._arm = arm
        self._grip = 0.0  # the fingers' last width
        self._failures: dict[tuple[Skill, Thing], Counter[int]] = defaultdict(Counter)  # of each way

    def failures(self, skill: Skill, thing: Thing) -> int:
        return self._failures[skill, thing].total()

    def look_around(self, has_found: Callable[[], bool]) -> Acting[None]:
        width = SQUEEZE if self._scene.load else WIDEST_M
        for aside in (0, 0.16, -0.16):
            above = [Keypose(self._scene.centre + (-0.04, aside, 0.38), DOWN, width, 0.04, may_stall=True)]
            self._arm.begin()
            while not has_found() and not self._arm.advance(above):
                yield self._arm.actions(above, self._floor(above[0]))

    def back_off(self) -> Acting[None]:
        """Draws the hand back, out from under anything, and up, to where it can see what happened."""
        hand, load = self._arm.hand, self._scene.load
        width = SQUEEZE if load else min(WIDEST_M, round(hand.width, 2) + 0.03)
        back = hand.position - 0.04 * hand.axes[:, 2]
        points, obstacles = routes.outline(hand.width, load) @ hand.axes.T + back, self._obstacles()
        steps = [np.zeros(3), *(0.05 * way for way in SIDES.values())]
        aside = min(steps, key=lambda step: obstacles.intrusion(points + step + (0, 0, 0.04)) + 0.01 * step.any())
        places = (hand.position, back + aside, back + aside + (0, 0, 0.05))
        keyposes = [Keypose(place, hand.axes, width, 0.02, may_stall=True) for place in places]
        self._arm.begin()
        while not self._arm.advance(keyposes):
            yield self._arm.actions(keyposes, -np.inf)

    def do(self, skill: Skill, thing: Thing, asked: Asking, place: Thing | None = None) -> Acting[Handled]:
        """Does a skill to a thing, or raises WentWrong."""
        arm, scene, load = self._arm, self._scene, self._scene.load
        arm.begin()
        choice, has_looked, before, heading = None, False, 0, 0.0
        handled = Handled(thing.position)
        keyposes: list[Keypose] = []
        try:
            while True:
                # The keyposes follow what is seen, until the hand is too near to see well.
                if not keyposes or arm.index == 0 or (arm.index == 1 and arm.hand.gap(keyposes[1]) > COMMITS_WITHIN_M):
                    query, anchor = asked()
                    heading = anchor.heading if arm.index == 0 else heading
                    anchor, load = replace(anchor, heading=heading), scene.load
                    ways = {way.number: way for way in self._motions.ways(query)}
                    if not ways:
                        raise Failed(f"knows no way to {skill.name.lower()} the {thing.part.words} like that")
                    is_near = bool(np.linalg.norm((anchor.position - arm.hand.position)[:2]) < CHOOSES_AGAIN_WITHIN_M)
                    if not choice or choice.number not in ways or is_near > has_looked:
                        choice = self._chosen(skill, thing, place, list(ways.values()), anchor, choice)
                        has_looked = is_near
                    keyposes = routes.in_the_world(ways[choice.number], choice.is_turned, anchor, load)
                is_over = arm.advance(keyposes)
                if skill in (Skill.OPEN, Skill.CLOSE):
                    handled.has_felt_it_move |= self._feel_handle(thing, keyposes, before)
                else:
                    self._feel_load(skill, thing, keyposes, before)
                before = arm.index
                if is_over:
                    work = keyposes[_last_grip(keyposes)]
                    return replace(handled, meant=work.position + (work.axes @ load.middle if load else 0))
                yield arm.actions(keyposes, self._floor(keyposes[0]) if arm.index == 0 else -np.inf)
        except (Stalled, WentWrong) as error:
            self._failures[skill, thing][choice.number if choice else 0] += 1
            scene.worked = None
            if not scene.load:
                scene.doubt(thing)
            raise WentWrong(str(error) or "something was in the hand's way") from None

    def _chosen(
        self,
        skill: Skill,
        thing: Thing,
        place: Thing | None,
        ways: list[Way],
        anchor: Thing,
        last: routes.Choice | None,
    ) -> routes.Choice:
        scene, failures = self._scene, self._failures[skill, thing]
        others = [each for each in scene.things if each is not thing and each is not place]
        gains = {last.number: CHOSEN_GAIN} if last else {}
        ways = [
            replace(way, cost=way.cost + TRIED_COST * failures[way.number] - gains.get(way.number, 0)) for way in ways
        ]
        obstacles = Obstacles(others, scene.table - 0.012)  # the fingertips may come down to the table
        return routes.best_choice(ways, anchor, self._arm.hand, scene.load, obstacles, scene.shoulder)

    def _feel_load(self, skill: Skill, thing: Thing, keyposes: list[Keypose], before: int) -> None:
        """Keeps track of what the fingers hold. `before` is the keypose that the hand was heading for."""
        arm, scene = self._arm, self._scene
        grip, self._grip = self._grip, arm.hand.width
        is_empty = arm.hand.width < EMPTY_M
        if not scene.load:
            if skill is Skill.GRASP and any(each.width == SQUEEZE for each in keyposes[before : arm.index]):
                if is_empty:
                    scene.lose(thing)
                    raise WentWrong("the fingers closed on nothing")
                scene.take(thing)
        elif keyposes[min(arm.index, len(keyposes) - 1)].width != SQUEEZE:
            scene.let_go()
        elif is_empty or abs(arm.hand.width - grip) > SLIPPED_M:
            scene.lose(scene.load.thing)
            raise WentWrong("it slipped from the fingers")

    def _feel_handle(self, thing: Thing, keyposes: list[Keypose], before: int) -> bool:
        """Says whether the fingers have just taken a handle all the way. A push, with shut fingers, feels nothing."""
        arm, last = self._arm, _last_grip(keyposes)
        self._scene.worked = thing if 1 < arm.index < len(keyposes) else None
        if keyposes[0].width == SQUEEZE:
            return False
        is_empty = arm.hand.width < EMPTY_M
        if 2 < arm.index <= last and is_empty:
            raise WentWrong("the fingers closed on nothing")
        return before <= last < arm.index and not is_empty and arm.hand.gap(keyposes[last]) < 0.05

    def _floor(self, keypose: Keypose) -> float:
        hand = self._arm.hand
        points = routes.outline(hand.width, self._scene.load)
        points = np.vstack([points @ hand.axes.T, points @ keypose.axes.T])
        return self._obstacles().floor(points, hand.position, keypose.position)

    def _obstacles(self) -> Obstacles:
        scene = self._scene
        return Obstacles([each for each in scene.things if not (scene.load and each is scene.load.thing)], scene.table)


def _last_grip(keyposes: list[Keypose]) -> int:
    return max((index for index, each in enumerate(keyposes) if each.width == SQUEEZE), default=0)
