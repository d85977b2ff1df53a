"""Walk up to a thing and look at it. Someone else may be using it meanwhile."""

from collections.abc import Container

from simyard.people.names import namesake
from simyard.town.rules.activities import goods
from simyard.town.rules.body import walking
from simyard.town.rules.errands.kinds.base import Slot, StepKind, StepStatus, Work

INSPECT_S = 12  # long enough to be seen in the browser


class Inspect(StepKind):
    name = "inspect"
    title = "Inspect a thing"
    label = "Inspect"
    slots = (Slot("thing", "the", "What should I look at?"),)
    alike = ("look_around",)
    patterns = (r"(?:inspect|examine|look at) (?P<thing>.+)",)

    def act(self, work: Work) -> StepStatus:
        number = choose_thing(work)
        thing = work.world.setting.scenario.things[number]
        if not (walk_up_to(work, number) and work.spend(INSPECT_S, f"Inspecting the {thing.name}")):
            return StepStatus.BUSY
        walking.stop_using(work.world, work.person)
        text = f"{work.person.name} inspected the {thing.name}. {thing.description}".strip()
        work.add_evidence("inspected", text, thing=number)
        return StepStatus.DONE


def choose_thing(work: Work, taken: Container[int] = ()) -> int:
    """The number of the nearest thing with the action's name; one that is not taken, if there is any."""
    if "thing" not in work.errand.progress:
        things = work.world.setting.scenario.things
        grid = work.world.grid
        wanted = work.action["thing"]
        name = namesake(wanted, (thing.name for thing in things if thing.name)) or wanted
        alike = [number for number, thing in enumerate(things) if (thing.name or "").casefold() == name.casefold()]
        nearest = min(alike, key=lambda n: (n in taken, grid.distance(work.person.tile, grid.under(things[n])[0])))
        work.errand.progress = {"thing": nearest}
    return work.errand.progress["thing"]


def walk_up_to(work: Work, number: int) -> bool:
    """Says whether the thing is within reach."""
    world = work.world
    person = work.person
    thing = world.setting.scenario.things[number]
    tiles = world.grid.beside(thing)
    if person.tile in tiles:
        return True
    work.errand.progress = {"thing": number}
    person.doing = f"Walking to the {thing.name}"
    free = [tile for tile in tiles if tile not in world.occupant and tile in world.setting.reachable]
    if not free:
        raise goods.Blocked(f"There is no room at the {thing.name}.")
    walking.walk_to(world, person, person.path[-1] if person.path and person.path[-1] in free else free[0])
    return False
