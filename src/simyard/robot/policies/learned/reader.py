"""Reads an English instruction as a list of steps, with the language network.

The network marks the phrases that mention things, labels them, and points from one to another. This module follows
the pointers, and refuses whatever the network is unsure of or the arm could not do. It never looks at the words.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby, pairwise
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from simyard.robot.policies.learned.slots import CLASSES, CONTAINERS, FIXTURES, MOST_PIECES, TOKENIZER_KEY, Part
from simyard.robot.policies.learned.steps import Mention, NotUnderstood, Noun, Relation, Step, Verb

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from tokenizers import Encoding

MOST_STEPS = 4
MOST_CHARACTERS = 500
_SURE = 0.7  # the least probability of any label that a step rests on
_UNKNOWN = 0.5  # the probability from which a piece counts as something that cannot be done
_LANDMARKS = ("landmark", "second_landmark")
_SURFACES = frozenset({Noun.PLATE, Noun.STOVE, Noun.RACK, Noun.TABLE, Noun.COOKIES})
_WORKS_ON = {
    **dict.fromkeys((Verb.PICK, Verb.PUT), frozenset(Noun) - FIXTURES),
    **dict.fromkeys((Verb.OPEN, Verb.CLOSE), frozenset({Noun.IT, Noun.DRAWER, Noun.MICROWAVE})),
    **dict.fromkeys((Verb.TURN_ON, Verb.TURN_OFF), frozenset({Noun.IT, Noun.STOVE})),
}

T = TypeVar("T")


class Reader:
    """Turns instructions into steps. `session` holds weights/language.onnx."""

    def __init__(self, session: "InferenceSession") -> None:
        from tokenizers import Tokenizer

        self._session = session
        self._outputs = [output.name for output in session.get_outputs()]
        self._tokenizer = Tokenizer.from_str(session.get_modelmeta().custom_metadata_map[TOKENIZER_KEY])

    def read(self, instruction: str) -> list[Step]:
        """Gives the steps in the order of execution, or raises `NotUnderstood`."""
        if len(instruction) > MOST_CHARACTERS:
            raise NotUnderstood(f"it is longer than {MOST_CHARACTERS} characters")
        text = instruction.encode(errors="replace").decode()  # the tokenizer rejects lone surrogates
        encoding = self._tokenizer.encode(text)
        if len(encoding) > MOST_PIECES:
            raise NotUnderstood(f"it is longer than {MOST_PIECES - 2} words, parts of words and punctuation marks")
        outputs = self._session.run(self._outputs, {"pieces": np.array(encoding.ids, np.int64)})
        steps = _Reading(text, encoding, dict(zip(self._outputs, outputs, strict=True))).steps()
        if not steps:
            raise NotUnderstood("it asks for nothing to be picked up, put somewhere, opened, closed or switched")
        if len(steps) > MOST_STEPS:
            raise NotUnderstood(f"it has more than {MOST_STEPS} steps")
        for step in steps:
            _check_possible(step)
        for earlier, later in pairwise(steps):
            if later.relation is Relation.IN and (earlier.verb, earlier.thing) == (Verb.CLOSE, later.place):
                raise NotUnderstood(f"the arm cannot {earlier} and then {later}")
        return steps


class _Reading:
    """The network's outputs for one instruction. A phrase is a range of its word pieces."""

    def __init__(self, text: str, encoding: "Encoding", outputs: dict[str, NDArray[np.float32]]) -> None:
        self._text, self._offsets, self._outputs = text, encoding.offsets, outputs
        self._pieces = range(1, len(encoding) - 1)
        self._phrases: list[range] = []
        self._used: set[range] = set()  # phrases whose labels went into a step
        self._passed: set[range] = set()  # those, and phrases that only led to them
        for _, group in groupby(self._pieces, encoding.word_ids.__getitem__):  # a phrase never splits a word
            word = list(group)
            parts = outputs["part"][word]
            if parts[:, [Part.START, Part.REST]].sum(1).mean() < 0.5:
                continue
            follows = self._phrases and self._phrases[-1].stop == word[0]
            goes_on = follows and parts[0, Part.REST] > parts[0, Part.START]
            self._phrases.append(range(self._phrases.pop().start if goes_on else word[0], word[-1] + 1))

    def steps(self) -> list[Step]:
        if unknown := [piece for piece in self._pieces if self._outputs["part"][piece, Part.UNKNOWN] > _UNKNOWN]:
            raise NotUnderstood(f"{self._quote(range(unknown[0], unknown[-1] + 1))} is not something that it knows")
        steps: list[Step] = []
        for phrase in sorted(self._acting(), key=lambda phrase: self._label("turn", phrase)):
            step, last = self._step(phrase), steps[-1] if steps else None
            if step == last and step.verb is Verb.PUT:  # more likely two things, of which one was misread
                raise self._unsure(phrase)
            if step == last or (step.verb is Verb.PUT and last == Step(Verb.PICK, step.thing)):
                steps[-1] = step  # said twice, or putting includes picking up
            elif step.verb is Verb.OPEN and last and (last.relation, last.place) == (Relation.IN, step.thing):
                steps.insert(-1, step)  # "put it in the drawer (you will have to open it)"
            else:
                steps.append(step)
        if steps:
            self._check_nothing_is_left_over()
        return steps

    def _acting(self) -> list[range]:
        """The phrases that each stand for a step. Where a thing is named twice for one step, the second does."""
        acting: list[range] = []
        for phrase in reversed(self._phrases):
            verbs = self._probabilities("verb", phrase)
            again = next((later for later in acting if self._guess_at("same_as", later) == phrase), None)
            if again is not None and self._guess("verb", again) is Verb.PUT:
                places = {None, self._guess_at("place", again)}
                same_step = verbs.pop(Verb.PUT) if self._guess_at("place", phrase) in places else 0
                verbs[None] += verbs.pop(Verb.PICK) + same_step
            if self._likeliest(verbs.items(), phrase):
                acting.insert(0, phrase)
        return acting

    def _check_nothing_is_left_over(self) -> None:
        used = {self._gist(phrase) for phrase in self._used}
        unused = [phrase for phrase in self._phrases if phrase not in self._passed and self._gist(phrase) not in used]
        landmarks = {self._guess_at(pointer, phrase) for phrase in unused for pointer in _LANDMARKS}
        for phrase in unused:
            # "The bowl on the stove is mine. Move the bowl ...": without its first mention, any bowl would do.
            tells_which = self._guess("whereabouts", phrase) or self._guess("which", phrase)
            if tells_which and Mention(self._guess("noun", phrase)) in used:
                raise self._unsure(phrase)
            if phrase not in landmarks and not self._label("idle", phrase):
                raise self._unsure(phrase)
        for piece in self._pieces:
            if not any(piece in phrase for phrase in self._phrases) and self._outputs["verb"][piece, 0] < _SURE:
                raise self._unsure(range(piece, piece + 1))

    def _step(self, phrase: range) -> Step:
        verb, thing = self._label("verb", phrase), self._mention(phrase)
        if verb is not Verb.PUT:
            return Step(verb, thing)
        if (target := self._pointed_at("place", phrase)) is None:
            raise NotUnderstood(f"it does not say where to put {thing}")
        place = self._mention(target)
        relations = self._probabilities("relation", phrase)
        if place.noun in CONTAINERS:  # the kind of place decides between "in" and "on"
            relations[Relation.IN] += relations.pop(Relation.ON)
        elif place.noun in _SURFACES:
            relations[Relation.ON] += relations.pop(Relation.IN)
        relation = self._likeliest(relations.items(), phrase)
        if not isinstance(relation, Relation) or relation in (Relation.BETWEEN, Relation.CENTRE):
            raise self._unsure(phrase)
        if place in thing.landmarks and relation is thing.relation:  # the same words taken for both
            raise self._unsure(phrase)
        return Step(verb, thing, relation, place)

    def _mention(self, phrase: range) -> Mention:
        again, phrase = phrase, self._first_said(phrase)
        mention, relation = self._name(phrase), self._label("whereabouts", phrase)
        if self._guess("which", again) not in (None, mention.which):  # "One pot is not enough. Put both pots ..."
            mention = replace(mention, which=self._label("which", again))
        if relation is None:
            return mention
        landmarks = []
        for pointer in _LANDMARKS[: 2 if relation is Relation.BETWEEN else 1]:
            if (landmark := self._pointed_at(pointer, phrase)) is None:
                raise self._unsure(phrase)
            landmarks.append(self._name(self._first_said(landmark)))
        return replace(mention, relation=relation, landmarks=tuple(landmarks))

    def _name(self, phrase: range) -> Mention:
        return Mention(self._label("noun", phrase), self._label("which", phrase))

    def _first_said(self, phrase: range) -> range:
        """Follows "it" or "that bowl" to the phrase that says which thing is meant."""
        passed = {phrase}
        while (first := self._pointed_at("same_as", phrase, otherwise=phrase)) and first not in passed:
            passed.add(phrase := first)
        self._used.add(phrase)
        self._passed |= passed
        return phrase

    def _pointed_at(self, pointer: str, phrase: range, otherwise: range | None = None) -> range | None:
        """The phrase pointed at, or `otherwise`. A doubt between phrases that say the same thing is no doubt."""
        alike: dict[object, dict[range | None, float]] = {}
        for end, weight in self._ends(pointer, phrase).items():
            end = end or otherwise
            alike.setdefault(end and self._gist(end), {})[end] = weight
        ends = self._likeliest([(ends, sum(ends.values())) for ends in alike.values()], phrase)
        return max(ends, key=ends.__getitem__)

    def _gist(self, phrase: range) -> Mention | range:
        """What the phrase seems to name; or the phrase itself, if that depends on other phrases."""
        if self._guess("whereabouts", phrase):
            return phrase
        return Mention(self._guess("noun", phrase), self._guess("which", phrase))

    def _label(self, output: str, phrase: range) -> Any:
        return self._likeliest(self._probabilities(output, phrase).items(), phrase)

    def _guess(self, output: str, phrase: range) -> Any:
        """The likeliest label, however unsure."""
        return CLASSES[output][self._outputs[output][phrase].mean(0).argmax()]

    def _guess_at(self, pointer: str, phrase: range) -> range | None:
        ends = self._ends(pointer, phrase)
        return max(ends, key=ends.__getitem__)

    def _probabilities(self, output: str, phrase: range) -> dict[Any, float]:
        return dict(zip(CLASSES[output], self._outputs[output][phrase].mean(0), strict=True))

    def _ends(self, pointer: str, phrase: range) -> dict[range | None, float]:
        weights = self._outputs[pointer][phrase].mean(0)
        return {None: weights[0]} | {other: weights[other].sum() for other in self._phrases if other != phrase}

    def _likeliest(self, options: Iterable[tuple[T, float]], phrase: range) -> T:
        best, probability = max(options, key=lambda option: option[1])
        if probability < _SURE:
            raise self._unsure(phrase)
        return best

    def _unsure(self, phrase: range) -> NotUnderstood:
        return NotUnderstood(f"it is unclear what is meant by {self._quote(phrase)}")

    def _quote(self, phrase: range) -> str:
        return repr(self._text[self._offsets[phrase[0]][0] : self._offsets[phrase[-1]][1]])


def _check_possible(step: Step) -> None:
    holds_things = step.place is not None and step.place.noun in CONTAINERS | {Noun.IT}
    if step.thing.noun not in _WORKS_ON[step.verb] or (step.relation is Relation.IN and not holds_things):
        raise NotUnderstood(f"the arm cannot {step}")
