"""Turns invented sentences into batches of piece numbers, with what the network should say about each piece."""

from dataclasses import dataclass
from random import Random

import numpy as np
import torch
from tokenizers import Encoding, Tokenizer

from language.phrases import Phrase
from language.sentences import Sentence, invent
from simyard.robot.policies.learned.slots import CLASSES, MOST_PIECES, POINTERS, Part

IGNORED = -100
PIECES_PER_BATCH = 512
_SORTED_TOGETHER = 1024  # sentences; those of like length share a batch, so that little of it is padding


@dataclass(frozen=True)
class Batch:
    ids: torch.Tensor
    targets: dict[str, torch.Tensor]  # a class for each piece; for a pointer, the first piece of the phrase
    phrase_starts: torch.Tensor  # for each piece, the first piece of its phrase, or itself


def batches(random: Random, tokenizer: Tokenizer, stray_words: list[str]) -> list[Batch]:
    sentences = [invent(random, stray_words) for _ in range(_SORTED_TOGETHER)]
    pairs = [(tokenizer.encode(sentence.text), sentence) for sentence in sentences]
    groups: list[list[tuple[Encoding, Sentence]]] = [[]]
    for encoding, sentence in sorted(pairs, key=lambda pair: len(pair[0])):
        if len(encoding) > MOST_PIECES:
            break
        if (len(groups[-1]) + 1) * len(encoding) > PIECES_PER_BATCH:
            groups.append([])
        groups[-1].append((encoding, sentence))
    random.shuffle(groups)
    return [_batch(group) for group in groups]


def _batch(group: list[tuple[Encoding, Sentence]]) -> Batch:
    # Few different shapes, as the CPU's bfloat16 kernels are compiled anew for each.
    length = -(-len(group[-1][0]) // 2) * 2
    ids = np.zeros((len(group), length), np.int64)
    starts = np.tile(np.arange(length), (len(group), 1))
    targets = {name: np.full_like(ids, IGNORED) for name in (*CLASSES, *POINTERS)}
    for row, (encoding, sentence) in enumerate(group):
        ids[row, : len(encoding)] = encoding.ids
        _label(encoding, sentence, {name: values[row] for name, values in targets.items()}, starts[row])
    tensors = {name: torch.from_numpy(values) for name, values in targets.items()}
    return Batch(torch.from_numpy(ids), tensors, torch.from_numpy(starts))


def _label(encoding: Encoding, sentence: Sentence, targets: dict[str, np.ndarray], starts: np.ndarray) -> None:
    targets["part"][: len(encoding)] = Part.NONE
    targets["verb"][: len(encoding)] = CLASSES["verb"].index(None)
    offsets = encoding.offsets
    where: dict[Phrase, list[int]] = {}
    for start, end, phrase in sentence.spans:
        pieces = [index for index, (first, last) in enumerate(offsets) if first < end and last > start]
        if phrase is None or phrase.unknown:
            targets["part"][pieces] = Part.UNKNOWN
        else:
            targets["part"][pieces], targets["part"][pieces[0]] = Part.REST, Part.START
        if phrase:
            where[phrase], starts[pieces] = pieces, pieces[0]
    acting = sorted((phrase for phrase in where if phrase.verb), key=lambda phrase: phrase.rank)
    needed = {end for phrase in where for end in (phrase.place, phrase.same_as, *phrase.landmarks)}
    waits, turns = 0, {}
    for before, phrase in zip([None, *acting], acting, strict=False):
        turns[phrase] = waits = int(waits or (before is not None and where[phrase] < where[before]))
    for phrase, pieces in where.items():
        labels = {"verb": phrase.verb, "relation": phrase.relation, "whereabouts": phrase.mention.relation}
        labels["idle"] = not phrase.verb and phrase not in needed
        if not phrase.unknown and not (phrase.same_as and phrase.same_as.unknown):
            labels |= {"noun": phrase.mention.noun, "which": phrase.mention.which}
        if phrase.verb:
            labels["turn"] = turns[phrase]
        for name, label in labels.items():
            targets[name][pieces] = CLASSES[name].index(label)
        first, second, *_ = *phrase.landmarks, None, None
        for name, end in zip(POINTERS, (phrase.same_as, first, second, phrase.place), strict=True):
            targets[name][pieces] = 0 if end is None else where.get(end, [IGNORED])[0]
