"""Puts a survey's question to every resident. It only reads the town, so nobody remembers being asked."""

import re
from multiprocessing.pool import ThreadPool
from typing import Annotated, cast

from pydantic import Field

from simyard.errors import SimyardError
from simyard.people import claims
from simyard.people.memory import Memory
from simyard.town.experiments.design import Survey
from simyard.town.minds import offline
from simyard.town.minds.dialogue import reply_to
from simyard.town.minds.interview import RECALLED
from simyard.town.minds.mind import NoUsableAnswer, Occasion
from simyard.town.minds.questions import news_in_words, persona_of
from simyard.town.minds.reply_types import LongSpeech, one_of
from simyard.town.rules.activities.subjects import MAX_NUMBER
from simyard.town.rules.social import beliefs
from simyard.town.session import Town
from simyard.town.state.expressions import ActionError, evaluate
from simyard.town.state.rows import Person
from simyard.town.state.town_state import TownState

Response = str | float | None
AT_RANDOM = ", at random"
_AGREEMENT = {
    1: r"yes|true|(?:i )?(?:agree|believe)\b.*",
    -1: r"no|false|(?:i )?(?:disagree|deny|do(?:n't| not) believe)\b.*",
    0: r"unsure|uncertain|undecided|maybe|unknown|neither|not sure|no idea|(?:i )?do(?:n['’]?t| not) know|doubt",
}


def ask_everyone(town: Town, survey: Survey) -> list[tuple[Person, Response, str]]:
    """Surveys the town, and returns each resident, their answer, and who gave it.

    An unusable answer from a model is None.
    """
    world = town.world
    mind = town.mind
    residents = world.residents
    may_recall = mind.config.retrieval and (mind.config.model or not survey.rule)
    recalled = [
        mind.recall.about(person.id, survey.question, world.now, RECALLED) if may_recall else [] for person in residents
    ]
    with ThreadPool(max(1, mind.concurrency)) as pool:
        answers = pool.starmap(_answer, ((town, survey, *pair) for pair in zip(residents, recalled, strict=True)), 1)
    mind.count_decisions(by for _, _, by in answers)
    return answers


def _answer(town: Town, survey: Survey, person: Person, memories: list[Memory]) -> tuple[Person, Response, str]:
    world = town.world
    by = town.mind.label
    if town.mind.config.model:
        try:
            return person, _from_the_model(town, survey, person, memories), by
        except NoUsableAnswer as cause:
            return person, None, f"nobody ({cause})"  # a rule or a draw would pass for the model's opinion
    if survey.rule:
        return person, _by_its_rule(town, survey, survey.rule, person), by
    response, is_random = _from_knowledge(world, survey, person, memories)
    return person, response, by + AT_RANDOM * is_random


def _from_the_model(town: Town, survey: Survey, person: Person, memories: list[Memory]) -> Response:
    world = town.world
    form, kind = _form_of(survey)
    values = {"news": news_in_words(world, person), "question": survey.question, "form": form}
    occasion = Occasion(person.id, world.now, survey.id)
    persona = persona_of(world, person)
    reply = town.mind.ask("survey", occasion, persona, memories, values, {"answer": kind}, takes_prose=True)
    return cast(Response, reply["answer"])


def _form_of(survey: Survey) -> tuple[str, object]:
    if survey.choices:
        return f"one of: {', '.join(survey.choices)}", one_of(survey.choices)
    if survey.scale:
        low, high = survey.scale
        return f"a whole number from {low} to {high}", one_of(range(low, high + 1))
    if survey.number:
        return "a number", Annotated[float, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)]
    return "a sentence or two", LongSpeech


def _by_its_rule(town: Town, survey: Survey, rule: str, person: Person) -> Response:
    try:
        value = evaluate(rule, *town.plugins.subjects(town.world, person, {}))
    except ActionError as error:
        raise SimyardError(f"the rule of the survey {survey.id} failed for {person.name}: {error}") from None
    if survey.choices:
        choice = _choice_for(survey, 1 if value else -1) if isinstance(value, bool) else None
        named = (option for option in survey.choices if option.casefold() == str(value).casefold())
        if choice := choice or next(named, None):
            return choice
    elif not (survey.scale or survey.number):
        return str(value)
    elif isinstance(value, int | float) and abs(value) <= MAX_NUMBER:
        return max(survey.scale[0], min(survey.scale[1], round(value))) if survey.scale else float(value)
    wanted = _form_of(survey)[0]
    raise SimyardError(f"the rule of the survey {survey.id} gave {value!r} for {person.name}, and must give {wanted}")


def _from_knowledge(world: TownState, survey: Survey, person: Person, memories: list[Memory]) -> tuple[Response, bool]:
    """Answers by rules, and says whether the answer was drawn at random for want of anything to go by."""
    reply = reply_to(world, person, None, survey.question)
    said = offline.words_of(reply, memories)
    agreement = _agreement(world, person, survey.question)
    known = "" if said == reply.otherwise else said
    if agreement is None and (verdict := re.match(r"(Yes|No)\b", known)):
        agreement = 1 if verdict[1] == "Yes" else -1
    draw = world.leaning(person.id, "survey", survey.question)
    if survey.scale:
        low, high = survey.scale
        if agreement is None:
            return low + int(draw * (high - low + 1)), True
        return low + round((high - low) * (agreement + 1) / 2), False
    if survey.number:
        number = re.search(r"(?<![\d:])\d{1,12}(?:\.\d+)?(?![\d:])", known)
        return float(number[0]) if number else 0.0 if re.search(r"\bfree\b", known) else None, False
    if not survey.choices:
        return said, False
    if agreement is None and _choice_for(survey, 1) is None:
        named = (option for option in survey.choices if re.search(rf"\b{re.escape(option)}\b", known, re.I))
        if choice := next(named, None):
            return choice, False
    if choice := _choice_for(survey, agreement or 0):
        return choice, False
    is_opinion = re.search(r"\byour?\b(?! (?:heard?|know|seen?|believe|think)\b)", survey.question, re.I)
    if not is_opinion and (choice := _choice_for(survey, -1)):
        return choice, False
    return survey.choices[int(draw * len(survey.choices))], True


def _agreement(world: TownState, person: Person, question: str) -> int | None:
    """Returns 1 if the resident holds what the question states, -1 if the opposite, 0 if in doubt, and None if it is
    unheard of.
    """
    asked = claims.asked_in(question, beliefs.claims_known(world, person))
    if not asked:
        return None
    if re.match(r"\W*(?:have|did) you (?:ever )?hear", question, re.I):
        return 1
    stance = beliefs.stance_of(person, asked.fact.id)
    return 0 if stance == "doubts" else 1 if (stance == "denies") == (asked.stance == "denies") else -1


def _choice_for(survey: Survey, agreement: int) -> str | None:
    return next((choice for choice in survey.choices if re.fullmatch(_AGREEMENT[agreement], choice, re.I)), None)
