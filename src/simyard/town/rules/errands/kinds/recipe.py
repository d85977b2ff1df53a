"""Follow one of the scenario's recipes: turn items into others, at a place or at one's own garden bed."""

from simyard.town.rules.activities import gardens, goods
from simyard.town.rules.activities.gardens import EMPTY
from simyard.town.rules.body import walking
from simyard.town.rules.errands.kinds import own_action
from simyard.town.rules.errands.kinds.base import Slot, StepKind, StepStatus, Work
from simyard.town.rules.errands.kinds.buy import collect
from simyard.town.rules.errands.lifecycle import is_gathering
from simyard.town.state.scenario import OwnAction, Project, Recipe


class FollowRecipe(StepKind):
    name = "recipe"
    is_own = True
    # The scenario gives the wording. It may name a project, whose stages take its place before any is acted on.
    patterns = (r"(?P<kind>.+)",)

    def __init__(self, undertaking: Recipe | Project | OwnAction | None = None) -> None:
        """With an undertaking, it declares that one's wording. A project's gathering may be moved."""
        if undertaking:
            phrase = undertaking.phrases[0]
            self.name = undertaking.id
            self.title = self.label = phrase[0].upper() + phrase[1:]
        if isinstance(undertaking, Project) and any(map(is_gathering, undertaking.stages)):
            self.slots = (Slot("place", "at"), Slot("when"))

    def act(self, work: Work) -> StepStatus:
        world = work.world
        person = work.person
        if action := world.setting.actions.get(work.action["kind"]):
            return own_action.take(work, action)
        recipe = world.setting.recipes[work.action["kind"]]
        if recipe.bed and "project" in work.action and _is_past(work, recipe.bed[0]):
            work.add_evidence(recipe.id, f"{person.name}'s garden bed was already {recipe.bed[1]}.")
            return StepStatus.DONE
        if not (_go_to_bed(work, recipe.place, recipe.bed[0]) if recipe.bed else work.go(recipe.place)):
            return StepStatus.BUSY
        goods.require_open(world, person, recipe.place)
        shop = world.setting.shops.get(recipe.place)
        for item, count in recipe.inputs.items():
            if person.inventory.get(item, 0) < count:
                if not shop or item not in shop.stock:
                    raise goods.Blocked(f"{recipe.doing} needs {world.setting.items[item].name}.")
                collect(work, recipe.place, item)
                return StepStatus.BUSY
        if not work.spend(recipe.seconds, recipe.doing):
            return StepStatus.BUSY
        goods.transform(world, person, recipe.inputs, recipe.outputs)
        if recipe.bed:
            gardens.advance(world, person, recipe, work.errand.progress["bed"])
        text = f"{person.name} finished {recipe.doing.lower()}."
        work.add_evidence(recipe.id, text, used=dict(recipe.inputs), made=dict(recipe.outputs))
        return StepStatus.DONE


def _is_past(work: Work, needed_stage: str) -> bool:
    """Whether a later stage of this project can take the bed as it is."""
    later = (work.world.setting.recipes.get(action["kind"]) for action in work.errand.actions[work.errand.done + 1 :])
    stage = work.person.bed and work.person.bed["stage"]
    return stage != needed_stage and any(recipe and recipe.bed and recipe.bed[0] == stage for recipe in later)


def _go_to_bed(work: Work, place: str, needed_stage: str) -> bool:
    world = work.world
    person = work.person
    stage = person.bed["stage"] if person.bed else EMPTY
    if stage != needed_stage:
        raise goods.Blocked(f"{person.name}'s garden bed is {stage}, and must be {needed_stage} first.")
    if "bed" not in work.errand.progress:
        work.note(bed=gardens.bed_for(world, person, place))
    if not world.grid.sees(person.tile, work.errand.progress["bed"], 1):
        person.doing = "Walking to the garden bed"
        walking.walk_to(world, person, work.errand.progress["bed"])
        return False
    if person.bed and world.now < person.bed["ripe_at"]:
        walking.halt(person)
        person.doing = "Waiting for the crop to ripen"
        return False
    return True
