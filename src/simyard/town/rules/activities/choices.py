"""About once an hour a resident chooses whether to do something beside the day's plan, and then goes and does it.

Errands and meetings come first. What was chosen waits meanwhile, and is dropped after an hour.
"""

from collections.abc import Callable

from simyard.people import importance
from simyard.town.rules.activities import gardens, goods, own_actions
from simyard.town.rules.activities.options import favourite, next_step, options_of
from simyard.town.rules.body import needs
from simyard.town.rules.social import promises
from simyard.town.rules.social.thinking import ask_plugins, leave_unmade, think
from simyard.town.state.clock import HOUR, TICK_S
from simyard.town.state.expressions import ActionError
from simyard.town.state.rows import PendingQuestion, Person
from simyard.town.state.town_state import TownState
from simyard.town.state.values import Answer, Pursuit
from simyard.wording import counted

CHOOSE_EVERY_S = HOUR
NEED_RELIEF = 30  # of 100: a snack or a drink is half a meal or a rest
PECKISH_ABOVE = 60


def consider(world: TownState, person: Person, here: str) -> bool:
    """Lets the resident choose, if that is due. Says whether they have something new to do."""
    promise_calls = person.promise and person.chose_at < person.promise["at"] - promises.SET_OFF_S <= world.now
    if person.pursuit or not (promise_calls or world.now - person.chose_at >= CHOOSE_EVERY_S):
        return False
    person.chose_at = world.now
    options = options_of(world, person, here)
    _eat_if_peckish(world, person)
    may_ask_model = world.meta.plans_by_model and (options or world.meta.has_plugins)
    if may_ask_model and think(world, person, "choice", place=here):
        return False
    if may_ask_model and not world.meta.rules_stand_in:
        leave_unmade(world, person, "choice")
    elif world.meta.has_plugins:
        ask_plugins(world, person, "choice", place=here)
    elif chosen := favourite(options):
        person.pursuit = chosen.pursuit
    return person.pursuit is not None


def take_choice(world: TownState, person: Person, pending: PendingQuestion, answer: Answer | None, by: str) -> None:
    """Acts on a mind's choice.

    A choice that is no longer open comes to nothing. Only a plug-in's has its own `pursuit`.
    """
    options = options_of(world, person, pending.about["place"])
    named = (option for option in options if answer and option.id == answer.get("choice"))
    chosen = next(named, None) if answer else favourite(options)
    if wanted := (chosen.pursuit if chosen else (answer or {}).get("pursuit")):
        person.pursuit = wanted
        world.log("chose", person.id, f"{person.name} chose: {wanted['doing']}", by=by, action=wanted["id"])
        if not (person.talk or person.path or person.errand):
            world.wake_after(person, TICK_S)


def take_effects(world: TownState, person: Person, pending: PendingQuestion, answer: Answer | None, by: str) -> None:
    """Applies what a plug-in's action changed. It is recorded, so a replay needs no plug-in."""
    if answer and "effects" in answer:
        own_actions.apply(world, person, pending.about["action"], answer["effects"], answer["text"])


def carry_on(world: TownState, person: Person, pursuit: Pursuit) -> None:
    """Works on what the resident chose, once they are in its place, and finishes it when the time is up."""
    if "done_at" not in pursuit:
        pursuit = person.pursuit = pursuit | {"done_at": world.now + pursuit["seconds"]}
        if pursuit["kind"] == "promise":
            promises.settle(world, person, is_kept=True)
    person.doing = pursuit["doing"]
    world.wake_after(person, max(TICK_S, pursuit["done_at"] - world.now))
    if world.now < pursuit["done_at"]:
        return
    person.pursuit = None
    goal = world.setting.recipes.get(pursuit.get("goal", ""))
    try:
        goods.require_open(world, person, pursuit["place"])
        _FINISHERS[pursuit["kind"]](world, person, pursuit)
    except goods.Blocked as blocker:
        world.remember(person, "did", f"I gave up {pursuit['doing'].lower()}. {blocker}", importance.EVERYDAY)
    except ActionError as error:
        own_actions.note_error(world, person, pursuit["id"], error)
    else:
        if goal and goal.id != pursuit["id"] and (step := next_step(world, person, goal)):
            person.pursuit = step | {"goal": goal.id}


def _buy(world: TownState, person: Person, pursuit: Pursuit) -> None:
    item = world.setting.items[pursuit["id"]]
    place = world.setting.places[pursuit["place"]]
    price = goods.buy(world, person, place.id, item.id)
    how = f"bought {item.name} for {counted(price, 'credit')}" if price else f"got {item.name}"
    deal = f"{how} at {place.name}."
    world.log("bought", person.id, f"{person.name} {deal}", item=item.id, price=price, place=place.id)
    world.remember(person, "did", f"I {deal}", importance.EVERYDAY)
    if item.satisfies and "goal" not in pursuit:
        _consume(world, person, item.id, item.satisfies)


def _follow_recipe(world: TownState, person: Person, pursuit: Pursuit) -> None:
    recipe = world.setting.recipes[pursuit["id"]]
    step = next_step(world, person, recipe)
    if step is None or step["id"] != recipe.id:
        raise goods.Blocked("Something was missing.")
    if recipe.bed:
        gardens.advance(world, person, recipe, gardens.bed_for(world, person, recipe.place))
    goods.transform(world, person, recipe.inputs, recipe.outputs)
    text = f"finished {recipe.doing.lower()}."
    world.log("made", person.id, f"{person.name} {text}", action=recipe.id, used=recipe.inputs, made=recipe.outputs)
    world.remember(person, "did", f"I {text}", importance.ERRAND_WORK)


def _look(world: TownState, person: Person, pursuit: Pursuit) -> None:
    person.knows = person.knows | {pursuit["id"]: person.knows[pursuit["id"]] | {"visited": True}}
    text = f"I went to {world.setting.places[pursuit['place']].name} because of something that I had heard."
    world.remember(person, "did", text, importance.EVERYDAY)


def _take_action(world: TownState, person: Person, pursuit: Pursuit) -> None:
    action = world.setting.actions[pursuit["id"]]
    if own_actions.unmet_condition(world, person, action):
        raise goods.Blocked("The moment had passed.")
    effects = own_actions.effects_of(world, person, action)
    text = own_actions.evidence_of(person, action)
    own_actions.apply(world, person, action.id, effects, text, is_news=action.is_news)


def _eat_if_peckish(world: TownState, person: Person) -> None:
    food = (key for key in person.inventory if world.setting.items[key].satisfies == "hunger")
    if person.needs["hunger"] > PECKISH_ABOVE and not person.meetings and (key := next(food, None)):
        _consume(world, person, key, "hunger")


def _consume(world: TownState, person: Person, item: str, need: str) -> None:
    goods.transform(world, person, {item: 1}, {})
    needs.satisfy(world, person, need, NEED_RELIEF)


_FINISHERS: dict[str, Callable[[TownState, Person, Pursuit], None]] = {
    "buy": _buy,
    "recipe": _follow_recipe,
    "look": _look,
    "action": _take_action,
    "promise": lambda world, person, pursuit: None,
    "plugin": lambda world, person, pursuit: ask_plugins(world, person, "effects", action=pursuit["id"]),
}
