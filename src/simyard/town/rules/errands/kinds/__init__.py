"""The kinds of step that an errand is made of, one to a file. To add one, write its file and list it here.

Like the rules, steps do no I/O and know no model.
"""

from simyard.town.rules.errands.kinds.ask import Ask
from simyard.town.rules.errands.kinds.base import StepKind
from simyard.town.rules.errands.kinds.buy import Buy
from simyard.town.rules.errands.kinds.deliver import Deliver
from simyard.town.rules.errands.kinds.follow import Follow
from simyard.town.rules.errands.kinds.go_home import GoHome
from simyard.town.rules.errands.kinds.inspect import Inspect
from simyard.town.rules.errands.kinds.invite import Invite
from simyard.town.rules.errands.kinds.look_around import LookAround
from simyard.town.rules.errands.kinds.meet import Meet
from simyard.town.rules.errands.kinds.meet_at import MeetAt
from simyard.town.rules.errands.kinds.message import CarryMessage
from simyard.town.rules.errands.kinds.receive import Receive
from simyard.town.rules.errands.kinds.recipe import FollowRecipe
from simyard.town.rules.errands.kinds.recruit import Recruit
from simyard.town.rules.errands.kinds.report import ReportBack
from simyard.town.rules.errands.kinds.serve import Serve
from simyard.town.rules.errands.kinds.use import Use
from simyard.town.rules.errands.kinds.visit import Visit
from simyard.town.rules.errands.kinds.wait import Wait
from simyard.town.state.scenario import Scenario

# What anyone can ask for. A request is read by the first kind whose wording fits it.
ERRAND_KINDS: dict[str, StepKind] = {
    kind.name: kind
    for kind in (
        *(Deliver(), Buy(), CarryMessage(), Ask(), GoHome(), Visit(), LookAround(), Follow()),
        *(Meet(), MeetAt(), Invite(), Inspect(), Use(), Wait(), ReportBack()),
    )
}
# What only a project's stages can use.
PROJECT_KINDS: dict[str, StepKind] = {kind.name: kind for kind in (Recruit(), Receive(), Serve())}
RECIPE = FollowRecipe()


def kinds_in(scenario: Scenario) -> dict[str, StepKind]:
    """All that can be asked for in a town. Its own recipe, project or action replaces a built-in kind of that name."""
    return ERRAND_KINDS | {undertaking.id: FollowRecipe(undertaking) for undertaking in scenario.undertakings}


def kind_of(name: str, scenario: Scenario | None = None) -> StepKind:
    """Returns the kind of step with this name.

    Any name that is not built in is the id of one of the scenario's own recipes, projects or actions.
    """
    own = next((entry for entry in scenario.undertakings if entry.id == name), None) if scenario else None
    return FollowRecipe(own) if own else ERRAND_KINDS.get(name) or PROJECT_KINDS.get(name) or RECIPE
