"""The scenario format, version 1. docs/town/scenarios.md describes it."""

import re
from typing import Annotated, Literal, cast

from pydantic import BeforeValidator, Field, StringConstraints

from simyard.config.as_typed import SpelledNumber, SwitchWord
from simyard.config.settings import Settings, any_case, either_or
from simyard.town.state.errand_values import StepData
from simyard.town.state.expressions import Expression
from simyard.town.state.values import Value

MAX_SIDE = 1024
MAX_RESIDENTS = 10_000
MAX_CREDITS = 1_000_000_000
MAX_STEPS = 6  # in one errand: about as many as a small model keeps in order
HOST = "host"  # in a project's helper steps, the resident who asked for help
# Grass, meadow, path, cobbles, terracotta, boards, soil, sand, floor, water and wall.
TERRAIN = ".,=ctbsd_~#"
IMPASSABLE = "~#"


def _as_time(value: object) -> object:
    return value.strip().zfill(5) if isinstance(value, str) else value


def _as_meant(value: object) -> object:
    """Reads a value that may be of any type: a bare yes or no is a boolean, and a code such as 010 is text."""
    if isinstance(value, SwitchWord):
        if value in ("NO", "ON"):  # also the codes of Norway and Ontario
            raise ValueError(either_or(value))
        return value.is_on
    if isinstance(value, SpelledNumber):
        return str(value) if re.fullmatch(r"0\d+", str(value)) else value.number
    return value


Id = Annotated[str, any_case, StringConstraints(pattern=r"^[a-z][a-z0-9_-]{0,79}$")]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=150)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000)]
TimeOfDay = Annotated[str, BeforeValidator(_as_time), StringConstraints(pattern=r"^([01]\d|2[0-3]):[0-5]\d$")]
TerrainRow = Annotated[str, StringConstraints(min_length=4, max_length=MAX_SIDE)]
Count = Annotated[int, Field(ge=0, le=MAX_CREDITS)]
Coordinate = Annotated[int, Field(ge=0, lt=MAX_SIDE)]
Need = Annotated[Literal["energy", "hunger", "social"], any_case]
Share = Annotated[float, Field(ge=0, le=1)]
Identifier = Annotated[str, StringConstraints(pattern=r"^\w{1,80}$")]
Values = Annotated[dict[Identifier, Annotated[Value, BeforeValidator(_as_meant)]], Field(max_length=1000)]
Effect = Annotated[Expression, BeforeValidator(lambda value: value.is_on if isinstance(value, SwitchWord) else value)]


class Room(Settings):
    id: Id
    name: Name
    rects: tuple[tuple[Coordinate, Coordinate, Coordinate, Coordinate], ...] = Field(min_length=1, max_length=500)
    # With doors, the room's edge is a wall everywhere else. With none, the map's own wall tiles enclose it.
    doors: tuple[tuple[Coordinate, Coordinate], ...] = ()
    style: Id = "house"


class Place(Settings):
    id: Id
    name: Name
    x: Coordinate
    y: Coordinate
    room: Id | None = None
    radius: int = Field(2, ge=1, le=12)
    aliases: tuple[Name, ...] = ()


class District(Settings):
    name: Name
    place: Id
    color: str = Field("#6d9064", pattern=r"^#[0-9a-fA-F]{6}$")


class Thing(Settings):
    """Furniture and scenery. One with a name can be inspected and used."""

    kind: Id
    x: Coordinate
    y: Coordinate
    width: int = Field(1, ge=1, le=16)
    height: int = Field(1, ge=1, le=16)
    name: Name | None = None
    description: Text = ""
    need: Need | None = None
    solid: bool = True
    blocks_view: bool = False


class Activity(Settings):
    place: Id
    activity: Name
    at: TimeOfDay | None = None
    asleep: bool = False


class Persona(Settings):
    id: Id
    name: Name
    x: Coordinate
    y: Coordinate
    role: Text = ""
    bio: Text = ""
    player: bool = False
    home: Id | None = None
    routine: tuple[Activity, ...] = Field((), max_length=48)
    relationships: dict[Id, Annotated[int, Field(ge=0, le=100)]] = Field(default_factory=dict)
    memories: tuple[Text, ...] = Field((), max_length=1000)
    credits: Count = 25
    inventory: dict[Id, Count] = Field(default_factory=dict)
    goal: Text = ""
    scepticism: Share = 0  # the chance of doubting what they hear
    attributes: Values = Field(default_factory=dict)
    hidden: Values = Field(default_factory=dict)  # attributes for rules and tables, which no prompt shows
    knows: tuple[Id, ...] = ()  # the ties that a file of people listed, both ways

    @property
    def columns(self) -> dict[str, Value]:
        """The attributes and the hidden ones. It is for rules and tables, and never for a prompt."""
        return self.attributes | self.hidden


class Item(Settings):
    id: Id
    name: Name
    aliases: tuple[Name, ...] = ()
    satisfies: Need | None = None  # such an item is used up when it is served


class Shop(Settings):
    place: Id
    stock: dict[Id, Count]
    prices: dict[Id, Count] = Field(default_factory=dict)
    restocks: bool = False  # back to `stock`, each midnight


