"""A rate is never shown without its interval."""

import math

Z_95 = 1.959964


def wilson_interval(successes: float, trials: float) -> tuple[float, float]:
    if not trials:
        return 0.0, 1.0
    middle = (successes + Z_95**2 / 2) / (trials + Z_95**2)
    spread = Z_95 * math.sqrt(successes * (trials - successes) / trials + Z_95**2 / 4) / (trials + Z_95**2)
    return round(max(0.0, middle - spread), 3), round(min(1.0, middle + spread), 3)


def in_words(successes: int, trials: int) -> str:
    low, high = wilson_interval(successes, trials)
    return f"{successes / max(trials, 1):.1%} ({successes} of {trials}; 95% interval {low:.0%} to {high:.0%})"
