"""Separates a model's answer from the thinking that some servers leave in the text."""

import re

# With a prefix or a suffix for Seed (seed:think), MiniMax (mm:think), LongCat (longcat_think) and Hunyuan (think:id).
_TAG = r"(?i:(?:\w{1,12}[:_])?(?:think|thinking|thoughts?|reason(?:ing)?|analysis)(?::\w{1,20})?)"
_HARMONY_HEADER = r"[^<\n]{0,80}(?:<\|constrain\|>\w{1,10})?<\|message\|>"
# What opens each family's thinking, and what shows that all before it was thinking.
_FAMILIES = {
    "Qwen, DeepSeek, GLM and most others": (rf"<{_TAG}>", rf"</{_TAG}>"),
    "Gemma 4": (r"<\|channel>", r"<channel\|>"),
    "MedGemma": (r"<unused94>", r"<unused95>"),
    "gpt-oss": (rf"<\|channel\|>analysis{_HARMONY_HEADER}", rf"<\|channel\|>final{_HARMONY_HEADER}"),
    "gpt-oss, less its special tokens": (r"\Aanalysis(?=[A-Z])", r"assistant(?:final|commentary(?= to=))"),
    "Mistral": (r"\[THINK\]", r"\[/THINK\]"),
    "Kimi-VL": ("◁think▷", "◁/think▷"),
    "Kimi K3": (r"<\|open\|>think<\|sep\|>", r"<\|close\|>think<\|sep\|>"),
    "Command": (r"<\|START_THINKING\|>", r"<\|END_THINKING\|>"),
    "Apertus": (r"<\|inner_prefix\|>", r"<\|inner_suffix\|>"),
    "Apriel": (r"\AHere are my reasoning steps:", r"\[BEGIN FINAL RESPONSE\]"),
    "Pangu": (r"\[unused16\]", r"\[unused17\]"),
    "Muse": (r"to=self<\|message\|>", r"to=user<\|message\|>"),
    "Inkling": (r"<\|content_thinking\|>", r"<\|content_text\|>"),
    "OpenThinker": (r"<\|begin_of_thought\|>", r"<\|end_of_thought\|>"),
}
_GRANITE_OPENS = r"\AHere(?: is|'s) my thought process:"
# These also end answers, or begin them, so they say nothing of thinking unless it is under way.
_ENDS = r"<\|(?:end|eom|end_message)\|>|Here(?: is|'s) my response:"
_MARKERS = re.compile(
    f"(?P<opens>{'|'.join(opens for opens, _ in _FAMILIES.values())}|{_GRANITE_OPENS})"
    f"|(?P<closes>{'|'.join(closes for _, closes in _FAMILIES.values())})|{_ENDS}"
)


def without_thinking(text: str, markers: re.Pattern[str] = _MARKERS) -> str:
    """Removes a reply's thinking.

    Some chat templates open the block in the prompt, so a lone closing marker ends thinking too. `markers` has the
    groups `opens` and `closes`.
    """
    kept: list[str] = []
    position, inside = 0, False
    for marker in markers.finditer(text):
        if not inside:
            if not (marker["opens"] or marker["closes"]):
                continue
            kept = [] if marker["closes"] else [*kept, text[position : marker.start()]]
        position, inside = marker.end(), bool(marker["opens"])
    return "\n".join(kept if inside else [*kept, text[position:]])
