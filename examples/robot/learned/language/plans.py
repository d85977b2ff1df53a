"""Invents the steps that an instruction will ask for, the common kinds more often."""

from dataclasses import replace
from random import Random

from simyard.robot.policies.learned.slots import CONTAINERS, FIXTURES
from simyard.robot.policies.learned.steps import Mention, Noun, Relation, Step, Verb, Which

MUGS = [Noun.WHITE_MUG, Noun.YELLOW_MUG, Noun.RED_MUG]
COUNTABLE = [Noun.BOWL, Noun.PLATE, Noun.MOKA_POT, Noun.MUG, Noun.BOOK]
MOVABLE = [noun for noun in Noun if noun not in FIXTURES and noun is not Noun.IT]
SIDES = [Relation.LEFT_OF, Relation.RIGHT_OF, Relation.FRONT_OF, Relation.BEHIND]
_THINGS = MOVABLE + [Noun.BOWL] * 4 + [Noun.MOKA_POT, Noun.WINE_BOTTLE, Noun.WHITE_MUG, Noun.YELLOW_MUG]
_PLACES = [Noun.PLATE, Noun.BASKET] * 5 + [Noun.STOVE, Noun.CABINET, Noun.DRAWER, Noun.CADDY, Noun.BOWL] * 3
_PLACES += [Noun.RACK, Noun.MICROWAVE] * 2 + [Noun.TABLE, Noun.RAMEKIN, Noun.FRYING_PAN, Noun.COOKIES, Noun.MUG]
_SUPPORTS = [Noun.COOKIES, Noun.RAMEKIN, Noun.STOVE, Noun.CABINET] * 3 + [Noun.PLATE, Noun.RACK, Noun.MICROWAVE]
_HOLDERS = [Noun.DRAWER] * 6 + [Noun.BASKET, Noun.MICROWAVE, Noun.BOWL]
_NEIGHBOURS = [Noun.PLATE, Noun.RAMEKIN, Noun.COOKIES] * 6 + [Noun.STOVE] * 4 + MOVABLE
_NEIGHBOURS += [Noun.CABINET, Noun.MICROWAVE, Noun.RACK, Noun.CADDY]
_ACROSS = [Which.LEFT, Which.RIGHT, Which.FRONT, Which.BACK]
IT = Mention(Noun.IT)


def put(thing: Mention, place: Mention) -> Step:
    return Step(Verb.PUT, thing, Relation.IN if place.noun in CONTAINERS else Relation.ON, place)


