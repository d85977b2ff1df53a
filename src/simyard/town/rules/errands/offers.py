"""What passes between a player and a resident before an errand starts: the reading, a question back, or a refusal."""

from pydantic import ValidationError

from simyard.town.rules.errands import lifecycle
from simyard.town.rules.errands.kinds import kind_of
from simyard.town.rules.errands.kinds.base import Slot
from simyard.town.rules.errands.mentions import Mentions
from simyard.town.rules.errands.step_checker import StepChecker
from simyard.town.rules.errands.wording import example_for, reading_of
from simyard.town.rules.social import senses
from simyard.town.rules.social.thinking import think_for_player
from simyard.town.state.errand_values import StepData
from simyard.town.state.rows import Errand, Person
from simyard.town.state.scenario import Step
from simyard.town.state.town_state import TownState
from simyard.town.state.values import Answer

AWAITS_PLAYER = ("proposed", "asking")
MAX_SPARE_WORDS = 1  # beside the name or time in a line that answers a question, as in "Noah, please"


def offer(world: TownState, resident: Person, player: Person, text: str, steps: list[StepData], by: str) -> Errand:
    """Has a resident offer an errand, for the player to accept. Steps that lack something get a question back."""
    errand = lifecycle.create(world, resident, player, text, "proposed")
    lifecycle.set_steps(world, errand, steps, by)
    _put_to_player(world, errand)
    return errand


def open_offer(world: TownState, resident: Person, player: Person, status: str = "proposed") -> Errand | None:
    """The errand that waits for this player's yes, or with the status "asking" for an answer."""
    wanted = (status, resident.id, player.id)
    return next((old for old in world.errands.values() if (old.status, old.resident, old.giver) == wanted), None)


def take_on(world: TownState, errand: Errand, by: str = senses.BY_RULES) -> None:
    """Starts the errand, unless the resident has another."""
    resident = world.people[errand.resident]
    giver = world.people[errand.giver]
    if resident.errand:
        senses.speak(world, resident, giver, "I am in the middle of another errand.", by=by)
        return lifecycle.end(world, errand, "declined", f"{resident.name} already has an errand.")
    senses.speak(world, resident, giver, "Leave it with me.", by=by)
    return lifecycle.start(world, errand)


def hear_request(world: TownState, errand: Errand) -> None:
    """Acts on a request that the player has just made in person."""
    if not errand.steps:
        errand.status = "interpreting"
        think_for_player(world, world.people[errand.resident], "errand", errand=errand.id)
    elif gap_in(world, errand.steps):
        _put_to_player(world, errand)
    else:
        take_on(world, errand)


def read_by_mind(world: TownState, resident: Person, player: Person, text: str) -> Errand:
    """Has the resident's mind read something that was said in conversation as a request."""
    errand = lifecycle.create(world, resident, player, text, "interpreting")
    hear_request(world, errand)
    return errand


def take_reading(world: TownState, errand: Errand, answer: Answer, by: str) -> None:
    """Checks the steps that a mind made of a request, and shows them to the player. It never starts them."""
    resident = world.people[errand.resident]
    steps = answer.get("steps", [])
    why = objection_to(world, resident, steps) if steps else answer.get("why", "I could not make that out.")
    lifecycle.set_steps(world, errand, [] if why else steps, by)
    if not why:
        return _read_back(world, errand)
    refuse(world, errand, why)
    senses.speak(world, resident, world.people[errand.giver], errand.blocker, by=by)
    return None


def refuse(world: TownState, errand: Errand, why: str) -> None:
    """Ends a request that cannot be read, with the cause and an example of one that can."""
    example = example_for(world, world.people[errand.resident])
    lifecycle.end(world, errand, "not_understood", f'{why} Try something like "{example}", or build the errand.')


def objection_to(world: TownState, resident: Person, steps: list[StepData]) -> str | None:
    """Why the resident cannot be given these steps. A blank that can still be filled is no objection."""
    scenario = world.setting.scenario
    checker = StepChecker.of(scenario, world.people)
    for step in steps:
        try:
            fault = checker.fault_in(Step.model_validate(step), may_have_gaps=True)
        except ValidationError as error:
            first = error.errors()[0]
            fault = f"`{first['loc'][0]}`: {first['msg'].lower()}"
        if fault:
            return f"That cannot be done: {fault}."
        if resident.id in (step.get("person"), *step.get("guests", ())):
            return f"{resident.name} cannot be sent to {resident.name}."
        if objection := kind_of(step["kind"], scenario).objection(step, world, resident):
            return objection
    return None


def gap_in(world: TownState, steps: list[StepData]) -> tuple[int, Slot] | None:
    """The first step that lacks something, by its number, and what it lacks."""
    for number, step in enumerate(steps):
        if slot := kind_of(step["kind"], world.setting.scenario).gap_in(step):
            return number, slot
    return None


def answer_question(world: TownState, errand: Errand, text: str) -> str | None:
    """Fills the errand's first blank from the player's answer. Returns why it cannot, and then changes nothing."""
    resident = world.people[errand.resident]
    gap = gap_in(world, errand.steps)
    assert gap
    number, slot = gap
    filled = Mentions(world, resident, world.people[errand.giver], text).fill(errand.steps[number], slot, text)
    if not filled:
        return f'I cannot make anything of "{text[:80]}". {slot.question}'
    steps = list(errand.steps)
    steps[number] = kind_of(filled["kind"], world.setting.scenario).as_meant(filled, errand.giver)
    if objection := objection_to(world, resident, steps):
        return objection
    lifecycle.set_steps(world, errand, steps, errand.interpreted_by)
    _read_back(world, errand)
    return None


def takes_answer(world: TownState, resident: Person, player: Person, text: str) -> bool:
    """Takes a line of conversation as the answer to the resident's open question, if it is just that."""
    errand = open_offer(world, resident, player, "asking")
    gap = gap_in(world, errand.steps) if errand else None
    if not (errand and gap):
        return False
    if gap[1].field in ("person", "place", "item", "thing", "guests"):
        is_more = len(Mentions(world, resident, player, text).other_words) > MAX_SPARE_WORDS or text.endswith("?")
        if is_more:
            return False
    return answer_question(world, errand, text) is None


def _read_back(world: TownState, errand: Errand) -> None:
    _put_to_player(world, errand)
    if errand.status == "proposed":
        words = f"{reading_of(world, errand.steps)}. Shall I?"
        senses.speak(world, world.people[errand.resident], world.people[errand.giver], words, by=errand.interpreted_by)


def _put_to_player(world: TownState, errand: Errand) -> None:
    """Leaves the errand waiting for a yes, or for an answer. Only the newest between two people stands."""
    resident = world.people[errand.resident]
    for old in list(world.errands.values()):
        if (
            old is not errand
            and old.status in AWAITS_PLAYER
            and (old.resident, old.giver) == (resident.id, errand.giver)
        ):
            lifecycle.end(world, old, "cancelled", "A newer proposal replaced it.")
    gap = gap_in(world, errand.steps)
    errand.status = "asking" if gap else "proposed"
    errand.blocker = gap[1].question if gap else ""
    if gap:
        senses.speak(world, resident, world.people[errand.giver], errand.blocker)
    else:
        world.log("errand_proposed", resident.id, f"{resident.name} offers: {errand.text}", errand=errand.id)
