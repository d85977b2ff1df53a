"""Promises. Friends promise to call on each other. Whether they do is a choice, and moves how well they are liked."""

from simyard.people import importance
from simyard.town.rules.body.habits import habit
from simyard.town.rules.social import senses
from simyard.town.state import clock
from simyard.town.state.clock import HOUR, MINUTE
from simyard.town.state.rows import Person
from simyard.town.state.town_state import TownState
from simyard.town.state.values import Promise

FRIENDS_FROM, PROMISE_CHANCE = 25, 0.25  # liking, of 100; and the chance in each talk between friends
AHEAD_S, SET_OFF_S, GRACE_S = 2 * HOUR, 10 * MINUTE, 45 * MINUTE
NEAR = 30  # tiles
KEPT, BROKEN = 4, -20  # of 100: trust is lost faster than it is won


def on_offer(world: TownState, person: Person, other: Person) -> Promise | None:
    """Returns a promise to call where the other will be in two hours or so, if both are usually awake then."""
    if person.promise or other.player:
        return None
    at = (world.now + AHEAD_S) // HOUR * HOUR
    own, theirs = (habit(world.setting.personas[friend.id], at) for friend in (person, other))
    is_near = world.grid.distance(*(world.setting.anchor(intent.place) for intent in (own, theirs))) <= NEAR
    if own.asleep or theirs.asleep or own.place == theirs.place or not is_near:
        return None
    return Promise(to=other.id, place=theirs.place, at=at)


def are_friends(person: Person, other: Person) -> bool:
    return person.relationships.get(other.id, 0) >= FRIENDS_FROM


def is_inclined(world: TownState, person: Person, other: Person) -> bool:
    return are_friends(person, other) and world.chance(person.id, "promise") < PROMISE_CHANCE


def in_words(world: TownState, promise: Promise) -> str:
    return f"I will call on you at {world.setting.places[promise['place']].name} at {clock.time_of_day(promise['at'])}."


def make(world: TownState, person: Person, promise: Promise) -> None:
    person.promise = promise
    other = world.people[promise["to"]]
    world.log("promised", person.id, f"{person.name} promised to call on {other.name}.", to=other.id)


def is_due(world: TownState, person: Person) -> bool:
    return person.promise is not None and world.now >= person.promise["at"] - SET_OFF_S


def settle_if_late(world: TownState, person: Person) -> None:
    if person.promise and world.now > person.promise["at"] + GRACE_S:
        settle(world, person, is_kept=False)


def settle(world: TownState, person: Person, *, is_kept: bool) -> None:
    if promise := person.promise:
        person.promise = None
        judge(world, person, world.people[promise["to"]], promise["place"], is_kept=is_kept)


def judge(world: TownState, person: Person, other: Person, place: str, *, is_kept: bool) -> None:
    """Records that `person` kept or broke a promise to meet `other`, whose liking changes."""
    verb = "kept" if is_kept else "broke"
    where = world.setting.places[place].name
    text = f"{person.name} {verb} a promise to meet {other.name} at {where}."
    world.log("promise_kept" if is_kept else "promise_broken", person.id, text, to=other.id, place=place)
    own_memory = f"I {verb} my promise to meet {other.name} at {where}."
    world.remember(person, "did", own_memory, importance.PERSONAL, other.id)
    their_memory = f"{person.name} {verb} a promise to meet me at {where}."
    world.remember(other, "saw", their_memory, importance.PERSONAL, person.id)
    senses.change_liking(other, person, KEPT if is_kept else BROKEN)