class Planner:
    def __init__(self, random: Random) -> None:
        self.random = random

    def plan(self) -> list[Step]:
        kinds = {self._single: 60, self._shared_place: 9, self._with_fixture: 16, self._unrelated: 4, self._pair: 3}
        kinds |= {self._two_mugs: 3, self._side_by_side: 3, self._two_switches: 3, self._from_drawer: 2}
        steps = self.random.choices(list(kinds), list(kinds.values()))[0]()
        if self.random.random() < 0.03:
            steps = self.random.choice([steps + [self.step()], [self.step()] + steps])
        return steps

    def step(self) -> Step:
        roll = self.random.random()
        if roll < 0.58:
            return put(thing := self.thing(), self.place(thing))
        if roll < 0.72:
            relation = self.random.choice(SIDES + [Relation.BESIDE, Relation.BESIDE, Relation.FRONT_OF])
            thing = Mention(Noun.PLATE) if self.random.random() < 0.25 else self.thing(located=0.1)
            return Step(Verb.PUT, thing, relation, self._neighbour(thing.noun))
        if roll < 0.79:
            return Step(Verb.PICK, self.thing())
        if roll < 0.9:
            return Step(self.random.choice([Verb.OPEN, Verb.CLOSE]), self.openable())
        return Step(self.random.choice([Verb.TURN_ON, Verb.TURN_ON, Verb.TURN_OFF]), Mention(Noun.STOVE))

    def thing(self, located: float = 0.4) -> Mention:
        if self.random.random() < located:
            return self._locate(Noun.BOWL if self.random.random() < 0.7 else self.random.choice(MOVABLE))
        noun = self.random.choice(_THINGS)
        if noun in COUNTABLE and self.random.random() < (0.55 if noun is Noun.MOKA_POT else 0.25):
            return Mention(noun, self.random.choice(_ACROSS + [Which.MIDDLE, Which.OTHER] + [Which.ALL] * 5))
        return Mention(noun, self.random.choice(_ACROSS) if self.random.random() < 0.04 else None)

    def place(self, thing: Mention) -> Mention:
        noun = Noun.PLATE if thing.relation and self.random.random() < 0.4 else self.random.choice(_PLACES)
        if noun in (Noun.BOWL, Noun.PLATE) and self.random.random() < 0.05:
            return self._locate(noun)
        return self._one(noun)

    def openable(self) -> Mention:
        return self._one(self.random.choice([Noun.DRAWER, Noun.DRAWER, Noun.DRAWER, Noun.MICROWAVE]))

    def _one(self, noun: Noun) -> Mention:
        choices = {
            Noun.DRAWER: [Which.TOP, Which.MIDDLE, Which.BOTTOM] * 2 + [None],
            Noun.CADDY: _ACROSS + [Which.BACK, Which.BACK, None],
            Noun.PLATE: [Which.LEFT, Which.RIGHT] + [None] * 10,
            Noun.BOWL: _ACROSS + [Which.MIDDLE, Which.OTHER] + [None] * 20,
        }
        return Mention(noun, self.random.choice(choices.get(noun, [None])))

    def _neighbour(self, *besides: Noun) -> Mention:
        noun = self.random.choice([noun for noun in _NEIGHBOURS if noun not in besides])
        return self._one(noun) if noun is Noun.PLATE else Mention(noun)

    def _locate(self, noun: Noun) -> Mention:
        neighbour = self._neighbour(noun)
        options = [
            (Relation.ON, Mention(self.random.choice(_SUPPORTS))),
            (Relation.IN, self._one(self.random.choice(_HOLDERS))),
            (Relation.BESIDE, neighbour),
            (Relation.BETWEEN, neighbour, self._neighbour(noun, neighbour.noun)),
            (Relation.CENTRE, Mention(Noun.TABLE)),
            (self.random.choice(SIDES), neighbour),
        ]
        relation, *landmarks = self.random.choices(options, [33, 14, 24, 12, 10, 7])[0]
        return Mention(noun, None, relation, tuple(landmarks))

    def _single(self) -> list[Step]:
        step, roll = self.step(), self.random.random()
        if roll < 0.06:
            return [replace(step, thing=IT)]
        if roll < 0.075:
            thing = self.random.choice([IT, self.thing(located=0)])
            return [Step(Verb.PUT, thing, self.random.choice([Relation.IN, Relation.ON]), IT)]
        if roll < 0.09:
            return [put(self.random.choice([IT, self.thing(located=0)]), Mention(Noun.TABLE))]
        if roll < 0.15:  # nonsense, which the network is to read faithfully so that the reader can refuse it
            if self.random.random() < 0.7:
                step = Step(self.random.choice([verb for verb in Verb if verb is not Verb.PUT]), IT)
            nouns = list(Noun)[1:] + [Noun.STOVE, Noun.MICROWAVE, Noun.BOWL, Noun.PLATE] * 3
            noun = self.random.choice([noun for noun in nouns if noun is not Noun.CABINET])  # that means a drawer
            return [replace(step, thing=Mention(noun))]
        return [step]

    def _shared_place(self) -> list[Step]:
        things = [self.thing(located=0.04) for _ in range(self.random.choice([2] * 8 + [3, 3, 4]))]
        place = Mention(Noun.BASKET) if self.random.random() < 0.5 else self.place(things[0])
        if self.random.random() < 0.1:
            noun = self.random.choice(COUNTABLE + [Noun.MOKA_POT] * 3)
            pair = self.random.choice([(None, Which.OTHER), (Which.LEFT, Which.RIGHT), (Which.RIGHT, Which.OTHER)])
            things = [Mention(noun, which) for which in pair]
        return [put(thing, place) for thing in things]

    def _pair(self) -> list[Step]:
        noun = self.random.choice(COUNTABLE + [Noun.MOKA_POT] * 6)
        place = Mention(Noun.STOVE) if self.random.random() < 0.5 else self.place(Mention(noun))
        whiches = self.random.choice([(None, Which.OTHER), (Which.ALL,)])
        return [put(Mention(noun, which), place) for which in whiches]

    def _with_fixture(self) -> list[Step]:
        thing = IT if self.random.random() < 0.04 else self.thing(located=0.08)
        if self.random.random() < 0.33:
            fixture, start, end = Mention(Noun.STOVE), Verb.TURN_ON, Verb.TURN_OFF
            shape = self.random.choice(["sp"] * 6 + ["ps", "ps", "spe", "ep"])
        else:
            fixture, start, end = self.openable(), Verb.OPEN, Verb.CLOSE
            shape = self.random.choice(["sp", "pe"] * 6 + ["spe", "spe", "spqe", "pqe"])
        steps = {"s": Step(start, fixture), "e": Step(end, fixture)}
        steps |= {"p": put(thing, fixture), "q": put(self.thing(located=0), fixture)}
        return [steps[letter] for letter in shape]

    def _unrelated(self) -> list[Step]:
        return [self.step() for _ in range(self.random.choice([2] * 8 + [3, 3, 4]))]

    def _two_mugs(self) -> list[Step]:
        sides = self.random.sample([Which.LEFT, Which.RIGHT], 2)
        nouns = self.random.sample(MUGS if self.random.random() < 0.8 else MOVABLE, 2)
        return [put(Mention(noun), Mention(Noun.PLATE, side)) for noun, side in zip(nouns, sides, strict=True)]

    def _side_by_side(self) -> list[Step]:
        place = Mention(self.random.choice([Noun.PLATE] * 4 + [Noun.BASKET, Noun.STOVE, Noun.BOWL]))
        relation = self.random.choice(SIDES + [Relation.RIGHT_OF, Relation.BESIDE])
        return [put(self.thing(located=0), place), Step(Verb.PUT, self.thing(located=0), relation, place)]

    def _two_switches(self) -> list[Step]:
        if self.random.random() < 0.25:
            return [Step(verb, Mention(Noun.STOVE)) for verb in (Verb.TURN_ON, Verb.TURN_OFF)]
        first = self.openable()
        if first.noun is Noun.DRAWER and self.random.random() < 0.2:
            return [Step(Verb.CLOSE, first), put(self.thing(located=0), Mention(Noun.CABINET))]
        if self.random.random() < 0.4:
            return [Step(Verb.OPEN, first), Step(Verb.CLOSE, first)]
        return [Step(self.random.choice([Verb.OPEN, Verb.CLOSE]), thing) for thing in (first, self.openable())]

    def _from_drawer(self) -> list[Step]:
        holder = self.openable()
        thing = Mention(self.random.choice(_THINGS), None, Relation.IN, (holder,))
        steps = [Step(Verb.OPEN, holder), put(thing, self.place(thing)), Step(Verb.CLOSE, holder)]
        return self.random.choice([steps, steps[:2], steps[1:]])
