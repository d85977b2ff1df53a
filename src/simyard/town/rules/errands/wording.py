"""Puts steps into words for a player, from the kinds' own declarations."""

from collections.abc import Iterable

from typing_extensions import TypedDict

from simyard.town.rules.errands.kinds import PROJECT_KINDS, kind_of, kinds_in
from simyard.town.state.errand_values import StepData
from simyard.town.state.rows import Person
from simyard.town.state.scenario import Scenario
from simyard.town.state.town_state import TownState
from simyard.wording import counted


class SlotForm(TypedDict):
    field: str
    lead: str
    question: str  # empty if the slot may stay blank


class StepForm(TypedDict):
    """A kind of step as a client gets it. One with no `title` is only a project's stage, and cannot be asked for."""

    kind: str
    title: str
    label: str
    slots: list[SlotForm]
    has_meeting: bool


def step_forms(scenario: Scenario) -> list[StepForm]:
    """Declares every kind of step in a town, for a client to build and to word errands with."""
    return [
        StepForm(
            kind=name,
            title=kind.title,
            label=kind.label,
            slots=[SlotForm(field=slot.field, lead=slot.lead, question=slot.question) for slot in kind.slots],
            has_meeting=kind.has_meeting,
        )
        for name, kind in (kinds_in(scenario) | PROJECT_KINDS).items()
    ]


def in_words(world: TownState, step: StepData) -> str:
    """Words one step, such as "Bring coffee to Elena". A blank that is still to be filled is "…"."""
    kind = kind_of(step["kind"], world.setting.scenario)
    parts = [kind.label]
    for slot in kind.slots:
        value = _value_in_words(world, step, slot.field)
        if value or slot.question:
            parts += [slot.lead, value or "…"]
    return " ".join(filter(None, parts))


def reading_of(world: TownState, steps: Iterable[StepData]) -> str:
    """Words a whole errand, such as "Buy candles, then go home"."""
    first, *later = (in_words(world, step) for step in steps)
    return ", then ".join([first, *(words[0].lower() + words[1:] for words in later)])


def example_for(world: TownState, resident: Person) -> str:
    """A request that this resident can be given in this town, even with no model."""
    setting = world.setting
    item = next((setting.items[key].name for shop in setting.shops.values() for key in shop.stock), None)
    other = next((person.name for person in world.residents if person is not resident), "me")
    return f"Bring {item} to {other}" if item else f"Go to {setting.scenario.places[0].name}"


def _value_in_words(world: TownState, step: StepData, field: str) -> str:
    if field == "when" and "at" in step:
        return f"{'tomorrow ' if step.get('tomorrow') else ''}at {step['at']}"
    if field in ("when", "minutes") and "minutes" in step:
        return f"{'in ' if field == 'when' else ''}{counted(step['minutes'], 'minute')}"
    if field == "guests" and "guest_count" in step:
        return counted(step["guest_count"], "neighbour")
    if field not in step:
        return ""
    match field:
        case "guests":
            return ", ".join(world.people[key].name for key in step["guests"])
        case "person":
            return world.people[step["person"]].name
        case "place":
            return world.setting.places[step["place"]].name
        case "item":
            return world.setting.items[step["item"]].name
        case "thing":
            return step["thing"]
    return f'"{step["text"]}"'
