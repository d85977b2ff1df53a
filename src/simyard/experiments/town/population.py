"""Makes an experiment's town from its people or its scenario, with what the file adds and hides."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from simyard.errors import SimyardError
from simyard.evals.plan import blamed
from simyard.experiments.town.file import ExperimentFile
from simyard.town.experiments import assignment
from simyard.town.experiments.design import Factor
from simyard.town.play.opening import scenario_of
from simyard.town.rules.activities.subjects import BUILT_IN
from simyard.town.scenario.files import scenario_from
from simyard.town.scenario.generate.settlement import town_for
from simyard.town.scenario.people_file import read_people
from simyard.town.state.scenario import OwnState, Persona, Scenario


def town_of(file: ExperimentFile, path: Path, warn: Callable[[str], None]) -> Scenario:
    if file.people:
        people = path.parent / Path(file.people).expanduser()
        base = town_for(read_people(people, file.hidden, warn, missing=file.missing))
    else:
        base = scenario_of(path.parent / Path(file.scenario).expanduser() if file.scenario else None, file.residents)
        with blamed(f"{path}: hidden"):
            base = _hiding(base, file.hidden)
    if not (file.news or file.actions or file.feed or file.state != OwnState()):
        return base
    state = OwnState(town=base.state.town | file.state.town, me=base.state.me | file.state.me)
    added = {"news": (*file.news, *base.news), "actions": (*file.actions, *base.actions), "state": state}
    scenario = base.model_copy(update=added | {"feed": file.feed or base.feed})
    # An action may read a resident's condition, so it is checked in a town that has them.
    conditions = assignment.conditions_of(file.assign, scenario, file.seeds[0])
    scenario_from(assignment.with_conditions(scenario, conditions).as_data(), str(path))
    return scenario


def columns_shown(scenario: Scenario) -> str:
    """Says which of the people's columns a model gets to see."""
    residents = scenario.residents
    columns = list(dict.fromkeys(name for persona in residents for name in persona.attributes))
    columns += [name for name in ("bio", "goal") if any(getattr(persona, name) for persona in residents)]
    shown = f"these columns: {', '.join(columns)}. List any under `hidden` to keep it out" if columns else "no column"
    return f"Besides names, roles and credits, prompts show {shown}."


def checked_factors(factors: Mapping[str, Factor], scenario: Scenario) -> dict[str, Factor]:
    """Gives the factors with their blocks under the columns' names."""
    residents = scenario.residents
    taken = {*BUILT_IN["me"], *scenario.state.me, *(name for own in residents for name in assignment.columns_of(own))}
    checked = {}
    for name, factor in factors.items():
        with blamed(f"assign.{name}"):
            if name in taken:
                raise SimyardError(f"residents already have a value called {name}; give the factor another name")
            block = tuple(assignment.column_called(column, residents) for column in factor.block)
        checked[name] = factor.model_copy(update={"block": block})
    return checked


def _hiding(scenario: Scenario, names: Sequence[str]) -> Scenario:
    """Keeps some of a scenario's attributes out of prompts."""
    columns = [assignment.column_called(name, scenario.residents) for name in names]
    if {"role", "job", "credits"} & set(columns):
        raise SimyardError("a scenario's roles and credits shape its residents' days, so only attributes can be hidden")

    def hiding(persona: Persona) -> Persona:
        hidden = {name: value for name, value in persona.attributes.items() if name in columns}
        shown = {name: value for name, value in persona.attributes.items() if name not in columns}
        return persona.model_copy(update={"attributes": shown, "hidden": persona.hidden | hidden})

    return scenario.model_copy(update={"people": tuple(map(hiding, scenario.people))}) if columns else scenario
