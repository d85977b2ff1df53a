"""What is done to a town in an experiment, and what its residents are asked. docs/town/experiments.md has the keys."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, StringConstraints, model_validator

from simyard.config.settings import Settings, any_case
from simyard.people.claims import StatedStance
from simyard.town.experiments.forms import Choice, Form
from simyard.town.rules.errands.request_parser import MAX_CHARS
from simyard.town.state.clock import in_words, seconds_at
from simyard.town.state.expressions import Expression
from simyard.town.state.scenario import Count, Id, Identifier, Name

EVERYONE = "everyone"
MAX_WAVES, MAX_WORDINGS, MAX_CONDITIONS, MAX_QUESTION_CHARS = 100, 10, 30, 8000
_KINDS = ("tell", "announce", "close", "open", "price", "weather")

as_list = BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value])
Moment = Annotated[str, BeforeValidator(lambda value: in_words(seconds_at(str(value))))]
Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_CHARS)]
Passage = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_QUESTION_CHARS)]
Question = Annotated[Passage, StringConstraints(min_length=1)]
Columns = Annotated[tuple[Name, ...], as_list, Field(max_length=10)]


def _as_share(value: object) -> object:
    """Reads 50% as 0.5. A bare 50 may be meant as a count."""
    if not (written := re.fullmatch(r"(\d{1,3}(?:\.\d{1,9})?) ?(%?)", str(value))):
        return value
    number = Decimal(written[1])
    if written[2]:
        return float(number / 100)
    if 1 < number <= 100:
        raise ValueError(f"a share is from 0 to 1; write {number / 100} or {number}%, or use `count`")
    return value


class Selection(Settings):
    """Some residents: those who fit `names`, `where` and `condition`, or a random `share` or `count` of those."""

    names: Annotated[tuple[Name, ...], as_list] = ()
    where: Expression | None = None
    condition: Choice | None = None
    share: Annotated[float, Field(gt=0, le=1), BeforeValidator(_as_share)] | None = None
    count: int | None = Field(None, ge=1)
    block: Columns = ()  # the same share is drawn from each group of these columns

    @model_validator(mode="after")
    def _is_clear(self) -> Self:
        if self.share and self.count:
            raise ValueError("give `share` or `count`, and not both")
        if self.block and not self.is_random:
            raise ValueError("`block` goes with `share` or `count`")
        if not (self.names or self.where or self.condition or self.is_random):
            raise ValueError("give names, or one of share, count, where and condition")
        return self

    @property
    def is_random(self) -> bool:
        return bool(self.share or self.count)

    @property
    def is_everyone(self) -> bool:
        is_narrowed = self.where or self.condition or self.is_random
        return [name.lower() for name in self.names] == [EVERYONE] and not is_narrowed


Who = Annotated[
    Selection, BeforeValidator(lambda value: value if isinstance(value, dict | Selection) else {"names": value})
]


class Factor(Settings):
    """Conditions to which residents are assigned at random, each with the text that a question can show."""

    conditions: dict[Choice, Passage] = Field(min_length=2, max_length=MAX_CONDITIONS)
    weights: dict[Choice, Annotated[int, Field(ge=1, le=100)]] = Field(default_factory=dict)
    block: Columns = ()

    @model_validator(mode="before")
    @classmethod
    def _fill_in_short_forms(cls, data: Any) -> Any:
        """Takes the conditions alone, and a list of them, in which each name is its own text."""
        if isinstance(data, list) or (isinstance(data, dict) and not data.keys() & cls.model_fields.keys()):
            data = {"conditions": data}
        if not isinstance(data, dict):
            return data
        if isinstance(conditions := data.get("conditions"), list):
            names = [str(name).lower() if isinstance(name, bool) else str(name) for name in conditions]
            return data | {"conditions": dict(zip(names, names, strict=True))}
        if isinstance(conditions, dict):
            return data | {"conditions": {name: "" if text is None else text for name, text in conditions.items()}}
        return data

    @model_validator(mode="after")
    def _weighs_its_own(self) -> Self:
        if unknown := self.weights.keys() - self.conditions.keys():
            raise ValueError(f"`weights` names {min(unknown)}, which is not among the `conditions`")
        return self


Factors = Annotated[dict[Identifier, Factor], Field(max_length=20)]


class Intervention(Settings):
    """One thing that is done to the town at a set time."""

    at: Moment | None = None  # by default, the start
    tell: Who | None = None  # who is told `text`, in private
    text: Words | None = None
    announce: Words | None = None
    claim: Id | None = None  # names the news, for a later denial, a rule or a table
    stance: StatedStance | None = None
    claim_text: Words | None = None  # the claim's own sentence
    avoid: Name | None = None  # a place that believers keep away from
    close: Name | None = None
    open: Name | None = None
    price: Name | None = None  # an item
    credits: Count | None = None
    place: Name | None = None
    weather: Annotated[Literal["clear", "rain"], any_case] | None = None

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if sum(bool(getattr(self, kind)) for kind in _KINDS) != 1:
            raise ValueError(f"give exactly one of {', '.join(_KINDS)}")
        if bool(self.tell) != bool(self.text):
            raise ValueError("`tell` names who is told, and `text` says what; give both")
        if bool(self.price) != (self.credits is not None) or (self.place and not self.price):
            advice = "give both, and `place` if you like"
            raise ValueError(f"`price` names an item, and `credits` is its new price; {advice}")
        for key in ("claim", "stance", "claim_text", "avoid"):
            if getattr(self, key) and not self.words:
                raise ValueError(f"`{key}` goes with `tell` or `announce`")
        return self

    @property
    def words(self) -> str | None:
        return self.announce or self.text

    def commands(self, hearers: Sequence[str] | None) -> Iterator[Mapping[str, object]]:
        """Gives the town's commands. News goes to each of `hearers` in private, or with None to everyone."""
        if self.words:
            sentence = self.claim_text or self.words
            claim = {"fact": self.claim or id_of_claim(sentence), "stance": self.stance, "claim_text": sentence}
            news = {"type": "announce", "text": self.words, "avoid": self.avoid, **claim}
            yield from [news] if hearers is None else (news | {"resident": hearer} for hearer in hearers)
        elif self.price:
            yield {"type": "price", "item": self.price, "price": self.credits, "place": self.place}
        elif self.weather:
            yield {"type": "weather", "weather": self.weather}
        else:
            yield {"type": "close" if self.close else "open", "place": self.close or self.open}


