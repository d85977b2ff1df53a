"""Actions that are written in Python. Their code runs outside the rules, and only what it changes is recorded."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

from simyard.config import user_code
from simyard.config.settings import check
from simyard.errors import SimyardError, did_you_mean
from simyard.town.rules.activities.options import Option, pursuit
from simyard.town.rules.activities.subjects import Effects, Me, TheTown, check_effects
from simyard.town.state.expressions import ActionError
from simyard.town.state.rows import Person
from simyard.town.state.scenario import OwnAction
from simyard.town.state.scenario_index import ScenarioIndex
from simyard.town.state.town_state import TownState
from simyard.town.state.values import Answer, Value

MAX_EVIDENCE_CHARS = 2000


class Action(ABC):
    """Something that residents can choose to do. docs/town/actions.md lists what `me` and `town` have."""

    id: str
    doing: str  # as in "Setting the price of coffee"
    place: str | None = None  # by default, wherever the resident is
    seconds: int = 60

    def starting_state(self) -> dict[str, Value]:
        """The first value of each `me.NAME` and `town.NAME` that the action keeps."""
        return {}

    def is_open(self, me: Any, town: Any) -> bool:
        """Says whether the resident can take the action.

        It is asked on choosing, and again when the time has been spent.
        """
        return True

    def appeal(self, me: Any, town: Any) -> float:
        """How much the action appeals to the offline mind, which takes the option with the most, if that is above 0."""
        return 0.5

    @abstractmethod
    def perform(self, me: Any, town: Any) -> str:
        """Sets state on `me` and `town`, and returns a sentence that says what was done."""


class Plugins:
    """A town's actions in Python."""

    def __init__(self, given: Iterable[str | Action | type[Action]], setting: ScenarioIndex) -> None:
        self.actions: dict[str, Action] = {}
        self.names: dict[str, str] = {}  # how each was named, by its action's id
        self._starting: dict[str, Value] = {}
        self._references: dict[str, str] = {}  # so that each imports its own modules
        for plugin in given:
            action, starting = _made(plugin)
            fields = {name: getattr(action, name, None) for name in ("id", "doing", "place", "seconds")}
            source = type(action).__name__
            key = check(OwnAction, fields | {"phrases": ["plug-in"]}, source).id
            if action.place and action.place not in setting.places:
                hint = did_you_mean(action.place, setting.places)
                raise SimyardError(f"{source}: there is no place {action.place!r}; {hint}")
            if key in (*self.actions, *setting.actions, *setting.recipes):
                raise SimyardError(f"{source}: the id {key} is used twice")
            self.actions[key] = action
            self._references[key] = plugin if isinstance(plugin, str) else ""
            self.names[key] = plugin if isinstance(plugin, str) else source
            self._starting |= starting

    def options(self, world: TownState, person: Person, here: str) -> tuple[list[Option], dict[str, str]]:
        """Returns the actions that are open to the person, and the cause for each action that crashed."""
        found = []
        errors = {}
        for key, action in self.actions.items():
            try:
                with user_code.own_imports(self._references[key]):
                    subjects = self.subjects(world, person, {})
                    if action.is_open(*subjects):
                        taking = pursuit(world, "plugin", key, action.place or here, action.doing, int(action.seconds))
                        found.append(Option(key, action.doing, float(action.appeal(*subjects)), taking))
            except user_code.CRASHES as error:
                errors[key] = f"it {user_code.describe_crash(error)}"
        return found, errors

    def perform(self, world: TownState, person: Person, key: str) -> Answer:
        effects: Effects = {}
        try:
            with user_code.own_imports(self._references.get(key, "")):
                if key not in self.actions or not self.actions[key].is_open(*self.subjects(world, person, {})):
                    return {}
                done = self.actions[key].perform(*self.subjects(world, person, effects))
            text = str(done or f"{person.name} did: {key}")
            check_effects(world, effects)
        except ActionError as error:
            return {"errors": {key: str(error)}}
        except user_code.CRASHES as error:
            return {"errors": {key: f"it {user_code.describe_crash(error)}"}}
        return {"effects": effects, "text": text[:MAX_EVIDENCE_CHARS]}

    def starting(self, subject: str) -> dict[str, Value]:
        """The first values for `me` or for `town`."""
        return {key.partition(".")[2]: value for key, value in self._starting.items() if key.startswith(f"{subject}.")}

    def subjects(self, world: TownState, person: Person, effects: Effects) -> tuple[Me, TheTown]:
        return Me(world, person, effects, self.starting("me")), TheTown(world, effects, self.starting("town"))


def _made(given: str | Action | type[Action]) -> tuple[Action, dict[str, Value]]:
    found = user_code.load(given) if isinstance(given, str) else given
    try:
        action = found() if inspect.isclass(found) and issubclass(found, Action) else found
        if isinstance(action, Action):
            return action, dict(action.starting_state())
    except user_code.CRASHES as error:
        raise SimyardError(f"cannot make the plug-in {given}: it {user_code.describe_crash(error)}") from None
    raise SimyardError(f"the plug-in {given} is not a subclass of simyard.town.Action")
