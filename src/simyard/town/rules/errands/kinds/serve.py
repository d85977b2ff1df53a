"""A project's stage: share an item out among the guests."""

from simyard.people import importance
from simyard.town.rules.activities import goods
from simyard.town.rules.body import needs
from simyard.town.rules.errands.kinds.base import Slot, StepKind, StepStatus, Work
from simyard.town.rules.errands.kinds.invite import GRACE_S, names_of
from simyard.town.rules.social import senses
from simyard.town.state.grid import OUTDOORS

FRIENDSHIP_GAIN = 8  # of 100: the most that any one event gives
NEED_RELIEF = 30  # of 100: a portion is half a meal


class Serve(StepKind):
    name = "serve"
    label = "Serve"
    slots = (Slot("item", question="What should I serve?"),)
    follows = "invite"
    has_meeting = True

    def act(self, work: Work) -> StepStatus:
        world = work.world
        host = work.person
        meeting = world.meetings[work.errand.meeting or ""]
        item = world.setting.items[work.action["item"]]
        place = world.setting.places[meeting.place]
        meeting.until = max(meeting.until, world.now + GRACE_S)  # the guests stay until they are served
        if not work.go(place.id):
            return StepStatus.BUSY
        if world.meta.weather == "rain" and world.grid.room[host.tile] == OUTDOORS:
            raise goods.Blocked("Rain is delaying the gathering.")
        if not host.inventory.get(item.id):
            raise goods.Failed(f"{host.name} has no {item.name} to serve.")
        if not (guests := [key for key in meeting.accepted if world.grid.is_in(place, world.people[key].tile)]):
            raise goods.Blocked("No guest is here.")
        served = [*guests, host.id][: host.inventory[item.id]]
        for guest in (world.people[key] for key in served):
            if guest is not host:
                goods.hand_over(host, guest, item.id)
                senses.befriend(host, guest, FRIENDSHIP_GAIN)
            if item.satisfies:
                goods.transform(world, guest, {item.id: 1}, {})
                needs.satisfy(world, guest, item.satisfies, NEED_RELIEF)
        text = f"{host.name} shared out {item.name} at {place.name} among {names_of(work, served)}."
        senses.show(world, host, text, importance.OCCASION)
        work.add_evidence("served", text, item=item.id, served=served)
        return StepStatus.DONE
