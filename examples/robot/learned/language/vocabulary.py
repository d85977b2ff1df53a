"""Chooses the word pieces that are worth their space, and makes a tokenizer for them."""

import re

import torch
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers, processors
from torch.nn.functional import normalize

from language.grammar import rules

SIZE = 17_800
_SPECIAL = ["[PAD]", "[UNK]", "[CLS]", "[SEP]"]
_COMMONEST = 3_500  # BERT's vocabulary lists the common pieces first
_LIKE_A_SYNONYM = 0.6


def make_tokenizer(pieces: list[str]) -> Tokenizer:
    tokenizer = Tokenizer(models.WordPiece({piece: index for index, piece in enumerate(pieces)}, unk_token="[UNK]"))
    plain = [normalizers.Replace("_", " "), normalizers.Replace(Regex("[‘’`]"), "'"), normalizers.Replace('"', " ")]
    plain += [normalizers.Replace(Regex("[–—]"), " - "), normalizers.Replace(Regex("[“”*]"), " ")]
    tokenizer.normalizer = normalizers.Sequence([*plain, normalizers.BertNormalizer(lowercase=True)])
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    ends = [(piece, pieces.index(piece)) for piece in ("[CLS]", "[SEP]")]
    tokenizer.post_processor = processors.TemplateProcessing(single="[CLS] $A [SEP]", special_tokens=ends)
    return tokenizer


def choose(pieces: list[str], embeddings: torch.Tensor) -> tuple[list[int], list[str]]:
    """Gives the indexes of the pieces to keep, and some kept words that have nothing to do with the grammar's.

    Keeping what is near the grammar's words in meaning keeps rare household words and drops surnames.
    """
    words = set(re.findall("[a-z]+", " ".join(line for rule in rules().values() for line in rule).lower()))
    used = sorted(set(make_tokenizer(pieces).encode(" ".join(words)).ids))
    directions = normalize(embeddings - embeddings.mean(0), dim=1)
    nearness = (directions @ directions[used].T).amax(1).tolist()
    english = [index for index, piece in enumerate(pieces) if re.fullmatch(r"(##)?[a-z]+|(##)?[!-~]|\d\d|→|←", piece)]
    needed = {*map(pieces.index, _SPECIAL), *used, *english[:_COMMONEST]}
    needed |= {index for index in english if len(pieces[index].removeprefix("##")) < 3}
    others = sorted(set(english) - needed, key=lambda index: (-nearness[index], index))
    kept = sorted([*needed, *others[: SIZE - len(needed)]])
    stray = [pieces[index] for index in kept if nearness[index] < _LIKE_A_SYNONYM]
    return kept, [word for word in stray if word.isalpha() and len(word) > 3]
