"""Carries out an instruction's steps, checks each by sight and touch, and tries again when one goes wrong."""

from collections import defaultdict
from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from typing import Protocol, TypeVar

import numpy as np

from simyard.robot.policies.learned import routes
from simyard.robot.policies.learned.arm import WIDEST_M, Arm, Stalled
from simyard.robot.policies.learned.grounding import SIDES, matches, seat
from simyard.robot.policies.learned.keyposes import SQUEEZE, Keypose, Motions, Query, Skill, Spot
from simyard.robot.policies.learned.obstacles import Obstacles
from simyard.robot.policies.learned.parts import DRAWERS, Part, Thing
from simyard.robot.policies.learned.routes import Load
from simyard.robot.policies.learned.steps import Mention, NotUnderstood, Noun, Relation, Step, Verb, Which
from simyard.robot.policies.learned.turns import DOWN, yawed

T = TypeVar("T")
Acting = Generator[np.ndarray, None, T]  # yields a chunk of actions, and is resumed once they have been sensed

ATTEMPTS = 6
COMMITS_WITHIN_M = 0.015
SLIPPED_M = 0.011  # a change in the fingers' width that only a lost grip explains
EMPTY_M = 0.0022  # fingers that are closer than this hold nothing
_SKILLS = {Verb.OPEN: Skill.OPEN, Verb.TURN_ON: Skill.OPEN, Verb.CLOSE: Skill.CLOSE, Verb.TURN_OFF: Skill.CLOSE}
_WORKED_BY = {Part.STOVE: (Part.KNOB,), Part.MICROWAVE: (Part.DOOR,), Part.CABINET: DRAWERS}
_OPENED = {Part.KNOB: 0.5, Part.DOOR: 0.74, **dict.fromkeys(DRAWERS, 1.0)}  # the state in which OPEN leaves it
# What does not go in is tried a little to one side, since the place may be misjudged.
_NUDGES = ((0, 0, 0), (0, -0.016, 0), (0, 0.016, 0), (-0.012, 0, 0), (0.012, 0, 0))
_COMPARTMENTS = {which: Spot[which.name] for which in (Which.LEFT, Which.RIGHT, Which.FRONT, Which.BACK)}


class Scene(Protocol):
    """What is believed about the things around the arm."""

    table: float  # its height
    centre: np.ndarray  # of the table
    shoulder: np.ndarray  # the arm's, seen from above
    load: Load | None
    worked: Thing | None

    @property
    def things(self) -> list[Thing]:
        """The things that are probably there, surest first."""

    def take(self, thing: Thing) -> None:
        """Notes that the hand has closed on a thing."""

    def let_go(self) -> None: ...

    def lose(self, thing: Thing) -> None: ...

    def doubt(self, thing: Thing) -> None:
        """Notes that a thing may have moved."""

    def set_state(self, thing: Thing, state: float) -> None: ...


class Failed(Exception):
    """A step could not be done. The message says why."""


class _WentWrong(Exception):
    """One attempt failed. The message says how."""


