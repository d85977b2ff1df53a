"""For programs that play a town with no clock: says something, and lets the player walk over to say it."""

from typing import Any

from simyard.town.clock import HOUR
from simyard.town.town import Town

WALK_OVER_S = 2 * HOUR


def say_in_person(town: Town, player: str, kind: str, resident: str, text: str) -> dict[str, Any]:
    answer = town.command(type=kind, player=player, resident=resident, text=text)
    town.run(WALK_OVER_S, lambda: not town.world.people[player].requests)
    return answer
