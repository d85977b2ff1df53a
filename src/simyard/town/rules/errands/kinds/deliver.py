"""Hand an item to someone, after buying it if need be."""

from simyard.town.rules.activities import goods
from simyard.town.rules.errands.kinds.base import Slot, StepKind, StepStatus, Work
from simyard.town.rules.errands.kinds.buy import Buy
from simyard.town.rules.social import senses
from simyard.town.state.errand_values import StepData
from simyard.town.state.scenario import Scenario

FRIENDSHIP_GAIN = 5  # of 100: a gift is worth more than a talk, and less than a shared meal
_GIVE = "(?:bring|deliver|give|take|fetch|get)"


class Deliver(StepKind):
    name = "deliver"
    title = "Bring something to someone"
    label = "Bring"
    slots = (Slot("item", question="What should I bring?"), Slot("person", "to", "Who is it for?"))
    patterns = (
        rf"{_GIVE} (?:one )?(?P<item>.+) (?:to|for) (?P<person>.+)",
        rf"{_GIVE} (?:(?P<person>\S+) )?(?P<item>.+)",
        rf"{_GIVE} (?P<person>\S+ \S+) (?P<item>.+)",
    )

    def begins_with(self, step: StepData, other: StepData, scenario: Scenario) -> bool:
        return other == {"kind": Buy.name, "item": step.get("item")} or super().begins_with(step, other, scenario)

    def act(self, work: Work) -> StepStatus:
        world = work.world
        person = work.person
        item = world.setting.items[work.action["item"]]
        other = world.people[work.action["person"]]
        if not person.inventory.get(item.id):
            Buy().act(work)
            return StepStatus.BUSY
        if not work.seek(other):
            return StepStatus.BUSY
        goods.hand_over(person, other, item.id)
        senses.speak(world, person, other, f"I have brought you {item.name}.")
        senses.befriend(person, other, FRIENDSHIP_GAIN)
        text = f"{person.name} handed {item.name} to {other.name}."
        work.add_evidence("delivered", text, item=item.id, to=other.id, to_tile=other.tile)
        return StepStatus.DONE
