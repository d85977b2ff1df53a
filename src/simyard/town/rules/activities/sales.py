"""Sales over the counter. A resident names the price, and nothing changes hands until the player says yes."""

from simyard.town.rules.activities import goods
from simyard.town.rules.body.habits import workplace
from simyard.town.rules.social import conversations, senses
from simyard.town.state.rows import Person
from simyard.town.state.town_state import TownState
from simyard.town.state.values import Sale
from simyard.wording import counted


def sale_of(world: TownState, resident: Person, item: str) -> Sale | None:
    """The sale that a resident can offer. They must be in their own shop, and it open and in stock."""
    place = workplace(world.setting.personas[resident.id]) or ""
    site = world.sites.get(place)
    if not site or site.closed or not site.stock.get(item):
        return None
    is_there = world.grid.is_in(world.setting.places[place], resident.tile)
    return Sale(place=place, item=item, price=goods.price_of(world, place, item)) if is_there else None


def on_offer(world: TownState, resident: Person, player: Person) -> Sale | None:
    talk = conversations.between(world, resident, player)
    return talk.sale if talk else None


def offer(world: TownState, resident: Person, player: Person, sale: Sale) -> None:
    """Leaves a sale standing, once the resident has spoken of it."""
    if talk := conversations.between(world, resident, player):
        talk.sale = sale


def close(world: TownState, resident: Person, player: Person, sale: Sale, by: str) -> None:
    """Sells the item at the price that was named, or has the resident say why not."""
    name = world.setting.items[sale["item"]].name
    try:
        if goods.price_of(world, sale["place"], sale["item"]) != sale["price"]:
            raise goods.Blocked(f"The price of {name} has changed since I spoke.")
        price = goods.buy(world, player, sale["place"], sale["item"])
    except goods.Blocked as cause:
        senses.speak(world, resident, player, f"I cannot, after all. {cause}", by=by)
        return
    cost = counted(price, "credit") if price else "free"
    senses.speak(world, resident, player, f"Here you are: {name}, for {cost}.", by=by)
    text = f"{resident.name} sold {name} to {player.name} for {cost}."
    world.log("sold", resident.id, text, to=player.id, place=sale["place"], item=sale["item"], price=price)
