"""Grows a town's population. Once the map is full, copies of it are laid side by side as new neighbourhoods."""

import itertools
import math
import random
from collections.abc import Iterable, Iterator
from typing import TypeVar

from simyard.config.settings import Settings
from simyard.errors import SimyardError
from simyard.town.scenario.files import scenario_from
from simyard.town.state.clock import DAY, MINUTE, seconds_of, time_of_day
from simyard.town.state.grid import OUTDOORS, Grid
from simyard.town.state.scenario import MAX_RESIDENTS, MAX_SIDE, Persona, Place, Room, Scenario

EntryT = TypeVar("EntryT", bound=Settings)

MIN_PER_MAP, TILES_PER_RESIDENT = 25, 40  # dense enough that people run into each other, with room to walk
FRIENDS, FRIENDSHIP = 3, (15, 60)  # so that each newcomer has someone to hear news from
MAX_SHIFT_MIN = 40  # from the routine that a newcomer copies, so that they do not all set off together
_FIRST_NAMES = """
Ada Bram Cleo Dev Esme Femi Greta Hamid Ines Joss Kaito Lotte Milo Nuria Otis Pia Quinn Ravi
Saskia Tomas Uma Viktor Wren Ximena Yusuf Zofia Anouk Bashir Carys Dmitri Efua Finn Gita Henrik
Imani Jonas Keiko Lucan Marit Niko
""".split()  # noqa: SIM905
_NAME_STARTS = """
Ash Birch Brook Cole Dun Elder Fair Glen Hart Iver Kings Lark Marsh North Oak Pen Red Stan Thorn Wick
""".split()  # noqa: SIM905
_NAME_ENDS = "by combe dale field ford gate ham hurst ley low more ridge stead ton well wood worth".split()  # noqa: SIM905
_ROLES = {
    "Baker": "Trying out a new loaf",
    "Fiddler": "Practising a tune",
    "Archivist": "Sorting old letters",
    "Joiner": "Mending a chair",
    "Student": "Revising for an exam",
    "Beekeeper": "Labelling honey jars",
    "Nurse": "Making a round of visits",
    "Postal worker": "Sorting the post",
    "Tailor": "Taking up a hem",
    "Retired sailor": "Splicing rope",
}
_GOALS = {"Baker": "Cook picnic food.", "Joiner": "Make lanterns.", "Beekeeper": "Harvest vegetables."}
_TRAITS = (
    "I collect odd words",
    "I never miss a market day",
    "I feed every stray cat",
    "I am always a little late",
    "I remember birthdays",
)
_PASTIMES = ("Taking a stroll", "Catching up with the neighbours", "Having a break", "Watching the world go by")


def with_population(scenario: Scenario, count: int) -> Scenario:
    """Grows or shrinks the scenario to this many residents. The same count always gives the same town."""
    if not 1 <= count <= MAX_RESIDENTS:
        raise SimyardError(f"a town has 1 to {MAX_RESIDENTS:,} residents, not {count}")
    if count == len(scenario.residents):
        return scenario
    resized = _fewer(scenario, count) if count < len(scenario.residents) else _more(scenario, count)
    return scenario_from(resized.as_data(), f"the town of {count} residents")


def _changed(entry: EntryT, **fields: object) -> EntryT:
    """Copies an entry with other fields. It is not checked, since the whole scenario is at the end."""
    return entry.model_copy(update=fields)


def _fewer(scenario: Scenario, count: int) -> Scenario:
    gone = {person.id for person in scenario.residents[count:]}
    people = tuple(
        _changed(
            person,
            relationships={key: level for key, level in person.relationships.items() if key not in gone},
            knows=tuple(key for key in person.knows if key not in gone),
        )
        for person in scenario.people
        if person.id not in gone
    )
    news = (_changed(item, known_by=tuple(key for key in item.known_by if key not in gone)) for item in scenario.news)
    return _changed(scenario, people=people, news=tuple(item for item in news if item.known_by))


