"""A scenario's own actions: whether one is open to a resident, and what taking it changes."""

from typing import cast

from simyard.people import importance
from simyard.town.rules.activities import goods
from simyard.town.rules.activities.subjects import Effects, Me, TheTown, check_effects
from simyard.town.rules.social import senses
from simyard.town.state.expressions import ActionError, evaluate
from simyard.town.state.rows import Person
from simyard.town.state.scenario import OwnAction
from simyard.town.state.town_state import TownState
from simyard.town.state.values import Value


def value_of(world: TownState, person: Person, expression: str) -> object:
    return evaluate(expression, Me(world, person, {}), TheTown(world, {}))


def unmet_condition(world: TownState, person: Person, action: OwnAction) -> str | None:
    return next((condition for condition in action.conditions if not value_of(world, person, condition)), None)


def appeal_of(world: TownState, person: Person, action: OwnAction) -> float:
    appeal = value_of(world, person, action.appeal)
    if appeal is None:
        return 0
    if not isinstance(appeal, int | float):
        raise ActionError(f"{action.appeal}: the appeal must be a number")
    return max(-1e6, min(1e6, appeal))


def effects_of(world: TownState, person: Person, action: OwnAction) -> Effects:
    """Works out an action's effects, each from the town as it was before any of them. A missing one is left out."""
    values = {target: value_of(world, person, text) for target, text in action.effects.items()}
    effects = {target: cast(Value, value) for target, value in values.items() if value is not None}
    check_effects(world, effects)
    return effects


def evidence_of(person: Person, action: OwnAction) -> str:
    return (action.evidence or f"{{name}} finished {action.doing.lower()}.").replace("{name}", person.name)


def apply(world: TownState, person: Person, key: str, effects: Effects, text: str, *, is_news: bool = False) -> None:
    for target, value in effects.items():
        subject, _, name = target.partition(".")
        if subject == "price":
            goods.set_price(world, *name.partition(".")[::2], round(float(value)))
        else:
            row = person if subject == "me" else world.meta
            row.state = row.state | {name: value}
    world.log("acted", person.id, text, action=key, effects=effects, tile=person.tile)
    if is_news:
        senses.show(world, person, text, importance.OCCASION)
    else:
        world.remember(person, "did", text, importance.PERSONAL)


def note_error(world: TownState, person: Person, key: str, cause: object) -> None:
    """Logs an action's failure, which ends a run and is told to whoever serves the town."""
    world.meta.action_error = text = f"the action {key} failed for {person.name}: {cause}"[:500]
    world.log("action_error", person.id, text, action=key)
