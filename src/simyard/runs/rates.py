"""A rate is never shown without its interval, its errors and how its protocol was changed."""

import json
from collections.abc import Iterable, Mapping

from simyard.stats.rates import count_interval
from simyard.wording import counted


def in_words(successes: int, trials: int, errors: int) -> str:
    """Words a rate. `trials` are the successes and the failures, and the rate is out of those and the errors."""
    if not trials:
        return f"no rate ({errors_in_words(errors)})"
    low, high = count_interval(successes, trials - successes, errors)
    interval = f"95% interval {low:.0%} to {high:.0%}"
    total = trials + errors
    return f"{successes / total:.1%} ({successes} of {total}; {interval}; {errors_in_words(errors)})"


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
