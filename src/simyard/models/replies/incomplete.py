"""Says why a reply is empty or cut off, and which settings cure that."""

from simyard.models.config import ModelConfig
from simyard.models.errors import how_to_set
from simyard.models.messages import Reply
from simyard.models.replies.thinking import without_thinking

ENOUGH_TOKENS_TO_THINK = 4096


def why_incomplete(reply: Reply, config: ModelConfig) -> str | None:
    """Gives the rest of a sentence that begins "the reply", or None for a whole reply."""
    cut_off = f"was cut off at max_tokens ({config.max_tokens})"
    more_tokens = how_to_set("max_tokens", max(ENOUGH_TOKENS_TO_THINK, 2 * config.max_tokens))
    is_empty = not (without_thinking(reply.text).strip() or reply.tool_calls)
    only_thought = is_empty and (reply.thinking or reply.text.strip())
    if not only_thought:
        if reply.cut_off:
            return f"{cut_off}; {more_tokens}, or ask for a shorter reply"
        return "is empty" if is_empty else None

    cures = [] if config.thinking_is_off else [how_to_set("think", False)]
    if not reply.cut_off:
        cures.append(f"if the server files answers under thinking, {how_to_set('answer_in_thinking', True)}")
        return f"is empty: it stopped while still thinking; {', or '.join(cures)}"
    cures.append(more_tokens)
    if config.backend == "openai_compatible":
        cures.append(f"if the server has a switch such as Ollama's, {how_to_set('extra_body', {'think': False})}")
    return f"is empty: it {cut_off} while still thinking; {', or '.join(cures)}"
