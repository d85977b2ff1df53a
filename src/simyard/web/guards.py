"""Screens each request before any route sees it: host, origin, token, rate and size."""

import hmac
import ipaddress
import re
import time
from collections import OrderedDict
from collections.abc import Sequence
from urllib.parse import quote, unquote, urlsplit

from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY_BYTES = 2_000_000
PER_SECOND, BURST_S = 40, 3
CLIENTS_KEPT = 10_000
TOKEN_COOKIE = "simyard_token"
_HEADERS = [
    (b"content-security-policy", b"default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'"),
    (b"cache-control", b"no-cache"),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"x-frame-options", b"DENY"),
]


def is_loopback(host: str) -> bool:
    address = _address(host)
    return host == "localhost" or bool(address and address.is_loopback)


class Guard:
    def __init__(
        self, app: ASGIApp, token: str | None = None, hosts: Sequence[str] = (), per_second: int = PER_SECOND
    ) -> None:
        self._per_second, self._burst = per_second, BURST_S * per_second
        self._app, self._token, self._hosts = app, token, {host.lower() for host in hosts}
        self._allowances: OrderedDict[str, tuple[float, float]] = OrderedDict()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send) if scope["type"] == "lifespan" else None
        refusal, body, more = self._refusal(Request(scope)), bytearray(), True
        while more and not refusal:
            message = await receive()
            body += message.get("body", b"")
            more = message.get("more_body", False)
            refusal = (413, f"a request is at most {MAX_BODY_BYTES:,} bytes") if len(body) > MAX_BODY_BYTES else None
        if refusal:
            headers = {"retry-after": "1"} if refusal[0] == 429 else None
            return await JSONResponse({"error": refusal[1]}, refusal[0], headers)(scope, receive, send)
        if self._token and "token" in Request(scope).query_params:
            # A browser keeps the token as a cookie that no script can read, and drops it from the address.
            response = RedirectResponse("./", 303)
            response.set_cookie(TOKEN_COOKIE, quote(self._token), httponly=True, samesite="strict")
            return await response(scope, receive, send)
        unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        async def send_with_headers(message: Message) -> None:
            if "headers" in message:
                own = {name for name, _ in message["headers"]} & {b"content-security-policy"}
                message = {**message, "headers": [*message["headers"], *(h for h in _HEADERS if h[0] not in own)]}
            await send(message)

        return await self._app(scope, receive_again, send_with_headers)

    def _refusal(self, request: Request) -> tuple[int, str] | None:
        host, origin = request.headers.get("host", "").lower(), request.headers.get("origin")
        try:
            name, origin_host = urlsplit(f"//{host}").hostname or "", urlsplit(origin or "").netloc.lower()
        except ValueError:
            return 400, "the Host or Origin header is malformed"
        # A page can point a name of its own at this machine, but not a bare address.
        if not (is_loopback(name) or name in self._hosts or (self._token and _address(name))):
            return 421, "this server does not answer to that Host; add it with --allow-host"
        if origin is not None and origin_host != host:
            return 403, "requests from other sites' pages are refused"
        if not self._take_allowance(request.client.host if request.client else ""):
            return 429, f"too many requests; the limit is {self._per_second} a second"
        bearer = re.sub(r"(?i)^bearer +", "", request.headers.get("authorization", ""))
        given = request.query_params.get("token") or bearer
        given = given or unquote(request.cookies.get(TOKEN_COOKIE, ""))
        if self._token and not hmac.compare_digest(given.encode(), self._token.encode()):
            return (
                401,
                "this server needs its token, as `Authorization: Bearer TOKEN` or in the address as ?token=TOKEN",
            )
        return None

    def _take_allowance(self, client: str) -> bool:
        now = time.monotonic()
        left, then = self._allowances.pop(client, (self._burst, now))
        left = min(self._burst, left + (now - then) * self._per_second)
        self._allowances[client] = left - (left >= 1), now
        if len(self._allowances) > CLIENTS_KEPT:
            self._allowances.popitem(last=False)
        return left >= 1


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
