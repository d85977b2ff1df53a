"""Puts one step into words: as an order, a statement of what is wanted, or a terse note."""

from random import Random

from language.grammar import Given
from language.phrases import Namer, Phrase
from language.plans import COUNTABLE, IT, MUGS, SIDES, put
from simyard.robot.policies.learned.steps import Mention, Noun, Relation, Step, Verb, Which

ONE = {"it": "it", "they": "it", "is": "is", "has": "has", "s": "s", "es": "es"}
SWITCHED = (Noun.DRAWER, Noun.MICROWAVE, Noun.STOVE)
_MANY = {"it": "them", "they": "they", "is": "are", "has": "have", "s": "", "es": ""}
_VERBS = {Noun.PLATE: ("plate", "plated"), Noun.BASKET: ("basket", "basketed"), Noun.RACK: ("rack", "racked")}


class Clauses(Namer):
    """Writes the clauses of one instruction, in the order of the text, so that each can point back."""

    def __init__(self, random: Random, stray_words: list[str]) -> None:
        super().__init__(random, stray_words)
        self.last: Phrase | None = None  # the thing of the clause before
        self.topic: Phrase | None = None  # what "it" or "there" would mean, as a place or a fixture
        self.orders_only = True
        self.introduced: Phrase | None = None  # the thing of the first step, if a sentence before it names that
        self.parts_of: Noun | None = None  # a sentence has told of drawers or compartments, so "the top one" will do
        self.notes = self.chance(0.09)  # the writer jots notes
        self.spoil = self.chance(0.11)  # one thing is yet to be given an unknown name

    def _step(self, step: Step, rank: int) -> Phrase:
        phrase = self.new(step.thing)
        phrase.verb, phrase.relation, phrase.rank = step.verb, step.relation, rank
        if self.introduced and rank == 0:
            phrase.same_as, phrase.repeated = self.introduced, True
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

    def _mood(self, order: bool, statements: float = 0.35) -> str:
        if self.notes and not order:
            self.orders_only = False
            return "note"
        if order or not self.chance(statements):
            return "do"
        self.orders_only = False
        return "want"

    def _spoil(self, phrases: list[Phrase]) -> None:
        phrase = self.random.choice(phrases + [mark for phrase in phrases for mark in phrase.landmarks])
        has_a_name = not phrase.repeated and phrase.mention.noun not in (Noun.IT, Noun.TABLE, Noun.CABINET)
        if self.spoil and has_a_name and self.chance(0.8):
            phrase.unknown, self.spoil = True, False

    def _shorten(self, phrase: Phrase, before: Phrase | None) -> None:
        if phrase.mention.noun is self.parts_of and phrase.mention.which:
            phrase.short, self.parts_of = self.chance(0.7), None
        elif before and not before.unknown and before.mention != phrase.mention and self.chance(0.45):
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
            return self.say(f"do {step.verb} pronoun", ONE, x=f"[{thing.key} {words}]", id=thing.key)
        if earlier and step.thing.which and self.chance(0.8):
            thing.mention, thing.same_as, thing.repeated = Mention(noun), earlier, True
        else:
            self._shorten(thing, self.last)
            self._spoil([thing])
        words = self.bare(thing, "unknown fixture")
        if noun is Noun.MICROWAVE and not thing.unknown and self.chance(0.4):
            words = self.random.choice([f"{words} door", f"{words} door", f"the door of {words}", f"{words}'s door"])
        if noun is Noun.STOVE and not thing.unknown and self.chance(0.08):
            words = f"the [{thing.key} {self.say('heat')}]"
        self.topic = (thing.same_as or thing) if noun in SWITCHED else None
        return self.say(f"{self._mood(order)} {step.verb}", ONE, x=words)

    def _things(self, things: list[Phrase]) -> Given:
        first = things[0]
        self._shorten(first, self.last)
        if len(things) == 1:
            number = _MANY if first.mention.which is Which.ALL else ONE
            given = {**number, **self.whereabouts(first), "x": self.whole(first), "id": first.key}
            if self.topic and first.mention.landmarks == (self.topic.mention,) and self._points_into(first):
                first.landmarks[0].same_as, first.landmarks = self.topic, [self.topic]
                at = self.random.choice(["inside", "in it", "in there", "inside it"])
                source = self.random.choice(["out", "out of it", "from it", "from inside"])
                words = f"{self.bare(first)} {self.random.choice([at, source])}"
                given |= {"at": at, "from": source, "x": words, "a x": words, "host": "it"}
            return given
        self._shorten(things[1], first)
        names = {"first": ", ".join(map(self.whole, things[:-1])), "last": self.whole(things[-1])}
        words = self.say("several", a=names["first"], b=names["last"])
        names |= dict.fromkeys(("x", "a x", "bare", "a bare"), words)
        it = self.random.choice(
            ["them", "them", "them both", "both", "each", "the two"] if len(things) == 2 else ["them"]
        )
        return {**_MANY, **self.whereabouts(self.new(IT)), "it": it, **names}

    def _points_into(self, thing: Phrase) -> bool:
        return thing.mention.relation is Relation.IN and not thing.landmarks[0].unknown and self.chance(0.8)

    def _put(self, step: Step, things: list[Phrase], order: bool) -> str:
        thing, topic = things[0], self.topic
        again = topic is not None and topic.mention == step.place and not topic.unknown
        if again and self.chance(0.65) and step.thing.relation is None:
            return self._put_there(step, things, topic)
        place = self.new(step.place)
        if again and step.place.which and step.place.noun is Noun.DRAWER and self.chance(0.7):
            place.mention, place.same_as, place.repeated = Mention(Noun.DRAWER), topic, True
        else:
            place.repeated = again and step.place.relation is None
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
        if self.notes and not order:
            pushed = step.relation is Relation.FRONT_OF and self.chance(0.6)
            return self.say(f"{self._mood(order)} {'push' if pushed else 'put'}", given)
        if self.last and self.last.verb is Verb.PUT and self.chance(0.35):
            return self.say("do put gapped", given)
        if words := self._put_in_special_words(step, things, given, order):
            return words
        if len(things) == 1 and not thing.unknown and (words := self._put_located(step, thing, given, order)):
            return words
        if step.relation in SIDES and self.chance(0.55 if step.relation is Relation.FRONT_OF else 0.15):
            return self.say(f"{self._mood(order, 0.22)} push", given)
        mood = self._mood(order, 0.2 if thing.repeated else 0.5)
        vague = step.place in (IT, Mention(Noun.DRAWER))
        if mood == "want" and step.relation in (Relation.IN, Relation.ON) and not vague and self.chance(0.24):
            return self.say("want put at", given, there=self.say(f"there {step.relation}"))
        return self.say(f"{mood} put", given)

    def _put_in_special_words(self, step: Step, things: list[Phrase], given: Given, order: bool) -> str | None:
        """Now and then, words that suit only some things or places: "plate it", "neither pot is on the stove"."""
        place, noun = things[0].place, step.thing.noun
        if step == put(step.thing, Mention(step.place.noun)) and step.place.noun in _VERBS and not place.unknown:
            verb, verbed = _VERBS[step.place.noun]
            if self.chance(0.12 if step.place.noun is Noun.RACK else 0.035):
                return self.say(f"{self._mood(order)} put as verb", given, place=place.key, verb=verb, verbed=verbed)
        if order or any(thing.unknown for thing in things) or not self.chance(0.3):
            return None
        if len(things) > 1:
            self.orders_only = False
            return self.say("want put several", given)
        if step.thing.which is Which.ALL:
            self.orders_only = False
            return self.say("want put all", given, kind=self.say(f"kind {noun}"))
        return None

    def _put_there(self, step: Step, things: list[Phrase], place: Phrase) -> str:
        for each in things:
            each.place = place
        self._spoil(things)
        inside = step.relation in (Relation.IN, Relation.ON)
        there = self.say(f"there {step.relation}") if inside else self.say(f"at {step.relation}", y="it")
        given = {**self._things(things), "there": there.replace("it's", "its")}
        given["in"] = given["to"] = given["there"]
        if self.notes and step.thing != IT:
            return self.say("note there", given)
        if step.thing == IT:
            return self.say("do put pronoun", given)
        if not inside:
            return self.say(self.random.choice(["do put", "do put gapped"]), given)
        likewise = self.last and self.last.verb is Verb.PUT and self.last.relation is step.relation and self.chance(0.6)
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
        if order or not self.chance(0.18):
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
