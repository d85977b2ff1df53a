"""Notices that a server has read only a part of a prompt."""

from simyard.models.messages import Reply, Request

# A smaller count is no sign of a full context. Some servers report a constant, or leave out what they had cached.
LEAST_CONTEXT_TOKENS = 1000
# For servers that estimate their count from the prompt's length, at about four characters to a token.
MOST_CHARS_PER_TOKEN = 5


def was_cut(request: Request, reply: Reply) -> bool:
    """True if the server counted fewer tokens than the prompt has words, each of which takes at least one."""
    text = " ".join(message.text for message in request.messages)
    fewest_tokens = min(len(text.split()), len(text) // MOST_CHARS_PER_TOKEN)
    return LEAST_CONTEXT_TOKENS <= reply.input_tokens < fewest_tokens
