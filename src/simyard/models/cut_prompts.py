"""Notices that a server has read only a part of a prompt."""

from simyard.models.messages import Reply, Request

# A smaller count is no sign of a full context. Some servers report a constant, or leave out what they had cached.
LEAST_CONTEXT_TOKENS = 1000


def was_cut(request: Request, reply: Reply) -> bool:
    """True if the server counted fewer tokens than the prompt has words, each of which takes at least one."""
    words = sum(len(message.text.split()) for message in request.messages)
    return LEAST_CONTEXT_TOKENS <= reply.input_tokens < words
