"""msgpack with numpy arrays, in each of the ways that the servers write them."""

import io
from typing import Any, Literal

import msgpack
import numpy as np

from simyard.robot.specs.actions import EpisodeError

MAX_MESSAGE_BYTES = 32_000_000

Dialect = Literal["n1.5", "n1.6", "n1.7", "openpi", "vla-eval"]


def pack(message: object, dialect: Dialect) -> bytes:
    def encode(value: object) -> object:
        if isinstance(value, np.generic):
            return value.item()
        if not isinstance(value, np.ndarray) or value.dtype.kind not in "biuf":
            raise EpisodeError(f"cannot send a {type(value).__name__} that is not plain numbers")
        kind = value.dtype.str
        if dialect == "openpi":
            return {b"__ndarray__": True, b"data": value.tobytes(), b"dtype": kind, b"shape": value.shape}
        if dialect == "vla-eval":
            return {"__ndarray__": True, "data": value.tobytes(), "dtype": kind, "shape": value.shape}
        if dialect == "n1.7":
            return {b"nd": True, b"type": kind, b"kind": b"", b"shape": value.shape, b"data": value.tobytes()}
        file = io.BytesIO()
        np.save(file, value, allow_pickle=False)
        return {"__ndarray_class__": True, "as_npy": file.getvalue()}

    content: bytes = msgpack.packb(message, default=encode)
    return content


def unpack(content: bytes) -> tuple[Any, set[Dialect]]:
    """Gives the message, and the dialects of its arrays: N1.5 and N1.6 write them alike, as `n1.6`."""
    dialects: set[Dialect] = set()

    def decode(value: dict[Any, Any]) -> Any:
        if "__ndarray_class__" in value:
            dialects.add("n1.6")
            return np.lib.format.read_array(io.BytesIO(value["as_npy"]), allow_pickle=False)
        if "__ndarray__" in value:
            dialects.add("vla-eval")
            return np.frombuffer(value["data"], np.dtype(value["dtype"])).reshape(value["shape"])
        if b"__npgeneric__" in value:
            return value[b"data"]
        if b"__ndarray__" in value or b"nd" in value:
            dialects.add("n1.7" if b"nd" in value else "openpi")
            kind = np.dtype(value[b"type" if b"nd" in value else b"dtype"])
            return np.frombuffer(value[b"data"], kind).reshape(value.get(b"shape", ()))
        return value

    try:
        return msgpack.unpackb(content, object_hook=decode), dialects
    except Exception as error:  # numpy reads an array's header with Python's own parser, and lets its errors through
        raise EpisodeError(f"the message is not msgpack with plain arrays: {error!r:.200}") from None
