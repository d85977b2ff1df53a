"""Puts questions to the mind, within each resident's hourly allowance."""

from typing import Unpack

from simyard.town.state.clock import HOUR, MINUTE
from simyard.town.state.rows import PendingQuestion, Person
from simyard.town.state.town_state import TownState
from simyard.town.state.values import Topic, WaitingQuestion

BY_RULES = "rules"
# How long the town waits for an answer before its own rules decide.
PATIENCE_S = {"talk": 5 * MINUTE, "invitation": 10 * MINUTE, "belief": 20 * MINUTE}
# Small talk, choices and posts leave this much of the allowance for plans, beliefs and invitations.
KEPT_BACK = {"talk": 1, "choice": 1, "post": 1}
# Where rules may not stand in, these are left unmade if the model gives no answer.
LEFT_TO_THE_MODEL = ("belief", "invitation", "choice", "post")
FOR_A_PLAYER = ("chat", "errand")  # these are answered first
IMPORTANCE_TO_REFLECT = 120  # summed over new memories; Generative Agents uses 150
ALLOWANCE_USED = "the resident's hourly requests are used up"


def think(world: TownState, person: Person, kind: str, **about: Unpack[Topic]) -> str | None:
    """Puts a question to the mind. Returns its id, or None when the rules must decide at once."""
    if _take_allowance(world, person, kind):
        return _ask(world, person, kind, about, may_use_model=True)
    if world.meta.rules_stand_in or kind not in LEFT_TO_THE_MODEL:
        world.note_decision(by_rules_at_once(world))
    return None


def think_or_wait(world: TownState, person: Person, kind: str, **about: Unpack[Topic]) -> bool:
    """Puts a question to the mind, now or when the allowance has room. Returns False when the rules must decide."""
    if world.meta.rules_stand_in:
        return think(world, person, kind, **about) is not None
    if _take_allowance(world, person, kind):
        _ask(world, person, kind, about, may_use_model=True)
    else:
        keep_waiting(person, kind, **about)
    return True


def keep_waiting(person: Person, kind: str, **about: Unpack[Topic]) -> None:
    """Keeps a question for later. It takes the place of an earlier one about the same claim or meeting."""
    others = [question for question in person.waiting if _subject_of(question["about"]) != _subject_of(about)]
    person.waiting = [*others, WaitingQuestion(kind=kind, about=about)]


def think_first(world: TownState, person: Person, kind: str, about: Topic, *, may_use_model: bool) -> str:
    """Puts a question that has waited, ahead of any other. Returns its id."""
    if may_use_model:
        _count_request(world, person)
    return _ask(world, person, kind, about, may_use_model=may_use_model)


def think_outside_allowance(world: TownState, person: Person, kind: str, **about: Unpack[Topic]) -> None:
    _ask(world, person, kind, about, may_use_model=True)


def leave_unmade(world: TownState, person: Person, kind: str, cause: str = ALLOWANCE_USED) -> None:
    """Logs a decision that the model did not make, and that the rules may not."""
    world.log("unmade", person.id, f"A decision of {person.name} was not made: {cause}.", how=kind, reason=cause)


def by_rules_at_once(world: TownState) -> str:
    """Who decides when `think` gives None."""
    return fallback(ALLOWANCE_USED) if world.meta.thoughts_per_hour else BY_RULES


def fallback(cause: str) -> str:
    return f"{BY_RULES} (fallback: {cause})"


def cause_in(by: str) -> str:
    """Returns the cause in a label that `fallback` made, or else the label."""
    return by.removeprefix(f"{BY_RULES} (fallback: ").removesuffix(")") if by.startswith(BY_RULES) else by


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


def has_allowance(world: TownState, person: Person, kept_back: int = 0) -> bool:
    return sum(time > world.now - HOUR for time in person.thought_times) < world.meta.thoughts_per_hour - kept_back


def _take_allowance(world: TownState, person: Person, kind: str) -> bool:
    if person.waiting or not has_allowance(world, person, KEPT_BACK.get(kind, 0)):
        return False
    _count_request(world, person)
    return True


def _count_request(world: TownState, person: Person) -> None:
    person.thought_times = [*(time for time in person.thought_times if time > world.now - HOUR), world.now]


def _subject_of(about: Topic) -> str:
    return about["hearing"]["fact"] if "hearing" in about else about["meeting"]


def _ask(world: TownState, person: Person, kind: str, about: Topic, *, may_use_model: bool) -> str:
    key = world.new_id("thought")
    expires = world.now + PATIENCE_S.get(kind, HOUR)
    return world.add(PendingQuestion(key, kind, person.id, about, kind in FOR_A_PLAYER, may_use_model, expires)).id
