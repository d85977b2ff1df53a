"""What is open to a resident beside the day's plan, and how much each appeals. Carrying on has an appeal of 0."""

from collections.abc import Iterator
from typing import NamedTuple

from simyard.town.rules.activities import goods, own_actions
from simyard.town.rules.activities.gardens import EMPTY
from simyard.town.rules.social import beliefs, promises
from simyard.town.state.clock import HOUR, MINUTE
from simyard.town.state.expressions import ActionError
from simyard.town.state.rows import Fact, Person
from simyard.town.state.scenario import Recipe
from simyard.town.state.town_state import TownState
from simyard.town.state.values import Pursuit
from simyard.wording import counted

NEAR = 40  # tiles: nobody goes farther for a purchase, a recipe or a sight
PER_TILE, PER_CREDIT = 0.012, 0.06  # what walking and paying take from an option's appeal
# What appeals to someone with no need, no taste for it and no way to go. Taste adds up to 0.4, and need up to 1.
PURCHASE, GOAL, OTHER_RECIPE, SIGHT, PROMISE = -0.5, 0.1, -1.0, -0.05, -0.25
TASTE = 0.4
BAD_NAME = -1.0  # of a place that a believed claim says to `avoid`
# Left for errands: credits, and the share of a shop's stock, which is larger if it is never restocked.
CREDITS_KEPT, STOCK_LEFT, STOCK_LEFT_FOR_GOOD = 10, 0.25, 0.5
MAX_STEPS_AHEAD = 5
LOOK_S, SERVED_S = 5 * MINUTE, MINUTE


class Option(NamedTuple):
    id: str
    text: str  # for a model
    appeal: float
    pursuit: Pursuit


def options_of(world: TownState, person: Person, here: str) -> list[Option]:
    """Lists what the resident could do.

    `here` is the place where the resident is. Places that they know to be closed are left out.
    """
    heard = list(_places_heard_of(world, person))
    shunned = {place for place, _, is_shunned in heard if is_shunned}
    sights = {fact.id: place for place, fact, is_shunned in heard if not is_shunned and place != here}
    found = []
    for option in (
        *_promise(world, person),
        *_purchases(world, person),
        *_recipes(world, person),
        *_sights(world, person, sights),
        *_own_actions(world, person, here),
    ):
        place = option.pursuit["place"]
        site = world.sites.get(place)
        if not (site and beliefs.stance_of(person, site.closed) == "believes"):
            # An action's appeal is as its author wrote it.
            cost = PER_TILE * _tiles_to(world, person, place) * (place != here) - BAD_NAME * (place in shunned)
            found.append(option if option.pursuit["kind"] == "action" else option._replace(appeal=option.appeal - cost))
    return found


def favourite(options: list[Option]) -> Option | None:
    return max((option for option in options if option.appeal > 0), key=lambda option: option.appeal, default=None)


def next_step(world: TownState, person: Person, recipe: Recipe, depth: int = 0) -> Pursuit | None:
    """The recipe itself, or else the purchase or the other recipe that must come first. None if there is no way."""
    if depth > MAX_STEPS_AHEAD or _tiles_to(world, person, recipe.place) > NEAR:
        return None
    recipes = world.setting.scenario.recipes
    stage = person.bed["stage"] if person.bed else EMPTY
    steps = []
    if recipe.bed and recipe.bed[0] != stage:
        earlier = (other for other in recipes if other.bed and other.bed[1] == recipe.bed[0])
        steps.append(next(filter(None, (next_step(world, person, other, depth + 1) for other in earlier)), None))
    for item in (item for item, count in recipe.inputs.items() if person.inventory.get(item, 0) < count):
        made = (next_step(world, person, other, depth + 1) for other in recipes if item in other.outputs)
        steps.append(_purchase(world, person, item) or next(filter(None, made), None))
    if steps:
        return steps[0] if all(steps) else None
    ripens_s = max(0, person.bed["ripe_at"] - world.now) if recipe.bed and person.bed else 0
    return pursuit(world, "recipe", recipe.id, recipe.place, recipe.doing, recipe.seconds + ripens_s)


def pursuit(world: TownState, kind: str, key: str, place: str, doing: str, seconds: int) -> Pursuit:
    return Pursuit(kind=kind, id=key, place=place, doing=doing, seconds=seconds, until=world.now + seconds + HOUR)


