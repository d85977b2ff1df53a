"""Works through an errand's actions, and waits out whatever blocks them."""

from simyard.people import importance
from simyard.town.rules.activities.goods import Blocked, Failed
from simyard.town.rules.body import walking
from simyard.town.rules.errands import lifecycle
from simyard.town.rules.errands.kinds import kind_of
from simyard.town.rules.errands.kinds.base import StepStatus, Work
from simyard.town.state.clock import HOUR
from simyard.town.state.rows import ENDED, Errand, Person
from simyard.town.state.town_state import TownState

RETRY_S = 15  # soon enough that a player who clears the way sees the errand go on
GIVE_UP_S = 4 * HOUR  # outlasts a short closure or a shower, and still ends within the day


def work(world: TownState, person: Person, errand: Errand) -> bool:
    """Works on the errand's current action. Says whether that took the resident's turn."""
    action = errand.actions[errand.done]
    evidence_before = len(errand.evidence)
    try:
        helping = world.errands.get(errand.helper_errand or "")
        if helping and helping.status in ENDED and helping.status != "completed":
            raise Failed(f"The helper's errand was {helping.status}.")
        status = kind_of(action["kind"], world.setting.scenario).act(Work(world, person, errand, action))
    except Failed as failure:
        lifecycle.end(world, errand, "failed", str(failure))
        return True
    except Blocked as blocker:
        _block(world, person, errand, str(blocker))
        return True
    # Trying again is not progress: a search that keeps failing must still come to an end.
    if status is not StepStatus.BUSY or len(errand.evidence) > evidence_before:
        errand.blocked_since = None
    errand.status = "running"
    errand.blocker = ""
    if status is StepStatus.DONE:
        errand.done += 1
        errand.progress = {}
        walking.halt(person)
        if errand.done == len(errand.actions):
            lifecycle.end(world, errand, "completed")
    return status is not StepStatus.WAITING


def _block(world: TownState, person: Person, errand: Errand, reason: str) -> None:
    if errand.blocked_since is None:
        errand.blocked_since = world.now
        world.log("errand_blocked", person.id, reason, errand=errand.id)
        world.remember(person, "did", f"My errand was held up. {reason}", importance.ERRAND_WORK)
    errand.status = "blocked"
    errand.blocker = reason
    person.doing = "Held up"
    walking.halt(person)
    world.wake_after(person, RETRY_S)
    if world.now - errand.blocked_since >= GIVE_UP_S:
        lifecycle.end(world, errand, "failed", reason)
