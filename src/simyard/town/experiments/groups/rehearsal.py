"""Refuses a meeting or a game that could not be played, before any run begins."""

from simyard.errors import SimyardError
from simyard.town.experiments.assignment import Conditions
from simyard.town.experiments.groups.checks import faults_of
from simyard.town.experiments.groups.design import Group
from simyard.town.experiments.groups.game import Turn, play
from simyard.town.experiments.groups.playing import Players
from simyard.town.experiments.groups.subject import Answer
from simyard.town.session import Town


def rehearse(town: Town, group: Group, conditions: Conditions, *, is_offline: bool) -> None:
    """Checks the group, and plays one game of it that is then thrown away. It asks no model."""
    for fault in faults_of(group):
        raise SimyardError(fault)
    for step in (step for step in group.steps if is_offline and step.ask and not step.rule):
        raise SimyardError(f"the offline mind cannot make the move {step.id}; give that step a `rule`, or use a model")
    players = Players(town, group, conditions)
    selections = (group.who and group.who.where, *(role.where for role in group.roles))
    if not players.members and not any(selections):  # a `where` may come true later in the run
        raise SimyardError(f"too few residents are there to fill one group of {len(group.seats)}")

    def move(turns: list[Turn]) -> list[Answer]:
        return [players.by_rule(turn).answer if is_offline and players.members else _any_move(turn) for turn in turns]

    play(group, 1, move)


def _any_move(turn: Turn) -> Answer:
    step = turn.step
    if step.kind == "speech":
        return "Hello."
    return step.choices[0] if step.choices else step.points[-1] if step.scale else 1
