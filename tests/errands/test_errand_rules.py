"""The errands' rules, checked against the floor plan alone: walls and doors are lines, and no ray is cast."""

import functools
import math
from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest
import shapely

from simyard.errands.agents.language import read_action
from simyard.errands.agents.oracle import Oracle
from simyard.errands.agents.scripts import GropingScript
from simyard.errands.config import ErrandConfig
from simyard.errands.events import Action, ErrandCause
from simyard.errands.house.doors import span_of
from simyard.errands.house.model import Slot
from simyard.errands.names import AGENT, KINDS
from simyard.errands.rules.geometry import REACH_M, SIGHT_M, point_of
from simyard.errands.session import Session
from simyard.spatial.pose import Pose, heading_to


def _session(suite="fetch", task=0, **settings):
    return Session(ErrandConfig(suite=suite, task=task, **settings))


@functools.cache
def _walls(house):
    building = house.building
    outlines = shapely.union_all([room.outline.boundary for room in building.plan.rooms])
    return outlines.difference(
        shapely.union_all([span_of(door[0]).buffer(0.001) for door in building.circulation.doors])
    )


def _is_parted(walls, house, opened, start, end):
    line = shapely.LineString([start[:2], end[:2]])
    return line.intersects(walls) or any(line.intersects(door.doorway) for door in house.doors if door not in opened)


def _point_from(session, spot, verb, point):
    """Puts the agent on a spot, facing a point, and acts on the middle of its view."""
    feet = session.house.spots[spot]
    pitch = math.degrees(math.atan2(point[2] - 1.55, math.dist(feet[:2], point[:2])))
    session.state.pose = Pose(*feet, heading_to(feet, point), pitch)
    return session.act(Action(verb, pixel=(256, 192)))


def _oracle(session):
    return Oracle(session.state, session.geometry, session.judge)


def _ask(session, resident, thing):
    resident.pose = replace(session.state.pose, x=session.state.pose.x + 0.01)
    for other in session.state.residents:
        other.pose = other.pose if other is resident else replace(other.pose, x=100.0)
    return session.act(Action("ask", kind=thing.kind)).speech[1]


def _lived(suite, task, steps=250):
    """Yields the session, its state before each step and the step's result, among five residents.

    The agent gropes about, asks, and now and then follows the oracle. It goes on after the errand is decided.
    """
    session = _session(suite, task, residents=5, max_steps=steps)
    rng = Random(task)
    oracle, script = _oracle(session), GropingScript(session.config.camera, rng)
    session.judge.is_decided = lambda state: False
    while not session.is_over:
        state = session.state
        residents = [replace(resident, memory=dict(resident.memory)) for resident in state.residents]
        before = replace(state, residents=residents, locations=dict(state.locations), opened=set(state.opened))
        agent = oracle if state.time_s // 30 % 2 else script
        is_asking = rng.random() < 0.2
        action = Action("ask", kind=rng.choice(KINDS)) if is_asking else agent.decide(session.observe()).action
        yield session, before, session.act(action)


LIVES = [("tidy", 0), ("ask", 1), ("ask", 2)]


@pytest.mark.parametrize("suite", ["fetch", "tidy", "ask"])
@pytest.mark.parametrize("task", range(4))
def test_the_oracle_solves_an_errand_through_the_agents_own_words(suite, task):
    session = _session(suite, task)
    oracle = _oracle(session)
    assert session.outcome().subgoals_met == 0
    while not session.is_over:
        action = oracle.decide().action
        assert read_action(str(action), session.config.camera) == action
        session.act(action)
    outcome = session.outcome()
    assert (outcome.success, outcome.cause, outcome.refused) == (True, None, 0)
    assert outcome.subgoals_met == outcome.subgoals


