"""Carries out an instruction's steps, checks each by sight and touch, and tries again when one goes wrong."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from simyard.robot.policies.learned.grounding import SIDES, matches, seat
from simyard.robot.policies.learned.handling import Acting, Failed, Handling, WentWrong
from simyard.robot.policies.learned.keyposes import Query, Skill, Spot
from simyard.robot.policies.learned.obstacles import Obstacles
from simyard.robot.policies.learned.parts import DRAWERS, Part, Thing
from simyard.robot.policies.learned.scene_memory import SceneMemory
from simyard.robot.policies.learned.steps import Mention, NotUnderstood, Noun, Relation, Step, Verb, Which
from simyard.robot.policies.learned.turns import yawed

ATTEMPTS = 6
EASY_REACH_M = 0.68  # an elbow that straightens may lock
_SKILLS = {Verb.OPEN: Skill.OPEN, Verb.TURN_ON: Skill.OPEN, Verb.CLOSE: Skill.CLOSE, Verb.TURN_OFF: Skill.CLOSE}
_WORKED_BY = {Part.STOVE: (Part.KNOB,), Part.MICROWAVE: (Part.DOOR,), Part.CABINET: DRAWERS}
_OPENED = {Part.KNOB: 0.5, Part.DOOR: 0.74, **dict.fromkeys(DRAWERS, 1.0)}  # the state in which OPEN leaves it
# What does not go in is tried a little to one side, since the place may be misjudged.
_NUDGES = ((0, 0, 0), (0, -0.016, 0), (0, 0.016, 0), (-0.012, 0, 0), (0.012, 0, 0))
_COMPARTMENTS = {which: Spot[which.name] for which in (Which.LEFT, Which.RIGHT, Which.FRONT, Which.BACK)}


class Executor:
    """Carries out instructions. It lasts for an episode, so that "it" can be what an earlier instruction named."""

    def __init__(self, handling: Handling, scene: SceneMemory) -> None:
        self._handling = handling
        self._scene = scene
        self._last_moved: Thing | None = None
        self._last_fixture: Thing | None = None

    def carry_out(self, steps: Sequence[Step]) -> Acting[None]:
        if self._scene.worked:  # the last instruction was cut short
            self._scene.doubt(self._scene.worked)
            self._scene.worked = None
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
                    yield from self._tried(f"pick up the {thing.part.words}", partial(self._grasp, thing))
                self._last_moved = thing

    def _find(self, mention: Mention, *, is_place: bool = False) -> Acting[list[Thing]]:
        """Lists the things that a mention fits, best first. It looks around if it sees too few."""
        scene = self._scene
        if mention.noun is Noun.IT:
            it = self._last_fixture if is_place else scene.load.thing if scene.load else self._last_moved
            if not it:
                raise NotUnderstood('nothing has been named that "it" could be')
            return [it]

        def found() -> list[Thing]:
            things = matches(mention, scene.things, scene.centre)
            if mention.which is Which.OTHER:
                return [thing for thing in things if thing is not self._last_moved]
            if scene.load and not (mention.which or mention.relation):
                held = scene.load.thing  # it is the likeliest thing to move, and no place to put anything
                things.sort(key=lambda thing: (thing is held) == is_place)
            return things

        is_one_of_several = mention.which and mention.noun not in (Noun.DRAWER, Noun.CADDY)
        wanted = 2 if is_one_of_several and mention.which is not Which.OTHER else 1
        if len(found()) < wanted:
            yield from self._handling.look_around(lambda: len(found()) >= wanted)
        if not found():
            raise Failed(f"cannot see {mention}")
        return found()

    def _tried(self, aim: str, attempt: Callable[[], Acting[None]]) -> Acting[None]:
        for _ in range(ATTEMPTS):
            try:
                yield from attempt()
                return
            except WentWrong as error:
                reason = str(error)
            yield from self._handling.back_off()
        raise Failed(f"could not {aim} in {ATTEMPTS} tries: {reason}")

    def _work(self, skill: Skill, mention: Mention) -> Acting[None]:
        """Opens or closes a drawer or a door, or turns a knob."""
        named = yield from self._find(mention, is_place=True)
        if named[0].part in _WORKED_BY:
            parts, whole = _WORKED_BY[named[0].part], named[0]
            yield from self._handling.look_around(lambda: any(thing.part in parts for thing in self._scene.things))
            named = [thing for thing in self._scene.things if thing.part in parts]
            named = [thing for thing in named if np.linalg.norm(thing.position - whole.position) < 0.4]
        if not named or named[0].part not in _OPENED:
            raise Failed(f"cannot see what would {skill.name.lower()} {mention}")
        yield from self._work_on(skill, _likeliest(named, is_open=skill is Skill.CLOSE))

    def _work_on(self, skill: Skill, thing: Thing) -> Acting[None]:
        def attempt() -> Acting[None]:
            yield from self._free_the_hand()
            handled = yield from self._handling.do(skill, thing, lambda: (Query(skill, thing.part, thing.state), thing))
            if handled.has_felt_it_move:
                self._scene.set_state(thing, _OPENED[thing.part] if skill is Skill.OPEN else 0)
                return
            self._scene.doubt(thing)
            yield from self._handling.back_off()
            if not is_done(next(slacks, 0.15)):
                raise WentWrong("it did not move far enough")

        def is_done(slack: float) -> bool:
            return thing.state > _OPENED[thing.part] - slack if skill is Skill.OPEN else thing.state < slack

        slacks = iter([0.03])  # sight cannot tell shut from nearly shut, so a second push is the rule
        self._last_fixture = thing
        if not is_done(0.06):
            yield from self._tried(f"{skill.name.lower()} the {thing.part.words}", attempt)

    def _put(self, thing: Thing, step: Step, mention: Mention, is_shared: bool) -> Acting[None]:
        place, spot = None, Spot.MIDDLE
        if mention.noun is not Noun.TABLE:
            places = [each for each in (yield from self._find(mention, is_place=True)) if each is not thing]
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
        nudge = _NUDGES[self._handling.failures(Skill.PLACE, thing) % len(_NUDGES)]

        def asked() -> tuple[Query, Thing]:
            anchor = where()
            return query, replace(anchor, position=anchor.position + yawed(anchor.heading) @ nudge)

        handled = yield from self._handling.do(Skill.PLACE, thing, asked, place)
        is_stacked = place and spot is not Spot.BESIDE and place.part in (Part.PLATE, Part.BOWL)
        miss = thing.position - (place.position if place and is_stacked else handled.meant)
        if np.linalg.norm(miss[:2]) > (0.028 if is_stacked else 0.04 if spot is Spot.BESIDE else 0.08):
            raise WentWrong("it ended up somewhere else")

    def _where(self, thing: Thing, place: Thing | None, spot: Spot, side: np.ndarray | None) -> Callable[[], Thing]:
        """Gives the frame in which a thing is placed, which follows the place as that is seen better."""
        scene = self._scene
        if place and spot is not Spot.BESIDE:
            return lambda: replace(place, heading=0) if place.part.is_round else place
        obstacles = Obstacles([each for each in scene.things if each is not thing], -np.inf)
        origin = place.position if place else thing.position

        def crowding(shift: np.ndarray) -> float:
            middle = np.append((origin + shift)[:2], scene.table + 0.01)
            stretch = max(0, float(np.linalg.norm(middle[:2] - scene.shoulder)) - EASY_REACH_M)
            off_centre = float(np.linalg.norm(middle - scene.centre))
            return obstacles.intrusion(middle[None], thing.half[0] + 0.02) + stretch + 0.1 * off_centre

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

        yield from self._handling.do(Skill.GRASP, thing, asked)

    def _free_the_hand(self) -> Acting[None]:
        if self._scene.load:
            yield from self._carry(self._scene.load.thing, None, Spot.MIDDLE, None)


def _likeliest(things: list[Thing], *, is_open: bool) -> Thing:
    """Picks among drawers: the one that is open or shut as the step would have it, and then the highest."""
    return min(things, key=lambda thing: ((thing.state > 0.4) != is_open, thing.part))
