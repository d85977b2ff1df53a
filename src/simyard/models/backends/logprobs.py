"""Turns the log probabilities that a server reports into the chance of each option."""

import math
import re
from collections.abc import Sequence
from typing import Any

from simyard.models.replies.thinking import without_thinking

# The most that OpenAI, Ollama and vLLM allow.
TOP_LOGPROBS = 20


def option_scores(options: Sequence[str], text: str, tokens: Sequence[Any] | None) -> dict[str, float] | None:
    """Gives the chances at the token where the answer begins. None when the answer does not begin with an option.

    Each of `tokens` has a `token` and its `top_logprobs`, as both client libraries give them.
    """
    answer = without_thinking(text).strip()
    # "A sofa is ahead" does not pick option A.
    picked = re.match(rf"\W*({'|'.join(map(re.escape, options))})(?=[^\w ']| \W|$)", answer, re.I)
    if not (options and picked and tokens):
        return None
    # Some servers list the tokens of the thinking too, which come first.
    start = "".join(token.token for token in tokens).rfind(answer)
    if start < 0:
        return None
    chances = dict.fromkeys(options, 0.0)
    for candidate in _token_at(start + picked.start(1), tokens).top_logprobs or ():
        word = re.sub(r"^\W+|\W+$", "", candidate.token).casefold()
        begun = [option for option in options if word and option.casefold().startswith(word)]
        if len(begun) == 1:
            chances[begun[0]] += math.exp(min(candidate.logprob, 0))
    total = sum(chances.values())
    return {option: round(chance / total, 4) for option, chance in chances.items()} if total > 0 else None


def _token_at(offset: int, tokens: Sequence[Any]) -> Any:
    for token in tokens:
        offset -= len(token.token)
        if offset < 0:
            break
    return token
