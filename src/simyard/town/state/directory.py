"""Looks up a scenario's people and items by whatever its author may call them."""

from collections import defaultdict

from simyard.errors import did_you_mean
from simyard.people.names import folded
from simyard.town.state.expressions import ActionError
from simyard.town.state.scenario import Scenario

NAMESAKES_LISTED = 10


class Directory:
    """People by id, by the id that their file gave them, by name or by first name; items by id, name or alias."""

    def __init__(self, scenario: Scenario) -> None:
        self._personas = {person.id: person for person in scenario.people}
        self._items = {folded(name): item.id for item in scenario.items for name in (*item.aliases, item.name, item.id)}
        self._people: dict[str, list[str]] = {}
        people = scenario.people
        for names in (  # each takes precedence over those before it
            [person.name.split()[0] for person in people],
            [person.name for person in people],
            [str(person.hidden.get("id", "")) for person in people],
        ):
            called = defaultdict[str, list[str]](list)
            for name, person in zip(names, people, strict=True):
                called[folded(name)].append(person.id)
            self._people |= called
        self._people.pop("", None)

    def people_called(self, name: str) -> list[str]:
        """Returns the ids of all who go by this name."""
        return [name] if name in self._personas else self._people.get(folded(name), [])

    def person(self, name: str) -> str:
        """Returns the id of the one person who goes by this name, or raises ActionError."""
        found = self.people_called(name)
        if len(found) == 1:
            return found[0]
        if found:
            raise ActionError(self.namesakes(name))
        hint = did_you_mean(name[:100], (person.name for person in self._personas.values()))
        raise ActionError(f"nobody is called {name[:100]!r}; {hint}")

    def namesakes(self, name: str) -> str:
        """Says which ids tell apart those who share this name."""
        found = [self._personas[key] for key in self.people_called(name)]
        listed = ", ".join(f"{person.id} ({person.role or person.name})" for person in found[:NAMESAKES_LISTED])
        return f"{len(found)} people are called {name}; give one of their ids: {listed}"

    def item(self, name: str) -> str:
        """Returns an item's id, or raises ActionError."""
        if not (key := self._items.get(folded(name))):
            raise ActionError(f"there is no item {name[:100]!r}; {did_you_mean(name[:100], self._items.values())}")
        return key
