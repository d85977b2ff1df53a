"""Checks that a step is complete, and names only what this town has."""

from collections.abc import Container, Mapping
from dataclasses import dataclass

from simyard.errors import did_you_mean
from simyard.people.names import namesake
from simyard.town.rules.errands.kinds import ERRAND_KINDS, PROJECT_KINDS, kind_of
from simyard.town.state.scenario import HOST, Scenario, Step


@dataclass(frozen=True)
class StepChecker:
    """Checks steps from a scenario file, an evaluation's task or a model."""

    people: Container[str]
    names: Mapping[str, set[str]]  # what each other field may name
    scenario: Scenario

    @classmethod
    def of(cls, scenario: Scenario, people: Container[str]) -> "StepChecker":
        names = {"place": {place.id for place in scenario.places}, "item": {item.id for item in scenario.items}}
        names["thing"] = {thing.name.casefold() for thing in scenario.things if thing.name}
        names["kind"] = {*ERRAND_KINDS, *(undertaking.id for undertaking in scenario.undertakings)}
        return cls(people, names, scenario)

    def fault_in(self, step: Step, *, in_project: bool = False, may_have_gaps: bool = False) -> str | None:
        is_stage = in_project and step.kind in PROJECT_KINDS
        for field, known in self.names.items():
            value = getattr(step, field)
            if value and not namesake(value, known) and not (field == "kind" and is_stage):
                return f"there is no {field} {value!r}; {did_you_mean(value, known)}"
        gap = kind_of(step.kind, self.scenario).gap_in(step.as_data())
        if gap and not may_have_gaps:
            return f"{step.kind} needs `{'` or `'.join(gap.keys)}`"
        for person in filter(None, (step.person, *step.guests)):
            if person not in self.people and not (in_project and person == HOST):
                return f"there is no person {person!r}"
        return None
