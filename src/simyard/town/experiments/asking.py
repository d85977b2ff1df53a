"""Puts questions to the residents' model. It only reads the town, so nobody remembers being asked."""

import functools
import itertools
import string
from collections.abc import Sequence
from multiprocessing.pool import ThreadPool
from typing import Annotated, NamedTuple

from pydantic import Field, ValidationError

from simyard.errors import SimyardError
from simyard.models import Message, Request
from simyard.models.replies.structured import read_structured
from simyard.models.replies.thinking import without_thinking
from simyard.people.memory import Memory
from simyard.town.experiments.assignment import draw
from simyard.town.experiments.forms import MAX_SCORED, Form
from simyard.town.minds.interview import RECALLED
from simyard.town.minds.mind import NoUsableAnswer, Occasion
from simyard.town.minds.prompts import filled
from simyard.town.minds.questions import persona_of
from simyard.town.minds.reply_types import LongSpeech, one_of, shape
from simyard.town.rules.activities.subjects import MAX_NUMBER
from simyard.town.rules.social import beliefs
from simyard.town.session import Town
from simyard.town.state.rows import Person

NOBODY = "nobody"  # begins the `by` of a missing answer
CLAIMS_SHOWN, SENTENCES_SPOKEN = 8, 2
_SCORES_WHOLE_OPTIONS = "embedded"  # other back ends score a reply's first token, so they are given letters
_SCORES_UNASKED = (_SCORES_WHOLE_OPTIONS, "transformers")
_VIEWS = {"doubts": " (you doubt this)", "denies": " (you think this is false)"}


class Ask(NamedTuple):
    """A question for one resident."""

    person: Person
    text: str
    form: Form
    about: str  # tells apart what one resident is asked in one minute
    template: str = "survey"  # the kind of prompt


class Response(NamedTuple):
    """An answer, and who gave it. It is None where the model gave no usable one."""

    answer: str | float | None
    by: str
    chances: dict[str, float] | None = None  # the model's probability of each option
    order: tuple[str, ...] = ()  # of the choices, as they were shown
    off_scale: float | None = None  # a rule's value, where the answer is the nearer end of a scale in its place


def ask_all(town: Town, asks: Sequence[Ask]) -> list[Response]:
    """Has the town's model answer each question, several at once if it can. No rule answers in its place."""
    # One by one, so that which texts are embedded together does not depend on the threads.
    memories = [recalled(town, ask.person, ask.text) for ask in asks]
    with ThreadPool(max(1, town.mind.concurrency)) as pool:
        return pool.starmap(functools.partial(_ask, town), zip(asks, memories, strict=True), chunksize=1)


def _ask(town: Town, ask: Ask, memories: list[Memory]) -> Response:
    person, text, form, about, template = ask
    order = shown_order(town, person, form, about)
    chances = None
    try:
        if _is_scored(town, form):
            option, chances = _scored(town, ask, order, memories)
            answer: str | float = int(option) if form.scale else option
        elif _speaks_plainly(town, form):
            answer = _spoken(town, ask, memories)
        else:
            values = {"news": _heard(town, person), "question": text, "form": form.in_words(order)}
            persona = persona_of(town.world, person)
            occasion = Occasion(person.id, town.world.now, about)
            fields = {"answer": _type_of(form, order)}
            answer = town.mind.ask(template, occasion, persona, memories, values, fields, takes_prose=True)["answer"]
    except NoUsableAnswer as cause:
        return Response(None, f"{NOBODY} ({cause})", None, order)
    return Response(answer, town.mind.label, chances, order)


def answer_from_rule(form: Form, value: object) -> str | float:
    """Turns what a rule gave into an answer. A number goes to the nearest point of a scale."""
    if form.choices:
        choice = form.choice_for(value) if isinstance(value, bool) else None
        if choice := choice or form.choice_among(str(value)):
            return choice
    elif not form.is_numeric:
        return str(value)
    elif isinstance(value, int | float) and abs(value) <= MAX_NUMBER:
        if not form.scale:
            return float(value)
        steps = round(value) - form.scale[0] if form.step == 1 else round((value - form.scale[0]) / form.step)
        return form.points[max(0, min(len(form.points) - 1, steps))]
    raise SimyardError(f"gave {value!r}, and must give {form.in_words()}")


def off_scale(form: Form, value: object) -> float | None:
    """Gives a rule's value if it lies outside the form's scale."""
    low, high = form.limits
    return float(value) if isinstance(value, int | float) and not low <= value <= high else None


def recalled(town: Town, person: Person, text: str) -> list[Memory]:
    return town.mind.recall.about(person.id, text, town.world.now, RECALLED) if town.mind.config.retrieval else []


