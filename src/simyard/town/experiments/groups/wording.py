"""Words a turn for the member whose turn it is: the rules, what they have seen, and the question."""

from collections.abc import Mapping, Sequence

from simyard.town.experiments.groups.design import FIELD, PAYOFF, Group
from simyard.town.experiments.groups.game import Turn
from simyard.town.experiments.groups.subject import Entry

_SHOWN_AS = {"speech": '{who} said: "{answer}"', "choice": "{who} chose {answer}.", "result": "The result is {answer}."}


def question_for(turn: Turn, names: Sequence[str]) -> str:
    """Gives the whole text of a turn. `names` has a name for each seat."""
    group = turn.game.group
    values = group.values_for(turn.seat, turn.round)
    labels = list(names) if group.names else _anonymous_names(group)
    labels[turn.seat] = "You"
    lines = [_filled(text, values) for text in (group.instructions, group.seats[turn.seat].brief) if text]
    for round in range(1, turn.round + 1):
        if group.rounds > 1:
            lines.append(f"Round {round}:")
        seen = (entry for entry in turn.seen if entry.round == round and entry.answer is not None)
        lines += [_line(group, entry, labels) for entry in seen]
    return "\n".join([*lines, _filled(turn.step.ask or "", values)])


def in_words(value: object) -> str:
    """Words a number plainly, and a text on one line, so that a speech cannot pass for other lines."""
    return f"{value:.12g}" if isinstance(value, float) else " ".join(str(value).split())


def _anonymous_names(group: Group) -> list[str]:
    """Names each seat by its role, as in "The proposer" or "Member 2"."""
    return [
        f"{role.id.capitalize()} {number}" if role.count > 1 else f"The {role.id}"
        for role in group.roles
        for number in range(1, role.count + 1)
    ]


def _line(group: Group, entry: Entry, labels: Sequence[str]) -> str:
    if entry.step == PAYOFF and entry.seat is not None:
        template = group.seats[entry.seat].feedback or ""
    else:
        step = next(step for step in group.steps if step.id == entry.step)
        template = step.shown_as or _SHOWN_AS[step.kind]
    who = "" if entry.seat is None else labels[entry.seat]
    answer = round(entry.answer, 2) if isinstance(entry.answer, float) else entry.answer
    return _filled(template, {**group.values_for(entry.seat, entry.round), "who": who, "answer": answer})


def _filled(template: str, values: Mapping[str, object]) -> str:
    """Fills a text in one pass, so that braces in a speech stay text."""
    return FIELD.sub(lambda field: in_words(values[field[1]]), template)