class Recipe(Settings):
    id: Id
    phrases: tuple[Name, ...] = Field(min_length=1)
    doing: Name
    place: Id
    inputs: dict[Id, Count] = Field(default_factory=dict)
    outputs: dict[Id, Count] = Field(default_factory=dict)
    seconds: int = Field(30, ge=0, le=86_400)
    # For work on the resident's own garden bed: its stage before and after, and how long the new stage takes to ripen.
    bed: tuple[Id, Id] | None = None
    ripens_s: int = Field(0, ge=0, le=30 * 86_400)


class Step(Settings):
    """One step of an errand, or one stage of a project. `kind` may also be a recipe's or a project's id."""

    kind: Id
    person: Id | None = None
    place: Id | None = None
    item: Id | None = None
    thing: Name | None = None
    guests: tuple[Id, ...] = Field((), max_length=12)
    guest_count: int | None = Field(None, ge=1, le=12)
    minutes: int | None = Field(None, ge=1, le=1440)
    at: TimeOfDay | None = None
    tomorrow: bool = False
    text: Annotated[Text, StringConstraints(min_length=1)] | None = None  # a message or a question

    def as_data(self) -> StepData:
        return cast(StepData, self.model_dump(mode="json", exclude_defaults=True))


class Project(Settings):
    id: Id
    name: Name
    phrases: tuple[Name, ...] = Field(min_length=1)
    helper_steps: tuple[Step, ...] = Field((), max_length=MAX_STEPS)
    stages: tuple[Step, ...] = Field(min_length=1, max_length=20)


class OwnAction(Settings):
    """Something that residents can choose to do, or be asked to. docs/town/actions.md describes it."""

    id: Id
    phrases: tuple[Name, ...] = Field(min_length=1)
    doing: Name
    place: Id | None = None
    seconds: int = Field(60, ge=0, le=86_400)
    conditions: tuple[Expression, ...] = Field((), max_length=20)
    appeal: Expression = "0.5"  # to the offline mind, against 0 for carrying on
    effects: dict[Name, Effect] = Field(default_factory=dict, max_length=20)
    evidence: Text = ""
    is_news: bool = False  # those who see it pass it on

    @property
    def expressions(self) -> tuple[str, ...]:
        return (*self.conditions, self.appeal, *self.effects.values())


class OwnState(Settings):
    """The values with which the town, and each resident, begins."""

    town: Values = Field(default_factory=dict)
    me: Values = Field(default_factory=dict)


class Gathering(Settings):
    place: Id
    day: int = Field(1, ge=1, le=3650)
    at: TimeOfDay
    minutes: int = Field(60, ge=1, le=1440)


class News(Settings):
    id: Id
    text: Annotated[Text, StringConstraints(min_length=1)]
    known_by: tuple[Id, ...] = Field(min_length=1)
    importance: int = Field(6, ge=1, le=10)
    credibility: Share = 1  # the chance that a hearer believes it
    gathering: Gathering | None = None  # whoever hears of it is invited; the first in `known_by` is the host
    avoid: Id | None = None  # a place that believers keep away from


class Feed(Settings):
    """A public feed, on which residents post what they make of claims."""

    every_minutes: int = Field(60, ge=5, le=1440)  # between a resident's visits
    posts: int = Field(3, ge=1, le=20)  # read at a visit


def _switched(value: object) -> object:
    """Reads `feed: true` as a feed with the defaults, and `feed: false` as none."""
    is_on = value.is_on if isinstance(value, SwitchWord) else value
    if isinstance(is_on, bool):
        return {} if is_on else None
    return value


FeedSetting = Annotated[Feed | None, BeforeValidator(_switched)]


class Scenario(Settings):
    version: int = Field(1, ge=1, le=1)
    name: Name = "Town"
    start: TimeOfDay = "08:00"
    terrain: tuple[TerrainRow, ...] = Field(min_length=4, max_length=MAX_SIDE)
    rooms: tuple[Room, ...] = ()
    places: tuple[Place, ...] = Field(min_length=1)
    districts: tuple[District, ...] = ()
    things: tuple[Thing, ...] = ()
    people: tuple[Persona, ...] = Field(min_length=1, max_length=MAX_RESIDENTS + 100)
    items: tuple[Item, ...] = ()
    shops: tuple[Shop, ...] = ()
    recipes: tuple[Recipe, ...] = ()
    projects: tuple[Project, ...] = ()
    news: tuple[News, ...] = Field((), max_length=1000)
    feed: FeedSetting = None
    state: OwnState = OwnState()
    actions: tuple[OwnAction, ...] = Field((), max_length=100)

    @property
    def width(self) -> int:
        return len(self.terrain[0])

    @property
    def height(self) -> int:
        return len(self.terrain)

    @property
    def residents(self) -> list[Persona]:
        return [person for person in self.people if not person.player]

    @property
    def undertakings(self) -> list[Recipe | Project | OwnAction]:
        """What a request can name by a phrase."""
        return [*self.recipes, *self.projects, *self.actions]

    def as_data(self) -> dict[str, object]:
        return {"version": self.version} | self.model_dump(mode="json", exclude_defaults=True)
