"""Get an item from the nearest shop that stocks it."""

from simyard.town.rules.activities import goods
from simyard.town.rules.errands.kinds.base import Slot, StepKind, StepStatus, Work
from simyard.town.state.errand_values import StepData
from simyard.town.state.scenario import Scenario


class Buy(StepKind):
    name = "buy"
    title = "Buy something"
    label = "Buy"
    slots = (Slot("item", question="What should I buy?"),)
    patterns = (r"buy (?:one )?(?P<item>.+)",)

    def begins_with(self, step: StepData, other: StepData, scenario: Scenario) -> bool:
        sellers = [shop.place for shop in scenario.shops if step.get("item") in shop.stock]
        return other["kind"] == "visit" and sellers == [other.get("place")]

    def act(self, work: Work) -> StepStatus:
        setting = work.world.setting
        person = work.person
        item = setting.items[work.action["item"]]
        if "shop" not in work.errand.progress:
            sellers = [place for place, shop in setting.shops.items() if item.id in shop.stock]
            if not sellers:
                raise goods.Blocked(f"{person.name} has no {item.name}, and no shop has any.")
            work.note(shop=min(sellers, key=lambda place: setting.grid.distance(person.tile, setting.anchor(place))))
        place = work.errand.progress["shop"]
        if not work.go(place):
            return StepStatus.BUSY
        collect(work, place, item.id)
        return StepStatus.DONE


def collect(work: Work, place: str, item: str) -> None:
    """Pays for one item in the shop where the resident stands."""
    setting = work.world.setting
    price = goods.buy(work.world, work.person, place, item)
    name = setting.items[item].name
    how = f"bought {name} for {price} credits" if price else f"collected {name}"
    work.add_evidence("collected", f"{work.person.name} {how} at {setting.places[place].name}.", item=item, price=price)
