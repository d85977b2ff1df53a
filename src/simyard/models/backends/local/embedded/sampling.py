"""Chooses a reply's next tokens from the model's logits."""

from typing import Any

import llguidance
import llguidance.numpy
import numpy as np

from simyard.models.errors import ModelError
from simyard.models.replies.schemas import closed

# As people and Python's json.dumps write it, which a model has seen most of.
JSON_SPACING = {"whitespace_flexible": False, "item_separator": ", ", "key_separator": ": "}


class Sampler:
    """Takes the likeliest token, or above a temperature of 0 draws one. Only the reply's own tokens are penalised."""

    def __init__(self, seed: int, temperature: float, min_p: float, repeat_penalty: float) -> None:
        self._random = np.random.default_rng(seed)
        self._temperature = temperature
        self._min_p = min_p
        self._repeat_penalty = repeat_penalty

    def choose(self, logits: np.ndarray, written: list[int]) -> int:
        scores = logits.astype(np.float64)
        seen = scores[written]
        scores[written] = np.where(seen > 0, seen / self._repeat_penalty, seen * self._repeat_penalty)
        if not self._temperature:
            return int(scores.argmax())
        weights = np.exp((scores - scores.max()) / self._temperature)
        weights[weights < self._min_p] = 0
        return int(self._random.choice(len(weights), p=weights / weights.sum()))


class SchemaGuide:
    """Keeps a reply within a JSON schema."""

    def __init__(self, schema: dict[str, Any], tokenizer: Any) -> None:
        grammar = llguidance.LLMatcher.grammar_from_json_schema(closed(schema), defaults=JSON_SPACING)
        self._matcher = llguidance.LLMatcher(tokenizer, grammar, log_level=0)
        self._allowed = llguidance.numpy.allocate_token_bitmask(1, tokenizer.vocab_size)
        self._require_no_error()

    @property
    def is_whole(self) -> bool:
        return bool(self._matcher.is_stopped())

    def rule_out(self, logits: np.ndarray) -> None:
        """Sets the logit of each token that would break the schema to minus infinity."""
        llguidance.numpy.fill_next_token_bitmask(self._matcher, self._allowed)
        llguidance.numpy.apply_token_bitmask_inplace(logits[None], self._allowed)

    def follow(self, chosen: list[int]) -> list[int]:
        """Takes the chosen tokens. Gives those that the schema then forces, which the model can read in one pass."""
        self._matcher.consume_tokens(chosen)
        forced = list(self._matcher.compute_ff_tokens())
        self._matcher.consume_tokens(forced)
        self._require_no_error()
        return forced

    def _require_no_error(self) -> None:
        if self._matcher.is_error():
            raise ModelError(f"cannot follow this JSON schema: {self._matcher.get_error()}")
