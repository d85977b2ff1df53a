"""Looking for someone: where they were last seen, where they usually are, and then from place to place."""

from simyard.town.rules.activities.goods import Blocked
from simyard.town.rules.body import walking
from simyard.town.rules.body.habits import habit
from simyard.town.rules.social import senses
from simyard.town.state.clock import TICK_S
from simyard.town.state.errand_values import Progress
from simyard.town.state.rows import Errand, Person
from simyard.town.state.town_state import TownState

ARMS_LENGTH = 1
CALLING_DISTANCE = 5  # tiles; without a call, two people who walk equally fast would never meet
PLACES_SEARCHED = 14  # the nearest, so that a search of a large town comes to an end


def approach(world: TownState, person: Person, other: Person) -> bool:
    """Walks up to someone whose whereabouts are known, and calls to them to wait."""
    is_within_call = world.grid.sees(person.tile, other.tile, CALLING_DISTANCE)
    if is_within_call and not other.player and not other.talk:
        world.wake_after(other, 2 * TICK_S)
    if world.grid.sees(person.tile, other.tile, ARMS_LENGTH):
        walking.halt(person)
        world.wake_after(person, 0)
        return True
    is_still_good = person.path and not is_within_call and world.grid.distance(person.path[-1], other.tile) <= 2
    walking.walk_to(world, person, person.path[-1] if is_still_good else other.tile)
    return False


def find(world: TownState, person: Person, other: Person, errand: Errand) -> bool:
    """Takes one step in a search.

    Says whether the other is at arm's length. The places still to try are kept in the errand's progress.
    """
    if world.grid.sees(person.tile, other.tile):
        senses.notice(world, person, other)
        errand.progress = _without_search(errand) | {"trail": other.tile}
        return approach(world, person, other)
    if "search" not in errand.progress:
        tiles = _likely_tiles(world, person, other, errand.progress.get("trail"))
        errand.progress = errand.progress | {"search": tiles, "trail": None}
    if not (tiles := errand.progress["search"]):
        errand.progress = _without_search(errand)
        raise Blocked(f"{person.name} cannot find {other.name}.")
    if world.grid.sees(person.tile, tiles[0], 2):
        errand.progress = errand.progress | {"search": tiles[1:]}
        world.wake_after(person, 0)
    else:
        walking.walk_to(world, person, tiles[0])
    return False


def _without_search(errand: Errand) -> Progress:
    progress = errand.progress.copy()
    progress.pop("search", None)
    return progress


def _likely_tiles(world: TownState, person: Person, other: Person, trail: int | None) -> list[int]:
    tile, when = person.last_seen.get(other.id, (None, 0))
    if trail is None and (other.player or world.now - when < senses.FRESH_S):
        trail = tile
    seen = [] if trail is None else [trail]
    places = []
    if not other.player:
        persona = world.setting.personas[other.id]
        places = [habit(persona, world.now).place, *filter(None, [persona.home])]
    centre = (seen or [world.setting.anchor(places[0]) if places else person.tile])[0]
    places += [place.id for place in world.setting.places_near(centre)[:PLACES_SEARCHED]]
    return list(dict.fromkeys([*seen, *map(world.setting.anchor, places)]))
