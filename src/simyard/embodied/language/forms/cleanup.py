"""Strips a reply down to plain text, and lifts out what the agent says aloud."""

import re
import unicodedata

MAX_SPEECH_CHARS = 500
QUOTED = r"\"(?P<double>[^\"]{0,2000})\"|'(?P<single>[^\n]{1,2000}?)'(?!\w)|「(?P<corner>[^「」]{1,2000})」"

# NFKC would turn 1½ into 11⁄2, 2² into 22, and º into the letter o.
_BEFORE_NFKC = str.maketrans(
    {"½": " 1/2", "¼": " 1/4", "¾": " 3/4", "º": "°", "˚": "°", "−": "-", "’": "'", "‘": "'", "“": '"', "”": '"'}
    | {small: f"^{small}" for small in "⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉"}
    | dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff")
)
_MARKUP = (
    (re.compile(r"\r\n?|<br ?/?>"), "\n"),
    (re.compile(r"[^\S\n]+"), " "),
    (re.compile(r"```\w*|</?[a-z_]{1,20}>", re.I), "\n"),
    (re.compile(r"~~[^~\n]{0,300}~~"), " "),
    (re.compile(r"\^\{?\\circ\}?"), "°"),
    (re.compile(r"\\(?:text|mathrm|boxed)|\\[,()\[\]]|[*`$]|__|(?<!\w)_|_(?!\w)"), ""),
    (re.compile(r"^ ?#{1,6} ?([^\n:]{1,40})$", re.M), r"\1:"),
    (re.compile(r"^ ?(?:[#>•・]+ ?|[-+] |\d{1,2}[.)] )+", re.M), ""),
    (re.compile(r"_"), " "),
    (re.compile(r" {2,}"), " "),
)
_ENGLISH_SPEECH = re.compile(
    r"(?P<lead>(?:\b[\w']{1,20} ){0,3})\b(?P<verb>say|says|said|shout|call out|tell \w+|ask \w+|read|reads)"
    r"(?: to \w+)? ?[:,]? ?(?:\"(?P<quoted>[^\"]{1,2000})\"|'(?P<single>[^\n]{1,2000}?)'(?!\w)"
    r"|(?<=: )(?P<rest>[^\n\"]{1,2000}))",
    re.I,
)
_JAPANESE_SPEECH = re.compile(
    r"「([^「」]{1,2000})」と(?:(言う|言います|言おう|伝える|伝えます|叫ぶ|叫びます|話す|話します)|言|書|伝|聞)"
)
_OWN_INTENT = re.compile(r"(?:^|\b(?:and|then|i|i'll|will|let me|let's|should|to|now|also) )$", re.I)


def plain(text: str) -> str:
    """Returns the text without markup, and with one form for each character."""
    text = unicodedata.normalize("NFKC", text.translate(_BEFORE_NFKC)).replace("⁄", "/")
    for pattern, replacement in _MARKUP:
        text = pattern.sub(replacement, text)
    return text.strip()


def quoted_in(match: re.Match[str]) -> str:
    """Returns the words between the quotation marks of a match that holds QUOTED."""
    return match["double"] or match["single"] or match["corner"] or ""


def split_speech(text: str) -> tuple[str, str | None]:
    """Takes out quoted words, which must never move the speaker. Returns the rest, and what is last said aloud."""
    spoken: list[str] = []

    def english(match: re.Match[str]) -> str:
        is_present = match["verb"].lower() not in ("says", "said", "read", "reads")
        if is_present and _OWN_INTENT.search(match["lead"]):
            spoken.append(match["quoted"] or match["single"] or match["rest"])
        return f"{match['lead']}; "

    def japanese(match: re.Match[str]) -> str:
        if match[2]:
            spoken.append(match[1])
        return "。"

    rest = _JAPANESE_SPEECH.sub(japanese, _ENGLISH_SPEECH.sub(english, text))
    words = " ".join(spoken[-1].split()) if spoken else ""
    return rest, words[:MAX_SPEECH_CHARS] or None
