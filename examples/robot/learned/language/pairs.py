"""Puts two steps into words that cannot be split into a clause for each."""

from dataclasses import replace

from language.clauses import ONE, Clauses
from language.grammar import rules
from language.plans import COUNTABLE, IT
from simyard.robot.policies.learned.steps import Mention, Noun, Relation, Step, Which


class Pairs(Clauses):
    """Adds wordings such as "one pot on the stove, then the other". Each gives None if it does not suit the steps."""

    def _in_one_breath(self, first: Step, second: Step) -> str | None:
        other = replace(first.thing, which=Which.OTHER)
        if first.place and first.thing.which is None and second == replace(first, thing=other):
            return self._one_and_the_other(first, second) if self.chance(0.75) else None
        if not self.chance(0.32):
            return None
        if first.place and second.place:
            return (self.chance(0.5) and self._left_and_right(first, second)) or self._two_alike(first, second)
        rule = f"{first.verb} and {second.verb}"
        move, switch = (first, second) if first.place else (second, first)
        if rule not in rules() or move.place != switch.thing or move.relation not in (Relation.IN, Relation.ON):
            return None
        self.orders_only = False
        thing, place, again = self._step(move, move is second), self.new(move.place), self.new(IT, "again")
        thing.place = again.same_as = place
        if self.chance(0.28):  # the place is named once, for both steps
            rule, again = f"{rule} at once", place
        again.verb, again.rank = switch.verb, switch is second
        lid = "door" if switch.thing.noun is Noun.MICROWAVE else "drawer"
        return self.say(rule, {**ONE, **self.destination(move.relation, place)}, x=self.whole(thing), lid=lid)

    def _one_and_the_other(self, first: Step, second: Step) -> str | None:
        if first.thing.noun not in COUNTABLE or first.thing.relation:
            return None
        self.orders_only = False
        one, two = self._step(first, 0), self._step(second, 1)
        one.place = two.place = self.new(first.place)
        given = self.destination(first.relation, one.place)
        return self.say("one and the other", given, one=one.key, two=two.key, kind=self.say(f"kind {one.mention.noun}"))

    def _two_alike(self, *steps: Step) -> str | None:
        if steps[0].place == steps[1].place and steps[0].relation is steps[1].relation:
            return None
        self.orders_only, given = False, dict(ONE)
        for rank, step in enumerate(steps):
            thing = self._step(step, rank)
            thing.place = self.new(step.place)
            self._shorten(thing, self.last)
            self._shorten(thing.place, self.last and self.last.place)
            words = {**self.destination(step.relation, thing.place), "x": self.whole(thing)}
            given |= {f"{name}{rank + 1}": words[name] for name in ("x", "in", "goes")}
            self.last = thing
        return self.say("two alike", given)

    def _left_and_right(self, *steps: Step) -> str | None:
        if {step.place for step in steps} != {Mention(Noun.PLATE, side) for side in (Which.LEFT, Which.RIGHT)}:
            return None
        if any(step.relation is not Relation.ON for step in steps):
            return None
        self.orders_only, given = False, {}
        for rank, (step, name) in enumerate(zip(steps, "ab", strict=True)):
            thing = self._step(step, rank)
            thing.place = self.new(step.place, name)
            given |= {name: self.whole(thing), f"side {name}": self.say(f"which {step.place.which}")}
        return self.say("left and right", given)
