"""Reads a width from an answer."""

import re

from simyard.twin.language.grammar.amounts import in_digits

_METRES_PER = {
    "mm|millimet|ミリ|毫米": 0.001,
    "cm|centimet|センチ|厘米|公分": 0.01,
    "ft|f[eo]+t": 0.3048,
    "in\\b|inch": 0.0254,
}


def metres_in(answer: str) -> float | None:
    """Reads a length. A number with no unit is in metres."""
    if not re.search(r"\d|half|third|quarter|point", answer):  # "one and a half" must not be read as 1
        answer = in_digits(answer)
    widths = {
        round(float(number.replace(",", ".")) * next((m for u, m in _METRES_PER.items() if re.match(u, unit)), 1), 3)
        for number, unit in re.findall(r"(\d*[.,]?\d+)\s*([^\W\d]*)", answer)
    }
    return widths.pop() if len(widths) == 1 else None
