"""Describes an exception from a user's code, and tells a server's outage from the code's own fault."""

import asyncio
from collections.abc import Iterator

from simyard.redaction import without_secrets

# What a user's code can raise, short of Ctrl+C.
CRASHES = (Exception, SystemExit, asyncio.CancelledError)
MAX_MESSAGE_CHARS = 500
# By package and class, so that none of these clients has to be installed.
_NO_ANSWER = {
    ("builtins", "ConnectionError"),
    ("builtins", "TimeoutError"),
    ("socket", "gaierror"),
    ("urllib", "URLError"),
    ("httpx", "NetworkError"),
    ("httpx", "TimeoutException"),
    ("httpx", "RemoteProtocolError"),
    ("httpx", "ProxyError"),
    ("requests", "ConnectionError"),
    ("requests", "Timeout"),
    ("urllib3", "MaxRetryError"),
    ("aiohttp", "ClientConnectionError"),
    ("openai", "APIConnectionError"),
    ("anthropic", "APIConnectionError"),
    ("botocore", "ConnectionError"),
    ("websockets", "ConnectionClosed"),
    ("grpc", "RpcError"),
    ("zmq", "Again"),
}
# With these the server says that the request itself was wrong, and the agent wrote that.
_BAD_REQUEST = (400, 405, 413, 414, 415, 422)


def describe_crash(error: BaseException) -> str:
    """Says what the code raised, as in "raised KeyError: 'x'", with keys and passwords left out."""
    while isinstance(error, BaseExceptionGroup):  # its own message only counts those that it holds
        error = error.exceptions[0]
    if isinstance(error, SystemExit):
        return f"called sys.exit({without_secrets(repr(error.code))[:200]})"
    message = without_secrets(str(error))[:MAX_MESSAGE_CHARS]
    return f"raised {type(error).__name__}: {message}".removesuffix(": ")


def is_outage(error: BaseException) -> bool:
    """True if a server that the code calls is down or refuses. That is an error, and not the agent's failure."""
    for link in _chain(error):
        if status := _http_status(link):
            return status not in _BAD_REQUEST
        if any((kind.__module__.partition(".")[0], kind.__name__) in _NO_ANSWER for kind in type(link).__mro__):
            return True
    return False


def _chain(error: BaseException) -> Iterator[BaseException]:
    """Gives the error and those that it was raised from."""
    waiting, seen = [error], set[int]()
    while waiting:
        link = waiting.pop()
        if id(link) in seen:
            continue
        seen.add(id(link))
        yield link
        if isinstance(link, BaseExceptionGroup):
            waiting += link.exceptions
        if link.__cause__:
            waiting.append(link.__cause__)


def _http_status(error: BaseException) -> int | None:
    if isinstance(error, SystemExit):
        return None
    for holder in (error, getattr(error, "response", None)):
        for name in ("status_code", "status", "code"):
            status = getattr(holder, name, None)
            if isinstance(status, int) and 400 <= status < 600:
                return status
    return None
