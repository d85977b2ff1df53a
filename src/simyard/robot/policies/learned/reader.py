"""Reads an English instruction as a list of steps, with the language network.

The network marks the phrases that mention things, labels them, and points from one to another. This module follows
the pointers, and refuses whatever the network is unsure of or the arm could not do. It never looks at the words.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from simyard.robot.policies.learned.slots import CLASSES, CONTAINERS, FIXTURES, MOST_PIECES, TOKENIZER_KEY, Part
from simyard.robot.policies.learned.steps import Mention, NotUnderstood, Noun, Relation, Step, Verb

MOST_STEPS = 4
MOST_CHARACTERS = 500
_SURE = 0.7  # the least probability of any label that a step rests on
_UNKNOWN = 0.5  # the probability from which a piece counts as something that cannot be done
_SURFACES = frozenset({Noun.PLATE, Noun.STOVE, Noun.RACK, Noun.TABLE, Noun.COOKIES})
_WORKS_ON = {
    **dict.fromkeys((Verb.PICK, Verb.PUT), frozenset(Noun) - FIXTURES),
    **dict.fromkeys((Verb.OPEN, Verb.CLOSE), frozenset({Noun.IT, Noun.DRAWER, Noun.MICROWAVE})),
    **dict.fromkeys((Verb.TURN_ON, Verb.TURN_OFF), frozenset({Noun.IT, Noun.STOVE})),
}

T = TypeVar("T")


class Reader:
    """Turns instructions into steps. `session` holds weights/language.onnx."""

    def __init__(self, session: onnxruntime.InferenceSession) -> None:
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
        steps = _Reading(text, encoding.offsets, dict(zip(self._outputs, outputs, strict=True))).steps()
        if not steps:
            raise NotUnderstood("it asks for nothing to be picked up, put somewhere, opened, closed or switched")
        if len(steps) > MOST_STEPS:
            raise NotUnderstood(f"it has more than {MOST_STEPS} steps")
        for step in steps:
            _check_possible(step)
        return steps


class _Reading:
    """The network's outputs for one instruction. A phrase is a range of its word pieces."""

    def __init__(self, text: str, offsets: list[tuple[int, int]], outputs: dict[str, NDArray[np.float32]]) -> None:
        self._text, self._offsets, self._outputs = text, offsets, outputs
        self._words = range(1, len(offsets) - 1)
        self._phrases: list[range] = []
        self._used: set[range] = set()
        for piece in self._words:
            part = outputs["part"][piece].argmax()
            if part == Part.REST and self._phrases and self._phrases[-1].stop == piece:
                self._phrases[-1] = range(self._phrases[-1].start, piece + 1)
            elif part in (Part.START, Part.REST):
                self._phrases.append(range(piece, piece + 1))

    def steps(self) -> list[Step]:
        if unknown := [piece for piece in self._words if self._outputs["part"][piece, Part.UNKNOWN] > _UNKNOWN]:
            raise NotUnderstood(f"{self._quote(range(unknown[0], unknown[-1] + 1))} is not something that it knows")
        acting = [phrase for phrase in self._phrases if self._label("verb", phrase)]
        acting.sort(key=lambda phrase: self._label("turn", phrase))
        steps: list[Step] = []
        for step in map(self._step, acting):
            if steps and step.verb is Verb.PUT and steps[-1] == Step(Verb.PICK, step.thing):
                steps.pop()  # putting includes picking up
            steps.append(step)
        if steps:
            self._check_nothing_is_left_over()
        return steps

    def _check_nothing_is_left_over(self) -> None:
        for phrase in self._phrases:
            if phrase not in self._used and not self._label("idle", phrase):
                raise self._unsure(phrase)
        for piece in self._words:
            if not any(piece in phrase for phrase in self._phrases) and self._outputs["verb"][piece, 0] < _SURE:
                raise self._unsure(range(piece, piece + 1))

    def _step(self, phrase: range) -> Step:
        verb, thing = self._label("verb", phrase), self._mention(phrase)
        if verb is not Verb.PUT:
            return Step(verb, thing)
        if (target := self._pointed_at("place", phrase)) is None:
            raise NotUnderstood(f"it does not say where to put {thing}")
        place = self._mention(target)
        relations = dict(zip(CLASSES["relation"], self._outputs["relation"][phrase].mean(0), strict=True))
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
        phrase = self._first_said(phrase)
        mention, relation = self._name(phrase), self._label("whereabouts", phrase)
        if relation is None:
            return mention
        landmarks = []
        for pointer in ("landmark", "second_landmark")[: 2 if relation is Relation.BETWEEN else 1]:
            if (landmark := self._pointed_at(pointer, phrase)) is None:
                raise self._unsure(phrase)
            landmarks.append(self._name(self._first_said(landmark)))
        return replace(mention, relation=relation, landmarks=tuple(landmarks))

    def _name(self, phrase: range) -> Mention:
        return Mention(self._label("noun", phrase), self._label("which", phrase))

    def _first_said(self, phrase: range) -> range:
        """Follows "it" or "the drawer" to the phrase that says which thing is meant."""
        first = self._pointed_at("same_as", phrase) or phrase
        self._used |= {phrase, first}
        return first

    def _label(self, output: str, phrase: range) -> Any:
        return self._likeliest(zip(CLASSES[output], self._outputs[output][phrase].mean(0), strict=True), phrase)

    def _pointed_at(self, pointer: str, phrase: range) -> range | None:
        weights = self._outputs[pointer][phrase].mean(0)
        options = [(other, weights[other].sum()) for other in self._phrases if other != phrase]
        return self._likeliest([(None, weights[0]), *options], phrase)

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