class Executor:
    """It lasts for an episode, so that "it" can be what an earlier instruction named."""

    def __init__(self, motions: Motions, scene: Scene, arm: Arm) -> None:
        self._motions = motions
        self._scene = scene
        self._arm = arm
        self._grip = 0.0  # the fingers' last width
        self._has_felt_it_move = False
        self._last_moved: Thing | None = None
        self._last_fixture: Thing | None = None
        self._penalties: dict[tuple[Skill, Thing], dict[int, float]] = defaultdict(lambda: defaultdict(float))

    def carry_out(self, steps: Sequence[Step]) -> Acting[None]:
        for number, step in enumerate(steps):
            if step.verb in _SKILLS:
                yield from self._work(_SKILLS[step.verb], step.thing)
                continue
            things = yield from self._find(step.thing)
            things = things if step.thing.which is Which.ALL else things[:1]
            if not all(thing.part.is_loose for thing in things):
                raise NotUnderstood(f"{step.thing} cannot be moved")
            is_shared = len(things) > 1 or any(later.place == step.place for later in steps[number + 1 :])
            for thing in things:
                if step.place:
                    yield from self._put(thing, step, step.place, is_shared)
                else:
                    yield from self._tried(f"pick up the {thing.part.words}", lambda: self._grasp(thing))  # noqa: B023
                self._last_moved = thing

    def _find(self, mention: Mention, *, is_fixture: bool = False) -> Acting[list[Thing]]:
        """Lists the things that a mention fits, best first. It looks around if it sees too few."""
        scene = self._scene
        if mention.noun is Noun.IT:
            it = self._last_fixture if is_fixture else scene.load.thing if scene.load else self._last_moved
            if not it:
                raise NotUnderstood('nothing has been named that "it" could be')
            return [it]

        def found() -> list[Thing]:
            things = matches(mention, scene.things, scene.centre)
            if mention.which is Which.OTHER:
                return [thing for thing in things if thing is not self._last_moved]
            if scene.load and not (mention.which or mention.relation):
                things.sort(key=lambda thing: (thing is scene.load.thing) == is_fixture if scene.load else False)
            return things

        is_one_of_several = mention.which and mention.noun not in (Noun.DRAWER, Noun.CADDY)
        wanted = 2 if is_one_of_several and mention.which is not Which.OTHER else 1
        if len(found()) < wanted:
            yield from self._look_around(lambda: len(found()) >= wanted)
        if not found():
            raise Failed(f"cannot see {mention}")
        return found()

    def _look_around(self, has_found: Callable[[], bool]) -> Acting[None]:
        width = SQUEEZE if self._scene.load else WIDEST_M
        for aside in (0, 0.16, -0.16):
            above = [Keypose(self._scene.centre + (-0.04, aside, 0.38), DOWN, width, 0.04, may_stall=True)]
            self._arm.begin()
            while not has_found() and not self._arm.advance(above):
                yield self._arm.actions(above, self._floor(above[0]))

    def _tried(self, aim: str, attempt: Callable[[], Acting[None]]) -> Acting[None]:
        for _ in range(ATTEMPTS):
            try:
                yield from attempt()
                return
            except _WentWrong as error:
                reason = str(error)
            yield from self._back_off()
        raise Failed(f"could not {aim} in {ATTEMPTS} tries: {reason}")

    def _back_off(self) -> Acting[None]:
        """Draws the hand back the way that it points, and up, from where it can see what happened."""
        hand = self._arm.hand
        width = SQUEEZE if self._scene.load else min(WIDEST_M, round(hand.width, 2) + 0.03)
        back = hand.position - 0.04 * hand.axes[:, 2]
        points, obstacles = routes.outline(hand.width, self._scene.load) @ hand.axes.T + back, self._obstacles()
        steps = [np.zeros(3), *(0.05 * way for way in SIDES.values())]  # out from under whatever is above it
        aside = min(steps, key=lambda step: obstacles.intrusion(points + step + (0, 0, 0.04)) + 0.01 * step.any())
        places = (hand.position, back + aside, back + aside + (0, 0, 0.05))
        keyposes = [Keypose(place, hand.axes, width, 0.02, may_stall=True) for place in places]
        self._arm.begin()
        while not self._arm.advance(keyposes):
            yield self._arm.actions(keyposes, -np.inf)

    def _work(self, skill: Skill, mention: Mention) -> Acting[None]:
        """Opens or closes a drawer or a door, or turns a knob."""
        named = yield from self._find(mention, is_fixture=True)
        if named[0].part in _WORKED_BY:
            parts, whole = _WORKED_BY[named[0].part], named[0]
            yield from self._look_around(lambda: any(thing.part in parts for thing in self._scene.things))
            named = [thing for thing in self._scene.things if thing.part in parts]
            named = [thing for thing in named if np.linalg.norm(thing.position - whole.position) < 0.4]
        if not named or named[0].part not in _OPENED:
            raise Failed(f"cannot see what would {skill.name.lower()} {mention}")
        yield from self._work_on(skill, _likeliest(named, is_open=skill is Skill.CLOSE))

    def _work_on(self, skill: Skill, thing: Thing) -> Acting[None]:
        def attempt() -> Acting[None]:
            yield from self._free_the_hand()
            self._has_felt_it_move = False
            yield from self._follow(skill, thing, lambda: (Query(skill, thing.part, thing.state), thing))
            if self._has_felt_it_move:
                self._scene.set_state(thing, _OPENED[thing.part] if skill is Skill.OPEN else 0)
                return
            self._scene.doubt(thing)
            yield from self._back_off()
            if not is_done(next(slacks, 0.15)):
                raise _WentWrong("it did not move far enough")

        def is_done(slack: float) -> bool:
            return thing.state > _OPENED[thing.part] - slack if skill is Skill.OPEN else thing.state < slack

        slacks = iter([0.03])  # sight cannot tell shut from nearly shut, so a second push is the rule
        self._last_fixture = thing
        if not is_done(0.06):
            yield from self._tried(f"{skill.name.lower()} the {thing.part.words}", attempt)

    def _put(self, thing: Thing, step: Step, mention: Mention, is_shared: bool) -> Acting[None]:
        place, spot = None, Spot.MIDDLE
        if mention.noun is not Noun.TABLE:
            places = [each for each in (yield from self._find(mention, is_fixture=True)) if each is not thing]
            if not places:
                raise Failed(f"cannot see {mention} apart from {step.thing}")
            place = _likeliest(places, is_open=True) if mention.noun is Noun.DRAWER else places[0]
            self._last_fixture = self._last_fixture if place.part.is_loose else place
            if step.relation not in (Relation.ON, Relation.IN):
                spot = Spot.BESIDE
            elif place.part is Part.CADDY:
                spot = _COMPARTMENTS.get(mention.which or Which.BACK, Spot.BACK)
            elif is_shared or any(self._is_on(other, place) for other in self._scene.things if other is not thing):
                spot = Spot.SHARED
            if spot is not Spot.BESIDE and place.part in DRAWERS and place.state < 0.6:
                yield from self._work_on(Skill.OPEN, place)
        side = SIDES.get(step.relation) if step.relation else None
        yield from self._tried(str(step), lambda: self._carry(thing, place, spot, side))

    def _is_on(self, thing: Thing, place: Thing) -> bool:
        aside = np.linalg.norm((thing.position - seat(place))[:2])
        is_above = thing.position[2] - thing.half[2] > place.position[2] - place.half[2] - 0.02
        return thing is not place and thing.part.is_loose and bool(aside < place.half[1] and is_above)

    def _carry(self, thing: Thing, place: Thing | None, spot: Spot, side: np.ndarray | None) -> Acting[None]:
        yield from self._grasp(thing, place if spot is not Spot.BESIDE else None)
        where = self._where(thing, place, spot, side)
        query = Query(Skill.PLACE, thing.part, float(thing.is_toppled), place.part if place else Part.NOTHING, spot)
        nudge = _NUDGES[round(sum(self._penalties[Skill.PLACE, thing].values()) / routes.TRIED_COST) % len(_NUDGES)]

        def asked() -> tuple[Query, Thing]:
            anchor = where()
            return query, replace(anchor, position=anchor.position + yawed(anchor.heading) @ nudge)

        meant = yield from self._follow(Skill.PLACE, thing, asked, place)
        is_stacked = place and spot is not Spot.BESIDE and place.part in (Part.PLATE, Part.BOWL)
        miss = thing.position - (place.position if place and is_stacked else meant)
        if np.linalg.norm(miss[:2]) > (0.028 if is_stacked else 0.04 if spot is Spot.BESIDE else 0.08):
            raise _WentWrong("it ended up somewhere else")

    def _where(self, thing: Thing, place: Thing | None, spot: Spot, side: np.ndarray | None) -> Callable[[], Thing]:
        """Gives the frame in which a thing is placed, which follows the place as that is seen better."""
        scene = self._scene
        if place and spot is not Spot.BESIDE:
            return lambda: replace(place, heading=0) if place.part.is_round else place
        obstacles = Obstacles([each for each in scene.things if each is not thing], -np.inf)
        origin = place.position if place else thing.position

        def crowding(shift: np.ndarray) -> float:
            middle = np.append((origin + shift)[:2], scene.table + 0.01)
            return obstacles.intrusion(middle[None], thing.half[0] + 0.02) + 0.1 * float(np.linalg.norm(middle - scene.centre))

        if not place:
            shifts = [distance * way for distance in (0, 0.07, 0.14, 0.21) for way in SIDES.values()]
            free = origin + min(shifts, key=lambda shift: crowding(shift) + 0.1 * float(np.linalg.norm(shift)))
            return lambda: Thing(Part.NOTHING, np.append(free[:2], scene.table))
        if side is None:
            side = min(SIDES.values(), key=lambda way: crowding((place.half[1] + thing.half[1] + 0.03) * way))
        heading = float(np.arctan2(side[1], side[0]))
        return lambda: Thing(place.part, np.append(place.position[:2], scene.table), heading)

    def _grasp(self, thing: Thing, place: Thing | None = None) -> Acting[None]:
        if self._scene.load and self._scene.load.thing is thing:
            return
        yield from self._free_the_hand()

        def asked() -> tuple[Query, Thing]:
            query = Query(Skill.GRASP, thing.part, float(thing.is_toppled), place.part if place else Part.NOTHING)
            if not thing.part.is_round or thing.is_toppled:
                return query, thing
            return query, replace(thing, heading=place.heading if place and not place.part.is_loose else 0)

        yield from self._follow(Skill.GRASP, thing, asked)

    def _free_the_hand(self) -> Acting[None]:
        if self._scene.load:
            yield from self._carry(self._scene.load.thing, None, Spot.MIDDLE, None)

    def _follow(
        self, skill: Skill, thing: Thing, asked: Callable[[], tuple[Query, Thing]], place: Thing | None = None
    ) -> Acting[np.ndarray]:
        """Does one skill, and gives where its last keypose with a grip was meant to leave the thing."""
        arm, scene, penalties = self._arm, self._scene, self._penalties[skill, thing]
        arm.begin()
        choice, has_looked, load, before, heading = None, False, None, 0, 0.0
        keyposes: list[Keypose] = []
        try:
            while True:
                # The keyposes follow what is seen until the hand is too near to see well.
                if arm.index == 0 or (arm.index == 1 and arm.hand.gap(keyposes[1]) > COMMITS_WITHIN_M):
                    query, anchor = asked()
                    heading = anchor.heading if arm.index == 0 else heading
                    anchor = replace(anchor, heading=heading)
                    ways, load = self._motions.ways(query), scene.load
                    if not ways:
                        raise Failed(f"knows no way to {skill.name.lower()} the {thing.part.words} like that")
                    is_near = np.linalg.norm((anchor.position - arm.hand.position)[:2]) < 0.13
                    if choice is None or choice.number not in (way.number for way in ways) or is_near > has_looked:
                        others = [each for each in scene.things if each is not thing and (each is not place or each.part in DRAWERS)]
                        own = penalties | ({choice.number: penalties[choice.number] - 0.004} if choice else {})
                        choice = routes.best_choice(ways, anchor, arm.hand, load, Obstacles(others, scene.table - 0.012), scene.shoulder, own)
                        has_looked = bool(is_near)
                    way = next(way for way in ways if way.number == choice.number)
                    keyposes = routes.in_the_world(way, choice.is_turned, anchor, load)
                is_over = arm.advance(keyposes)
                self._feel(skill, thing, keyposes, before)
                before = arm.index
                if is_over:
                    work = [each for each in keyposes if each.width == SQUEEZE or not load][-1]
                    return np.asarray(work.position + (work.axes @ load.middle if load else 0))
                yield arm.actions(keyposes, self._floor(keyposes[0]) if arm.index == 0 else -np.inf)
        except (Stalled, _WentWrong) as error:
            penalties[choice.number if choice else 0] += routes.TRIED_COST
            if not scene.load:
                scene.doubt(thing)
            raise _WentWrong(str(error) or "something was in the hand's way") from None

    def _feel(self, skill: Skill, thing: Thing, keyposes: list[Keypose], before: int) -> None:
        """Keeps track of what the fingers hold. `before` is the keypose that the hand was heading for."""
        arm, scene = self._arm, self._scene
        is_empty = arm.hand.width < EMPTY_M
        if skill is Skill.GRASP and any(each.width == SQUEEZE for each in keyposes[before : arm.index]) and not scene.load:
            if is_empty:
                scene.lose(thing)
                raise _WentWrong("the fingers closed on nothing")
            scene.take(thing)
            self._grip = arm.hand.width
        if scene.load and keyposes[min(arm.index, len(keyposes) - 1)].width != SQUEEZE:
            scene.let_go()
        elif scene.load and (is_empty or abs(arm.hand.width - self._grip) > SLIPPED_M):
            scene.lose(scene.load.thing)
            raise _WentWrong("it slipped from the fingers")
        self._grip = arm.hand.width
        if skill in (Skill.OPEN, Skill.CLOSE):
            scene.worked = thing if 1 < arm.index < len(keyposes) else None
            last = max(index for index, each in enumerate(keyposes) if each.width == SQUEEZE)
            if before <= last < arm.index and keyposes[0].width != SQUEEZE:
                self._has_felt_it_move = not is_empty and arm.hand.gap(keyposes[last]) < 0.05
            elif keyposes[0].width != SQUEEZE and 2 < arm.index <= last and is_empty:
                scene.worked = None
                raise _WentWrong("the fingers closed on nothing")

    def _floor(self, keypose: Keypose) -> float:
        scene, hand = self._scene, self._arm.hand
        points = routes.outline(hand.width, scene.load)
        points = np.vstack([points @ hand.axes.T, points @ keypose.axes.T])
        return self._obstacles().floor(points, hand.position, keypose.position)

    def _obstacles(self) -> Obstacles:
        scene = self._scene
        return Obstacles([each for each in scene.things if not (scene.load and each is scene.load.thing)], scene.table)


def _likeliest(things: list[Thing], *, is_open: bool) -> Thing:
    """Picks among drawers: the one that is open or shut as the step would have it, and then the highest."""
    return min(things, key=lambda thing: ((thing.state > 0.4) != is_open, thing.part))
