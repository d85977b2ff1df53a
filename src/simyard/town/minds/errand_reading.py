"""Has a model read a request that the local rules could not, and checks the steps that it makes of it."""

import re

from pydantic import ValidationError

from simyard.people.words import without_accents
from simyard.town.rules.errands.kinds import ERRAND_KINDS, kind_of
from simyard.town.rules.errands.kinds.base import NONE
from simyard.town.rules.errands.request_parser import words_of
from simyard.town.rules.errands.step_checker import StepChecker
from simyard.town.state.rows import Errand
from simyard.town.state.scenario import Step
from simyard.town.state.town_state import TownState
from simyard.town.state.values import Answer, StepData

# Short lists keep the prompt within a small model's context.
MAX_THINGS_OFFERED, MAX_PEOPLE_OFFERED = 30, 12


class ErrandReading:
    """Prepares a request for a model: the prompt's `values`, each field's `choices`, and any `unknown_name`."""

    def __init__(self, world: TownState, errand: Errand, max_places: int) -> None:
        scenario = world.setting.scenario
        words = set(re.findall(r"\w+", words_of(errand.text)))
        self._checker = StepChecker.of(scenario, set(world.people))
        people = _people_mentioned(world, errand, words)
        nearest = world.setting.places_near(world.people[errand.resident].tile)
        places = sorted(nearest, key=lambda place: not words & set(words_of(place.name).split()))[:max_places]
        work = {undertaking.id: undertaking.phrases[0] for undertaking in scenario.undertakings}
        things = sorted(self._checker.names["thing"], key=lambda name: (not words & set(name.split()), name))
        things = things[:MAX_THINGS_OFFERED]
        self.choices = {
            "kind": [*ERRAND_KINDS, *work],
            "person": [NONE, *people],
            "place": [NONE, *(place.id for place in places)],
            "item": [NONE, *world.setting.items],
            "thing": [NONE, *things],
        }
        # Steps with a meeting take the most explaining, so they come last.
        kinds = sorted(ERRAND_KINDS.values(), key=lambda kind: kind.has_meeting)
        explained = ", ".join(kind.prompt for kind in kinds).replace(" \n", "\n")
        self.values = {
            "other": world.people[errand.giver].name,
            "other_id": errand.giver,
            "text": errand.text,
            "kinds": f"{explained}, {', '.join(f'{key} ({phrase})' for key, phrase in work.items())}",
            "people": "; ".join(f"{key} ({who})" for key, who in people.items()) or NONE,
            "places": "; ".join(f"{place.id} ({place.name})" for place in places),
            "items": ", ".join(world.setting.items),
            "things": ", ".join(things),
        }
        named = [*(person.name for person in world.people.values()), *things, *world.setting.items]
        named += [text for place in scenario.places for text in (place.id, place.name, *place.aliases)]
        vocabulary = {"i", "am", "pm", *re.findall(r"\w+", words_of(" ".join(named)))}
        capitalised = re.findall(r"(?<=[a-z,] )[A-Z][a-z]+", without_accents(errand.text))
        self.unknown_name = next((word for word in capitalised if words_of(word) not in vocabulary), None)

    def read(self, given_steps: list[StepData]) -> Answer:
        """Checks the model's steps. One faulty step drops them all."""
        steps: list[StepData] = []
        for given in given_steps:
            kind_of(given["kind"]).add_from_model(steps, given)
        try:
            fault = next(filter(None, (self._checker.fault_in(Step.model_validate(step)) for step in steps)), None)
        except ValidationError:
            fault = "a time is not HH:MM"
        if fault:
            return {"steps": [], "why": f"The model's steps were dropped: {fault}."}
        return {"steps": steps} if steps else {"steps": [], "why": "The model did not understand it."}


def _people_mentioned(world: TownState, errand: Errand, words: set[str]) -> dict[str, str]:
    """Lists the people whom the request mentions.

    Only they are on offer, so a model cannot send coffee to someone else.
    """
    people = {}
    for key, person in world.people.items():
        persona = world.setting.personas.get(key)
        role = persona.role if persona else ""
        is_speaker = key == errand.giver and words & {"me", "my", "i"}
        if key != errand.resident and (is_speaker or words & set(words_of(f"{person.name} {role}").split())):
            people[key] = f"{person.name}, {role or 'a player'}"
    return dict(list(people.items())[:MAX_PEOPLE_OFFERED])
