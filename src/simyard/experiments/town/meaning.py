"""Settles what each intervention says and how the offline mind answers each survey, or names the key that would.

Nothing is guessed. Words count only as a claim's own sentence, its plain negation or its question.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from simyard.errors import SimyardError, did_you_mean
from simyard.people import claims
from simyard.people.claims import HELD
from simyard.town.experiments.asking import answer_from_rule
from simyard.town.experiments.design import Intervention, StanceAnswers, Survey, id_of_claim
from simyard.town.state.clock import seconds_at
from simyard.town.state.scenario import News

_STATED = {held: stated for stated, held in HELD.items()}
_UNSURE = (
    *("unsure", "not sure", "uncertain", "undecided", "unknown", "maybe", "neither", "no idea"),
    *("don't know", "don’t know", "do not know", "i don't know", "i do not know"),
)


class Claim(NamedTuple):
    id: str
    text: str


def claims_of(news: Iterable[News], arms: Sequence[Sequence[Intervention]]) -> dict[str, Claim]:
    """Finds each claim's own sentence.

    That is its `claim_text`, or its earliest text with `stance: confirms`, or its earliest text that denies no other.
    """
    found = {item.id: Claim(item.id, item.text) for item in news}
    steps = [step for arm in arms for step in arm]
    tellings = [step for step in steps if step.claim_text or (step.words and step.stance in (None, "confirms"))]
    texts = {step.words or "" for step in tellings}
    denials = {
        text
        for text in filter(claims.is_negative, texts)
        if any(claims.stance_in(text, other) == "denies" for other in texts)
    }
    tellings.sort(key=_time_of)
    tellings.sort(key=lambda step: (not step.claim, not step.claim_text, not step.stance, step.words in denials))
    for step in tellings:
        if step.claim and step.claim not in found and not (step.claim_text or step.stance):
            _require_first(step, [other for other in tellings if other.words not in denials], arms)
        sentence = step.claim_text or step.words
        if sentence and (step.claim or not claims.stated_in(sentence, found.values())):
            key = step.claim or id_of_claim(sentence)
            found.setdefault(key, Claim(key, sentence))
    return found


def _time_of(step: Intervention) -> int:
    return seconds_at(step.at or "")


def _require_first(first: Intervention, tellings: list[Intervention], arms: Sequence[Sequence[Intervention]]) -> None:
    """Refuses a claim if another of its texts could as well be its sentence, since no arm has that after `first`."""
    later: list[str | None] = []
    for arm in arms:
        texts = [step.words for step in sorted(arm, key=_time_of) if step.claim == first.claim]
        if first.words in texts:
            later += texts[texts.index(first.words) :]
    for other in (other for other in tellings if other.claim == first.claim and other.words not in later):
        if not claims.stance_in(other.words or "", first.words or ""):
            raise SimyardError(
                f'nothing says whether the claim {first.claim} is "{first.words}" or "{other.words}"; add '
                "`stance: confirms` to the one that states it, and to the other its own, such as `stance: denies`"
            )


def with_stance(step: Intervention, known: Mapping[str, Claim], earlier: Sequence[Intervention]) -> Intervention:
    """Gives an intervention with its stance and its claim's sentence.

    `earlier` has the settled steps before it in its arm, where only the offline mind would tell if it bears on those.
    """
    if not step.words:
        return step
    claim = known.get(step.claim) if step.claim else _unnamed_claim(step, known, earlier)
    if not claim:
        hint = f"; {did_you_mean(step.claim, known)}" if step.claim and known else ""
        raise SimyardError(
            f"it {step.stance} a claim whose own sentence is nowhere in the file; add `claim_text` with that sentence, "
            f"or the `claim` of the news that it is about{hint}"
        )
    held = claims.stance_in(step.words, claim.text)
    if not (stance := step.stance or (held and _STATED[held])):
        raise SimyardError(
            f'nothing says whether "{step.words}" confirms or denies "{claim.text}"; '
            "add `stance: confirms`, `stance: doubts` or `stance: denies`"
        )
    name = None if claim.id == id_of_claim(claim.text) else claim.id
    return step.model_copy(update={"claim": name, "stance": stance, "claim_text": claim.text})


def _unnamed_claim(step: Intervention, known: Mapping[str, Claim], earlier: Sequence[Intervention]) -> Claim | None:
    if not (found := claims.stated_in(step.claim_text or step.words or "", known.values())):
        return None
    before = [other.claim_text for other in earlier if other.claim_text]
    is_own_claim = found.fact.id == id_of_claim(found.fact.text) and not step.stance
    if is_own_claim and before and found.fact.text not in before:
        raise SimyardError(
            f'nothing says whether "{step.words}" bears on "{before[-1]}"; if it does, give both the same `claim`, '
            "and this one a `stance`; if not, give it a `claim` of its own"
        )
    return found.fact


def with_answers(survey: Survey, known: Mapping[str, Claim], *, is_offline: bool) -> Survey:
    """Gives a survey with its claim, and the offline mind's answer for each stance on that."""
    lacks_sentence = survey.claim and survey.claim not in known  # for which its intervention is refused
    if survey.rule or lacks_sentence or not is_offline:
        return survey
    asked = claims.asked_in(survey.question, [known[survey.claim]] if survey.claim else known.values())
    if not (key := survey.claim or (asked and asked.fact.id)):
        raise SimyardError(
            f'the offline mind cannot tell what "{survey.question}" means; add `claim` with the id of the news that '
            "it asks about, or a `rule` that gives the answer, or name a model with --provider"
        )
    if not (survey.answers or survey.choices or survey.is_numeric):
        return survey.model_copy(update={"claim": key})
    answers = survey.answers or _plain_answers(survey, asks_opposite=bool(asked and asked.stance == "denies"))
    return survey.model_copy(update={"claim": key, "answers": _completed(survey, answers)})


