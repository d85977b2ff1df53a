"""What residents know of each other. Roles, homes and habits are common knowledge; where someone is now is not."""

from collections.abc import Iterator

from simyard.people.conversation import relationship_in_words
from simyard.people.notes import Note
from simyard.people.reading import Subject
from simyard.town.minds.knowledge.viewpoint import Viewpoint, continued, listed
from simyard.town.rules.body.habits import habit
from simyard.town.rules.social.senses import FRESH_S, where
from simyard.town.state import clock
from simyard.town.state.rows import Person
from simyard.town.state.scenario import Persona

FRIENDLY = 20  # liking, of 100
FRIENDS_TOLD, TOWNSFOLK_TOLD = 3, 4


def notes(view: Viewpoint) -> Iterator[Note]:
    yield Note(friends(view), view.me, "friend friends", "who best closest got")
    residents = view.world.setting.scenario.residents
    closest = _closest(view)
    among = f" Among them are {listed(f'{one.name} ({view.role_of(one.id)})' for one in closest)}." if closest else ""
    text = f"The number of people who live in {view.town} is {len(residents):,}.{among}"
    yield Note(text, None, "people residents population lives meet", "who how many town should")


def in_brief(view: Viewpoint) -> str:
    """Who the resident's closest neighbours are, which a model is always told in talk with a player."""
    return " ".join([*(describe(view, view.world.people[person.id]) for person in _closest(view)), friends(view)])


def _closest(view: Viewpoint) -> list[Persona]:
    others = (person for person in view.world.setting.scenario.residents if person.id != view.resident.id)
    return sorted(others, key=lambda person: view.remoteness(Subject("person", person.id)))[:TOWNSFOLK_TOLD]


def friends(view: Viewpoint) -> str:
    liking = view.resident.relationships
    closest = [key for key in sorted(liking, key=lambda key: -liking[key]) if liking[key] >= FRIENDLY]
    if not closest:
        return "I have no close friends here yet."
    best, *others = (view.world.people[key].name for key in closest[:FRIENDS_TOLD])
    return f"My closest friend is {best}.{f' I also get on with {listed(others)}.' if others else ''}"


def describe(view: Viewpoint, other: Person) -> str:
    place = view.workplace_of(other.id)
    return f"{other.name} is {view.role_of(other.id)}{f', and works at {view.place_name(place)}' if place else ''}."


def relationship(view: Viewpoint, other: Person) -> str:
    return relationship_in_words(other.name, view.resident.relationships.get(other.id, 0))


def about_person(view: Viewpoint, subject: Subject) -> Iterator[Note]:
    other = view.world.people[subject.key]
    description = describe(view, other)
    yield Note(description, subject, also="who where job living town", mentions=(view.me,))
    yield Note(description, subject, "work works job", "where")
    opinion = f"{relationship(view, other)} {description}"
    yield Note(opinion, subject, "like think friend friends get make met", "along how well", (view.me,))
    yield Note(_whereabouts(view, other), subject, "where seen find doing up", "looking today lately", (view.me,))
    persona = view.world.setting.personas.get(other.id)
    if persona and persona.home:
        housemates = view.housemates_of(other.id)
        home = f"{view.place_name(persona.home)}{housemates and f' with {housemates}'}"
        text = f"{other.name} lives at {home}, {view.way_to(Subject('place', persona.home))}."
        yield Note(text, subject, "live lives home house", "where")


def _whereabouts(view: Viewpoint, other: Person) -> str:
    world = view.world
    if world.grid.sees(view.resident.tile, other.tile):
        return f"{other.name} is just over there{where(world, other.tile)}."
    tile, when = view.resident.last_seen.get(other.id, (0, world.now - FRESH_S))
    is_fresh = world.now - when < FRESH_S
    seen = f"I saw {other.name}{where(world, tile)} at {clock.time_of_day(when)}. " if is_fresh else ""
    if other.player:
        return seen.strip() or f"I have not seen {other.name} lately."
    usual = habit(world.setting.personas[other.id], world.now)
    return f"{seen}At this hour {other.name} is usually at {view.place_name(usual.place)}, {continued(usual.doing)}."
