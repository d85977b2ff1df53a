"""Turns a glTF file's buffers into arrays."""

import base64
import binascii
import functools
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes

import numpy as np

from simyard.scenes.builder import MAX_FILE_BYTES
from simyard.scenes.formats.gltf.compression import decode_meshopt
from simyard.scenes.formats.gltf.container import Malformed, item
from simyard.scenes.formats.gltf.document import Accessor, Document, GltfResource
from simyard.scenes.formats.surfaces import read_beside
from simyard.scenes.model import SceneError

_COMPONENTS = {5120: "<i1", 5121: "<u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}


class Accessors:
    """Reads each buffer, and decompresses each view, once."""

    def __init__(self, document: Document, path: Path, binary_chunk: memoryview | None) -> None:
        self.document = document
        self._path = path
        self._binary_chunk = binary_chunk
        self._buffers: dict[int, memoryview] = {}
        self._views: dict[int, memoryview] = {}
        self._decompressed_bytes = 0

    def describe(self, index: int) -> Accessor:
        return item(self.document.accessors, index, "accessor")

    def read(self, index: int, *widths: int) -> np.ndarray:
        """Reads an accessor as (count, width). Normalised integers become fractions."""
        accessor = self.describe(index)
        width = _WIDTHS.get(accessor.type, 0)
        if width not in widths:
            raise Malformed(f"accessor {index} is a {accessor.type}, which does not fit its use")
        rows = functools.partial(self._rows, kind=_COMPONENTS[accessor.component_type], width=width)
        if accessor.buffer_view is None:
            values = np.zeros((accessor.count, width), _COMPONENTS[accessor.component_type])
        else:
            values = rows(accessor.buffer_view, accessor.byte_offset, accessor.count)
        if sparse := accessor.sparse:
            at = sparse.indices
            changed = self._rows(at.buffer_view, at.byte_offset, sparse.count, _COMPONENTS[at.component_type], 1)[:, 0]
            if (changed >= accessor.count).any():
                raise Malformed(f"accessor {index} has a sparse index past its end")
            values = values.copy()
            values[changed] = rows(sparse.values.buffer_view, sparse.values.byte_offset, sparse.count)
        return dequantised(values, accessor)

    def view(self, index: int) -> memoryview:
        if index not in self._views:
            view = item(self.document.buffer_views, index, "buffer view")
            packed = view.extensions.meshopt or view.extensions.khronos_meshopt
            source = packed or view
            content = self._buffer(source.buffer)[source.byte_offset :][: source.byte_length]
            if len(content) < source.byte_length:
                raise Malformed(f"buffer view {index} runs past the end of its buffer")
            if packed:
                self._decompressed_bytes += packed.count * packed.byte_stride
                if self._decompressed_bytes > MAX_FILE_BYTES:
                    raise SceneError(f"too large: decompressed, it passes the limit of {MAX_FILE_BYTES:,} bytes")
                content = decode_meshopt(content, packed)
            self._views[index] = content
        return self._views[index]

    def content(self, resource: GltfResource) -> bytes:
        """Reads a buffer or an image. Raises FileNotFoundError for a file that is not there, and fetches no URL."""
        if resource.uri is None:
            return b"" if resource.buffer_view is None else bytes(self.view(resource.buffer_view))
        if not resource.uri.startswith("data:"):
            return read_beside(self._path, unquote(resource.uri))
        header, _, data = resource.uri.partition(",")
        try:
            return base64.b64decode(f"{data}==") if header.endswith(";base64") else unquote_to_bytes(data)
        except (binascii.Error, ValueError):
            raise Malformed("a data URI is not valid base64") from None

    def _buffer(self, index: int) -> memoryview:
        if index not in self._buffers:
            uri = item(self.document.buffers, index, "buffer").uri
            if uri is None and (index or self._binary_chunk is None):
                raise Malformed(f"buffer {index} has no data")
            try:
                content = self._binary_chunk if uri is None else self.content(GltfResource(uri=uri))
            except FileNotFoundError:
                raise SceneError(f"its geometry is in {uri}, and that file is missing") from None
            self._buffers[index] = memoryview(content or b"")
        return self._buffers[index]

    def _rows(self, view: int, offset: int, count: int, kind: str, width: int) -> np.ndarray:
        content = self.view(view)
        size = np.dtype(kind).itemsize
        stride = self.document.buffer_views[view].byte_stride or size * width
        if not count:
            return np.zeros((0, width), kind)
        if offset + stride * (count - 1) + size * width > len(content):
            raise Malformed(f"an accessor runs past the end of buffer view {view}")
        return np.ndarray((count, width), kind, content, offset, (stride, size))


def dequantised(values: np.ndarray, accessor: Accessor) -> np.ndarray:
    """Converts stored integers to the numbers that they stand for."""
    if not accessor.normalized or values.dtype.kind == "f":
        return values
    return np.asarray(np.maximum(values / np.iinfo(_COMPONENTS[accessor.component_type]).max, -1))
