"""Lets several commands share a group of flags, as one dataclass."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from typing import Any


def with_flag_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Shows Typer each field of a dataclass parameter as a flag, and hands the command the filled-in dataclass."""
    own = inspect.signature(command).parameters.values()
    kinds = {parameter.name: parameter.annotation for parameter in own}
    groups = {name: kind for name, kind in kinds.items() if isinstance(kind, type) and is_dataclass(kind)}

    @functools.wraps(command)
    def gather(**flags: Any) -> None:
        for name, group in groups.items():
            flags[name] = group(**{field.name: flags.pop(field.name) for field in fields(group)})
        command(**flags)

    shown: list[inspect.Parameter] = []
    for parameter in own:
        group = groups.get(parameter.name)
        shown += inspect.signature(group).parameters.values() if group else [parameter]
    # Typer passes all by name, and so a required argument may follow a group's flags.
    shown = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in shown]
    vars(gather)["__signature__"] = inspect.Signature(shown)
    gather.__annotations__ = {parameter.name: parameter.annotation for parameter in shown}
    return gather
