"""Puts the surveys of one minute to the residents whom they are for."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from simyard.errors import SimyardError
from simyard.people import claims
from simyard.town.experiments import asking, assignment
from simyard.town.experiments.asking import Ask, Response
from simyard.town.experiments.assignment import Conditions
from simyard.town.experiments.design import Factor, Survey
from simyard.town.experiments.vignettes import worded_for
from simyard.town.rules.social.beliefs import stance_of
from simyard.town.session import Town
from simyard.town.state.rows import Person

UNHEARD = "I have not heard anything about that."


class Item(NamedTuple):
    """One wording of one survey, as one resident is asked it."""

    person: Person
    survey: Survey
    wording: int
    text: str


def items_of(
    town: Town, surveys: Sequence[Survey], factors: Mapping[str, Factor], conditions: Conditions
) -> list[Item]:
    """Lists what is asked. A resident's questions come together, so that a model can keep their persona cached."""
    items = []
    for survey in surveys:
        people = assignment.eligible(town, survey.who, conditions)
        for person in assignment.drawn(town, people, survey.who, f"survey {survey.id}"):
            persona = town.setting.personas[person.id]
            for wording, question in enumerate(survey.questions, 1):
                items.append(Item(person, survey, wording, worded_for(persona, question, factors, conditions)))
    places = {person.id: place for place, person in enumerate(town.world.residents)}
    return sorted(items, key=lambda item: places[item.person.id])


def responses_to(town: Town, items: Sequence[Item]) -> list[Response]:
    """Has the model answer every item, or with no model the offline mind."""
    if town.mind.config.model:
        responses = asking.ask_all(town, [Ask(item.person, item.text, item.survey, item.survey.id) for item in items])
    else:
        responses = [_offline(town, item.person, item.survey) for item in items]
    town.mind.count_decisions(response.by for response in responses)
    return responses


def _offline(town: Town, person: Person, survey: Survey) -> Response:
    try:
        value = assignment.value_for(town, person, survey.rule) if survey.rule else _by_stance(town, person, survey)
        answer = None if value is None else asking.answer_from_rule(survey, value)
    except SimyardError as error:
        raise SimyardError(f"the rule of the survey {survey.id}: {error}") from None
    by = town.mind.label if answer is not None else f"{asking.NOBODY} (a value that the rule reads is missing)"
    return Response(
        answer, by, None, asking.shown_order(town, person, survey, survey.id), asking.off_scale(survey, value)
    )


def _by_stance(town: Town, person: Person, survey: Survey) -> str | float:
    assert survey.claim
    stance = stance_of(person, survey.claim)
    if not survey.answers:
        return claims.in_words(town.world.facts[survey.claim], stance) if stance else UNHEARD
    answer = getattr(survey.answers, stance or "unheard")
    return float(answer) if survey.is_numeric else str(answer)
