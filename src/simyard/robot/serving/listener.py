"""Where a server listens, and whom it lets in."""

import hmac
import ipaddress

from simyard.errors import SimyardError

# Python does not notice a signal that comes just as a wait begins until the wait ends, so none is endless.
WAKE_S = 0.2


class Listener:
    """An address, and the key that any address beyond loopback needs."""

    def __init__(self, host: str, port: int, key: str | None = None) -> None:
        self.host = "127.0.0.1" if host == "localhost" else host
        self.port = port
        self._key = key
        try:
            is_loopback = ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            raise SimyardError(f"--host is the IP address to listen on, such as 127.0.0.1, not {host!r}") from None
        if not is_loopback and not key:
            raise SimyardError("beyond loopback the server needs a key: name its variable with --api-key-env")

    def accepts(self, key: object) -> bool:
        return not self._key or hmac.compare_digest(str(key).encode(), self._key.encode())

    def cannot_listen(self, cause: str | None) -> SimyardError:
        return SimyardError(f"cannot listen on {self.host}, port {self.port}: {cause}")
