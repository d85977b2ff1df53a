"""Has a model read a request in everyday words into steps.

The model only picks the kinds of step, and which of the request's own words fill each blank. The rules then look those
words up in the town, so that a model can neither invent a name nor hide one that the town lacks.
"""

import functools
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from simyard.config.yaml_reader import read_yaml
from simyard.models import Message
from simyard.people.words import terms
from simyard.town.minds.errand_schema import IMPOSSIBLE, steps_type
from simyard.town.rules.errands.kinds import ERRAND_KINDS, kinds_in
from simyard.town.rules.errands.kinds.base import NONE, Slot, StepKind
from simyard.town.rules.errands.kinds.go_home import GoHome
from simyard.town.rules.errands.mentions import NAME_FIELDS, Mentions, is_vague
from simyard.town.state.errand_values import StepData
from simyard.town.state.rows import Errand
from simyard.town.state.town_state import TownState
from simyard.town.state.values import Answer


class _Unreadable(Exception):
    """The request names something that the town lacks. The message is the resident's reply."""


class ErrandReading:
    """Prepares a request for a model, as the prompt's `values` and the reply's `fields`, and reads the reply."""

    def __init__(self, world: TownState, errand: Errand) -> None:
        giver = world.people[errand.giver]
        scenario = world.setting.scenario
        self._giver = giver.id
        self._scenario = scenario
        self._mentions = Mentions(world, world.people[errand.resident], giver, errand.text)
        self._kinds = kinds_in(scenario)
        self._verbs = {kind.verb or name: kind for name, kind in self._kinds.items()}
        own = {entry.id: entry.phrases[0] for entry in scenario.undertakings if self._alludes_to(entry.phrases)}
        offered = {verb for verb, kind in self._verbs.items() if verb in own or not kind.is_own}
        if not self._may_mean_home(world.setting.personas[errand.resident].home):
            offered.discard(GoHome.name)
        self.fields = {"steps": steps_type(self._verbs, offered, self._mentions, errand.text)}
        named = self._mentions.named
        names = {
            "item": named["item"],
            "person": self._mentions.others,
            "place": [words for words in named["place"] if words not in ("home", "here")],
            "thing": [words for words in named["thing"] if words not in named["place"]],
        }
        listed = {field: ", ".join(words) for field, words in names.items()}
        sorts = "; ".join(f"{field}: {words}" for field, words in listed.items() if words)
        self.values = {
            "other": giver.name,
            "other_id": giver.id,
            "text": errand.text,
            "names": f" ({sorts})" if sorts else "",
            "kinds": "".join(f"\nAnother kind: {key} ({phrase})" for key, phrase in own.items()),
            "people": listed["person"],
            "places": listed["place"],
            "items": listed["item"],
            "things": listed["thing"],
        }

    def read(self, reply: Mapping[str, Any]) -> Answer:
        """Turns the model's steps into the town's. One that cannot be done drops them all."""
        try:
            steps = [self._step(given) for given in reply["steps"]]
        except _Unreadable as cause:
            return {"steps": [], "why": str(cause)}
        steps = self._with_unused_names(steps)
        steps = self._without_repeats([self._kinds[step["kind"]].as_meant(step, self._giver) for step in steps])
        return {"steps": steps} if steps else {"steps": [], "why": "I could not make an errand of that."}

    def _alludes_to(self, phrases: tuple[str, ...]) -> bool:
        """Whether the request shares a word with a phrase, other than the name of an item, person or place."""
        return not set(terms(" ".join(phrases))).isdisjoint(terms(" ".join(self._mentions.other_words)))

    def _may_mean_home(self, home: str | None) -> bool:
        mentions = self._mentions
        places = mentions.named["place"].values()
        return home in places or not (places or mentions.others or mentions.named["item"])

    def _step(self, given: Mapping[str, Any]) -> StepData:
        if given["kind"] == IMPOSSIBLE:
            word = given.get("word", NONE)
            raise _Unreadable("That is beyond me." if word == NONE else f'"{word}" is beyond me.')
        kind = self._verbs[given["kind"]]
        step: StepData = {"kind": kind.name}
        for slot in kind.slots:
            value = given.get(slot.field, NONE)
            words = ", ".join(value) if isinstance(value, list) else str(value)
            if words.casefold().strip(" .") in (NONE, "") or not self._is_in_request(slot, words):
                continue
            if filled := self._mentions.fill(step, slot, words):
                step = filled
            elif alike := self._alike(kind, words):
                return alike
            elif slot.field in NAME_FIELDS:
                self._refuse_unknown(slot.field, [words])
            elif slot.field == "guests":
                self._refuse_unknown("person", value)
        return step

    def _refuse_unknown(self, field: str, names: list[str]) -> None:
        for name in names:
            if not (is_vague(name) or self._mentions.id_of(field, name)):
                raise _Unreadable(f'I know of no {field} called "{name}".')

    def _alike(self, kind: StepKind, words: str) -> StepData | None:
        others = (self._kinds[name] for name in kind.alike)
        steps = (self._mentions.fill({"kind": other.name}, other.slots[0], words) for other in others if other.slots)
        return next(filter(None, steps), None)

    def _is_in_request(self, slot: Slot, words: str) -> bool:
        """False for a name or a time that the request does not hold. Not every server keeps to the schema."""
        mentions = self._mentions
        if slot.field in ("when", "minutes"):
            return bool(mentions.times)
        if slot.field not in NAME_FIELDS or words.casefold() in mentions.other_words:
            return True
        if words == "me" and slot.is_often_me:
            return True
        return any(mentions.id_of(field, words) in mentions.named[field].values() for field in NAME_FIELDS)

    def _with_unused_names(self, steps: list[StepData]) -> list[StepData]:
        """Fills each blank for which the request has just one name that the model left unused."""
        for number, step in enumerate(steps):
            for slot in self._kinds[step["kind"]].slots:
                is_blank = slot.question and slot.field in NAME_FIELDS and slot.field not in step
                unused = self._mentions.unused(slot.field, steps) if is_blank else []
                if len(unused) == 1:
                    steps[number] = self._mentions.fill(steps[number], slot, unused[0]) or step
        return steps

    def _without_repeats(self, steps: list[StepData]) -> list[StepData]:
        """Drops each step that its neighbour does anyway, such as buying what is then to be brought."""
        kept: list[StepData] = []
        for step in steps:
            kind = self._kinds[step["kind"]]
            while kept and (kept[-1] == step or kind.begins_with(step, kept[-1], self._scenario)):
                kept.pop()
            if not (step["kind"] == "report" and kept and self._kinds[kept[-1]["kind"]].reports_back):
                kept.append(step)
        return kept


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
