"""Take one of the scenario's own actions, because someone asked."""

from simyard.town.rules.activities import goods, own_actions
from simyard.town.rules.errands.kinds.base import StepStatus, Work
from simyard.town.state.expressions import ActionError
from simyard.town.state.scenario import OwnAction


def take(work: Work, action: OwnAction) -> StepStatus:
    world = work.world
    person = work.person
    if action.place:
        if not work.go(action.place):
            return StepStatus.BUSY
        goods.require_open(world, person, action.place)
    try:
        if unmet := own_actions.unmet_condition(world, person, action):
            raise goods.Blocked(f"{action.doing} needs this to hold: {unmet}")
        if not work.spend(action.seconds, action.doing):
            return StepStatus.BUSY
        effects = own_actions.effects_of(world, person, action)
        text = own_actions.evidence_of(person, action)
    except ActionError as error:
        raise goods.Failed(f"The action {action.id} failed: {error}") from None
    own_actions.apply(world, person, action.id, effects, text, is_news=action.is_news)
    work.add_evidence(action.id, text, effects=effects)
    return StepStatus.DONE
