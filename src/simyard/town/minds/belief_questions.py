"""Words the questions on what to believe and what to post. Each is a choice, so that a small model can answer it."""

from collections.abc import Callable
from typing import Any, cast

from simyard.people.claims import Stance
from simyard.town.minds.reply_types import one_of
from simyard.town.rules.errands.kinds.base import NONE
from simyard.town.rules.social import talks
from simyard.town.rules.social.beliefs import stance_of
from simyard.town.state.rows import Person
from simyard.town.state.town_state import TownState
from simyard.town.state.values import Answer, Topic

Parts = dict[str, Any]  # fields of a `MindQuestion`
_STANCE_OF_ANSWER: dict[str, Stance] = {"false": "denies", "doubtful": "doubts", "true": "believes"}
_VIEWS = {"believes": "", "doubts": " (you doubt this)", "denies": " (you think this is false)"}
_EARLIER_VIEWS = {
    None: "",
    "believes": "Earlier you believed it.\n",
    "doubts": "Earlier you doubted it.\n",
    "denies": "Earlier you thought it false.\n",
}


def news_labels(world: TownState, person: Person) -> dict[str, str]:
    """Maps a label to the id of each claim that the person could pass on. No prompt shows the researcher's ids."""
    return {f"news_{number}": fact.id for number, fact in enumerate(talks.news_of(world, person), 1)}


def news_in_words(world: TownState, person: Person) -> str:
    lines = (
        f"\n- {label}: {world.facts[key].text}{_VIEWS[stance_of(person, key) or 'believes']}"
        for label, key in news_labels(world, person).items()
    )
    return "".join(lines) or " nothing"


def with_claim_id(world: TownState, person: Person) -> Callable[[dict[str, Any]], Answer]:
    """Returns a reader of replies that puts the claim's id in place of the label in `fact`."""
    labels = news_labels(world, person)
    return lambda reply: cast(Answer, reply | {"fact": labels.get(reply["fact"])})


def _belief(world: TownState, person: Person, about: Topic) -> Parts:
    hearing = about["hearing"]
    claim = world.facts[hearing["fact"]].text
    view = _EARLIER_VIEWS[stance_of(person, hearing["fact"])]
    return {
        "values": {"heard": hearing["words"], "view": view, "claim": claim},
        "cue": claim,
        "fields": {"claim_is": one_of(_STANCE_OF_ANSWER)},
        "read": lambda reply: Answer(stance=_STANCE_OF_ANSWER[reply["claim_is"]]),
        "about": hearing["words"],
    }


def _post(world: TownState, person: Person, about: Topic) -> Parts:
    labels = news_labels(world, person)
    return {
        "values": {"news": news_in_words(world, person)},
        "fields": {"fact": one_of([NONE, *labels])},
        "read": with_claim_id(world, person),
        "settled": None if labels else Answer(fact=None),
    }


BUILDERS = {"belief": _belief, "post": _post}
