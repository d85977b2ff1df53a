"""Lets a value be given as an argument or with a flag."""

from typing import TypeVar

from simyard.errors import SimyardError

T = TypeVar("T")


def argument_or_flag(argument: T | None, flag: T | None, name: str) -> T | None:
    """Returns whichever was given, and refuses to have both."""
    if argument is not None and flag is not None:
        raise SimyardError(f"give the {name} as an argument or with --{name}, not both")
    return flag if argument is None else argument