@pytest.mark.parametrize(("suite", "task"), LIVES)
def test_nothing_is_doubled_or_lost_and_nobody_walks_through_anything(suite, task):
    moves = 0
    for session, before, _ in _lived(suite, task):
        state, house = session.state, session.house
        walls = _walls(house)
        assert state.locations.keys() == before.locations.keys()
        shared = Counter(where for where in state.locations.values() if isinstance(where, Slot) or where == AGENT)
        assert max(shared.values()) == 1
        drawn = session.geometry.figures(state).keys() & house.thing_figures.values()
        hidden = [thing for thing, where in state.locations.items() if where == AGENT or state.is_shut_away(where)]
        assert len(drawn) + len(hidden) == len(state.locations)
        names = [AGENT, *(resident.name for resident in state.residents)]
        for number, name in enumerate(names):
            start, end = before.pose_of(name).feet, state.pose_of(name).feet
            assert start == end or not _is_parted(walls, house, state.opened, start, end)
            assert all(math.dist(end, state.pose_of(other).feet) > 0.39 for other in names[:number])
        moves += sum(where != before.locations[thing] for thing, where in state.locations.items())
    assert moves >= 4


@pytest.mark.parametrize(("suite", "task"), LIVES)
def test_nobody_tells_what_they_never_saw_or_heard(suite, task):
    counts = Counter()
    for session, before, result in _lived(suite, task):
        state, house = session.state, session.house
        walls = _walls(house)
        told = {(speech.listener, s.thing): speech.speaker for speech in result.speech for s in speech.statements}
        for was, resident in zip(before.residents, state.residents, strict=True):
            for thing, sighting in resident.memory.items() - was.memory.items():
                if sighting.told_by:
                    assert told[resident.name, thing] == sighting.told_by
                    continue
                counts["seen"] += 1
                assert sighting.location in (before.locations[thing], state.locations[thing])
                assert not state.is_shut_away(sighting.location)
                lines = [
                    (eyes.pose.feet, point_of(moment, sighting.location))
                    for eyes in (was, resident)
                    for moment in (before, state)
                ]
                assert any(
                    math.dist(start[:2], end[:2]) <= SIGHT_M and not _is_parted(walls, house, state.opened, start, end)
                    for start, end in lines
                )
        for speech in result.speech:
            for statement in (statement for statement in speech.statements if not statement.is_own):
                counts["said"] += 1
                memories = (moment.resident(speech.speaker).memory.get(statement.thing) for moment in (before, state))
                known = [
                    (where if isinstance(where, str) else where.place.name, time_s)
                    for where, time_s, _ in filter(None, memories)
                ]
                assert (statement.place or statement.holder, statement.time_s) in known
                assert f"the {statement.thing}" in speech.text
    assert counts["seen"] >= 20 and counts["said"] >= 3


def test_nothing_is_taken_through_a_wall_a_shut_door_or_from_afar():
    session = _session("tidy", residents=0, max_steps=100_000)
    state, house, rng = session.state, session.house, Random(0)
    walls = _walls(house)
    thing = next(thing for thing in state.locations if thing not in session.judge.destinations)
    slots = [slot for place in house.places for slot in state.free_slots(place)]
    counts = Counter()
    for _ in range(600):
        slot = state.locations[thing] = rng.choice(slots)
        state.opened = {opener for opener in house.openers if rng.random() < 0.5}
        spot = rng.choice(house.graph.nearest((*slot.aim[:2], 0), 400).tolist())
        barriers = {
            "parted": _is_parted(walls, house, state.opened, house.spots[spot], slot.aim),
            "shut away": state.is_shut_away(slot),
            "far": math.dist(house.spots[spot][:2], slot.aim[:2]) > REACH_M + 0.12,
        }
        _point_from(session, spot, "pick", slot.aim)
        if other := state.carried != thing and state.carried:
            state.locations[other] = next(free for place in house.places for free in state.free_slots(place))
            slots = [slot for slot in slots if slot != state.locations[other]]
        assert not (state.carried and any(barriers.values()))
        counts.update(["taken"] if state.carried else [name for name, is_so in barriers.items() if is_so])
    assert min(counts[name] for name in ("taken", "parted", "shut away", "far")) >= 20


def test_a_pixel_is_what_the_picture_shows_there():
    session = _session(camera={"width": 96, "height": 72})
    oracle, rng = _oracle(session), Random(0)
    while not session.is_over:
        seen = session.observe()
        for x, y in ((rng.randrange(96), rng.randrange(72)) for _ in range(5)):
            point = session.geometry.point_at(session.state, (x, y)).point
            assert session.geometry.pixel_of(seen.pose, point) == (x, y)
            length = math.hypot(1, (x + 0.5 - 48) / 62.354, (y + 0.5 - 36) / 62.354)
            eye = (seen.pose.x, seen.pose.y, 1.55)
            assert math.dist(eye, point) == pytest.approx(seen.depth[y, x] * length, abs=0.02)
        session.act(oracle.decide().action)


