"""Gives one errand as a player, and runs the town until it ends. It is for programs with no clock."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypedDict

from simyard.town.play.speaking import WALK_OVER_S, first_player
from simyard.town.rules.errands.wording import in_words
from simyard.town.session import Town
from simyard.town.state.clock import DAY, MINUTE
from simyard.town.state.rows import ENDED, Errand

GIVE_UP_AFTER_S = 10 * MINUTE  # of being blocked; what can clear by itself has cleared by then
MAX_ERRAND_S = 14 * DAY  # enough for a garden to ripen


class ErrandReport(TypedDict):
    """What `simyard town ask --json` prints."""

    status: str
    reading: list[str]
    question: str | None
    steps: list[dict[str, object]]
    errand: str
    errand_status: str
    blocker: str | None
    interpreted_by: str
    mind: str
    stand_in: bool
    decisions: int
    fallbacks: int
    sim_seconds: int


def ask(
    town: Town,
    resident: str,
    text: str | None,
    steps: Sequence[Mapping[str, object]] = (),
    *,
    answer: Callable[[str], str | None] = lambda question: None,
    confirm: Callable[[list[str]], bool] = lambda reading: True,
) -> ErrandReport:
    """Gives a resident an errand, and runs the town until it ends. A visitor joins to ask, if there is no player.

    `answer` replies to a question back, or gives None. `confirm` sees a reading that waits for the player's yes.
    """
    town.mind.doubles_pauses = True
    model = town.mind.config.model
    # A model in this process takes seconds over each thought, and the whole town thinks while the errand runs.
    town.mind.answers_only_players = bool(model and model.runs_in_process)
    try:
        return _see_through(town, {"resident": resident, "text": text, "steps": steps or None}, answer, confirm)
    finally:
        town.mind.answers_only_players = False


def _see_through(
    town: Town, request: dict[str, object], answer: Callable[[str], str | None], confirm: Callable[[list[str]], bool]
) -> ErrandReport:
    began = town.world.now
    first_player(town)
    errand = town.world.errands[town.command(None, type="assign", **request)["errand"]]
    await_reading(town, errand)
    while errand.status == "asking" and (words := answer(errand.blocker)):
        town.command(type="answer", errand=errand.id, text=words)
    if errand.status == "proposed":
        town.command(type="accept" if confirm(reading(town, errand)) else "cancel", errand=errand.id)
    run_and_attend(town, errand.giver, MAX_ERRAND_S, lambda: _has_stopped(town, errand))
    return _report(town, errand, began)


def reading(town: Town, errand: Errand) -> list[str]:
    """Each step of the errand in words."""
    return [in_words(town.world, step) for step in errand.steps]


def await_reading(town: Town, errand: Errand) -> None:
    """Runs the town while the player walks over, and the request is read."""
    town.run(WALK_OVER_S, lambda: errand.status not in ("approaching", "interpreting"))


def run_and_attend(town: Town, player: str, seconds: float, until: Callable[[], bool] = lambda: False) -> None:
    """Runs the town, and walks the player to each meeting that they have agreed to, once its time has come."""
    end = town.world.now + seconds
    set_off_for: set[str] = set()

    def due() -> set[str]:
        world = town.world
        return {key for key in world.people[player].meetings if world.meetings[key].at <= world.now} - set_off_for

    town.run(seconds, lambda: until() or bool(due()))
    while due() and not until():
        key = min(due())
        set_off_for.add(key)
        town.command(type="walk", player=player, place=town.world.meetings[key].place)
        town.run(end - town.world.now, lambda: until() or bool(due()))


def _has_stopped(town: Town, errand: Errand) -> bool:
    is_stuck = errand.status == "blocked" and town.world.now - (errand.blocked_since or 0) >= GIVE_UP_AFTER_S
    return errand.status in (*ENDED, "asking") or is_stuck


def _report(town: Town, errand: Errand, began: int) -> ErrandReport:
    usage = town.mind.status()
    unfinished = {action["step"] for action in errand.actions[errand.done :]}
    steps = list[dict[str, object]]()
    for number, step in enumerate(errand.steps):
        evidence = [proof for proof in errand.evidence if proof["step"] == number]
        steps.append({**step, "done": number not in unfinished, "evidence": evidence})
    statuses = {"completed": "completed", "not_understood": "not_understood", "asking": "not_understood"}
    return ErrandReport(
        status=statuses.get(errand.status, "blocked"),
        reading=reading(town, errand),
        question=errand.blocker if errand.status == "asking" else None,
        steps=steps,
        errand=errand.id,
        errand_status=errand.status,
        blocker=errand.blocker or None,
        interpreted_by=errand.interpreted_by,
        mind=town.mind.label,
        stand_in=town.mind.stand_in,
        decisions=usage["decisions"],
        fallbacks=usage["fallbacks"],
        sim_seconds=town.world.now - began,
    )