def shown_order(town: Town, person: Person, form: Form, about: str) -> tuple[str, ...]:
    """Gives the order in which one resident sees the choices, which is the same in every arm and wave."""
    seed = town.world.meta.seed
    if form.shuffle == "all":
        return tuple(sorted(form.choices, key=lambda choice: draw(seed, "order", person.id, about, choice)))
    is_reversed = form.shuffle == "reverse" and draw(seed, "order", person.id, about) < 0.5
    return form.choices[::-1] if is_reversed else form.choices


def plain_prompt(
    town: Town, person: Person, text: str, form_in_words: str, memories: Sequence[Memory], template: str = "survey"
) -> str:
    """Words a question whose reply is an option alone, with no JSON round it."""
    templates = town.mind.config.prompts
    remembered = "".join(f"\n- {memory.text}" for memory in sorted(memories))
    values = {"news": _heard(town, person), "question": text, "form": form_in_words}
    parts = (
        filled("persona", templates, persona_of(town.world, person)),
        remembered and f"You remember:{remembered}",
        filled(template, templates, values),
    )
    return "\n".join(filter(None, parts))


def _speaks_plainly(town: Town, form: Form) -> bool:
    """True for free text from the embedded model, which writes JSON inside the text if it is asked for JSON."""
    model = town.mind.config.model
    return bool(model and model.backend == "embedded" and not (form.choices or form.is_numeric))


def _spoken(town: Town, ask: Ask, memories: list[Memory]) -> str:
    prompt = plain_prompt(town, ask.person, ask.text, ask.form.in_words(), memories, ask.template)
    opening = f'{ask.person.name} says: "'
    request = Request(
        (Message(prompt),),
        purpose=ask.template,
        labels=Occasion(ask.person.id, town.world.now, ask.about)._asdict(),
        prefill=opening,
        stop=("\n",),
        max_sentences=SENTENCES_SPOKEN,
    )
    if words := town.mind.consult(request).text.removeprefix(opening).partition('"')[0].strip():
        return words
    raise NoUsableAnswer("the model's answer was invalid")


def _is_scored(town: Town, form: Form) -> bool:
    if form.probabilities is not None:
        return form.probabilities
    model = town.mind.config.model
    return bool(model and model.backend in _SCORES_UNASKED and 0 < len(form.options) <= MAX_SCORED)


def _scored(
    town: Town, ask: Ask, order: tuple[str, ...], memories: list[Memory]
) -> tuple[str, dict[str, float] | None]:
    """Reads the model's probability of each option, and samples its answer from those, as decoding would."""
    person, text, form, about, template = ask
    occasion = Occasion(person.id, town.world.now, about)
    model = town.mind.config.model
    shown = order or form.options
    if model and model.backend == _SCORES_WHOLE_OPTIONS:
        options = dict(zip(shown, shown, strict=True))
        wanted = form.in_words(order)
    else:
        options = dict(zip(string.ascii_uppercase, shown, strict=False))
        listed = "; ".join(f"{letter}) {option}" for letter, option in options.items())
        wanted = f"one letter alone, from: {listed}"
    prompt = plain_prompt(town, person, text, wanted, memories, template)
    labels = occasion._asdict()
    request = Request((Message(prompt),), options=tuple(options), purpose=template, labels=labels, prefill="Answer:")
    reply = town.mind.consult(request)
    scores = {option: max(0.0, (reply.scores or {}).get(key, 0.0)) for key, option in options.items()}
    if not (total := sum(scores.values())):
        return options[_option_in(reply.text, list(options))], None
    chances = {option: round(scores[option] / total, 6) for option in form.options}
    point = draw(town.world.meta.seed, "answer", *occasion) * sum(chances.values())
    passed = sum(reached <= point for reached in itertools.accumulate(chances.values()))
    return form.options[passed], chances


def _option_in(text: str, options: list[str]) -> str:
    """Reads the reply of a server that gave no probabilities."""
    letter = without_thinking(text).strip().partition(")")[0]
    try:
        return str(read_structured(letter, shape("Survey", {"answer": one_of(options)})).model_dump()["answer"])
    except ValidationError:
        raise NoUsableAnswer("the model's answer was invalid") from None


def _heard(town: Town, person: Person) -> str:
    """Lists the claims that a resident has heard, by their words. An id is the researcher's label."""
    facts = itertools.islice(beliefs.claims_known(town.world, person), CLAIMS_SHOWN)
    lines = (f"\n- {fact.text}{_VIEWS.get(beliefs.stance_of(person, fact.id) or '', '')}" for fact in facts)
    return "".join(lines) or " nothing"


def _type_of(form: Form, order: tuple[str, ...]) -> object:
    if form.options:
        return one_of(order or form.points)
    return Annotated[float, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)] if form.number else LongSpeech
