"""Has a town's residents play a meeting or a game, and notes what they did. It only reads the town."""

from simyard.errors import SimyardError
from simyard.town.experiments import asking
from simyard.town.experiments.asking import Ask, Response
from simyard.town.experiments.assignment import Conditions
from simyard.town.experiments.groups.design import PAYOFF, Group
from simyard.town.experiments.groups.game import Game, Place, Turn, place_of, play
from simyard.town.experiments.groups.seating import seated
from simyard.town.experiments.groups.subject import Answer, Entry, MissingMove
from simyard.town.experiments.groups.wording import in_words, question_for
from simyard.town.experiments.measurements import Measurements
from simyard.town.session import Town
from simyard.town.state.expressions import ActionError, evaluate
from simyard.town.state.rows import Person

NOT_MADE = f"{asking.NOBODY} (it rests on something that is missing)"


def play_in(town: Town, group: Group, conditions: Conditions, measured: Measurements) -> list[Game]:
    """Plays the group. Every line goes to the transcript, and every measure to the answers."""
    players = Players(town, group, conditions)
    games = play(group, len(players.members), players.move)
    for game in games:
        _note(game, players, measured)
    return games


class Players:
    """The members of each game, and the moves that their minds have made."""

    def __init__(self, town: Town, group: Group, conditions: Conditions) -> None:
        self._town = town
        self.members = seated(town, group, conditions)
        self._responses: dict[Place, Response] = {}

    def move(self, turns: list[Turn]) -> list[Answer]:
        mind = self._town.mind
        if mind.config.model:
            responses = asking.ask_all(self._town, [self._question(turn) for turn in turns])
        else:
            responses = [self.by_rule(turn) for turn in turns]
        mind.count_decisions(response.by for response in responses)
        self._responses.update(zip(map(place_of, turns), responses, strict=True))
        return [response.answer for response in responses]

    def by_rule(self, turn: Turn) -> Response:
        town = self._town
        person = self._mover(turn)
        try:
            value = evaluate(turn.step.rule or "", *town.plugins.subjects(town.world, person, {}), group=turn.subject())
            if value is None:
                return Response(None, NOT_MADE)
            answer = asking.answer_from_rule(turn.step, value)
            return Response(answer, town.mind.label, off_scale=asking.off_scale(turn.step, value))
        except MissingMove:
            return Response(None, NOT_MADE)
        except (ActionError, SimyardError) as error:
            raise SimyardError(f"the rule of the step {turn.step.id}, for {person.name}: {error}") from None

    def response_to(self, entry: Entry, game: Game) -> Response:
        """Gives a line of a transcript with its maker. A result or a payoff is by the mind that made the moves."""
        otherwise = Response(entry.answer, NOT_MADE if entry.answer is None else self._town.mind.label)
        return self._responses.get(Place(game.number, entry.round, entry.step, entry.seat), otherwise)

    def _question(self, turn: Turn) -> Ask:
        text = question_for(turn, [person.name for person in self.members[turn.game.number - 1]])
        about = f"{turn.game.group.measure_of(turn.step.id)}, round {turn.round}"
        return Ask(self._mover(turn), text, turn.step, about, "group")

    def _mover(self, turn: Turn) -> Person:
        return self.members[turn.game.number - 1][turn.seat]


def _note(game: Game, players: Players, measured: Measurements) -> None:
    group = game.group
    members = [person.id for person in players.members[game.number - 1]]
    seats = group.seats
    kinds = {step.id: str(step.kind) for step in group.steps} | {PAYOFF: PAYOFF}
    for entry in game.entries:
        response = players.response_to(entry, game)
        role = None if entry.seat is None else seats[entry.seat]
        resident = None if entry.seat is None else members[entry.seat]
        measured.add_line(
            group=group.id,
            game=game.number,
            round=entry.round,
            step=entry.step,
            measure=group.measure_of(entry.step, role),
            kind=kinds[entry.step],
            resident=resident,
            role=role.id if role else None,
            answer=None if entry.answer is None else in_words(entry.answer),
            value=None if isinstance(entry.answer, str) else entry.answer,
            by=response.by,
            seen_by=";".join(members[seat] for seat in sorted(entry.seen_by)),
            chances=response.chances,
        )
        if kinds[entry.step] != "speech":
            # A result is a measure of each member, so that subgroups can differ on it.
            for measured_on in [resident] if resident else members:
                measured.add_answer(measured_on, group.measure_of(entry.step, role), response)
