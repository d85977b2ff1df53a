"""Gives one errand, and runs the town until it ends."""

from typing import TypedDict

from simyard.town.play.speaking import first_player
from simyard.town.session import Town
from simyard.town.state.clock import DAY, MINUTE
from simyard.town.state.rows import ENDED

GIVE_UP_AFTER_S = 10 * MINUTE  # of being blocked; what can clear by itself has cleared by then
MAX_ERRAND_S = 14 * DAY  # enough for a garden to ripen


class ErrandReport(TypedDict):
    """What `simyard town ask --json` prints."""

    status: str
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


def ask(town: Town, resident: str, text: str) -> ErrandReport:
    """Gives a resident an errand, and runs the town until it ends. A visitor joins to ask, if there is no player."""
    town.mind.doubles_pauses = True
    began = town.world.now
    first_player(town)
    key = town.command(type="assign", resident=resident, text=text)["errand"]
    town.run(MAX_ERRAND_S, lambda: _has_ended(town, key))
    errand = town.errand(key)
    usage = town.mind.status()
    unfinished = {action["step"] for action in errand["actions"][errand["done"] :]}
    steps = list[dict[str, object]]()
    for number, step in enumerate(errand["steps"]):
        evidence = [proof for proof in errand["evidence"] if proof["step"] == number]
        steps.append({**step, "done": number not in unfinished, "evidence": evidence})
    return ErrandReport(
        status=errand["status"] if errand["status"] in ("completed", "not_understood") else "blocked",
        steps=steps,
        errand=key,
        errand_status=errand["status"],
        blocker=errand["blocker"] or None,
        interpreted_by=errand["interpreted_by"],
        mind=town.mind.label,
        stand_in=town.mind.stand_in,
        decisions=usage["decisions"],
        fallbacks=usage["fallbacks"],
        sim_seconds=town.world.now - began,
    )


def _has_ended(town: Town, key: str) -> bool:
    errand = town.world.errands[key]
    is_stuck = errand.status == "blocked" and town.world.now - (errand.blocked_since or 0) >= GIVE_UP_AFTER_S
    return errand.status in ENDED or is_stuck
