"""The kinds of step that an errand is made of, one to a file. To add one, write its file and list it here.

Like the rules, steps do no I/O and know no model.
"""

import pkgutil

from simyard.town.rules.errands.kinds.base import StepKind
from simyard.town.rules.errands.kinds.recipe import FollowRecipe


def _by_name(*locations: str) -> dict[str, StepKind]:
    kinds = (pkgutil.resolve_name(f"{__name__}.{location}")() for location in locations)
    return {kind.name: kind for kind in kinds}


# What anyone can ask for. A request is read by the first kind whose wording fits it.
ERRAND_KINDS = _by_name(
    "deliver:Deliver",
    "visit:Visit",
    "meet:Meet",
    "wait:Wait",
    "report:ReportBack",
    "inspect:Inspect",
    "use:Use",
    "invite:Invite",
    "buy:Buy",
)
# What only a project's stages can use.
PROJECT_KINDS = _by_name("recruit:Recruit", "receive:Receive", "serve:Serve")
RECIPE = FollowRecipe()


def kind_of(name: str) -> StepKind:
    """Any name that is not built in is the id of one of the scenario's own recipes or projects."""
    return ERRAND_KINDS.get(name) or PROJECT_KINDS.get(name) or RECIPE
