"""Buying, giving and making.

Items and credits only change hands; what is made or used up is counted in the town's totals.
"""

from collections.abc import Mapping

from simyard.town.rules.social import senses
from simyard.town.state.rows import Person
from simyard.town.state.town_state import TownState
from simyard.wording import counted


class Blocked(Exception):
    """An action cannot go on for now. The message says why."""


class Failed(Exception):
    """An action can never be finished. The message says why."""


def hand_over(giver: Person, taker: Person, item: str) -> None:
    giver.inventory = _plus(giver.inventory, {item: -1})
    taker.inventory = _plus(taker.inventory, {item: 1})


def require_open(world: TownState, person: Person, place: str) -> None:
    """Raises Blocked if the place is closed, which the person then knows."""
    site = world.sites.get(place)
    if site and site.closed:
        senses.witness(world, person, world.facts[site.closed])
        raise Blocked(f"The {place.rstrip('-0123456789').replace('-', ' ')} is closed.")


def price_of(world: TownState, place: str, item: str) -> int:
    return world.sites[place].prices.get(item, world.setting.shops[place].prices.get(item, 0))


def set_price(world: TownState, place: str, item: str, price: int) -> None:
    world.sites[place].prices = world.sites[place].prices | {item: price}
    setting = world.setting
    text = f"At {setting.places[place].name}, {setting.items[item].name} now costs {counted(price, 'credit')}."
    world.log("price", None, text, place=place, item=item, price=price)


def buy(world: TownState, person: Person, place: str, item: str) -> int:
    """Buys one item, and returns its price."""
    require_open(world, person, place)
    site = world.sites[place]
    name = world.setting.items[item].name
    price = price_of(world, place, item)
    if not site.stock.get(item):
        raise Blocked(f"{world.setting.places[place].name} has run out of {name}.")
    if person.credits < price:
        has = counted(person.credits, "credit")
        raise Blocked(f"{person.name} has {has}, and the price of {name} is {price}.")
    site.stock = _plus(site.stock, {item: -1})
    site.credits += price
    person.inventory = _plus(person.inventory, {item: 1})
    person.credits -= price
    return price


def transform(world: TownState, person: Person, used: Mapping[str, int], made: Mapping[str, int]) -> None:
    person.inventory = _plus(_plus(person.inventory, {item: -count for item, count in used.items()}), made)
    world.meta.used = _plus(world.meta.used, used)
    world.meta.made = _plus(world.meta.made, made)


def restock(world: TownState) -> None:
    for shop in world.setting.shops.values():
        site = world.sites[shop.place]
        lacking = {item: count - site.stock.get(item, 0) for item, count in shop.stock.items() if shop.restocks}
        site.stock = _plus(site.stock, lacking)
        world.meta.made = _plus(world.meta.made, lacking)


def pay_wages(world: TownState) -> None:
    """Shares the shops' takings out among the residents, or everyone would soon have nothing to spend."""
    residents = sorted(world.residents, key=lambda person: person.credits)
    share, spare = divmod(sum(site.credits for site in world.sites.values()), len(residents))
    for site in world.sites.values():
        site.credits = 0
    for rank, person in enumerate(residents):
        person.credits += share + (rank < spare)


def _plus(counts: Mapping[str, int], change: Mapping[str, int]) -> dict[str, int]:
    total = {item: counts.get(item, 0) + change.get(item, 0) for item in {**counts, **change}}
    assert all(count >= 0 for count in total.values())
    return {item: count for item, count in total.items() if count}
