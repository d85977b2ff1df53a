"""Needs. Energy and company run down, and hunger grows. Each goes from 0 to 100, and is brought up to date hourly."""

from simyard.town.state.clock import HOUR
from simyard.town.state.rows import Person
from simyard.town.state.town_state import TownState

# Each hour. A night's sleep restores a day's energy, and hunger comes about twice a day.
AWAKE, ASLEEP = {"energy": -4, "hunger": 9, "social": -6}, {"energy": 11, "hunger": 2, "social": 0}
HUNGRY_ABOVE, TIRED_BELOW = 75, 15  # where a need overrides the day's plan


def catch_up(world: TownState, person: Person) -> None:
    if hours := (world.now - person.needs_at) // HOUR:
        change = ASLEEP if person.asleep else AWAKE
        person.needs = {need: _bounded(level + hours * change[need]) for need, level in person.needs.items()}
        person.needs_at += hours * HOUR


def satisfy(world: TownState, person: Person, need: str, amount: int) -> None:
    catch_up(world, person)
    person.needs = person.needs | {need: _bounded(person.needs[need] + (-amount if need == "hunger" else amount))}


def most_pressing(person: Person) -> str | None:
    if person.needs["hunger"] > HUNGRY_ABOVE:
        return "hunger"
    return "energy" if person.needs["energy"] < TIRED_BELOW else None


def _bounded(level: int) -> int:
    return max(0, min(100, level))
