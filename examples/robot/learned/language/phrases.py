"""Finds words for things and places, and keeps track of what each marked phrase means."""

from dataclasses import dataclass, field
from random import Random

from language.grammar import Given, expand, rules
from simyard.robot.policies.learned.steps import Mention, Noun, Relation, Verb, Which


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

    def bare(self, phrase: Phrase, unknown: str = "unknown thing") -> str:
        """The thing without its whereabouts."""
        noun, which = phrase.mention.noun, phrase.mention.which
        if phrase.unknown:
            return self.say("named", id=phrase.key, name=self.say(unknown))
        if phrase.short:
            words = self.say(f"which {which}" if which else f"colour {noun}")
            return f"the [{phrase.key} {words}{self.random.choice([' one', ' one', ''])}]"
        name = self.say(f"name {noun}")
        given = {
            "id": phrase.key,
            "name": name,
            "kind": self.say(f"kind {noun}") if f"kind {noun}" in rules() else name,
        }
        if which is None:
            return self.say("named it" if noun is Noun.IT else "named", given)
        if which is Which.ALL:
            return self.say("named all", given)
        second = (noun, which) == (Noun.DRAWER, Which.MIDDLE) and self.chance(0.1)
        given["which"] = self.say("which second" if second else f"which {which}")
        given["which after"] = self.say(f"after {which}")
        return self.say(f"named {noun}" if f"named {noun}" in rules() else "named which", given)

    def whole(self, phrase: Phrase, unknown: str = "unknown thing") -> str:
        if phrase.mention.relation is None:
            return self.bare(phrase, unknown)
        return self.say("located", self.whereabouts(phrase))

    def whereabouts(self, phrase: Phrase) -> Given:
        relation = phrase.mention.relation or "nowhere"
        marks = dict(zip("yz", (lambda mark=mark: self.bare(mark) for mark in phrase.landmarks), strict=False))
        marks["id"] = phrase.landmarks[0].key if phrase.landmarks else ""
        at = self.say(f"at {relation}", marks)
        source = f"from {relation}" if f"from {relation}" in rules() else "from elsewhere"
        return {"bare": lambda: self.bare(phrase), "at": at, "from": lambda: self.say(source, marks, at=at)}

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
        return {"y": words, "in": at, "to": to}

    def _bystander(self) -> str:
        nouns = [Noun.MILK, Noun.KETCHUP, Noun.RAMEKIN, Noun.BUTTER, Noun.PLATE, Noun.RED_MUG, Noun.TOMATO_SAUCE]
        return self.bare(self.new(Mention(self.random.choice(nouns))))


def _plain_enough(at: str, words: str, place: Phrase) -> bool:
    """A loose preposition must not turn a drawer into the top of the cabinet."""
    return not (place.mention == Mention(Noun.DRAWER) and "drawer" not in words and at.startswith("on"))
