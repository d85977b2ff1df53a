"""The rules of a meeting or a game: who moves when, what each sees, and what each earns. It knows seats, not people."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from simyard.errors import SimyardError
from simyard.town.experiments.groups.design import PAYOFF, Group, Step
from simyard.town.experiments.groups.subject import Answer, Entry, GroupSubject, MissingMove
from simyard.town.rules.activities.subjects import MAX_NUMBER
from simyard.town.state.expressions import ActionError, evaluate


class Game:
    """One group's play. `entries` is its transcript."""

    def __init__(self, group: Group, number: int) -> None:
        self.group = group
        self.number = number
        self.entries: list[Entry] = []
        self._seats = group.seats

    def turns(self, round: int, step: Step, seats: Sequence[int]) -> list["Turn"]:
        """Gives the turns of those seats that take the step, each with what it has seen so far."""
        turns = [Turn(self, round, step, seat, self._seen_from(seat)) for seat in seats]
        return [turn for turn in turns if step.is_for(self._seats[turn.seat]) and _is_due(step, turn.subject())]

    def add(self, round: int, step: Step, seat: int | None, answer: Answer) -> None:
        watchers = (other for other, role in enumerate(self._seats) if other == seat or step.is_seen_by(role))
        self.entries.append(Entry(round, step.id, seat, answer, frozenset(watchers)))

    def work_out(self, round: int, step: Step, result: str) -> None:
        subject = GroupSubject(self.group, self.entries, round, step.id, None)
        if _is_due(step, subject):
            self.add(round, step, None, _answer_of(result, subject, step.choices))

    def pay(self, round: int) -> None:
        for seat, role in enumerate(self._seats):
            if role.payoff:
                earned = _answer_of(role.payoff, GroupSubject(self.group, self.entries, round, PAYOFF, seat), ())
                self.entries.append(Entry(round, PAYOFF, seat, earned, frozenset([seat] if role.feedback else [])))

    def _seen_from(self, seat: int) -> tuple[Entry, ...]:
        return tuple(entry for entry in self.entries if seat in entry.seen_by)


@dataclass(frozen=True)
class Turn:
    """A move that is due. A prompt and a rule are both made from `seen` alone."""

    game: Game
    round: int
    step: Step
    seat: int
    seen: tuple[Entry, ...]

    def subject(self) -> GroupSubject:
        return GroupSubject(self.game.group, self.seen, self.round, self.step.id, self.seat)

    @property
    def can_be_played(self) -> bool:
        """False if the member was to be shown a result, or another's choice, and that is missing."""
        speeches = {step.id for step in self.game.group.steps if step.kind == "speech"}
        missing = (entry for entry in self.seen if entry.answer is None and entry.step not in speeches)
        return all(entry.seat == self.seat and entry.step != PAYOFF for entry in missing)


class Place(NamedTuple):
    """Where a move is in a group's play."""

    game: int
    round: int
    step: str
    seat: int | None


def place_of(turn: Turn) -> Place:
    return Place(turn.game.number, turn.round, turn.step.id, turn.seat)


def play(group: Group, count: int, move: Callable[[list[Turn]], list[Answer]]) -> list[Game]:
    """Plays `count` games side by side. `move` answers turns that do not depend on each other, or gives None."""
    games = [Game(group, number) for number in range(1, count + 1)]
    for round in range(1, group.rounds + 1):
        for step in group.steps:
            _play_step(games, round, step, move)
        for game in games:
            game.pay(round)
    return games


def _play_step(games: list[Game], round: int, step: Step, move: Callable[[list[Turn]], list[Answer]]) -> None:
    if step.result:
        for game in games:
            game.work_out(round, step, step.result)
        return
    seats = range(len(games[0].group.seats) if games else 0)
    # Members speak one after another. They choose at once, so that no choice is seen before all are made.
    for movers in [[seat] for seat in seats] if step.kind == "speech" else [list(seats)]:
        turns = [turn for game in games for turn in game.turns(round, step, movers)]
        playable = [turn for turn in turns if turn.can_be_played]
        answers = dict(zip(map(place_of, playable), move(playable), strict=True))
        for turn in turns:
            turn.game.add(round, step, turn.seat, answers.get(place_of(turn)))


def _is_due(step: Step, subject: GroupSubject) -> bool:
    try:
        return not step.when or bool(_evaluated(step.when, subject))
    except MissingMove:
        return True  # so that its answers count as missing, and not as never asked


def _answer_of(expression: str, subject: GroupSubject, choices: Sequence[str]) -> Answer:
    """Works out a result or a payoff. It is None if it rests on a missing move."""
    try:
        value = _evaluated(expression, subject)
    except MissingMove:
        return None
    if choices and value in choices:
        return str(value)
    if not choices and isinstance(value, int | float) and abs(value) <= MAX_NUMBER:
        return round(float(value), 9) + 0.0
    wanted = f"one of: {', '.join(choices)}" if choices else "a number"
    raise SimyardError(f"{expression} gave {value!r}, and must give {wanted}")


def _evaluated(expression: str, subject: GroupSubject) -> object:
    try:
        return evaluate(expression, None, None, group=subject)
    except ActionError as error:
        raise SimyardError(str(error)) from None