def _more(scenario: Scenario, count: int) -> Scenario:
    grid = Grid(scenario)
    rng = random.Random(0)
    first = scenario.places[0]
    residents = scenario.residents
    reachable = list(grid.outwards(grid.tile(first.x, first.y)))
    taken = {grid.tile(person.x, person.y) for person in scenario.people}
    free = [tile for tile in reachable if tile not in taken and grid.room[tile] == OUTDOORS]
    per_map = max(len(residents), min(max(MIN_PER_MAP, len(reachable) // TILES_PER_RESIDENT), len(free) // 2))
    maps = math.ceil(count / per_map)
    columns = math.ceil(math.sqrt(maps))
    if columns * max(scenario.width, scenario.height) > MAX_SIDE or len(free) < per_map:
        raise SimyardError(f"{count} residents do not fit: a town is at most {MAX_SIDE} tiles a side")
    grown = _changed(scenario, terrain=tuple(row * columns for row in scenario.terrain) * math.ceil(maps / columns))
    names = _names(scenario)
    people = [person.model_copy(deep=True) for person in scenario.people]
    for number in range(columns * math.ceil(maps / columns)):
        dx, dy = number % columns * scenario.width, number // columns * scenario.height
        suffix = ""
        neighbours = [person for person in people if not person.player and not number]
        if number:
            suffix = f"-{number + 1}"
            grown = _with_copy(grown, scenario, dx, dy, suffix)
        for tile in rng.sample(free, max(0, min(per_map, count - number * per_map) - len(neighbours))):
            x, y = grid.xy(tile)
            person = _resident(next(names), x + dx, y + dy, rng.choice(residents), rng, suffix)
            for friend in rng.sample(neighbours, min(FRIENDS, len(neighbours))):
                person.relationships[friend.id] = friend.relationships[person.id] = rng.randint(*FRIENDSHIP)
            neighbours.append(person)
            people.append(person)
    return _changed(grown, people=tuple(people))


def _with_copy(grown: Scenario, original: Scenario, dx: int, dy: int, suffix: str) -> Scenario:
    def renamed(entry: Room | Place, **fields: object) -> Room | Place:
        return _changed(entry, id=entry.id + suffix, name=f"{entry.name} {suffix[1:]}", **fields)

    def moved(boxes: Iterable[tuple[int, ...]]) -> tuple[tuple[int, ...], ...]:
        return tuple((x + dx, y + dy, *size) for x, y, *size in boxes)

    rooms = (renamed(room, rects=moved(room.rects), doors=moved(room.doors)) for room in original.rooms)
    places = (renamed(p, x=p.x + dx, y=p.y + dy, room=p.room and p.room + suffix, aliases=()) for p in original.places)
    things = (_changed(thing, x=thing.x + dx, y=thing.y + dy) for thing in original.things)
    shops = (_changed(shop, place=shop.place + suffix) for shop in original.shops)
    grown = _changed(grown, rooms=(*grown.rooms, *rooms), places=(*grown.places, *places))
    return _changed(grown, things=(*grown.things, *things), shops=(*grown.shops, *shops))


def _resident(name: str, x: int, y: int, model: Persona, rng: random.Random, suffix: str) -> Persona:
    """Makes a newcomer who keeps roughly the hours of an existing resident, whose places suit this map."""
    role, work = rng.choice(list(_ROLES.items()))
    shift = rng.randint(-MAX_SHIFT_MIN, MAX_SHIFT_MIN) * MINUTE
    routine = []
    for number, activity in enumerate(model.routine):
        doing = activity.activity
        if not activity.asleep and activity.place != model.home:
            doing = work if number % 2 else rng.choice(_PASTIMES)
        at = activity.at and time_of_day((seconds_of(activity.at) + shift) % DAY)
        routine.append(_changed(activity, place=activity.place + suffix, activity=doing, at=at))
    person = Persona(id=name.lower().replace(" ", "-"), name=name, x=x, y=y, role=role, bio=f"{rng.choice(_TRAITS)}.")
    return _changed(person, home=model.home and model.home + suffix, routine=tuple(routine), goal=_GOALS.get(role, ""))


def _names(scenario: Scenario) -> Iterator[str]:
    """Yields names for newcomers.

    No newcomer shares a first name with anyone who was there, so requests by first name still work.
    """
    used = {word for person in scenario.people for word in (person.name.split()[0].lower(), person.id.split("-")[0])}
    firsts = [name for name in _FIRST_NAMES if name.lower() not in used] or _FIRST_NAMES
    lasts = ["".join(parts) for parts in itertools.product(_NAME_STARTS, _NAME_ENDS)]
    ids = {person.id for person in scenario.people}
    for turn, (number, first) in itertools.product(range(len(lasts)), enumerate(firsts)):
        name = f"{first} {lasts[(turn + 37 * number) % len(lasts)]}"
        if name.lower().replace(" ", "-") not in ids:
            yield name
    raise SimyardError("there are no names left for more residents")
