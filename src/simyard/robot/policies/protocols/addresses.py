"""Where a policy's servers are: each a host and a port, or a URL."""

import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from simyard.errors import SimyardError

# The schemes that each protocol's URL may be written with, and what each stands for. The first is the default.
ZMQ_SCHEMES = {"tcp": "tcp"}
WEBSOCKET_SCHEMES = {"ws": "ws", "wss": "wss", "http": "ws", "https": "wss"}
_SCHEME_PORTS = {"ws": 80, "wss": 443}
MAX_SERVERS = 256

# One, a list, or a text with commas.
Hosts = str | Sequence[str]
Ports = int | str | Sequence[int | str] | None


def addresses(hosts: Hosts, ports: Ports, schemes: dict[str, str], usual_port: int) -> tuple[str, ...]:
    """Builds the URL of each host at each port, less any repeat."""
    names = _listed(hosts)
    numbers = [None] if ports is None else _listed(ports)
    if not 0 < len(names) * len(numbers) <= MAX_SERVERS:
        raise SimyardError(f"`host` and `port` name {len(names) * len(numbers)} servers; name 1 to {MAX_SERVERS}")
    urls = (_address(name, number, schemes, usual_port) for name in names for number in numbers)
    return tuple(dict.fromkeys(urls))


def _listed(given: object) -> list[str]:
    values = given if isinstance(given, list | tuple) else [given]
    return [part.strip() for value in values for part in str(value).strip().removesuffix(",").split(",")]


def _address(host: str, port: str | None, schemes: dict[str, str], usual_port: int) -> str:
    """Builds a server's URL.

    A port that is written in `host` comes first, then `port`, then that of the URL's scheme.
    """
    if re.search(r"[@?#]", host):
        raise SimyardError("a server's address is recorded, so it may hold no login or query; use api_key_env")
    wrong = SimyardError(
        f"{host[:100]!r}, port {port} is not a server's address; "
        f"give a host name or a {next(iter(schemes))}:// URL, and a port from 1 to 65535"
    )
    is_url = "://" in host
    is_bare_ipv6 = re.fullmatch(r"[\da-fA-F]*:[\da-fA-F]*:[\da-fA-F:]*", host)
    authority = f"[{host}]" if is_bare_ipv6 else host
    try:
        url = urlsplit(host if is_url else f"{next(iter(schemes))}://{authority}")
        scheme = schemes[url.scheme]
        name = url.hostname or ""
        default_port = _SCHEME_PORTS.get(scheme, usual_port) if is_url else usual_port
        number = int(next(candidate for candidate in (url.port, port, default_port) if candidate is not None))
    except (KeyError, ValueError):
        raise wrong from None
    path = url.path.removesuffix("/") if scheme == "tcp" else url.path
    may_have_path = is_url and scheme != "tcp"
    if not re.fullmatch(r"[\w.:-]+", name) or not 0 < number < 65536 or (path and not may_have_path):
        raise wrong
    return f"{scheme}://{f'[{name}]' if ':' in name else name}:{number}{path}"
