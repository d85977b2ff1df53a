"""What residents know of the town itself: its places and things, the time and the weather."""

from collections.abc import Iterator
from itertools import islice

from simyard.people.notes import Note
from simyard.people.reading import Subject
from simyard.town.minds.knowledge import goods
from simyard.town.minds.knowledge.viewpoint import MAX_LISTED, Viewpoint, listed
from simyard.town.rules.body.habits import workplace
from simyard.town.rules.social.beliefs import stance_of
from simyard.town.rules.social.senses import where
from simyard.town.state import clock

_ASKING_THE_WAY = "where way get go find looking far near nearest directions point show"


def notes(view: Viewpoint) -> Iterator[Note]:
    world = view.world
    here = where(world, view.resident.tile) or " out of doors"
    yield Note(f"We are{here}, in {view.town}.", None, "where")
    yield Note(f"This town is called {view.town}.", None, "town", "called name")
    yield Note(f"It is {clock.time_of_day(world.now)} on day {world.now // clock.DAY + 1}.", None, "time date", "got")
    sky = "It is raining just now." if world.meta.weather == "rain" else "It is clear and dry just now."
    yield Note(sky, None, "weather rain raining sunny", "how like lovely nice not today out", answers_remarks=True)
    homes = {person.home for person in world.setting.scenario.people}
    if sights := [place.name for place in world.setting.places_near(view.resident.tile) if place.id not in homes]:
        also = "where should go good best town worth"
        yield Note(f"In {view.town} you could visit {listed(sights)}.", None, "see visit recommend sights places", also)


def about_place(view: Viewpoint, subject: Subject) -> Iterator[Note]:
    name = view.place_name(subject.key)
    way = f"{name} is {view.way_to(subject)}."
    yield Note(way, subject, _ASKING_THE_WAY, "how town", (view.me,))
    yield Note(way, subject)
    site = view.world.sites.get(subject.key)
    if site and site.closed and stance_of(view.resident, site.closed) == "believes":
        yield Note(view.world.facts[site.closed].text, subject, "open closed shut", "today", claim=site.closed)
    else:
        yield Note(f"{name} is open, as far as I know.", subject, "open closed shut", "today")
    residents = view.world.setting.scenario.residents
    # A workplace is slow to work out, and a town may have thousands of residents.
    regulars = (person for person in residents if any(entry.place == subject.key for entry in person.routine))
    workers = list(islice((person.id for person in regulars if workplace(person) == subject.key), MAX_LISTED))
    dwellers = [person.id for person in residents if person.home == subject.key]
    yield Note(_who(view, workers, "work", name), subject, "runs run owns owner works work", "who")
    yield Note(_who(view, dwellers, "live", name), subject, "lives live", "who")
    yield from goods.about_shop(view, subject)


def about_thing(view: Viewpoint, subject: Subject) -> Iterator[Note]:
    setting = view.world.setting
    thing = setting.scenario.things[int(subject.key)]
    at = next(filter(None, (where(view.world, spot) for spot in setting.grid.beside(thing))), "")
    text = f"The {thing.name} is{f'{at},' if at else ''} {view.way_to(subject)}. {thing.description}".strip()
    yield Note(text, subject, _ASKING_THE_WAY, "how keep", (view.me,))
    yield Note(text, subject)


def _who(view: Viewpoint, keys: list[str], verb: str, place: str) -> str:
    names = (
        listed("I" if key == view.resident.id else view.world.people[key].name for key in keys) if keys else "Nobody"
    )
    return f"{names} {verb if len(keys) > 1 or names == 'I' else f'{verb}s'} at {place}."