def id_of_claim(sentence: str) -> str:
    """Gives an id to a claim that the file does not name. It is the same in every arm."""
    return f"news-{hashlib.sha256(sentence.encode()).hexdigest()[:6]}"


class StanceAnswers(Settings):
    """What the offline mind answers, for each stance on a survey's claim."""

    believes: Choice
    denies: Choice
    doubts: Choice | None = None
    unheard: Choice | None = None


class Survey(Form):
    """A question for residents."""

    id: Name
    at: Annotated[tuple[Moment, ...], as_list, Field(max_length=MAX_WAVES)] = ()  # by default, the end
    question: Question
    wordings: Annotated[tuple[Question, ...], as_list, Field(max_length=MAX_WORDINGS)] = ()  # besides `question`
    who: Who | None = None
    claim: Id | None = None  # the offline mind answers with its stance on this, unless there is a `rule`
    answers: StanceAnswers | None = None
    rule: Expression | None = None

    @model_validator(mode="after")
    def _is_clear(self) -> Self:
        if len(set(self.at)) < len(self.at):
            raise ValueError("a time appears twice")
        if self.answers and not self.claim:
            raise ValueError("`answers` goes with `claim`")
        return self

    @property
    def questions(self) -> tuple[str, ...]:
        return (self.question, *self.wordings)
