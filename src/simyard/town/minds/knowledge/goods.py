"""What is on sale, where, and at what price."""

from collections.abc import Iterator

from simyard.people.notes import Note
from simyard.people.reading import Subject
from simyard.town.minds.knowledge.viewpoint import Viewpoint, listed
from simyard.town.rules.activities import goods
from simyard.town.state.scenario import Recipe
from simyard.wording import counted

_SELLING = "sell sells selling stock menu sale buy prices"
_WANTING = "where who much cost costs price buy sell sells get find got need want like chance free"


def notes(view: Viewpoint) -> Iterator[Note]:
    shop = own_shop(view)
    text = on_sale(view)
    yield Note(text, view.me, f"{_SELLING} shop", "today", (Subject("place", shop),) if shop else ())
    if shop:
        yield Note(text, None, _SELLING, "today")
    for need, cues in (("hunger", "eat food hungry starving lunch"), ("energy", "drink thirsty")):
        if text := _refreshment(view, need):
            yield Note(text, None, cues, "where get good place somewhere", answers_remarks=True)


def on_sale(view: Viewpoint) -> str:
    shop = own_shop(view)
    return f"I sell {_stock(view, shop)}." if shop else "I do not sell anything."


def own_shop(view: Viewpoint) -> str | None:
    place = view.workplace_of(view.resident.id)
    shop = view.world.setting.shops.get(place or "")
    return place if shop and shop.stock else None


def about_shop(view: Viewpoint, subject: Subject) -> Iterator[Note]:
    shop = view.world.setting.shops.get(subject.key)
    stock = _stock(view, subject.key) if shop and shop.stock else "nothing"
    yield Note(f"{view.place_name(subject.key)} sells {stock}.", subject, _SELLING, "get", (view.me,))


def about_item(view: Viewpoint, subject: Subject) -> Iterator[Note]:
    shops = [Subject("place", place) for place, shop in view.world.setting.shops.items() if subject.key in shop.stock]
    text = where_to_get(view, subject.key)
    yield Note(text, subject, _WANTING, "how off take will", (view.me, *shops), answers_remarks=True)
    yield Note(text, subject, mentions=(view.me, *shops))


def where_to_get(view: Viewpoint, item: str) -> str:
    setting = view.world.setting
    name = setting.items[item].name
    sellers = [Subject("place", place) for place, shop in setting.shops.items() if item in shop.stock]
    if not sellers:
        recipe = next((recipe for recipe in setting.scenario.recipes if item in recipe.outputs), None)
        return f"Nobody sells {name}.{f' {_how_it_is_made(view, recipe)}' if recipe else ''}"
    if (own := own_shop(view)) and Subject("place", own) in sellers:
        if not view.world.sites[own].stock.get(item):
            return f"I have run out of {name}."
        return f"I have {_priced(view, own, item)} at {view.place_name(own)}."
    shop = min(sellers, key=view.remoteness)
    return f"You can get {_priced(view, shop.key, item)} at {view.place_name(shop.key)}, {view.way_to(shop)}."


def _how_it_is_made(view: Viewpoint, recipe: Recipe) -> str:
    inputs = listed(view.world.setting.items[item].name for item in recipe.inputs)
    return f"That comes from {recipe.doing.lower()} at {view.place_name(recipe.place)}{inputs and f', with {inputs}'}."


def _stock(view: Viewpoint, place: str) -> str:
    return listed(_priced(view, place, item) for item in view.world.setting.shops[place].stock)


def _priced(view: Viewpoint, place: str, item: str) -> str:
    price = goods.price_of(view.world, place, item)
    return f"{view.world.setting.items[item].name} for {counted(price, 'credit') if price else 'free'}"


def _refreshment(view: Viewpoint, need: str) -> str:
    """Where to buy something that meets a need, or else a public place with a thing that does."""
    setting = view.world.setting
    for item in setting.refreshments:
        if item.satisfies == need and setting.nearest_shop(item.id, view.resident.tile):
            return where_to_get(view, item.id)
    homes = {person.home for person in setting.scenario.people}
    fitting = (
        Subject("place", place)
        for place, numbers in setting.things_at.items()
        if place not in homes and any(setting.scenario.things[number].need == need for number in numbers)
    )
    place = min(fitting, key=view.remoteness, default=None)
    return f"Try {view.place_name(place.key)}, {view.way_to(place)}." if place and need == "hunger" else ""
