"""Finds words for things and places, and keeps track of what each marked phrase means."""

from dataclasses import dataclass, field
from random import Random

from language.grammar import Given, expand, rules
from simyard.robot.policies.learned.steps import Mention, Noun, Relation, Verb, Which

_WRAPPINGS = {
    **dict.fromkeys((Noun.SALAD_DRESSING, Noun.BBQ_SAUCE, Noun.KETCHUP), "bottle"),
    **dict.fromkeys((Noun.CREAM_CHEESE, Noun.BUTTER, Noun.CHOCOLATE_PUDDING), "box"),
    **dict.fromkeys((Noun.ALPHABET_SOUP, Noun.TOMATO_SAUCE), "can"),
    **dict.fromkeys((Noun.MILK, Noun.ORANGE_JUICE), "carton"),
}
_BYSTANDERS = [*_WRAPPINGS, Noun.RAMEKIN, Noun.PLATE, Noun.RED_MUG, Noun.COOKIES, Noun.WINE_BOTTLE, Noun.FRYING_PAN]


@dataclass(eq=False)
class Phrase:
    """What the network is to say about some words."""

    key: str
    mention: Mention
    landmarks: list["Phrase"] = field(default_factory=list)
    same_as: "Phrase | None" = None
    verb: Verb | None = None
    relation: Relation | None = None
    place: "Phrase | None" = None
    rank: int = 0  # of its step, in the order of execution
    unknown: bool = False  # it is given the name of something that the policy does not know
    short: bool = False  # an earlier phrase lets it be "the left one"
    repeated: bool = False  # an earlier phrase lets it be "that bowl" or "the carton"


