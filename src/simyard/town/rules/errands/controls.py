"""What a player's commands do to errands. Each raises ErrandRefused before it has changed anything."""

from collections.abc import Mapping, Sequence

from simyard.errors import SimyardError
from simyard.town.rules.errands import lifecycle, offers
from simyard.town.rules.errands.built_steps import built_step
from simyard.town.rules.errands.kinds import kind_of
from simyard.town.rules.errands.request_parser import MAX_CHARS, RequestParser, forbidding_word
from simyard.town.rules.errands.wording import reading_of
from simyard.town.rules.social.senses import BY_RULES
from simyard.town.state.rows import Errand, Person
from simyard.town.state.town_state import TownState

BY_PLAYER = "player"  # who read steps that were built


class ErrandRefused(SimyardError):
    """The errand is in no state for this command."""


def assign(world: TownState, resident: Person, player: Person, text: str, parser: RequestParser | None) -> Errand:
    """Makes an errand of a request. What the parser cannot read in full is left for the model, or else refused."""
    _require_free(world, resident)
    errand = lifecycle.create(world, resident, player, text, "approaching")
    parsed = parser.parse(text, resident.id, player.id, may_have_gaps=True) if parser else None
    steps = [step.as_data() for step in parsed or ()]
    has_model = world.meta.thoughts_per_hour > 0
    if has_model and offers.gap_in(world, steps):
        steps = []
    why = offers.objection_to(world, resident, steps)
    if word := None if steps else forbidding_word(text):
        why = f'"{word}" says what not to do, and an errand is something to do.'
    elif not steps and not has_model:
        word = parser.stopping_word(text, resident.id, player.id) if parser else text
        why = f'With no model I follow only plain requests, and "{word}" stopped me.'
    lifecycle.set_steps(world, errand, [] if why else steps, BY_RULES)
    if why:
        offers.refuse(world, errand, why)
    return errand


def assign_built(
    world: TownState,
    resident: Person,
    player: Person,
    given: Sequence[Mapping[str, object]],
    text: str | None,
    parser: RequestParser,
) -> Errand:
    """Makes an errand of steps that the player chose. With no `text`, the steps' own wording is what is said."""
    _require_free(world, resident)
    try:
        steps = [built_step(step, world.setting.scenario, parser, player.id) for step in given]
    except SimyardError as fault:
        raise ErrandRefused(str(fault)) from None
    if objection := offers.objection_to(world, resident, steps):
        raise ErrandRefused(objection)
    errand = lifecycle.create(world, resident, player, text or reading_of(world, steps)[:MAX_CHARS], "approaching")
    lifecycle.set_steps(world, errand, steps, BY_PLAYER)
    return errand


def answer(world: TownState, errand: Errand, text: str) -> None:
    if why := offers.answer_question(world, errand, text):
        raise ErrandRefused(why)


def start(world: TownState, errand: Errand) -> None:
    _require_free(world, world.people[errand.resident])
    lifecycle.start(world, errand)


def pause(world: TownState, errand: Errand) -> None:
    if errand.parent:
        raise ErrandRefused("a helper's errand cannot be paused on its own")
    if any(kind_of(action["kind"], world.setting.scenario).has_meeting for action in errand.actions[errand.done :]):
        raise ErrandRefused("an errand with a meeting at a fixed time can be cancelled, but not paused")
    person = world.people[errand.resident]
    errand.status = "paused"
    person.errand = None
    person.doing = ""
    lifecycle.release(world, person)
    world.log("errand_paused", person.id, f"{person.name} set aside: {errand.text}", errand=errand.id)


def _require_free(world: TownState, resident: Person) -> None:
    if resident.errand:
        task = world.errands[resident.errand].text[:80]
        raise ErrandRefused(f'{resident.name} is busy with "{task}"; pause or cancel it first')
