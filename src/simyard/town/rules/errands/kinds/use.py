"""Walk up to a thing and have it to oneself for a minute."""

from simyard.town.rules.activities import goods
from simyard.town.rules.body import needs, walking
from simyard.town.rules.errands.kinds.base import Slot, StepKind, StepStatus, Work
from simyard.town.rules.errands.kinds.inspect import choose_thing, walk_up_to
from simyard.town.state.clock import MINUTE

NEED_RELIEF = 25  # of 100: a minute's use does less than a meal or a rest


class Use(StepKind):
    name = "use"
    title = "Use a thing"
    label = "Use"
    slots = (Slot("thing", "the", "What should I use?"),)
    patterns = (r"use (?P<thing>.+)",)

    def act(self, work: Work) -> StepStatus:
        world = work.world
        person = work.person
        number = choose_thing(work, taken=world.users)
        thing = world.setting.scenario.things[number]
        user = world.users.get(number, person)
        # Seen from afar, so that nobody pushes past whoever is using it.
        if user is not person and world.grid.sees(person.tile, user.tile):
            work.errand.progress = {}
            raise goods.Blocked(f"{user.name} is using the {thing.name}.")
        if not walk_up_to(work, number):
            return StepStatus.BUSY
        if user is not person:
            raise goods.Blocked(f"The {thing.name} is in use.")
        walking.stop_using(world, person)
        person.using = number
        world.users[number] = person
        if not work.spend(MINUTE, f"Using the {thing.name}"):
            return StepStatus.BUSY
        walking.stop_using(world, person)
        if thing.need:
            needs.satisfy(world, person, thing.need, NEED_RELIEF)
        work.add_evidence("used", f"{person.name} used the {thing.name}.", thing=number)
        return StepStatus.DONE
