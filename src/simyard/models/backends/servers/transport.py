"""Carries the client libraries' requests, and turns each way in which one can fail into a ModelError.

The libraries' own timeouts are for each read, so a reply that trickles in would never end.
"""

import email.utils
import json
import math
import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

import httpx

from simyard.models import errors
from simyard.models.config import ModelConfig
from simyard.models.keys import without_key

# The largest honest reply is a batch of embeddings, of about 25 MB.
MAX_REPLY_BYTES = 64_000_000
CONNECT_TIMEOUT_S = 10


class BoundedTransport(httpx.BaseTransport):
    """Gives a whole reply within `timeout_s` and MAX_REPLY_BYTES, or raises."""

    def __init__(self, config: ModelConfig, address: str, if_unreachable: str) -> None:
        self._config = config
        self._address = address
        self._if_unreachable = if_unreachable
        # A client, unlike a bare transport, follows the proxy variables.
        self._client = httpx.Client(limits=httpx.Limits(max_connections=None))

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        timeout_s = self._config.timeout_s
        request.extensions["timeout"] = httpx.Timeout(timeout_s, connect=min(timeout_s, CONNECT_TIMEOUT_S)).as_dict()
        pending: Future[httpx.Response] = Future()
        deadline = time.monotonic() + timeout_s

        def fetch() -> None:
            try:
                pending.set_result(self._fetch(request, deadline))
            except Exception as error:
                pending.set_exception(error)

        # A read cannot be interrupted, so it is left to a thread, which stops at its next chunk or timeout.
        threading.Thread(target=fetch, daemon=True).start()
        try:
            response = pending.result(timeout_s)
        except (TimeoutError, httpx.ReadTimeout, httpx.WriteTimeout):
            raise errors.timed_out(f"the model server at {self._address}", timeout_s) from None
        except httpx.HTTPError:
            raise errors.unreachable(self._address, self._if_unreachable) from None
        self._require_success(response)
        return response

    def _fetch(self, request: httpx.Request, deadline: float) -> httpx.Response:
        response, content = self._client.send(request, stream=True), bytearray()
        try:
            for chunk in response.iter_bytes():
                content += chunk
                if time.monotonic() > deadline:
                    raise TimeoutError
                if len(content) > MAX_REPLY_BYTES:
                    raise errors.too_large(self._address, MAX_REPLY_BYTES)
        finally:
            response.close()
        headers = response.headers.copy()
        headers.pop("content-encoding", None)  # the content is decoded already
        return httpx.Response(response.status_code, headers=headers, content=bytes(content))

    def _require_success(self, response: httpx.Response) -> None:
        document = None
        with suppress(ValueError, RecursionError):
            document = response.json()
        if isinstance(document, list) and document:  # Gemini wraps its error in a list
            document = document[0]
        # OpenRouter has sent status 200 by the time that a model fails, so its error is in the body alone.
        error = document.get("error") if isinstance(document, dict) else None
        if error or response.is_error:
            status = response.status_code if response.is_error else None
            raise self.refusal(error or document or response.text, status, _retry_after_s(response.headers))

    def refusal(self, error: Any, status: int | None = None, retry_after_s: float | None = None) -> errors.ModelError:
        """Makes the refusal for a server's error, which may be an object with a `message` and a `code`."""
        fields = error if isinstance(error, dict) else {}
        detail = fields.get("message") or error
        detail = detail if isinstance(detail, str) else json.dumps(detail)
        if isinstance(metadata := fields.get("metadata"), dict) and metadata.get("raw"):
            detail += f" ({metadata['raw']})"  # OpenRouter's own message is only "Provider returned error"
        detail = without_key(detail, self._config)
        if fields.get("code") == "insufficient_quota":  # an HTTP 429 that no waiting cures
            return errors.ModelError(f"the account at {self._address} has no quota left: {detail}")
        if status is None and isinstance(fields.get("code"), int):
            status = fields["code"]
        return errors.refused(self._address, status, detail, retry_after_s)


def _retry_after_s(headers: httpx.Headers) -> float | None:
    for name, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        with suppress(ValueError):
            if 0 <= (seconds := float(headers.get(name, "")) / per_second) < math.inf:
                return seconds
    with suppress(ValueError, OverflowError):
        return max(email.utils.parsedate_to_datetime(headers.get("retry-after", "")).timestamp() - time.time(), 0)
    return None