def _places_heard_of(world: TownState, person: Person) -> Iterator[tuple[str, Fact, bool]]:
    """Yields each place of which the person believes some fresh news, and whether the news says to avoid it."""
    for fact in beliefs.fresh_beliefs(world, person):
        if fact.avoid:
            yield fact.avoid, fact, True
        else:
            yield from ((place, fact, False) for place in world.setting.places_named_in(fact.text))


def _promise(world: TownState, person: Person) -> Iterator[Option]:
    promise = person.promise
    if promise and promises.is_due(world, person):
        other = world.people[promise["to"]]
        liking = person.relationships.get(other.id, 0)
        appeal = PROMISE + liking / 200 + world.leaning(person.id, "duty", promise["at"]) / 2
        call = pursuit(world, "promise", other.id, promise["place"], f"Calling on {other.name}", LOOK_S)
        yield Option("keep_promise", f"call on {other.name}, as you promised", appeal, call)


def _purchases(world: TownState, person: Person) -> Iterator[Option]:
    for item in world.setting.refreshments:
        if item.satisfies and not person.inventory.get(item.id) and (purchase := _purchase(world, person, item.id)):
            level = person.needs[item.satisfies] / 100
            price = goods.price_of(world, purchase["place"], item.id)
            appeal = PURCHASE + (level if item.satisfies == "hunger" else 1 - level) - PER_CREDIT * price
            text = f"buy {item.name} at {world.setting.places[purchase['place']].name} for {counted(price, 'credit')}"
            yield Option(f"buy_{item.id}", text, appeal + TASTE * world.leaning(person.id, item.id), purchase)


def _purchase(world: TownState, person: Person, key: str) -> Pursuit | None:
    shop = world.setting.nearest_shop(key, person.tile)
    if not shop or _tiles_to(world, person, shop.place) > NEAR:
        return None
    left = shop.stock[key] * (STOCK_LEFT if shop.restocks else STOCK_LEFT_FOR_GOOD)
    price = goods.price_of(world, shop.place, key)
    if world.sites[shop.place].stock.get(key, 0) <= left or (price and person.credits - price < CREDITS_KEPT):
        return None
    return pursuit(world, "buy", key, shop.place, f"Buying {world.setting.items[key].name}", SERVED_S)


def _recipes(world: TownState, person: Person) -> Iterator[Option]:
    """Yields the recipes that make something that the resident has none of."""
    wanted = world.setting.recipes_named_in(world.setting.personas[person.id].goal)
    for recipe in world.setting.scenario.recipes:
        is_of_interest = recipe.id in wanted or world.meta.plans_by_model
        is_lacking = recipe.outputs and person.inventory.keys().isdisjoint(recipe.outputs)
        if is_of_interest and is_lacking and (step := next_step(world, person, recipe)):
            appeal = GOAL + TASTE * world.chance(person.id, recipe.id) if recipe.id in wanted else OTHER_RECIPE
            yield Option(recipe.id, recipe.phrases[0], appeal, step | {"goal": recipe.id})


def _sights(world: TownState, person: Person, places: dict[str, str]) -> Iterator[Option]:
    """Yields a look at each place that news names. The option's id is shown to a model, so it has no claim's id."""
    for key, place in places.items():
        is_hearsay = person.knows[key]["how"] in ("heard", "announced", "read") and "visited" not in person.knows[key]
        if is_hearsay and _tiles_to(world, person, place) <= NEAR:
            appeal = SIGHT + TASTE * world.leaning(person.id, "curiosity")
            text = f"go and look at {world.setting.places[place].name}, since you heard: {world.facts[key].text}"
            yield Option(f"look_at_{place}", text, appeal, pursuit(world, "look", key, place, "Having a look", LOOK_S))


def _own_actions(world: TownState, person: Person, here: str) -> Iterator[Option]:
    for action in world.setting.scenario.actions:
        try:
            if not own_actions.unmet_condition(world, person, action):
                taking = pursuit(world, "action", action.id, action.place or here, action.doing, action.seconds)
                yield Option(action.id, action.phrases[0], own_actions.appeal_of(world, person, action), taking)
        except ActionError as error:
            own_actions.note_error(world, person, action.id, error)


def _tiles_to(world: TownState, person: Person, place: str) -> int:
    return world.grid.distance(person.tile, world.setting.anchor(place))
