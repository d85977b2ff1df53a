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
from simyard.town.minds.errand_schema import IMPOSSIBLE, parts_of, steps_type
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
        self._terms = set(terms(errand.text))
        self._mentions = Mentions(world, world.people[errand.resident], giver, errand.text)
        self._kinds = kinds_in(scenario)
        self._verbs = {kind.verb or name: kind for name, kind in self._kinds.items()}
        self._home = world.setting.personas[errand.resident].home
        self._parts = parts_of(errand.text, self._mentions)
        offered = {part: self._verbs_for(part) for part in self._parts}
        self.fields = {"steps": steps_type(self._verbs, offered, self._mentions)}
        own = {
            entry.id: entry.phrases[0]
            for entry in scenario.undertakings
            if any(entry.id in verbs for verbs in offered.values())
        }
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
        places = {part: number for number, part in enumerate(self._parts)}
        in_order = reply["steps"]
        if all(given.get("for") in places for given in in_order):
            in_order = sorted(in_order, key=lambda given: places[given["for"]])
        try:
            steps = list(map(self._step, in_order))
        except _Unreadable as cause:
            return {"steps": [], "why": str(cause)}
        steps = self._with_unused_names([self._corrected(step, number) for number, step in enumerate(steps)])
        steps = self._without_repeats([self._kinds[step["kind"]].as_meant(step, self._giver) for step in steps])
        return {"steps": steps} if steps else {"steps": [], "why": "I could not make an errand of that."}

    def _verbs_for(self, part: str) -> set[str]:
        """The kinds of step that one part of the request may mean. A town's own need a word of their phrases."""
        heard = self._mentions.within(part)
        words = set(terms(" ".join(heard.other_words)))
        verbs = {IMPOSSIBLE, *(verb for verb, kind in self._verbs.items() if not kind.is_own)}
        names_others = any(heard.named[field] for field in ("person", "place", "item"))
        if names_others and self._home not in heard.named["place"].values():
            verbs.discard(GoHome.name)
        for entry in self._scenario.undertakings:
            for verb, *subject in filter(None, map(terms, entry.phrases)):
                has_subject = set(subject) <= set(terms(part))
                if words & {verb, *subject} and (has_subject or not heard.names_something):
                    verbs.add(entry.id)
                if has_subject and words & set(subject):
                    verbs -= {"meet", "invite", IMPOSSIBLE}  # a small model takes a picnic for any other gathering
        return verbs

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
            if not (is_vague(name) or name in self._verbs or self._mentions.id_of(field, name)):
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
        if slot.field == "text":
            return not terms(words) or not self._terms.isdisjoint(terms(words))
        if slot.field not in NAME_FIELDS or words.casefold() in mentions.other_words:
            return True
        if words == "me" and slot.is_often_me:
            return True
        return any(mentions.id_of(field, words) in mentions.named[field].values() for field in NAME_FIELDS)

    def _corrected(self, step: StepData, number: int) -> StepData:
        """Mends two mistakes of small models: confusing buying with bringing, and sending the player a message."""
        if step["kind"] == "deliver" and "item" in step and "person" not in step and "yourself" in self._terms:
            return {"kind": "buy", "item": step["item"]}
        if step["kind"] in ("buy", "deliver") and (person := self._mentions.recipients.get(step.get("item", ""))):
            return {"kind": "deliver", "item": step["item"], "person": step.get("person", person)}
        if step["kind"] not in ("message", "ask") or step.get("person") != self._giver:
            return step
        if number:
            return {"kind": "report"}
        return {"kind": step["kind"], "text": step["text"]} if "text" in step else {"kind": step["kind"]}

    def _with_unused_names(self, steps: list[StepData]) -> list[StepData]:
        """Fills each blank for which the request has just one name, or just one that the model left unused."""
        for number, step in enumerate(steps):
            for slot in self._kinds[step["kind"]].slots:
                is_blank = slot.question and slot.field in NAME_FIELDS and slot.field not in step
                unused = self._mentions.candidates(slot.field, steps) if is_blank else []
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
