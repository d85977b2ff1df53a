"""An errand's life: it is made, given steps, started and ended."""

from collections.abc import Iterable
from typing import cast

from simyard.people import importance
from simyard.town.rules.body import walking
from simyard.town.rules.social import meetings, talks
from simyard.town.state.errand_values import ErrandAction, StepData
from simyard.town.state.rows import ENDED, Errand, Person
from simyard.town.state.scenario import HOST, Step
from simyard.town.state.town_state import TownState

MAX_ENDED_KEPT = 50  # in the state, which must not grow for ever; the database keeps them all


def create(world: TownState, resident: Person, giver: Person, text: str, status: str) -> Errand:
    return world.add(Errand(world.new_id("errand"), resident.id, giver.id, text, status, created=world.now))


def set_steps(world: TownState, errand: Errand, given: Iterable[Step | StepData], interpreted_by: str) -> None:
    """Gives an errand its steps. Each becomes one action, or a project's stages."""
    steps = list(map(Step.model_validate, given))
    errand.steps = [step.as_data() for step in steps]
    errand.interpreted_by = interpreted_by
    actions = []
    for number, step in enumerate(steps):
        project = world.setting.projects.get(step.kind)
        for stage in project.stages if project else [step]:
            fields = _moved(stage, step) if project and is_gathering(stage) else stage.as_data()
            action = cast(ErrandAction, {**fields, "step": number})
            if project:
                action["project"] = project.id
            if stage.person == HOST:
                action["person"] = errand.giver
            actions.append(action)
    errand.actions = actions


def is_gathering(stage: Step) -> bool:
    return bool(stage.guests or stage.guest_count)


def _moved(gathering: Step, step: Step) -> StepData:
    """Returns a project's gathering, at the place and time that the step gives, if it gives any."""
    changes: dict[str, object] = {"place": step.place or gathering.place}
    if step.at or step.minutes:
        changes |= {"at": step.at, "minutes": step.minutes, "tomorrow": step.tomorrow}
    return gathering.model_copy(update=changes).as_data()


def start(world: TownState, errand: Errand) -> None:
    person = world.people[errand.resident]
    errand.status = "running"
    errand.blocker = ""
    errand.blocked_since = None
    person.errand = errand.id
    person.planning = None
    person.asleep = False
    release(world, person)
    world.log("errand_started", person.id, f"{person.name} started: {errand.text}", errand=errand.id)


def end(world: TownState, errand: Errand, status: str, reason: str = "") -> None:
    """Ends an errand, with its helper's errand and, unless all went well, its meeting."""
    if errand.status in ENDED:
        return
    person = world.people[errand.resident]
    errand.status = status
    errand.blocker = reason
    errand.ended = world.now
    text = f"{person.name}'s errand is {status.replace('_', ' ')}: {reason or errand.text}"
    world.log(f"errand_{status}", person.id, text, errand=errand.id)
    if person.errand == errand.id:
        person.errand = None
        person.doing = ""
        release(world, person)
        text = f'The errand "{errand.text}" for {world.people[errand.giver].name} was {status}. {reason}'.strip()
        world.remember(person, "did", text, importance.OCCASION, errand.giver)
    if helping := world.errands.get(errand.helper_errand or ""):
        end(world, helping, "cancelled", "What it was for has stopped.")
    if status != "completed" and (meeting := world.meetings.get(errand.meeting or "")):
        meetings.close(world, meeting, "cancelled")
    world.archive(errand)
    under_way = {key for key, other in world.errands.items() if other.status not in ENDED}
    finished = [other for other in world.errands.values() if under_way.isdisjoint((other.id, other.parent))]
    for old in sorted(finished, key=lambda other: other.ended or 0)[:-MAX_ENDED_KEPT]:
        world.remove(old)


def release(world: TownState, person: Person) -> None:
    """Stops whatever someone is doing."""
    talks.leave(world, person)
    walking.halt(person)
    walking.stop_using(world, person)
    world.wake_after(person, 0)
