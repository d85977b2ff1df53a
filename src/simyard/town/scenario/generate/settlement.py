"""Makes a town for given people, with homes, workplaces, routines and acquaintances. The same people give one town."""

import itertools
import math
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from simyard.errors import SimyardError
from simyard.people.words import without_accents
from simyard.town.scenario.files import default_scenario, scenario_from
from simyard.town.scenario.generate.occupations import JOB_COLUMNS, WORKPLACES, Occupation, occupation_of, routine_of
from simyard.town.scenario.generate.plots import STANDING, PlotMap
from simyard.town.scenario.people_file import Entry
from simyard.town.state.scenario import HOST, MAX_SIDE, Scenario

T = TypeVar("T")
PER_NEIGHBOURHOOD, PER_WORKPLACE = 40, 12
SHARED = {"green": "Village Green", "cafe": "Cafe", "shop": "Shop", "market": "Market", "garden": "Allotments"}
# How well they like each other, of 100, and how many of them each person knows.
HOUSEMATES, COLLEAGUES, NEIGHBOURS = ((65, 85), 5), ((30, 50), 2), ((15, 40), 2)
TIE = 60  # how well two people like each other, if the file says that one knows the other
PLAYER = "visitor"
_BREAD = {"id": "bread", "name": "bread", "aliases": ["loaf"], "satisfies": "hunger"}
_PRICES = {"cafe": {"coffee": 2}, "market": {"bread": 2}, "shop": {"parcel": 0}, "garden": {"seeds": 0}}


@dataclass
class _Resident:
    id: str
    entry: Entry
    occupation: Occupation
    workplace: str | None = None
    relationships: dict[str, int] = field(default_factory=dict)
    knows: list[str] = field(default_factory=list)


@dataclass
class _Neighbourhood:
    suffix: str
    homes: list[list[_Resident]] = field(default_factory=list)
    workplaces: dict[str, tuple[str, str]] = field(default_factory=dict)  # each id's kind and name


