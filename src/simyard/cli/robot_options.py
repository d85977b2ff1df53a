"""Options that several robot commands share."""

from typing import Annotated, Any

import typer

from simyard.errors import SimyardError

PolicyName = Annotated[
    str | None,
    typer.Option(
        "--policy", metavar="NAME", help="skills (the default), mock, groot, openpi, act, smolvla, or an added one."
    ),
]
Checkpoint = Annotated[
    str | None, typer.Option(metavar="PATH", help="For act and smolvla: a LeRobot folder or hub id.")
]
PolicyOptions = Annotated[
    list[str] | None, typer.Option("--policy-option", metavar="NAME=VALUE", help="Any other option of the policy.")
]
Assets = Annotated[
    str | None, typer.Option(metavar="DIR", help="A folder of LIBERO's assets, in place of the hub's copy.")
]


def policy_options(pairs: list[str] | None, **named: Any) -> dict[str, Any]:
    options = {name: value for name, value in named.items() if value is not None}
    for pair in pairs or ():
        name, equals, value = pair.partition("=")
        if not equals:
            raise SimyardError("write --policy-option as NAME=VALUE")
        options[name.strip().replace("-", "_")] = (
            int(value) if value.isascii() and value.isdecimal() and len(value) < 18 else value
        )
    return options
