"""A rate is never shown without its interval, its errors and how its protocol was changed."""

import json
import math
from collections.abc import Iterable, Mapping

from simyard.wording import counted

Z_95 = 1.959964


def wilson_interval(successes: float, trials: float) -> tuple[float, float]:
    if not trials:
        return 0.0, 1.0
    middle = (successes + Z_95**2 / 2) / (trials + Z_95**2)
    spread = Z_95 * math.sqrt(successes * (trials - successes) / trials + Z_95**2 / 4) / (trials + Z_95**2)
    return round(max(0.0, middle - spread), 3), round(min(1.0, middle + spread), 3)


def in_words(successes: int, trials: int, errors: int) -> str:
    """`trials` are the successes and the failures. Errors are not among them."""
    if not trials:
        return f"no rate ({errors_in_words(errors)})"
    low, high = wilson_interval(successes, trials)
    interval = f"95% interval {low:.0%} to {high:.0%}"
    return f"{successes / trials:.1%} ({successes} of {trials}; {interval}; {errors_in_words(errors)})"


def errors_in_words(errors: int) -> str:
    return counted(errors, "error")


def protocol_in_words(preset: str | None, departures: Mapping[str, object]) -> str:
    changes = ", ".join(f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in departures.items())
    if not preset:
        return changes and f"with {changes}"
    return f"preset {preset}, but with {changes}" if changes else f"preset {preset}"


def stand_in_note(is_stand_in: bool, kinds: Iterable[str]) -> str:
    """Goes after an agent's name, as in "skills (stand-in: privileged oracle)"."""
    named = ", ".join(kinds)
    return f" (stand-in{named and f': {named}'})" if is_stand_in else ""
