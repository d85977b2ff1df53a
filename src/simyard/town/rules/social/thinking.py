"""Puts questions to the mind, within each resident's hourly allowance."""

from typing import Unpack

from simyard.town.rules.social.senses import BY_RULES
from simyard.town.state.clock import HOUR, MINUTE
from simyard.town.state.rows import PendingQuestion, Person
from simyard.town.state.town_state import TownState
from simyard.town.state.values import Topic

# How long the town waits for an answer before its own rules decide.
PATIENCE_S = {"talk": 5 * MINUTE, "invitation": 10 * MINUTE}
# Small talk and choices leave this much of the allowance for plans and invitations.
KEPT_BACK = {"talk": 1, "choice": 1}
FOR_A_PLAYER = ("chat", "errand")  # these are answered first
IMPORTANCE_TO_REFLECT = 120  # summed over new memories; Generative Agents uses 150
ALLOWANCE_USED = "the resident's hourly requests are used up"


def think(world: TownState, person: Person, kind: str, **about: Unpack[Topic]) -> str | None:
    """Puts a question to the mind. Returns its id, or None when the rules must decide at once."""
    if _take_allowance(world, person, kind):
        return _ask(world, person, kind, about, may_use_model=True)
    world.note_decision(by_rules_at_once(world))
    return None


def by_rules_at_once(world: TownState) -> str:
    """Who decides when `think` gives None."""
    return fallback(ALLOWANCE_USED) if world.meta.thoughts_per_hour else BY_RULES


def fallback(cause: str) -> str:
    return f"{BY_RULES} (fallback: {cause})"


def think_for_player(world: TownState, person: Person, kind: str, **about: Unpack[Topic]) -> None:
    person.listening_for = _ask(world, person, kind, about, may_use_model=True)


def ask_plugins(world: TownState, person: Person, kind: str, **about: Unpack[Topic]) -> None:
    """Puts a question to the plug-ins, whose code runs outside the rules, as a mind's does."""
    _ask(world, person, kind, about, may_use_model=False)


def reflect_if_due(world: TownState, person: Person) -> None:
    if world.meta.reflects and person.unreflected >= IMPORTANCE_TO_REFLECT:
        person.unreflected = 0
        _ask(world, person, "reflection", {}, may_use_model=_take_allowance(world, person, "reflection"))


def replan(world: TownState, person: Person, reason: str) -> None:
    if world.meta.plans_by_model and not person.player:
        person.planning = think(world, person, "plan", reason=reason) or person.planning


def _take_allowance(world: TownState, person: Person, kind: str) -> bool:
    recent = [time for time in person.thought_times if time > world.now - HOUR]
    if len(recent) >= world.meta.thoughts_per_hour - KEPT_BACK.get(kind, 0):
        return False
    person.thought_times = [*recent, world.now]
    return True


def _ask(world: TownState, person: Person, kind: str, about: Topic, *, may_use_model: bool) -> str:
    key = world.new_id("thought")
    expires = world.now + PATIENCE_S.get(kind, HOUR)
    return world.add(PendingQuestion(key, kind, person.id, about, kind in FOR_A_PLAYER, may_use_model, expires)).id
