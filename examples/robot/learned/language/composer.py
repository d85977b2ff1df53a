"""Puts a plan into words, as one marked-up instruction."""

from dataclasses import replace
from random import Random

from language.clauses import SWITCHED
from language.grammar import Given, rules
from language.pairs import Pairs
from language.plans import IT, Planner
from simyard.robot.policies.learned.slots import CONTAINERS
from simyard.robot.policies.learned.steps import Mention, Noun, Relation, Step, Verb

_LONG = 125  # characters; longer instructions seldom get an aside, as every word costs training time


class Composer(Pairs):
    """Writes one instruction: its clauses, what joins them, and what is said around them."""

    def __init__(self, random: Random, stray_words: list[str]) -> None:
        super().__init__(random, stray_words)
        self.planner = Planner(random)

    def instruction(self) -> str:
        roll = self.random.random()
        if roll < 0.045:
            return self.say("no request", self._idle_things())
        if roll < 0.065:
            return self.say("framed", a=self._negated())
        if roll < 0.115:
            words = self.say("cannot", self._idle_things())
        elif roll < 0.145:
            good = self._clause([(0, self.planner.step())])
            bad = self.say("cannot", self._idle_things())
            words = self.say("loosely in order", dict(zip("ab", self.random.sample([good, bad], 2), strict=True)))
        elif self.notes:
            words = self._plan(self.planner.plan())
            return self.say("framed", a=words) if self.chance(0.2) else words
        else:
            opening, steps = self._introduce(self.planner.plan())
            words = self._plan(steps)
            if opening:
                words = f"{opening}{self.say('pause')} {self._request(words)}"
                return self.say("framed", a=words) if self.chance(0.4) else words
        words = self._request(words)
        return self.say("framed", a=words) if len(words) < _LONG or self.chance(0.25) else words

    def _request(self, words: str) -> str:
        return self.say("request", a=words) if self.orders_only else words

    def _idle_things(self) -> Given:
        thing = self.planner.thing(located=0.1)
        place = self.planner.place(thing)
        relation = Relation.IN if place.noun in CONTAINERS else Relation.ON
        given = {**self._things([self.new(thing)]), **self.destination(relation, self.new(place))}
        return {**given, "there": self.say(f"there {relation}")}

    def _introduce(self, steps: list[Step]) -> tuple[str, list[Step]]:
        """Now and then, a sentence about something that the first step names again. Also gives the steps left."""
        step = steps[0]
        target = step.place or step.thing
        if target.which and f"parts of {target.noun}" in rules() and self.chance(0.1):
            self.parts_of = target.noun
            return self.say(f"parts of {target.noun}"), steps
        if step.thing == IT:
            return "", steps
        if f"before {step.verb}" in rules():
            if step.thing.noun in SWITCHED and self.chance(0.12):
                return self.say(f"before {step.verb}", x=self.bare(self.new(step.thing))), steps
        elif self.chance(0.2 if len(steps) == 1 else 0.04) and step.thing.which is None:
            self.introduced = self.new(step.thing)
            self._spoil([self.introduced])
            rule = "introduction"
            if step.verb is Verb.PUT and self.chance(0.2):
                rule, self.introduced.verb, self.introduced.rank = "do pick", Verb.PICK, -1
            words = self.say(rule, self._things([self.introduced]))
            return words, [replace(step, thing=Mention(step.thing.noun)), *steps[1:]]
        elif step.relation in (Relation.IN, Relation.ON) and target.noun not in (Noun.IT, Noun.TABLE):
            closes = any(later.verb is Verb.CLOSE and later.thing == target for later in steps)
            if self.chance(0.14 if closes else 0.04):
                self.topic = self.new(target)
                words, there = self.whole(self.topic), self.say(f"there {step.relation}")
                rule = "before close" if closes else "place introduction"
                return self.say(rule, x=words, y=words, there=there), steps
        return "", steps

    def _negated(self) -> str:
        words = self._clause([(0, self.planner.step())], order=True)
        for phrase in self.phrases.values():
            phrase.verb = phrase.place = phrase.relation = None
        return self.say("negated", a=words)

    def _plan(self, steps: list[Step]) -> str:
        fresh = not self.phrases and not self.notes
        if fresh and len(steps) == 2 and (words := self._in_one_breath(*steps)):
            return words
        groups: list[list[tuple[int, Step]]] = []
        together = self.chance(0.65)
        for rank, step in enumerate(steps):
            before = steps[rank - 1]
            shared = rank and step.place and (step.relation, step.place) == (before.relation, before.place)
            if together and shared and IT not in (step.thing, before.thing):
                groups[-1].append((rank, step))
            else:
                groups.append([(rank, step)])
        if fresh and len(groups) > 1 and self.chance(0.16):
            later, earlier = self._clause(groups[1], order=True), self._clause(groups[0], order=True)
            words, groups = self.say("reversed", a=later, b=earlier), groups[2:]
            self.topic = None
        else:
            words, groups = self._clause(groups[0], order=len(groups) > 1 and self._commands(0.6)), groups[1:]
        for group in groups:
            ready = f"ready after {self.last.verb}"
            clause = self._clause(group, order=self.orders_only and self._commands(0.7))
            plain = self.orders_only and len(steps) == 2 and "~" in clause
            if self.notes:
                words = self.say("notes in order", a=words, b=clause)
            elif ready in rules() and self.chance(0.12):
                words = f"{words} {self.say('then with it ready', ready=self.say(ready))} {clause}"
            else:
                words = self.say("in order" if plain else "loosely in order", a=words, b=clause)
        return words

    def _commands(self, probability: float) -> bool:
        return not self.notes and self.chance(probability)
