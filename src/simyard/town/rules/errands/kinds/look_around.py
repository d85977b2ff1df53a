"""Go to a place, see who is there and whether it is open, and report back."""

from simyard.town.rules.errands.kinds.base import Slot, StepKind, StepStatus, Work
from simyard.town.rules.errands.kinds.inspect import INSPECT_S
from simyard.town.rules.social import senses
from simyard.town.state.scenario import Place

MAX_NAMED = 5  # of the people there, so that the report of a crowd stays short


class LookAround(StepKind):
    name = "look_around"
    title = "Look around a place, and report back"
    label = "Look around"
    slots = (Slot("place", question="Where should I look?"),)
    verb = "check"
    alike = ("inspect",)
    reports_back = True

    def act(self, work: Work) -> StepStatus:
        if "findings" in work.errand.progress:
            return StepStatus.DONE if work.report(work.errand.progress["findings"]) else StepStatus.BUSY
        place = work.world.setting.places[work.action["place"]]
        if work.go(place.id) and work.spend(INSPECT_S, f"Looking around {place.name}"):
            seen = _look(work, place)
            work.add_evidence("looked", f"{work.person.name} looked around {place.name}. {seen}", place=place.id)
            work.errand.progress = {"findings": f"I looked around {place.name}. {seen}"}
        return StepStatus.BUSY


def _look(work: Work, place: Place) -> str:
    """Takes in the place, and returns what there is to say of it."""
    world = work.world
    site = world.sites.get(place.id)
    closure = world.facts[site.closed] if site and site.closed else None
    if closure:
        senses.witness(world, work.person, closure)
    there = [
        other for other in world.people.values() if other is not work.person and world.grid.is_in(place, other.tile)
    ]
    named = []
    for other in there[:MAX_NAMED]:
        senses.notice(world, work.person, other)
        named.append(f"{other.name} ({other.doing[0].lower()}{other.doing[1:]})" if other.doing else other.name)
    if len(there) > MAX_NAMED:
        named.append(f"{len(there) - MAX_NAMED} more")
    people = f"Who was there: {', '.join(named)}." if named else "Nobody was there."
    return f"It was closed. {people}" if closure else people
