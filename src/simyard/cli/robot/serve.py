"""simyard robot serve"""

import signal
from typing import TYPE_CHECKING, Annotated

import typer

from simyard.cli.output import AsJson, plain_errors, show
from simyard.cli.robot.options import Assets, Checkpoint, PolicyName, PolicyOptions, flag, policy_options
from simyard.errors import require_extra

if TYPE_CHECKING:
    from simyard.robot.serving.messages import Description


def serve(
    policy: PolicyName = None,
    protocol: Annotated[str, typer.Option(metavar="NAME", help="openpi, groot, groot-n1.6 or groot-n1.7.")] = "openpi",
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="Beyond loopback, a key is needed.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    api_key_env: Annotated[str | None, flag("NAME", "The variable that holds the clients' key.")] = None,
    max_clients: Annotated[
        int | None, typer.Option(min=1, help="How many at once. Default: 8, each with a copy; 256 with --batch-size.")
    ] = None,
    batch_size: Annotated[
        int, typer.Option(min=1, metavar="N", help="Above 1, one copy of the policy answers up to N clients in a call.")
    ] = 1,
    checkpoint: Checkpoint = None,
    option: PolicyOptions = None,
    assets: Assets = None,
    as_json: AsJson = False,
) -> None:
    """Offer a policy to other programs, over openpi's or GR00T's protocol."""

    def announce(served: "Description", protocol: str, port: int) -> None:
        result = {"policy": served.label, "stand_in": served.stand_in, "protocol": protocol, "host": host, "port": port}
        show(result, [f"Serving {served.label} over {protocol} on {host}, port {port}. Ctrl+C stops it."], as_json)

    with plain_errors(as_json):
        require_extra("robot")
        from simyard.robot.serving.messages import PolicyRecipe
        from simyard.robot.serving.server import serve_policy

        # asyncio takes Ctrl+C as a request to cancel, which lets the server send each client a close frame.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        recipe = PolicyRecipe(policy or "skills", policy_options(option, checkpoint=checkpoint), assets, batch_size)
        serve_policy(recipe, protocol, (host, port), api_key_env, max_clients, announce)
