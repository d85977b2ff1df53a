"""Directions, the town itself, the time and the weather."""

from simyard.town.minds.dialogue.exchange import Exchange, RuleReply, Topic, listed
from simyard.town.rules.social.beliefs import stance_of
from simyard.town.rules.social.senses import where
from simyard.town.state import clock


def way_to(exchange: Exchange, place: str) -> str:
    """Gives the way to a place, as in "about 12 steps north-east of here". North is the map's first row."""
    setting = exchange.world.setting
    tile = exchange.resident.tile
    if setting.grid.is_in(setting.places[place], tile):
        return "right here"
    return _way_to_tile(exchange, setting.anchor(place))


def directions(exchange: Exchange) -> str | None:
    setting = exchange.world.setting
    if place := exchange.place:
        return f"{exchange.place_name(place)} is {way_to(exchange, place)}."
    things = [setting.scenario.things[int(number)] for numbers in exchange.named("thing")[:1] for number in numbers]
    if not things:
        return None
    thing = min(
        things, key=lambda thing: setting.grid.distance(exchange.resident.tile, setting.grid.tile(thing.x, thing.y))
    )
    tile = setting.grid.tile(thing.x, thing.y)
    at = next(filter(None, (where(exchange.world, spot) for spot in setting.grid.beside(thing))), "")
    return f"You will find the {thing.name}{at}, {_way_to_tile(exchange, tile)}. {thing.description}".strip()


def _way_to_tile(exchange: Exchange, tile: int) -> str:
    grid = exchange.world.grid
    here = exchange.resident.tile
    east, south = (there - own for there, own in zip(grid.xy(tile), grid.xy(here), strict=True))
    bearings = [
        ("south" if south > 0 else "north") * (2 * abs(south) > abs(east)),
        ("east" if east > 0 else "west") * (2 * abs(east) > abs(south)),
    ]
    steps = grid.distance(here, tile)
    return f"about {steps} steps {'-'.join(filter(None, bearings))} of here" if steps > 1 else "right here"


def _is_open(exchange: Exchange) -> RuleReply | None:
    here = exchange.world.setting.place_at(exchange.resident.tile)
    if not (place := exchange.place or (here.id if here and exchange.has(r"\b(?:you|it|this place)\b") else None)):
        return None
    site = exchange.world.sites.get(place)
    if site and site.closed and stance_of(exchange.resident, site.closed) == "believes":
        return RuleReply(exchange.world.facts[site.closed].text, site.closed)
    return RuleReply(f"{exchange.place_name(place)} is open, as far as I know.")


def whereabouts(exchange: Exchange) -> str:
    return (
        f"We are{where(exchange.world, exchange.resident.tile) or ' out of doors'}, in "
        f"{exchange.world.setting.scenario.name}."
    )


def _sights(exchange: Exchange) -> str | None:
    setting = exchange.world.setting
    homes = {person.home for person in setting.scenario.people}
    names = [place.name for place in setting.places_near(exchange.resident.tile) if place.id not in homes]
    return f"This is {setting.scenario.name}. You could visit {listed(names)}." if names else None


def weather(exchange: Exchange) -> str:
    return "It is raining just now." if exchange.world.meta.weather == "rain" else "It is clear and dry just now."


def _time(exchange: Exchange) -> str:
    return f"It is {clock.time_of_day(exchange.world.now)} on day {exchange.world.now // clock.DAY + 1}."


_TOWN = r"(?:town|village|place|here|area|neighbou?rhood)"
WEATHER = (
    r"\b(?:weather|rain|raining|rainy|sunny|forecast|(?:nice|lovely|beautiful|fine) (?:day|morning)|(?:cold|hot|"
    r"warm) (?:out|today))\b"
)
TOPICS: tuple[Topic, ...] = (
    (r"\b(?:open|opens|closed|close$|closes|shut|hours)\b", _is_open),
    (r"\bwhat (?:time|day) (?:is it|it is)|\bthe (?:time|date)$|\bhave the time|\bwhat day is", _time),
    (WEATHER, weather),
    (
        rf"\bwhere (?:am i|are we|are you|we are|i am)$|\b(?:this|the) {_TOWN} (?:is )?called|"
        rf"\bname of (?:this|the) {_TOWN}|\b(?:what|which) {_TOWN} is this|\bwhat is this (?:place|building)|"
        r"\bi am lost",
        whereabouts,
    ),
    (
        r"\b(?:where|way|directions?|get to|go to|find|looking for|point|show me|how far|near|nearby|nearest|located|"
        r"is there an?|take me)\b",
        directions,
    ),
    (
        r"\b(?:to (?:see|do|visit)|(?:should|can) i (?:go|see|do|visit)|recommend|sights|worth|places|show me around|"
        rf"suggest\w*|explore)\b|\b(?:about|what is|how is|think of) (?:this|the|your) {_TOWN}\b",
        _sights,
    ),
    (
        r"\babout\b",
        lambda exchange: (
            _sights(exchange) if exchange.world.setting.scenario.name.casefold() in exchange.text else None
        ),
    ),
)
