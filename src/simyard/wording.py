"""Words that depend on a number."""


def counted(count: float, noun: str, plural: str = "") -> str:
    """Words a count, as in "1 trial" and "1,200 trials"."""
    number = f"{count:,}" if isinstance(count, int) else f"{count:g}"
    return f"{number} {noun if number == '1' else plural or noun + 's'}"
