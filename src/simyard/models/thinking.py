"""Separates a model's answer from the thinking that some servers leave in the text."""

import re

_TAG = re.compile(r"<(/?)(?:think|thinking|thought|reasoning)>", re.I)


def without_thinking(text: str) -> str:
    """Some chat templates open the block in the prompt, so a lone closing tag ends thinking too."""
    kept: list[str] = []
    position, inside = 0, False
    for tag in _TAG.finditer(text):
        if not inside:
            kept = [] if tag[1] else [*kept, text[position : tag.start()]]
        position, inside = tag.end(), not tag[1]
    return "\n".join(kept if inside else [*kept, text[position:]])
