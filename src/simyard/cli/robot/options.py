"""Options that several robot commands share."""

from typing import Annotated

import typer

from simyard.cli.options.assignments import parse_assignments


def flag(metavar: str, help_text: str, *names: str) -> object:
    """Makes an option that takes a value. With no `names`, it is named after its parameter."""
    return typer.Option(*names, metavar=metavar, help=help_text)


_POLICIES = (
    "skills (the default), learned, expert, mock, groot, openpi, vla-eval, lerobot, an added one, or file.py:Class."
)
PolicyName = Annotated[str | None, flag("NAME", _POLICIES, "--policy")]
Checkpoint = Annotated[str | None, flag("PATH", "For lerobot: a checkpoint's folder or hub id.")]
PolicyOptions = Annotated[list[str] | None, flag("NAME=VALUE", "Any other option of the policy.", "--policy-option")]
Assets = Annotated[str | None, flag("DIR", "A folder of LIBERO's assets, in place of the hub's copy.")]


def policy_options(pairs: list[str] | None, **named: object) -> dict[str, object]:
    given = {name: value for name, value in named.items() if value is not None}
    return given | parse_assignments(pairs, "--policy-option")
