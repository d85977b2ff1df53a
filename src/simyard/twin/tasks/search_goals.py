"""Lists what a search suite may ask for in a scene, from the scene's own building model."""

import numpy as np

from simyard.embodied.language.description import Description
from simyard.scenes.building.lookup import places_named
from simyard.scenes.building.model import building_of
from simyard.scenes.building.things import Thing, is_furniture
from simyard.scenes.building.vocabulary import FITTINGS, ROOMS
from simyard.scenes.model import Scene
from simyard.spatial.collision_world import CollisionWorld
from simyard.twin.tasks.descriptions import colours_of, gap_m, is_near

GOAL_SIZE_M = (0.3, 4.0)  # its longest side
# Nobody could tell what to look for from one of these words.
VAGUE = frozenset({"board", "cable", "cloth", "container", "cover", "dispenser", "duct", "holder", "screen", "sill"})
PASSAGES = frozenset({"closet", "corridor", "hall", "landing", "lift", "lobby", "roof", "stairwell"})
MIN_THINGS_IN_A_ROOM = 2  # an empty room has no kind that shows
# A goal is fair when each thing of its name clearly fits it or clearly does not.
HAS_COLOUR, LACKS_COLOUR = 0.5, 0.15
NEAR_M, FAR_M = 0.6, 2.0

Choices = list[list[Description]]  # the most telling first; a later list is for a scene that lacks those


def room_goals(scene: Scene) -> list[str]:
    """Lists the kinds of furnished room."""
    building = building_of(scene)
    homes = [room for things in kinds_of_thing(scene).values() for own in things for room in building.rooms_of(own)]
    furnished = [room for room in set(homes) if room.category and homes.count(room) >= MIN_THINGS_IN_A_ROOM]
    kinds = {ROOMS.with_broader(room.category or "")[-1] for room in furnished} - PASSAGES
    return [kind for kind in sorted(kinds) if places_named(scene, kind)[0]]


def colour_goals(space: CollisionWorld) -> Choices:
    """Lists things by their colour. Those with a fellow of another colour come first."""
    choices: Choices = [[], []]
    for kind, things in kinds_of_thing(space.scene).items():
        shares = [colours_of(space, thing) for thing in things]
        for colour in shares[0]:
            fitting = sum(own[colour] >= HAS_COLOUR for own in shares)
            others = sum(own[colour] <= LACKS_COLOUR for own in shares)
            if fitting and fitting + others == len(things):
                choices[0 if others else 1].append(Description(thing=kind, colour=colour))
    return choices


def neighbour_goals(space: CollisionWorld) -> Choices:
    """Lists things by another thing. Those with a fellow elsewhere come first."""
    choices: Choices = [[], []]
    kinds = kinds_of_thing(space.scene)
    for kind, things in kinds.items():
        for near in (near for near in kinds if near != kind):
            fitting = sum(any(is_near(space, thing, own, NEAR_M) for own in kinds[near]) for thing in things)
            others = sum(all(gap_m(thing, own) >= FAR_M for own in kinds[near]) for thing in things)
            if fitting and fitting + others == len(things):
                choices[0 if others else 1].append(Description(thing=kind, near=near))
    return choices


def kinds_of_thing(scene: Scene) -> dict[str, list[Thing]]:
    """Groups the furniture by its broadest category, so that any chair does for "the chair"."""
    kinds: dict[str, list[Thing]] = {}
    for thing in building_of(scene).things:
        if (
            thing.has_shape
            and is_furniture(thing.category)
            and thing.categories[-1] not in VAGUE | FITTINGS - {"shelf"}
        ):
            kinds.setdefault(thing.categories[-1], []).append(thing)
    return {
        kind: things
        for kind, things in sorted(kinds.items())
        if places_named(scene, kind)[1]
        and any(GOAL_SIZE_M[0] <= np.ptp(thing.box, axis=0).max() <= GOAL_SIZE_M[1] for thing in things)
    }
