"""Has a model read a request in everyday words into steps.

The model only picks the kinds of step, and which of the request's own words fill each blank. The rules then look those
words up in the town, so that a model can neither invent a name nor hide one that the town lacks.
"""

import functools
import json
import operator
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, StringConstraints
from typing_extensions import TypeAliasType

from simyard.config.yaml_reader import read_yaml
from simyard.models import Message
from simyard.people.words import terms
from simyard.town.minds.reply_types import shape
from simyard.town.rules.errands.kinds import ERRAND_KINDS, kinds_in
from simyard.town.rules.errands.kinds.base import NONE, Slot, StepKind
from simyard.town.rules.errands.mentions import EVERYONE, Mentions, is_vague
from simyard.town.state.errand_values import StepData
from simyard.town.state.rows import Errand
from simyard.town.state.scenario import MAX_STEPS
from simyard.town.state.town_state import TownState
from simyard.town.state.values import Answer

IMPOSSIBLE = "impossible"
MAX_TEXT_CHARS = 200  # of a message or a question
MAX_GUESTS = 12
_NAMES = ("person", "place", "item", "thing")


class _Unreadable(Exception):
    """The request names something that the town lacks. The message is the resident's reply."""


class ErrandReading:
    """Prepares a request for a model, as the prompt's `values` and the reply's `fields`, and reads the reply."""

    def __init__(self, world: TownState, errand: Errand) -> None:
        giver = world.people[errand.giver]
        self._giver = giver.id
        self._mentions = Mentions(world, world.people[errand.resident], giver, errand.text)
        self._kinds = kinds_in(world.setting.scenario)
        self._verbs = {kind.verb or name: kind for name, kind in self._kinds.items()}
        named = self._mentions.named
        own = {
            entry.id: entry.phrases[0]
            for entry in world.setting.scenario.undertakings
            if any(map(self._alludes_to, entry.phrases))
        }
        offered = [verb for verb, kind in self._verbs.items() if kind is ERRAND_KINDS.get(kind.name) or verb in own]
        self.fields = {"steps": self._steps_type(offered)}
        self.values = {
            "other": giver.name,
            "other_id": giver.id,
            "text": errand.text,
            "kinds": "".join(f"\nAnother kind: {key} ({phrase})" for key, phrase in own.items()),
            "people": ", ".join(named["person"]),
            "places": ", ".join(named["place"]),
            "items": ", ".join(named["item"]),
            "things": ", ".join(named["thing"]),
        }

    def read(self, reply: Mapping[str, Any]) -> Answer:
        """Turns the model's steps into the town's. One that cannot be done drops them all."""
        steps: list[StepData] = []
        try:
            for given in reply["steps"]:
                step = self._step(given)
                if not (steps and self._adds_nothing(steps[-1], step)):
                    steps.append(step)
        except _Unreadable as cause:
            return {"steps": [], "why": str(cause)}
        return {"steps": steps} if steps else {"steps": [], "why": "I could not make an errand of that."}

    def _alludes_to(self, phrase: str) -> bool:
        """Whether the request shares a word with the phrase, other than the name of an item, person or place."""
        return not set(terms(phrase)).isdisjoint(terms(" ".join(self._mentions.other_words)))

    def _adds_nothing(self, before: StepData, step: StepData) -> bool:
        return step == before or (step["kind"] == "report" and self._kinds[before["kind"]].reports_back)

    def _step(self, given: Mapping[str, Any]) -> StepData:
        if given["kind"] == IMPOSSIBLE:
            word = given.get("word", NONE)
            raise _Unreadable("That is beyond me." if word == NONE else f'"{word}" is beyond me.')
        kind = self._verbs[given["kind"]]
        step: StepData = {"kind": kind.name}
        for slot in kind.slots:
            value = given.get(slot.field, NONE)
            words = ", ".join(value) if isinstance(value, list) else str(value)
            if words.casefold() in (NONE, "") or not self._is_in_request(slot, words):
                continue
            if filled := self._mentions.fill(step, slot, words):
                step = filled
            elif alike := self._alike(kind, words):
                return alike
            elif slot.field in (*_NAMES, "guests") and not is_vague(words):
                raise _Unreadable(
                    f'I know of no {"person" if slot.field == "guests" else slot.field} called "{words}".'
                )
        return kind.as_meant(step, self._giver)

    def _alike(self, kind: StepKind, words: str) -> StepData | None:
        others = (self._kinds[name] for name in kind.alike)
        steps = (self._mentions.fill({"kind": other.name}, other.slots[0], words) for other in others if other.slots)
        return next(filter(None, steps), None)

    def _is_in_request(self, slot: Slot, words: str) -> bool:
        """False for a name or a time that the request does not hold. Not every server keeps to the schema."""
        mentions = self._mentions
        if slot.field in ("when", "minutes"):
            return bool(mentions.times)
        if slot.field not in _NAMES or words.casefold() in mentions.other_words:
            return True
        return any(mentions.id_of(field, words) in mentions.named[field].values() for field in _NAMES)

    def _steps_type(self, verbs: list[str]) -> object:
        words = self._mentions.other_words
        named = self._mentions.named
        names = {field: [*named[field], *named[field].values()] for field in _NAMES}
        names["person"] = ["me" if key == self._giver else name for name, key in named["person"].items()]
        types = {field: _one_of(field, [*names[field], *words, NONE]) for field in _NAMES}
        any_name = _one_of("name", [*(name for field in _NAMES for name in names[field]), *words, NONE])
        guest = _one_of("guest", [*names["person"], *words, EVERYONE[0]])
        types["guests"] = Annotated[list[guest], Field(max_length=MAX_GUESTS)]  # type: ignore[valid-type]
        types["when"] = _one_of("when", [*self._mentions.times] or [NONE])
        types["minutes"] = _one_of("minutes", [*self._mentions.spans] or [NONE])
        types["text"] = Annotated[str, StringConstraints(max_length=MAX_TEXT_CHARS)]
        steps = [_step_type(IMPOSSIBLE, {"word": any_name})]
        for verb in verbs:
            kind = self._verbs[verb]
            steps.append(
                _step_type(verb, {slot.field: any_name if kind.alike else types[slot.field] for slot in kind.slots})
            )
        step: Any = functools.reduce(operator.or_, steps)
        return Annotated[list[step], Field(min_length=1, max_length=MAX_STEPS)]