def town_for(people: list[Entry], name: str = "Newtown") -> Scenario:
    has_jobs = any(column in entry.shown or column in entry.hidden for entry in people for column in JOB_COLUMNS)
    rng = random.Random(0)
    keys = _unique(map(_id_of, people), {PLAYER, HOST})
    residents = [
        _Resident(key, entry, occupation_of(entry.shown, number, has_jobs=has_jobs))
        for number, (key, entry) in enumerate(zip(keys, people, strict=True))
    ]
    _tie(residents)
    districts = _neighbourhoods(residents)
    _find_work(districts)
    side = math.ceil(math.sqrt(max(len(district.homes) + len(district.workplaces) for district in districts)))
    across = math.ceil(math.sqrt(len(districts)))
    if PlotMap.corner(side * across, 0)[0] > MAX_SIDE:
        raise SimyardError(
            f"these people do not fit on {MAX_SIDE} tiles a side; let some share a household or a workplace"
        )
    town = PlotMap(side * across, side * math.ceil(len(districts) / across))
    personas = dict[str, object]()
    # Whatever is shared is in the middle, and homes lie around it.
    plots = sorted(itertools.product(range(side), repeat=2), key=lambda plot: math.dist(plot, [(side - 1) / 2] * 2))
    for number, district in enumerate(districts):
        corners = (PlotMap.corner(number % across * side + x, number // across * side + y) for x, y in plots)
        personas |= _build(town, district, corners, rng)
    data = town.as_data()
    first = town.sections["places"][0]
    visitor = {"id": PLAYER, "name": "Visitor", "player": True, "x": first["x"], "y": first["y"]}
    data["people"] = [*(personas[resident.id] for resident in residents), visitor]
    return scenario_from({"name": name, **data, **_goods(districts)}, "the new town")


def _id_of(entry: Entry) -> str:
    """Makes a resident's id of the file's id, such as p17 of 17, or else of the name."""
    key = re.sub(r"[^a-z0-9_-]+", "-", without_accents(entry.id or "").lower()).strip("-")[:60]
    if not key:
        return _slug(entry.name, "resident")
    return key if key[0].isalpha() else f"p{key}"


def _tie(residents: list[_Resident]) -> None:
    for resident in residents:
        for other in (residents[place] for place in resident.entry.knows or ()):
            if other is not resident and other.id not in resident.relationships:
                resident.relationships[other.id] = other.relationships[resident.id] = TIE
                resident.knows.append(other.id)
                other.knows.append(resident.id)


def _slug(name: str, otherwise: str) -> str:
    slug = re.sub(r"[^a-z0-9]+", "-", without_accents(name).lower()).strip("-")[:60]
    return slug if slug[:1].isalpha() else f"{otherwise}-{slug}".rstrip("-")


def _unique(keys: Iterable[str], taken: set[str]) -> Iterator[str]:
    counts = Counter[str]()
    for key in keys:
        free = key
        while free in taken:
            counts[key] += 1
            free = f"{key}-{counts[key] + 1}"
        taken.add(free)
        yield free


def _in_groups(members: list[T], size: int) -> list[list[T]]:
    return [members[first : first + size] for first in range(0, len(members), size)]


def _neighbourhoods(residents: list[_Resident]) -> list[_Neighbourhood]:
    households = defaultdict(list)
    for number, resident in enumerate(residents):
        cells = resident.entry.shown
        household = str(cells["household"]).casefold() if "household" in cells else number
        households[household].append(resident)
    count = math.ceil(len(residents) / PER_NEIGHBOURHOOD)
    districts = [_Neighbourhood(f"-{number + 1}" if number else "") for number in range(count)]
    housed = 0
    for home in (home for members in households.values() for home in _in_groups(members, len(STANDING))):
        districts[housed * count // len(residents)].homes.append(home)
        housed += len(home)
    return districts


def _find_work(districts: list[_Neighbourhood]) -> None:
    """Gives each worker a workplace near home, unless the file names one that others share."""
    taken = set[str]()
    staffs = defaultdict[tuple[int | str, str], list[tuple[_Neighbourhood, _Resident]]](list)
    for number, district in enumerate(districts):
        district.workplaces = {kind + district.suffix: (kind, name) for kind, name in SHARED.items()}
        taken |= district.workplaces.keys()
        for resident in (resident for home in district.homes for resident in home if resident.occupation.kind):
            named = str(resident.entry.shown.get("workplace", "")).casefold()
            staffs[("named", named) if named else (number, resident.occupation.kind or "")].append((district, resident))
    for (origin, _), staff in staffs.items():
        for number, group in enumerate(_in_groups(staff, PER_WORKPLACE)):
            district = group[0][0]
            kind = group[0][1].occupation.kind or ""
            name = str(group[0][1].entry.shown["workplace"])[:100] if origin == "named" else WORKPLACES[kind].name
            slug = _slug(name, "workplace") if origin == "named" else kind
            if slug in SHARED and not number:
                key = slug + district.suffix
            else:
                key = next(_unique([slug], taken))
                district.workplaces[key] = kind, name
            for _, resident in group:
                resident.workplace = key


def _build(
    town: PlotMap, district: _Neighbourhood, corners: Iterator[tuple[int, int]], rng: random.Random
) -> dict[str, object]:
    """Adds a neighbourhood to the map, and returns each resident's persona."""
    for key, (kind, name) in district.workplaces.items():
        looks = WORKPLACES.get(kind, WORKPLACES["office"])
        number = re.search(r"-(\d+)$", key)
        name = f"{name} {number[1]}" if number and not name.endswith(number[1]) else name
        town.add_workplace(key, kind, name, next(corners), looks.style, looks.furniture)
    everyone = [resident for home in district.homes for resident in home]
    personas: dict[str, object] = {}
    if everyone and everyone[0].entry.knows is None:  # ties that the file gives are not added to
        _acquaint(everyone, *NEIGHBOURS, rng)
        for key in dict.fromkeys(resident.workplace for resident in everyone if resident.workplace):
            _acquaint([resident for resident in everyone if resident.workplace == key], *COLLEAGUES, rng)
    shared = {kind: kind + district.suffix for kind in SHARED}
    for home in district.homes:
        _acquaint(home, *HOUSEMATES, rng)
        key = f"home_of_{home[0].id}"
        left, top = next(corners)
        town.add_house(key, f"{home[0].entry.name}'s house", (left, top), len(home))
        for resident, (x, y) in zip(home, STANDING, strict=False):
            routine = routine_of(resident.occupation, key, resident.workplace, shared, rng)
            personas[resident.id] = _persona(resident) | {"x": left + x, "y": top + y, "home": key, "routine": routine}
    for corner in corners:
        town.add_trees(corner)
    return personas


def _acquaint(people: list[_Resident], liking: tuple[int, int], count: int, rng: random.Random) -> None:
    for number, person in enumerate(people):
        for other in rng.sample(people[:number], min(count, number)):
            person.relationships[other.id] = other.relationships[person.id] = rng.randint(*liking)


def _persona(resident: _Resident) -> dict[str, object]:
    entry = resident.entry
    words: dict[str, object] = {column: str(entry.shown[column]) for column in ("bio", "goal") if column in entry.shown}
    attributes = {column: value for column, value in entry.shown.items() if column not in (*words, "role")}
    who = {"id": resident.id, "name": entry.name, "role": resident.occupation.role}
    ties = {"relationships": resident.relationships, "knows": resident.knows}
    return {**who, **words, **entry.own, **ties, "attributes": attributes, "hidden": entry.hidden}


def _goods(districts: list[_Neighbourhood]) -> dict[str, object]:
    larkmead = default_scenario()
    shops = []
    for district in districts:
        plenty = 10 + 3 * sum(map(len, district.homes))
        for kind, prices in _PRICES.items():
            stock = dict.fromkeys(prices, plenty)
            shops.append({"place": kind + district.suffix, "stock": stock, "prices": prices, "restocks": True})
    items = [item for item in larkmead.items if item.id in ("coffee", "parcel", "seeds", "vegetables")]
    recipes = [recipe for recipe in larkmead.recipes if recipe.bed]
    return {"items": [*items, _BREAD], "shops": shops, "recipes": recipes}
