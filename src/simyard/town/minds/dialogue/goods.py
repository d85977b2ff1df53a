"""What is on sale, where, and at what price."""

from simyard.town.minds.dialogue import places
from simyard.town.minds.dialogue.exchange import Exchange, Topic, listed
from simyard.town.rules.activities import goods
from simyard.town.rules.body.habits import workplace
from simyard.wording import counted

_BUYING = (
    r"\b(?:buy|sell|sells|sold|selling|sale|get|find|purchase|order|stock|have|got|need|want|like|looking for|any)\b"
)
_PRICE = r"\bhow (?:much|expensive)\b|\b(?:costs?|prices?|charge|free|cheap|expensive)\b"


def where_to_get(exchange: Exchange) -> str | None:
    setting = exchange.world.setting
    if not (item := exchange.item):
        return None
    name = setting.items[item].name
    sellers = [place for place, shop in setting.shops.items() if item in shop.stock]
    place = next((shop for shop in (exchange.place, _own_shop(exchange)) if shop in sellers), exchange.nearest(sellers))
    if not place:
        recipe = next((recipe for recipe in setting.scenario.recipes if item in recipe.outputs), None)
        return f"Nobody sells {name}." + (
            f" That comes from {recipe.doing.lower()} at {exchange.place_name(recipe.place)}." if recipe else ""
        )
    if place == _own_shop(exchange):
        is_out = not exchange.world.sites[place].stock.get(item)
        return (
            f"I have run out of {name}."
            if is_out
            else f"I have {_priced(exchange, place, item)} at {exchange.place_name(place)}."
        )
    return (
        f"You can get {_priced(exchange, place, item)} at {exchange.place_name(place)}, "
        f"{places.way_to(exchange, place)}."
    )


def _own_shop(exchange: Exchange) -> str | None:
    place = workplace(exchange.persona)
    return place if place in exchange.world.setting.shops else None


def _priced(exchange: Exchange, place: str, item: str) -> str:
    price = goods.price_of(exchange.world, place, item)
    cost = counted(price, "credit") if price else "free"
    return f"{exchange.world.setting.items[item].name} for {cost}"


def _wares(exchange: Exchange) -> str:
    shops = exchange.world.setting.shops
    other = exchange.person
    seller = exchange.world.setting.personas.get(other.id) if other else None
    place = exchange.place or (workplace(seller) if seller else _own_shop(exchange))
    if place in shops and shops[place].stock:
        return (
            f"{exchange.place_name(place)} has {listed(_priced(exchange, place, item) for item in shops[place].stock)}."
        )
    if exchange.place or other:
        return f"{other.name if other else exchange.place_name(exchange.place or '')} sells nothing."
    nearest = exchange.nearest(shops)
    return "I do not sell anything." + (f" Try {exchange.place_name(nearest)}." if nearest else "")


def refreshment(exchange: Exchange) -> str | None:
    setting = exchange.world.setting
    need = "energy" if exchange.has(r"drink|thirsty|rest\b|sit\b|sleep|tired") else "hunger"
    sold = {
        shop.place: item.id
        for item in setting.refreshments
        if item.satisfies == need
        for shop in setting.scenario.shops
        if item.id in shop.stock
    }
    if not exchange.has(r"rest\b|sit\b|sleep") and (place := exchange.nearest(sold)):
        return f"{exchange.place_name(place)} has {_priced(exchange, place, sold[place])}."
    homes = {person.home for person in setting.scenario.people}
    things = setting.scenario.things
    fitting = (
        key for key, numbers in setting.things_at.items() if any(things[number].need == need for number in numbers)
    )
    place = exchange.nearest(key for key in fitting if key not in homes)
    return place and f"Try {exchange.place_name(place)}, {places.way_to(exchange, place)}."


def _not_on_sale(exchange: Exchange) -> str | None:
    if exchange.place or exchange.person or exchange.named("thing"):
        return None
    return f"I do not know of anywhere that sells that. {_wares(exchange) if _own_shop(exchange) else ''}".strip()


HUNGRY = r"\b(?:eat|food|hungry|starving|lunch|dinner|breakfast|bite|snack|drink|thirsty|restaurant)\b"
TOPICS: tuple[Topic, ...] = (
    (
        rf"{_PRICE}|{_BUYING}|^where\b",
        lambda exchange: None if exchange.has(r"\byou (?:like|want|need)\b") else where_to_get(exchange),
    ),
    (
        r"\bwhat (?:\w+ ){0,5}(?:sell|sells|selling|sold|stock|serve|offer|buy|order)\b(?! (?:a|an|the|some)\b)|"
        r"\b(?:for|on) sale\b|"
        r"\b(?:menu|wares|goods|in stock|prices)\b|\bsell anything|"
        r"\bwhat (?:do you have|have you got)(?: today| here)?$|"
        r"\bwhat (?:do you|would you) recommend$|\bbuy something|\bhow much (?:is it|does it cost|do you charge)$|"
        r"\bwhat is (?:good (?:here|today)|in (?:your|the) (?:shop|store))|\bwhat can i get\b|\b(?:cheapest|dearest)\b",
        _wares,
    ),
    (
        rf"^(?!are you|have you|do you|what do you|what are you|what is your|will you).*(?:{HUNGRY}|\bcan i (?:rest|"
        r"sit|sleep)|\b(?:place|somewhere|anywhere) to (?:rest|sit|sleep))",
        refreshment,
    ),
    (r"\b(?:buy|sell|sells|purchase)\b|\bhow much (?:is|are|does|for)\b", _not_on_sale),
)
