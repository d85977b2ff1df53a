"""`group`, as the expressions of a meeting or a game see it."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from simyard.town.experiments.groups.design import PAYOFF, Group
from simyard.town.state.values import Value

Answer = str | float | None  # None is a move that nobody made, or what rests on one


class Entry(NamedTuple):
    """One line of a transcript: a speech, a choice, a result or a payoff."""

    round: int
    step: str
    seat: int | None  # a result has none
    answer: Answer
    seen_by: frozenset[int]


class MissingMove(Exception):
    """An expression read a move that nobody made."""


class GroupSubject:
    """Reads the given entries. A step that is still to come in this round is read from the round before."""

    def __init__(self, group: Group, entries: Sequence[Entry], round: int, step: str, seat: int | None) -> None:
        order = [*(step.id for step in group.steps), PAYOFF]
        self._rounds = {name: round if place < order.index(step) else round - 1 for place, name in enumerate(order)}
        self._entries = entries
        self._seat = seat
        self._values = group.values_for(seat, round)

    def __getattr__(self, name: str) -> Value:
        """Gives a value of the group's, the member's own move at a step, or else the step's only move."""
        if name in self._values:
            return self._values[name]
        return self._one_move(name, self._entries_of(name))

    def last(self, step: str) -> Value:
        """Reads a step as group.STEP does, but in the last round in which it was played."""
        entries = [entry for entry in self._entries if entry.step == step]
        return self._one_move(step, [entry for entry in entries if entry.round == entries[-1].round])

    def count(self, step: str, answer: Value | None = None) -> int:
        """Counts the moves at a step, or those that gave this answer."""
        return sum(answer is None or move == answer for move in _moves(self._entries_of(step)))

    def sum(self, step: str) -> float:
        return sum(self._numbers(step))

    def mean(self, step: str) -> float:
        return fmean(self._numbers(step))

    def min(self, step: str) -> float:
        return min(self._numbers(step))

    def max(self, step: str) -> float:
        return max(self._numbers(step))

    def _one_move(self, step: str, entries: list[Entry]) -> Value:
        moves = _moves([entry for entry in entries if entry.seat == self._seat] or entries)
        if len(moves) != 1:
            advice = "use sum, mean or count" if moves else "test group.round or group.count first, or use group.last"
            raise ValueError(f"there are {len(moves)} moves at {step} here; {advice}")
        return moves[0]

    def _numbers(self, step: str) -> list[float]:
        return [float(move) for move in _moves(self._entries_of(step))]

    def _entries_of(self, step: str) -> list[Entry]:
        if step not in self._rounds:
            raise ValueError(f"there is no step {step}")
        return [entry for entry in self._entries if entry.step == step and entry.round == self._rounds[step]]


def _moves(entries: list[Entry]) -> list[str | float]:
    moves = [entry.answer for entry in entries if entry.answer is not None]
    if len(moves) < len(entries):
        raise MissingMove
    return moves
