"""A resident with no errand: keeps promises, sees to needs, and otherwise follows the day's plan."""

from simyard.people import importance
from simyard.town.rules.activities import choices
from simyard.town.rules.body import needs, walking
from simyard.town.rules.body.habits import Intent, habit
from simyard.town.rules.social import meetings, promises, senses, talks
from simyard.town.rules.social.beliefs import stance_of
from simyard.town.rules.social.thinking import reflect_if_due, replan
from simyard.town.state import clock
from simyard.town.state.clock import DAY, MINUTE
from simyard.town.state.grid import OUTDOORS
from simyard.town.state.rows import Person
from simyard.town.state.town_state import TownState

# Whoever is settled acts only this often, which is what keeps a large town cheap.
LINGER_S, DOZE_S = (2 * MINUTE, 6 * MINUTE), 20 * MINUTE
GLANCE_EVERY = 6  # steps: a little less than one can see, so few passers-by are missed
NEED_RELIEF = 60  # of 100: a meal or a rest lasts for some hours
STROLL_CHANCE = 0.3  # of moving within a place after lingering, so that people there mix
_REMEDIES = {"hunger": "Having something to eat", "energy": "Having a rest"}


def live(world: TownState, person: Person) -> None:
    if person.path:
        is_glancing = person.stride % GLANCE_EVERY == GLANCE_EVERY - 1
        may_stop = is_glancing and not person.meetings
        if not (may_stop and talks.maybe_chat(world, person, senses.look_around(world, person))):
            walking.step(world, person)
        return None
    needs.catch_up(world, person)
    promises.settle_if_late(world, person)
    if person.pursuit and world.now > person.pursuit["until"]:
        person.pursuit = None
    intent = _intent(world, person)
    place = world.setting.places[intent.place]
    if not intent.asleep and person.planned_on != world.now // DAY:
        person.planned_on = world.now // DAY
        person.plan = []
        replan(world, person, "A new day begins.")
    person.asleep = False
    if world.grid.is_in(place, person.tile):
        return _stay(world, person, intent)
    goal = walking.free_spot(world, person, place)
    if goal is None and world.grid.distance(person.tile, world.setting.anchor(place.id)) <= 2 * senses.EARSHOT:
        return _stay(world, person, intent)  # it is full, so near it will do
    person.doing = f"Walking to {place.name}"
    goal = walking.free_tile_near(world, world.setting.anchor(place.id)) if goal is None else goal
    if goal is None or walking.walk_to(world, person, goal):
        world.wake_after(person, LINGER_S[0])


def _intent(world: TownState, person: Person) -> Intent:
    persona = world.setting.personas[person.id]
    for meeting in meetings.promised(world, person):
        if world.now >= meetings.set_off_time(world, person, meeting):
            doing = "Hosting a gathering" if meeting.host == person.id else f"Joining {world.people[meeting.host].name}"
            return Intent(meeting.place, doing)
    intent = habit(persona, world.now)
    time = clock.time_of_day(world.now)
    if intent.asleep:
        return intent
    if begun := [entry for entry in person.plan if entry["at"] <= time and person.planned_on == world.now // DAY]:
        intent = Intent(begun[-1]["place"], begun[-1]["activity"])
    home = persona.home or intent.place
    if person.pursuit:
        return Intent(person.pursuit["place"], person.pursuit["doing"], is_chosen=True)
    if need := needs.most_pressing(person):
        things = world.setting.scenario.things
        has_remedy = any(things[number].need == need for number in world.setting.things_at.get(intent.place, ()))
        intent = Intent(intent.place if has_remedy else home, _REMEDIES[need], need=need)
    site = world.sites.get(intent.place)
    if site and stance_of(person, site.closed) == "believes":
        return intent._replace(place=home, doing=intent.doing if intent.need else "Staying in")
    if world.meta.weather == "rain" and world.grid.room[world.setting.anchor(intent.place)] == OUTDOORS:
        return intent._replace(place=home, doing="Keeping out of the rain")
    return intent


def _stay(world: TownState, person: Person, intent: Intent) -> None:
    if intent.is_chosen and person.pursuit:
        return choices.carry_on(world, person, person.pursuit)
    is_new = person.doing != intent.doing
    person.doing = intent.doing
    thing = _thing_at_hand(world, person, intent)
    site = world.sites.get(intent.place)
    if site and site.closed and senses.witness(world, person, world.facts[site.closed]):
        replan(world, person, world.facts[site.closed].text)
        return world.wake_after(person, MINUTE)
    if is_new:
        if thing is None and _go_to_a_thing(world, person, intent):
            person.doing = ""
            return None
        text = f"I was {intent.doing[0].lower()}{intent.doing[1:]}{senses.where(world, person.tile)}."
        world.remember(person, "did", text, importance.EVERYDAY)
    if thing is not None and person.using is None:
        person.using = thing
        world.users[thing] = person
    if intent.need:
        needs.satisfy(world, person, intent.need, NEED_RELIEF)
    if intent.asleep:
        person.asleep = True
        return world.wake_after(person, DOZE_S if not person.meetings else LINGER_S[1])
    reflect_if_due(world, person)
    if not person.errand and choices.consider(world, person, intent.place):
        return None
    if talks.maybe_chat(world, person, senses.look_around(world, person)):
        return None
    spot = walking.free_spot(world, person, world.setting.places[intent.place])
    if not is_new and spot is not None and world.chance(person.id, "potter") < STROLL_CHANCE:
        walking.walk_to(world, person, spot)
    else:
        world.wake_after(person, LINGER_S[0] + int(world.chance(person.id, "linger") * (LINGER_S[1] - LINGER_S[0])))


def _wanted_things(world: TownState, intent: Intent) -> list[int]:
    things = world.setting.scenario.things
    return [
        number
        for number in world.setting.things_at.get(intent.place, ())
        if number not in world.users
        and (things[number].kind == "bed" if intent.asleep else intent.need and things[number].need == intent.need)
    ]


def _thing_at_hand(world: TownState, person: Person, intent: Intent) -> int | None:
    things = world.setting.scenario.things
    in_reach = (number for number in _wanted_things(world, intent) if person.tile in world.grid.beside(things[number]))
    return next(in_reach, None)


def _go_to_a_thing(world: TownState, person: Person, intent: Intent) -> bool:
    if person.using is not None and (intent.asleep or intent.need):
        walking.stop_using(world, person)
    place = world.setting.places[intent.place]
    things = world.setting.scenario.things
    tiles = (tile for number in _wanted_things(world, intent) for tile in world.grid.beside(things[number]))
    goal = next((tile for tile in tiles if tile not in world.occupant and world.setting.place_at(tile) is place), None)
    return goal is not None and not walking.walk_to(world, person, goal)
