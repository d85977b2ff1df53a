"""Gives the probability that a reply begins with each of a request's options."""

import numpy as np

from simyard.models.backends.local.embedded.turns import Turn
from simyard.models.backends.local.embedded.vocabulary import Vocabulary

Tokens = tuple[int, ...]
_NO_SPACE_AFTER = ("\n", " ", '"', "'", "“", "(", "[")


def spellings(options: tuple[str, ...], prefill: str, vocabulary: Vocabulary) -> dict[Tokens, str]:
    """Gives the option that each sequence of tokens stands for. At a reply's start, "Yes" stands for "yes" too."""
    space = " " if prefill and not prefill.endswith(_NO_SPACE_AFTER) else ""
    capitalised = {} if prefill else {option[:1].upper() + option[1:]: option for option in options}
    forms = capitalised | {space + option: option for option in options}
    return {tuple(vocabulary.encode(form)): option for form, option in forms.items()}


def option_chances(turn: Turn, logits: np.ndarray, spelled: dict[Tokens, str]) -> dict[str, float]:
    """Scores whole options after the prompt whose `logits` are given. The chances add up to 1."""
    # The log probabilities of the token after each beginning. Options that begin alike share the work.
    following: dict[Tokens, np.ndarray] = {(): _log_softmax(logits)}
    for tokens in sorted(spelled, key=len, reverse=True):
        begun = tokens[:-1]
        if begun not in following:
            rows = _log_softmax(turn.read(list(begun), wanted=len(begun)))
            turn.take_back(len(begun))
            following = {begun[: count + 1]: row for count, row in enumerate(rows)} | following
    logs = {tokens: sum(following[tokens[:at]][token] for at, token in enumerate(tokens)) for tokens in spelled}

    highest = max(logs.values())
    own: dict[Tokens, float] = {}
    for tokens in sorted(spelled, key=len, reverse=True):
        # A reply that begins with 10 also begins with 1, and is not that answer.
        longer = sum(chance for other, chance in own.items() if other[: len(tokens)] == tokens)
        own[tokens] = max(float(np.exp(logs[tokens] - highest)) - longer, 0)
    chances = dict.fromkeys(spelled.values(), 0.0)
    for tokens, chance in own.items():
        chances[spelled[tokens]] += chance / sum(own.values())
    return chances


def _log_softmax(logits: np.ndarray) -> np.ndarray:
    shifted = logits.astype(np.float64) - logits.max(-1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(-1, keepdims=True)))
