"""Chooses the size of Ollama's context, so that it holds a request's prompt and its reply."""

from collections.abc import Callable, Iterable

from simyard.models.messages import Message

LEAST_TOKENS = 4096  # Ollama's own default on a small machine
MOST_TOKENS = 2**20  # for a model that states no limit
# These only make the first try a good one. Where they fall short, Ollama refuses and the context grows.
BYTES_PER_TOKEN = 3
PICTURE_TOKENS = 1100  # Qwen-VL spends 1,024 or more on the smallest picture


def estimated_tokens(messages: Iterable[Message]) -> int:
    return sum(
        len(message.text.encode(errors="replace")) // BYTES_PER_TOKEN + PICTURE_TOKENS * len(message.images)
        for message in messages
    )


class ContextSize:
    """One model's `num_ctx`. Each change makes Ollama load the model again, so it only grows, and in large steps."""

    def __init__(self, least: int | None, limit: Callable[[], int | None]) -> None:
        self._tokens = least or LEAST_TOKENS
        self._limit = limit

    @property
    def limit(self) -> int:
        return self._limit() or MOST_TOKENS

    def holding(self, tokens: int, loaded: int) -> int:
        """Gives a size for this many tokens, as far as the model's limit allows.

        `loaded` is the size that Ollama has now.
        """
        if tokens > self._tokens:
            power_of_two = 1 << (tokens - 1).bit_length()
            self._tokens = max(self._tokens, min(power_of_two, self.limit))
        return max(self._tokens, loaded)

    def grow_past(self, size: int) -> bool:
        """Makes later sizes larger than this one. False if the model has no larger context."""
        return self.holding(size + 1, 0) > size
