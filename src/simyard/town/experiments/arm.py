"""One arm of an experiment as a worker gets it, and the most that it can ask of a model."""

import math
from typing import Any

from pydantic import Field

from simyard.config.settings import Settings
from simyard.town.experiments.design import EVERYONE, Factors, Intervention, Selection, Survey
from simyard.town.experiments.groups.design import Group, Step
from simyard.town.minds.settings import MindSettings
from simyard.town.state.clock import HOUR


class Arm(Settings):
    """All that a worker needs, beside the model and the seed. It is part of the trial's key.

    Nothing in it is left to be worked out: each intervention has its time and stance, and each survey its times.
    """

    rules: int  # their version, so that another release's trials are not reused
    scenario: dict[str, Any]  # a scenario file's JSON, which the worker checks
    seconds: int
    assign: Factors = Field(default_factory=dict)
    interventions: tuple[Intervention, ...]
    surveys: tuple[Survey, ...]
    groups: tuple[Group, ...] = ()
    mind: MindSettings
    plugins: tuple[str, ...]


def most_thoughts(arm: Arm) -> int:
    """Counts the requests of town life, with one for each hearer of an intervention, who decides what to believe."""
    beliefs = sum(_most_people(arm, step.tell) for step in arm.interventions if step.words)
    return _most_people(arm, None) * arm.mind.requests_per_hour * math.ceil(arm.seconds / HOUR) + beliefs


def most_answers(arm: Arm, survey: Survey) -> int:
    return _most_people(arm, survey.who) * len(survey.at) * len(survey.questions)


def most_moves(arm: Arm, group: Group, step: Step) -> int:
    games = _most_people(arm, group.who) // len(group.seats)
    return games * group.rounds * sum(map(step.is_for, group.seats)) if step.ask else 0


def _most_people(arm: Arm, who: Selection | None) -> int:
    count = sum(not person.get("player") for person in arm.scenario["people"])
    if not who or who.is_everyone:
        return count
    if who.names and who.names[0].lower() != EVERYONE:
        count = len(who.names)
    return min(count, who.count or math.ceil(count * (who.share or 1)))
