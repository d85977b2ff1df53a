"""The town as one resident sees it while someone speaks to them, and the phrases that their notes share."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from simyard.people.reading import Subject
from simyard.people.vocabulary import Vocabulary
from simyard.town.rules.body.habits import workplace
from simyard.town.state.rows import Person
from simyard.town.state.scenario import Persona
from simyard.town.state.town_state import TownState
from simyard.wording import joined

MAX_LISTED = 6


@dataclass
class Viewpoint:
    world: TownState
    resident: Person
    speaker: Person | None  # None in an interview

    @property
    def me(self) -> Subject:
        return Subject("person", self.resident.id)

    @property
    def members(self) -> list[Subject]:
        return [Subject("person", person.id) for person in (self.resident, self.speaker) if person]

    @property
    def persona(self) -> Persona:
        return self.world.setting.personas[self.resident.id]

    @property
    def town(self) -> str:
        return self.world.setting.scenario.name

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """The scenario's names, and those of the players who have joined since."""
        world = self.world
        joined = (world.people[key] for key in sorted(world.people.keys() - world.setting.personas.keys()))
        return world.setting.vocabulary.with_newcomers(
            ("person", player.id, (player.name, player.name.split()[0])) for player in joined
        )

    def place_name(self, key: str) -> str:
        return self.world.setting.places[key].name

    def workplace_of(self, key: str) -> str | None:
        persona = self.world.setting.personas.get(key)
        return workplace(persona) if persona else None

    def housemates_of(self, key: str) -> str:
        """Names the others who live in someone's home."""
        setting = self.world.setting
        home = setting.personas[key].home
        others = (person for person in setting.scenario.residents if person.home == home and person.id != key)
        return listed("me" if person.id == self.resident.id else person.name for person in others)

    def role_of(self, key: str) -> str:
        """Someone's role with its article, as in "a gardener"."""
        persona = self.world.setting.personas.get(key)
        role = continued(persona.role or "resident") if persona else "visitor"
        if re.match(r"retired$|unemployed$|an? |the ", role):
            return role
        return f"{'an' if role[0] in 'aeiou' else 'a'} {role}"

    def remoteness(self, subject: Subject) -> int:
        """Orders those who share a name: people by how little they are liked, and the rest by distance."""
        if subject.kind == "person":
            return -self.resident.relationships.get(subject.key, 0)
        return 0 if subject.kind == "item" else self.world.grid.distance(self.resident.tile, self._tile_of(subject))

    def way_to(self, subject: Subject) -> str:
        """The way to a place or a thing, as in "about 12 steps north-east of here". North is the map's first row."""
        grid = self.world.grid
        here = self.resident.tile
        is_inside = subject.kind == "place" and grid.is_in(self.world.setting.places[subject.key], here)
        steps = self.remoteness(subject)
        if is_inside or steps <= 1:
            return "right here"
        east, south = (there - own for there, own in zip(grid.xy(self._tile_of(subject)), grid.xy(here), strict=True))
        bearings = []
        if 2 * abs(south) > abs(east):
            bearings.append("south" if south > 0 else "north")
        if 2 * abs(east) > abs(south):
            bearings.append("east" if east > 0 else "west")
        return f"about {steps} steps {'-'.join(bearings)} of here"

    def _tile_of(self, subject: Subject) -> int:
        setting = self.world.setting
        if subject.kind == "place":
            return setting.anchor(subject.key)
        thing = setting.scenario.things[int(subject.key)]
        return setting.grid.tile(thing.x, thing.y)


def continued(text: str) -> str:
    """Lowers the first letter, so that the text can be the rest of a sentence."""
    return text if text[1:2].isupper() or text.startswith("I ") else text[:1].lower() + text[1:]


def listed(parts: Iterable[str]) -> str:
    shown = list(parts)[:MAX_LISTED]
    return joined(shown) if shown else ""