class Namer:
    def __init__(self, random: Random, stray_words: list[str]) -> None:
        self.random = random
        self.stray_words = stray_words
        self.phrases: dict[str, Phrase] = {}

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def say(self, rule: str, given: Given | None = None, **more: object) -> str:
        always = {"word": lambda: self.random.choice(self.stray_words), "other": self._bystander}
        return expand(rule, {**always, **(given or {}), **more}, self.random)

    def new(self, mention: Mention, key: str | None = None) -> Phrase:
        phrase = Phrase(key or str(len(self.phrases)), mention)
        self.phrases[phrase.key] = phrase
        phrase.landmarks = [self.new(landmark) for landmark in mention.landmarks]
        return phrase

    def bare(self, phrase: Phrase, unknown: str = "unknown thing", article: str = "the") -> str:
        """The thing without its whereabouts."""
        noun, which = phrase.mention.noun, phrase.mention.which
        if phrase.unknown:
            name = self._described(self.say(unknown), self.random.choice([None, None, "box", "can", "bottle"]))
            return self.say("named", id=phrase.key, name=name, the=self.say(article))
        if phrase.repeated and which is None:
            return self.say("named", id=phrase.key, name=self._named_again(phrase), the=self.say("the again"))
        if phrase.short:
            words = self.say(f"which {which}" if which else f"colour {noun}")
            if noun is Noun.YELLOW_MUG and which is None and self.chance(0.15):
                return f"the [{phrase.key} one with {self.random.choice(['yellow', 'the yellow', 'yellow on it'])}]"
            if which and self.chance(0.3):
                return self.say("shortened after", id=phrase.key, which=self.say(f"after {which}"))
            return self.say("shortened", id=phrase.key, which=words)
        name = self.say(f"name {noun}")
        given = {
            "id": phrase.key,
            "name": name,
            "kind": self.say(f"kind {noun}") if f"kind {noun}" in rules() else name,
        }
        if noun is Noun.IT:
            return self.say("named it", given)
        if which is None:
            name = self._described(name, _WRAPPINGS.get(noun), noun)
            return self.say("named", given, name=name, the=self.say(article))
        if which is Which.ALL:
            return self.say("named all", given)
        second = (noun, which) == (Noun.DRAWER, Which.MIDDLE) and self.chance(0.1)
        given["which"] = self.say("which second" if second else f"which {which}")
        given["which after"] = self.say(f"after {which}")
        return self.say(f"named {noun}" if f"named {noun}" in rules() else "named which", given)

    def _described(self, name: str, wrapping: str | None, plain: str | None = None) -> str:
        """Now and then adds words that change nothing. Unknown things get them too, so that they are no clue."""
        if wrapping and self.chance(0.14):
            return self.say("packaged", name=name, plain=plain or name, wrapping=self.say(f"wrapping {wrapping}"))
        return f"{self.say('adjective')} {name}" if self.chance(0.07) else name

    def _named_again(self, phrase: Phrase) -> str:
        noun = phrase.mention.noun
        if phrase.same_as and (phrase.same_as.unknown or self.chance(0.45 if noun in _WRAPPINGS else 0.04)):
            return self.say(f"wrapping {_WRAPPINGS[noun]}" if noun in _WRAPPINGS and self.chance(0.8) else "any thing")
        if phrase.same_as and noun in _WRAPPINGS and " " in noun and self.chance(0.3):
            return noun.split()[-1]  # "the sauce"
        return self.say(f"kind {noun}" if f"kind {noun}" in rules() and self.chance(0.8) else f"name {noun}")

    def whole(self, phrase: Phrase, article: str = "the") -> str:
        words = self.bare(phrase, article=article)
        if phrase.mention.relation is not None:
            return self.say("located", self.whereabouts(phrase), bare=words)
        return (
            f"{words} {self.say('by the way')}" if phrase.mention.noun is not Noun.IT and self.chance(0.04) else words
        )

    def whereabouts(self, phrase: Phrase) -> Given:
        relation = phrase.mention.relation or "nowhere"
        marks = dict(zip("yz", (lambda mark=mark: self.bare(mark) for mark in phrase.landmarks), strict=False))
        marks["id"] = phrase.landmarks[0].key if phrase.landmarks else ""
        at = self.say(f"at {relation}", marks)
        source = f"from {relation}" if f"from {relation}" in rules() else "from elsewhere"
        host, clause = f"host {relation}", f"which is {relation}"
        return {
            "bare": lambda: self.bare(phrase),
            "a bare": lambda: self.bare(phrase, article="some"),
            "a x": lambda: self.whole(phrase, article="some"),
            "at": at,
            "from": lambda: self.say(source, marks, at=at),
            "which is": lambda: self.say(clause, marks) if clause in rules() else at,
            "host": lambda: self.say(host if host in rules() else "host", marks),
            "by host": lambda: self.say(f"by host {relation}"),
            "rival": lambda: self._rival(phrase),
        }

    def destination(self, relation: Relation, place: Phrase) -> Given:
        noun = place.mention.noun
        if place.mention.relation:  # without "that is", the whereabouts would seem to be the destination
            words = self.say("located place", self.whereabouts(place))
        else:
            words = self.bare(place, "unknown place")
        if relation is Relation.ON:
            rests, goes = ("onto cabinet", "to cabinet") if noun is Noun.CABINET else ("onto", "to on")
        elif relation is Relation.IN:
            rests, goes = "into", "to in"
        else:
            rests, goes = f"at {relation}", f"to {relation}" if f"to {relation}" in rules() else "to aside"
        at = self.say(rests, y=words, id=place.key)
        while not _plain_enough(at, words, place):
            at = self.say(rests, y=words, id=place.key)
        to = at if place.mention == Mention(Noun.DRAWER) and "drawer" not in words else self.say(goes, y=words, at=at)
        if noun is Noun.CABINET and relation is Relation.ON:
            words = self.say("cabinet top", y=words)
        plain = relation in (Relation.IN, Relation.ON) and place.mention != Mention(Noun.DRAWER)
        return {"y": words, "in": at, "to": to, "goes": words if plain else at}

    def _bystander(self) -> str:
        return self.bare(self.new(Mention(self.random.choice(_BYSTANDERS))))

    def _rival(self, phrase: Phrase) -> str:
        """Another thing, which is not the one meant."""
        if phrase.mention.relation is None:
            return self._bystander()
        relation, nouns = self.random.choice(
            [(Relation.ON, [Noun.STOVE, Noun.CABINET, Noun.COOKIES]), (Relation.BESIDE, [Noun.PLATE, Noun.RAMEKIN])]
        )
        rival = self.new(Mention(phrase.mention.noun, None, relation, (Mention(self.random.choice(nouns)),)))
        name = self.random.choice([f"the [{rival.key} one]", self.bare(rival)])
        return f"{name} {self.whereabouts(rival)['at']}"


def _plain_enough(at: str, words: str, place: Phrase) -> bool:
    """A loose preposition must not turn a drawer into the top of the cabinet."""
    return not (place.mention == Mention(Noun.DRAWER) and "drawer" not in words and at.startswith("on"))
