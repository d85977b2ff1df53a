"""Damages a sentence with the tokens that most often trip a parser."""

import re

from hypothesis import strategies as st

NUMBERS = [
    "9" * 400,
    "1e999",
    "nan",
    "-0",
    "--5",
    "\u0663",
    "\u00b2",
    "\u00bd",
    "1/0",
    "1,5",
    "1.2.3",
    "24:00",
    "0",
    "\u4e00\u4e07",
]
MARKS = ["\x00", "\ud800", "\u202e", "\u0301", '"', "\u300c", "<think>", "```", "\n", ".", " and "]


@st.composite
def mangled(draw, text):
    text = re.sub(r"\d+", lambda number: draw(st.sampled_from([number[0], *NUMBERS])), text)
    for _ in range(draw(st.integers(0, 3))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(st.sampled_from(["", *MARKS, *NUMBERS])) + text[at + draw(st.integers(0, 4)) :]
    return text
