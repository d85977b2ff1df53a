"""Puts a plan into words, as one marked-up instruction."""

from random import Random

from language.grammar import Given, rules
from language.phrases import Namer, Phrase
from language.plans import COUNTABLE, IT, MUGS, SIDES, Planner
from simyard.robot.policies.learned.slots import CONTAINERS
from simyard.robot.policies.learned.steps import Mention, Noun, Relation, Step, Verb, Which

_ONE = {"it": "it", "they": "it", "is": "is", "has": "has", "s": "s", "es": "es"}
_MANY = {"it": "them", "they": "they", "is": "are", "has": "have", "s": "", "es": ""}
_SWITCHED = (Noun.DRAWER, Noun.MICROWAVE, Noun.STOVE)


class Composer(Namer):
    """Writes one instruction. Clauses are written in the order of the text, so that each can point back."""

    def __init__(self, random: Random, stray_words: list[str]) -> None:
        super().__init__(random, stray_words)
        self.planner = Planner(random)
        self.last: Phrase | None = None  # the thing of the clause before
        self.topic: Phrase | None = None  # what "it" or "there" would mean, as a place or a fixture
        self.orders_only = True
        self.spoil = self.chance(0.09)  # one thing is yet to be given an unknown name

    def instruction(self) -> str:
        roll = self.random.random()
        if roll < 0.04:
            return self.say("no request", self._idle_things())
        if roll < 0.06:
            return self.say("framed", a=self._negated())
        if roll < 0.115:
            words = self.say("cannot", self._idle_things())
        elif roll < 0.145:
            good = self._clause([(0, self.planner.step())])
            bad = self.say("cannot", self._idle_things())
            words = self.say("loosely in order", dict(zip("ab", self.random.sample([good, bad], 2), strict=True)))
        else:
            words = self._plan(self.planner.plan())
        return self.say("framed", a=self.say("request", a=words) if self.orders_only else words)

    def _idle_things(self) -> Given:
        thing = self.planner.thing(located=0.1)
        place = self.planner.place(thing)
        relation = Relation.IN if place.noun in CONTAINERS else Relation.ON
        return {**_ONE, **self.destination(relation, self.new(place)), "x": self.whole(self.new(thing))}

    def _negated(self) -> str:
        words = self._clause([(0, self.planner.step())], order=True)
        for phrase in self.phrases.values():
            phrase.verb = phrase.place = phrase.relation = None
        return self.say("negated", a=words)

    def _plan(self, steps: list[Step]) -> str:
        if len(steps) == 2 and self.chance(0.17) and (words := self._in_one_breath(*steps)):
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
        if len(groups) > 1 and self.chance(0.18):
            later, earlier = self._clause(groups[1], order=True), self._clause(groups[0], order=True)
            words, groups = self.say("reversed", a=later, b=earlier), groups[2:]
            self.topic = None
        else:
            words, groups = self._clause(groups[0], order=len(groups) > 1 and self.chance(0.6)), groups[1:]
        for group in groups:
            clause = self._clause(group, order=self.orders_only and self.chance(0.7))
            plain = self.orders_only and len(steps) == 2 and "~" in clause
            words = self.say("in order" if plain else "loosely in order", a=words, b=clause)
        return words

    def _in_one_breath(self, first: Step, second: Step) -> str | None:
        if first.place and second.place:
            return self._left_and_right(first, second)
        rule = f"{first.verb} and {second.verb}"
        move, switch = (first, second) if first.place else (second, first)
        if rule not in rules() or move.place != switch.thing or move.relation not in (Relation.IN, Relation.ON):
            return None
        self.orders_only = False
        thing, place, again = self._step(move, move is second), self.new(move.place), self.new(IT, "again")
        thing.place = again.same_as = place
        again.verb, again.rank = switch.verb, switch is second
        lid = "door" if switch.thing.noun is Noun.MICROWAVE else "drawer"
        return self.say(rule, {**_ONE, **self.destination(move.relation, place)}, x=self.whole(thing), lid=lid)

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

    def _step(self, step: Step, rank: int) -> Phrase:
        phrase = self.new(step.thing)
        phrase.verb, phrase.relation, phrase.rank = step.verb, step.relation, rank
        return phrase

    def _clause(self, group: list[tuple[int, Step]], order: bool = False) -> str:
        """Words for one step, or for several that put things in one place."""
        things = [self._step(step, rank) for rank, step in group]
        step, thing = group[0][1], things[0]
        if step.verb is Verb.PUT:
            words = self._put(step, things, order)
        elif step.verb is Verb.PICK:
            self._spoil([thing])
            rule = "do pick pronoun" if step.thing == IT else f"{self._mood(order)} pick"
            words, self.topic = self.say(rule, self._things(things)), None
        else:
            words = self._switch(step, thing, order)
        self.last = thing
        return words

    def _mood(self, order: bool, statements: float = 0.25) -> str:
        if order or not self.chance(statements):
            return "do"
        self.orders_only = False
        return "want"

    def _spoil(self, phrases: list[Phrase]) -> None:
        phrase = self.random.choice(phrases + [mark for phrase in phrases for mark in phrase.landmarks])
        if self.spoil and phrase.mention.noun not in (Noun.IT, Noun.TABLE, Noun.CABINET) and self.chance(0.8):
            phrase.unknown, self.spoil = True, False

    def _shorten(self, phrase: Phrase, before: Phrase | None) -> None:
        if before and not before.unknown and before.mention != phrase.mention and self.chance(0.45):
            nouns = {before.mention.noun, phrase.mention.noun}
            told_apart = len(nouns) == 1 and phrase.mention.which not in (None, Which.ALL)
            phrase.short = told_apart or (len(nouns) == 2 and nouns <= set(MUGS))

    def _earlier(self, mention: Mention, but: Phrase | None = None) -> Phrase | None:
        """The phrase that "the drawer" or "the stove" would now point back to, if that is the one meant."""
        like = [p for p in self.phrases.values() if p.mention.noun is mention.noun and p is not but and not p.same_as]
        return like[-1] if like and like[-1].mention == mention and not like[-1].unknown else None

    def _switch(self, step: Step, thing: Phrase, order: bool) -> str:
        noun, earlier = step.thing.noun, self._earlier(step.thing, but=thing)
        if step.thing == IT or (earlier and earlier is self.topic and self.chance(0.6)):
            thing.mention, thing.same_as = IT, earlier if step.thing != IT else None
            words = self.random.choice(["it"] * 8 + ["that"] + ["the door"] * 6 * (noun is Noun.MICROWAVE))
            return self.say(f"do {step.verb} pronoun", _ONE, x=f"[{thing.key} {words}]", id=thing.key)
        if earlier and step.thing.which and self.chance(0.8):
            thing.mention, thing.same_as = Mention(noun), earlier
        else:
            self._shorten(thing, self.last)
            self._spoil([thing])
        words = self.bare(thing, "unknown fixture")
        if noun is Noun.MICROWAVE and not thing.unknown and self.chance(0.4):
            words = self.random.choice([f"{words} door", f"{words} door", f"the door of {words}", f"{words}'s door"])
        if noun is Noun.STOVE and not thing.unknown and self.chance(0.08):
            words = f"the [{thing.key} {self.say('heat')}]"
        self.topic = (thing.same_as or thing) if noun in _SWITCHED else None
        return self.say(f"{self._mood(order)} {step.verb}", _ONE, x=words)

    def _things(self, things: list[Phrase]) -> Given:
        first = things[0]
        self._shorten(first, self.last)
        if len(things) == 1:
            number = _MANY if first.mention.which is Which.ALL else _ONE
            given = {**number, **self.whereabouts(first), "x": self.whole(first), "id": first.key}
            if self.topic and first.mention.landmarks == (self.topic.mention,) and self._points_into(first):
                first.landmarks[0].same_as, first.landmarks = self.topic, [self.topic]
                at = self.random.choice(["inside", "in it", "in there", "inside it"])
                source = self.random.choice(["out", "out of it", "from it", "from inside"])
                given |= {"at": at, "from": source, "x": f"{self.bare(first)} {self.random.choice([at, source])}"}
            return given
        self._shorten(things[1], first)
        words = self.say("several", a=", ".join(map(self.whole, things[:-1])), b=self.whole(things[-1]))
        it = self.random.choice(
            ["them", "them", "them both", "both", "each", "the two"] if len(things) == 2 else ["them"]
        )
        return {**_MANY, **self.whereabouts(self.new(IT)), "it": it, "x": words, "bare": words}

    def _points_into(self, thing: Phrase) -> bool:
        return thing.mention.relation is Relation.IN and not thing.landmarks[0].unknown and self.chance(0.8)

    def _put(self, step: Step, things: list[Phrase], order: bool) -> str:
        thing, topic = things[0], self.topic
        again = topic is not None and topic.mention == step.place and not topic.unknown
        if again and self.chance(0.65) and step.thing.relation is None:
            return self._put_there(step, things, topic)
        place = self.new(step.place)
        if again and step.place.which and step.place.noun is Noun.DRAWER and self.chance(0.7):
            place.mention, place.same_as = Mention(Noun.DRAWER), topic
        else:
            self._shorten(place, topic)
        self._spoil(things + [place])
        for each in things:
            each.place = place
        given = {**self._things(things), **self.destination(step.relation, place)}
        self.topic = place.same_as or place
        if step.place == IT:
            given["in"] = given["to"] = self.say(f"there unsaid {step.relation}", id=place.key)
        if step.place.noun is Noun.CABINET and topic and topic.mention.noun is Noun.DRAWER and self.chance(0.5):
            given["in"] = given["to"] = f"on top of [{place.key} it]"
            return self.say("do put", given) if step.thing != IT else self.say("do put pronoun", given)
        if step.place.noun is Noun.TABLE and not self.last and self.chance(0.5):
            given["in"] = self.say("down", id=place.key)
            return self.say("do put down pronoun" if step.thing == IT else "do put down", given)
        if step.thing == IT:
            return self.say("do put pronoun", given)
        if self.last and self.last.verb is Verb.PUT and self.chance(0.35):
            return self.say("do put gapped", given)
        if len(things) == 1 and not thing.unknown and (words := self._put_located(step, thing, given, order)):
            return words
        if step.relation in SIDES and self.chance(0.55 if step.relation is Relation.FRONT_OF else 0.15):
            return self.say(f"{self._mood(order, 0.15)} push", given)
        mood = self._mood(order, 0.36)
        vague = step.place in (IT, Mention(Noun.DRAWER))
        if mood == "want" and step.relation in (Relation.IN, Relation.ON) and not vague and self.chance(0.25):
            return self.say("want put at", given, there=self.say(f"there {step.relation}"))
        return self.say(f"{mood} put", given)

    def _put_there(self, step: Step, things: list[Phrase], place: Phrase) -> str:
        for each in things:
            each.place = place
        self._spoil(things)
        inside = step.relation in (Relation.IN, Relation.ON)
        there = self.say(f"there {step.relation}") if inside else self.say(f"at {step.relation}", y="it")
        given = {**self._things(things), "there": there.replace("it's", "its")}
        given["in"] = given["to"] = given["there"]
        if step.thing == IT:
            return self.say("do put pronoun", given)
        if not inside:
            return self.say(self.random.choice(["do put", "do put gapped"]), given)
        likewise = self.last.verb is Verb.PUT and self.last.relation is step.relation and self.chance(0.6)
        return self.say("do put likewise" if likewise else "do put there", given)

    def _put_located(self, step: Step, thing: Phrase, given: Given, order: bool) -> str | None:
        """Now and then, words that set the thing's whereabouts apart from its name."""
        noun, relation = step.thing.noun, step.thing.relation
        if not relation or thing.landmarks[0] is not self.phrases[str(int(thing.key) + 1)]:
            return None
        mark = thing.landmarks[0]
        on_it = step.place == mark.mention == Mention(Noun.PLATE) and step.relation is Relation.ON
        if on_it and relation is Relation.BESIDE and not thing.place.unknown and self.chance(0.35):
            thing.place = self.topic = mark
            return self.say("do put on landmark", given, kind="plate")
        if order or not self.chance(0.16):
            return None
        if relation in (Relation.ON, Relation.IN) and self.chance(0.4):
            self.orders_only = False
            there = self.random.choice([f"{relation} it", "there"])
            return self.say("want put from", {**given, "source": self.bare(mark), "there source": there})
        if noun not in COUNTABLE:
            return None
        self.orders_only = False
        names = {"kind": self.say(f"kind {noun}"), "name": self.say(f"name {noun}")}
        return self.say("want put chosen", {**given, **names}, one=self.say("one of", names, id=thing.key))