def test_a_shut_door_stops_the_agent_and_an_open_one_cannot_close_on_it():
    session = _session("tidy", residents=0)
    door = session.house.doors[0]
    session.state.opened.clear()
    leaf = door.leaves[0].shut
    through = leaf.yaw + 90
    start = Pose(
        leaf.x - 0.7 * math.cos(math.radians(through)), leaf.y - 0.7 * math.sin(math.radians(through)), 0, through
    )
    session.state.pose = start
    forward = read_action("move forward 0.7 m", session.config.camera)
    assert session.act(forward).text.endswith("and ran into something.")
    assert session.act(Action("open", pixel=(256, 192))).text == "You opened the door."
    session.state.pose = start
    assert session.act(forward).text == "You walked 0.70 m."
    edge = door.leaves[0].joint.opened(leaf)
    session.state.pose = replace(session.state.pose, yaw=heading_to(leaf.feet, edge.feet))
    assert session.act(Action("close", pixel=(256, 192))).text == "The doorway is not clear."


def test_a_full_or_shut_place_takes_nothing():
    session = _session("tidy", residents=0)
    state = session.state
    drawer = next(place for place in session.house.places if place.opener and len(place.slots) == 1)
    slot = drawer.slots[0]
    first, second, *_ = (thing for thing in state.locations if state.locations[thing] != slot)
    state.locations = {thing: where for thing, where in state.locations.items() if where != slot} | {first: AGENT}
    spot = int(slot.stands[0])
    assert _point_from(session, spot, "put", drawer.opener.front).text == "The nightstand is shut."
    assert not _point_from(session, spot, "open", drawer.opener.front).is_refused
    farther = int(session.house.graph.nearest(2 * np.array(session.house.spots[spot]) - slot.aim, 1)[0])
    front = (*slot.aim[:2], slot.aim[2] + 0.1)
    assert not session.geometry.in_sight(state, Pose(*session.house.spots[farther]), [slot.aim])[0]
    assert not _point_from(session, farther, "put", front).is_refused
    state.locations[second] = AGENT
    assert _point_from(session, spot, "put", slot.aim).text == "There is no room in the nightstand."
    assert (state.locations[first], state.carried) == (slot, second)


def test_only_the_owner_says_which_is_theirs_and_the_wrong_one_fails_the_errand():
    session = _session("ask", 0)
    owner, other, _ = session.state.residents
    (wanted,) = session.judge.destinations
    assert wanted.colour not in session.request.replace(f"{owner.shirt} shirt", "")
    start = owner.pose
    assert "mine" not in _ask(session, other, wanted).text
    assert _ask(session, owner, wanted).text.startswith(f"The {wanted} is mine.")

    wrong = next(thing for thing in session.state.locations if thing.kind == wanted.kind and thing != wanted)
    session.state.locations[wrong] = AGENT
    session.judge.watch(session.state, session.geometry)
    owner.pose = start
    spot = int(session.house.graph.nearest(start.feet, 80)[-1])
    _point_from(session, spot, "give", (start.x, start.y, 1.2))
    assert (session.is_over, session.outcome().cause) == (True, ErrandCause.WRONG_THING)


def test_an_owner_remembers_where_a_moved_thing_was_and_its_mover_where_it_is():
    session = _session("ask", 1)
    owner, mover, _ = session.state.residents
    (thing,) = session.judge.destinations
    now, left_at = session.state.locations[thing].place.name, session.orders[0].left_at
    assert now != left_at
    session.state.opened.clear()
    bathroom = next(room for room in session.house.building.plan.rooms if room.type.name == "bathroom")
    session.state.pose = Pose(*bathroom.outline.centroid.coords[0], 0)  # from where neither place shows
    assert f"I saw the {thing} {left_at} 10 minutes ago." in _ask(session, owner, thing).text
    assert f"I saw the {thing} {now} 3 minutes ago." in _ask(session, mover, thing).text
    assert session.outcome().cause == ErrandCause.SHUT_AWAY


def test_an_agent_that_may_not_ask_hears_no_answer():
    result = _session("ask", may_ask=False).act(Action("ask", kind="mug"))
    assert (result.is_refused, result.text) == (True, "You may not ask in this errand.")