def assumption_in(written: Survey, settled: Survey, known: Mapping[str, Claim]) -> str | None:
    """Says what the offline mind takes an answer to mean, where neither the question nor `answers` says it."""
    if written.answers or not (settled.answers and settled.claim):
        return None
    claim = known[settled.claim]
    if claims.asked_in(written.question, [claim]):
        return None
    return (
        f'offline, "{settled.answers.believes}" to "{written.question}" means believing "{claim.text}"; '
        "give `answers` if not"
    )


def _plain_answers(survey: Survey, *, asks_opposite: bool) -> StanceAnswers:
    """Gives yes, or the top of a scale, to those who hold what is asked."""
    yes, no = survey.choice_for(True), survey.choice_for(False)
    # A question that names its points may make the top one "disagree".
    if survey.scale and not any(re.search(rf"(?<!\d){end}(?!\d)", survey.question) for end in survey.scale):
        no, yes = map(str, survey.scale)
    if not (yes and no):
        raise SimyardError(
            "nothing says which answer goes with believing its claim; add `answers: {believes: ..., denies: ...}`, "
            f"each {survey.in_words()}"
        )
    return StanceAnswers(believes=no, denies=yes) if asks_opposite else StanceAnswers(believes=yes, denies=no)


def _completed(survey: Survey, answers: StanceAnswers) -> StanceAnswers:
    """Adds the answers of those who doubt the claim or have not heard it, and checks all four."""
    middle = str(sum(survey.scale) / 2) if survey.scale else None
    neutral = middle or survey.choice_among(*_UNSURE)
    fallback = answers.doubts or answers.unheard or survey.choice_for(False)
    given = answers.model_dump()
    for stance, answer in given.items():
        if not (text := answer or neutral or fallback):
            raise SimyardError("add `doubts` and `unheard` to its `answers`, for those who have no view")
        if survey.is_numeric and not _is_within(text, survey.limits):
            raise SimyardError(f"answers.{stance} is {text}, and must be {survey.in_words()}")
        if survey.choices and not survey.choice_among(text):
            raise SimyardError(f"answers.{stance} is {text}, and must be {survey.in_words()}")
        given[stance] = str(answer_from_rule(survey, float(text) if survey.is_numeric else text))
    return StanceAnswers(**given)


def _is_within(text: str, limits: tuple[float, float]) -> bool:
    return bool(re.fullmatch(r"-?\d{1,12}(?:\.\d+)?", text)) and limits[0] <= float(text) <= limits[1]