def opening() -> tuple[Message, ...]:
    """The messages that go before every request: the kinds of step, and examples."""
    kinds = "\n".join(f"{kind.verb or name}: {kind.title}" for name, kind in ERRAND_KINDS.items())
    task = (
        f"Turn each request into the steps of an errand, in order. The kinds of step:\n{kinds}\n"
        f'{IMPOSSIBLE}: Anything else\nUse the words of the request, and "{NONE}" for what it leaves out.'
    )
    return Message(task, role="system"), *_examples()


@functools.cache
def _examples() -> tuple[Message, ...]:
    messages = []
    for request, steps in read_yaml(Path(__file__).with_name("errand_examples.yaml")).items():
        messages += [Message(request), Message(json.dumps({"steps": steps}), role="assistant")]
    return tuple(messages)


def _one_of(name: str, words: list[str]) -> Any:
    """The type of a field that is asked to be one of these words. It has a name, so the schema lists them only once."""
    choices: Any = list(dict.fromkeys(words))
    return TypeAliasType(name, Annotated[str, Field(json_schema_extra={"enum": choices})])  # type: ignore[misc]


def _step_type(verb: str, fields: Mapping[str, object]) -> type[BaseModel]:
    optional = {name: (kind, None) for name, kind in fields.items()}
    return shape(verb, {"kind": Literal[verb], **optional})
