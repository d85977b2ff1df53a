"""Runs a GR00T server script with the address and the token that it would otherwise ignore.

N1.5's script listens on every interface whatever `--host` says, and takes a token only on its command line. Later
ones take no token. This runs in GR00T's environment, as `python -c SOURCE SCRIPT ARGUMENTS`, and imports no Simyard.
"""

import importlib
import importlib.util
import ipaddress
import os
import runpy
import sys
from pathlib import Path
from typing import Any

import zmq

TOKEN_VARIABLE = "SIMYARD_GR00T_TOKEN"
SERVER_CLASSES = {"gr00t.eval.service": "BaseInferenceServer", "gr00t.policy.server_client": "PolicyServer"}
USUAL_CHECKOUT = Path("/opt/Isaac-GR00T")


def bind_only(host: str) -> None:
    bind = zmq.Socket.bind

    def bind_to_host(socket: Any, addr: str) -> Any:
        if addr.startswith("tcp://"):
            addr = f"tcp://{host}:{addr.rpartition(':')[2]}"
        return bind(socket, addr)

    zmq.Socket.bind = bind_to_host  # type: ignore[method-assign, assignment]


def require_token(server_class: Any, token: str) -> None:
    run = server_class.run

    def run_with_token(server: Any) -> Any:
        server.api_token = token
        return run(server)

    server_class.run = run_with_token


def find_script(name: str) -> Path:
    package = importlib.util.find_spec("gr00t")
    installed = [Path(folder).parent for folder in (package and package.submodule_search_locations) or ()]
    for checkout in (Path.cwd(), *installed, USUAL_CHECKOUT):
        if (checkout / name).is_file():
            return (checkout / name).resolve()
    raise SystemExit(f"cannot find {name}; is another release of GR00T installed?")


def main() -> None:
    sys.argv = sys.argv[1:]
    host = sys.argv[sys.argv.index("--host") + 1]
    token = os.environ.pop(TOKEN_VARIABLE, "")
    if not token and not ipaddress.ip_address(host).is_loopback:
        raise SystemExit(f"beyond loopback the server needs a token, and {TOKEN_VARIABLE} did not reach it")
    script = find_script(sys.argv[0])
    # N1.5 imports a data config such as examples.Libero.custom_data_config from its checkout.
    sys.path[:0] = [str(script.parent), *(str(folder) for folder in script.parents if (folder / "gr00t").is_dir())][:2]
    bind_only(host)
    if token:
        for module, name in SERVER_CLASSES.items():
            try:
                require_token(getattr(importlib.import_module(module), name), token)
            except ModuleNotFoundError:  # each release has one of them
                continue
    runpy.run_path(str(script), run_name="__main__")


if __name__ == "__main__":
    main()
