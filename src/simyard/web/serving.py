"""Runs an app behind the guard until Ctrl+C."""

import os
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable, Sequence
from types import FrameType

import uvicorn

from simyard.errors import SimyardError
from simyard.web.guards import Guard, is_loopback

TOKEN_VARIABLE = "SIMYARD_TOKEN"
MIN_TOKEN_CHARS = 16


def token_for(host: str, allowed_hosts: Sequence[str]) -> str | None:
    """Makes a token if the server reaches beyond loopback.

    Another host name means a proxy, which reaches beyond loopback as surely as another address does.
    """
    token = os.environ.get(TOKEN_VARIABLE, "").strip()
    if (token or allowed_hosts or not is_loopback(host)) and len(token) < MIN_TOKEN_CHARS:
        raise SimyardError(
            f"beyond loopback the server needs a token: set {TOKEN_VARIABLE} to at least {MIN_TOKEN_CHARS} characters"
        )
    return token or None


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        # asyncio leaves this off on a socket that it is handed, which delays each answer by 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    except OSError as error:
        cause = str(error.strerror or error).partition(" (while")[0]
        raise SimyardError(f"cannot listen on {host}, port {port}: {cause}") from None


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def open_browser(url: str) -> bool:
    # With no display, webbrowser would start a text browser in the server's own terminal.
    has_display = sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if opens := bool(has_display and sys.stdout.isatty()):
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    return opens


def serve(app: Guard, listener: socket.socket, on_stop: Callable[[], None] = lambda: None) -> None:
    class Server(uvicorn.Server):
        def handle_exit(self, sig: int, frame: FrameType | None) -> None:
            on_stop()  # open streams must end, or the server would wait for them
            super().handle_exit(sig, frame)

    server = Server(_config(app))

    def stop(*_: object) -> None:
        server.should_exit = True

    # For a signal that comes before uvicorn's own handlers, and for the one that it raises again once it has stopped.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    server.run([listener])


def serve_beside(app: Guard, listener: socket.socket) -> None:
    """Serves the app on another thread, until the program ends."""
    threading.Thread(target=uvicorn.Server(_config(app)).run, args=([listener],), daemon=True).start()


def _config(app: Guard) -> uvicorn.Config:
    return uvicorn.Config(
        app, log_level="error", proxy_headers=False, timeout_graceful_shutdown=3, limit_concurrency=500
    )
