"""How a town begins, and how it goes from one tick to the next."""

from simyard.people import importance
from simyard.town.rules import decisions, players, routine
from simyard.town.rules.activities import goods
from simyard.town.rules.errands import errand_loop
from simyard.town.rules.social import announcements, feed, meetings, talks, weighing
from simyard.town.state import clock
from simyard.town.state.clock import DAY, TICK_S
from simyard.town.state.rows import RULES, Meta, Person, Site
from simyard.town.state.scenario_index import ScenarioIndex
from simyard.town.state.town_state import TownState

START_SPREAD_S = 20  # so that residents do not all act in the same ticks


def create_state(setting: ScenarioIndex, seed: int, now: int | None = None) -> TownState:
    """A new town, by default at the scenario's starting time."""
    scenario = setting.scenario
    now = clock.seconds_of(scenario.start) if now is None else now
    world = TownState(setting, now, {"meta": {"town": Meta("town", seed, rules=RULES).as_data()}})
    for shop in scenario.shops:
        world.add(Site(shop.place, stock={item: count for item, count in shop.stock.items() if count}))
    for persona in scenario.people:
        tile = setting.grid.tile(persona.x, persona.y)
        person = Person(persona.id, persona.name, persona.player, tile, needs_at=world.now, chose_at=world.now)
        person.credits = persona.credits
        person.relationships = dict(persona.relationships)
        person.inventory = {item: count for item, count in persona.inventory.items() if count}
        world.add(person)
        world.wake_after(person, 1 + int(world.chance(person.id) * START_SPREAD_S))
        for text in persona.memories:
            world.remember(person, "seed", text, importance.PERSONAL)
    for news in scenario.news:
        announcements.start(world, news)
    return world


def tick(world: TownState) -> None:
    """Moves the clock on, and lets everyone who is due act once."""
    world.now += TICK_S
    world.moved.clear()
    if world.now % DAY == 0:
        goods.restock(world)
        goods.pay_wages(world)
    decisions.expire(world)
    has_feed = world.setting.scenario.feed is not None
    for person in world.due():
        world.wake_after(person, 0)
        if person.waiting and not person.listening_for:
            weighing.ask_what_waits(world, person)
        if has_feed:
            feed.visit_if_due(world, person)
        if person.player:
            players.act(world, person)
        elif person.listening_for:
            continue
        elif person.talk:
            talks.carry_on(world, person)
        elif not (person.errand and errand_loop.work(world, person, world.errands[person.errand])):
            routine.live(world, person)
    meetings.keep_watch(world)
