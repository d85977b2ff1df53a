"""Undoes Draco and meshopt compression, with their makers' own decoders."""

import DracoPy
import meshoptimizer
import numpy as np

from simyard.scenes.formats.gltf.container import Malformed
from simyard.scenes.formats.gltf.document import DracoMesh, MeshoptView
from simyard.scenes.model import SceneError

# Each filter, and the strides that it takes. The decoders abort the process on any other.
_FILTERS = {
    "OCTAHEDRAL": (meshoptimizer.decode_filter_oct, (4, 8)),
    "QUATERNION": (meshoptimizer.decode_filter_quat, (8,)),
    "EXPONENTIAL": (meshoptimizer.decode_filter_exp, range(4, 257, 4)),
}


class UnknownFilter(SceneError):
    """A meshopt filter that the decoder lacks. It is a warning where only colours use it."""


def decode_draco(content: memoryview, mesh: DracoMesh) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """Decodes a Draco mesh into its triangles, and each attribute by its glTF name."""
    try:
        decoded = DracoPy.decode(bytes(content))
        triangles = np.asarray(getattr(decoded, "faces", ()), np.int64).reshape(-1, 3)
        attributes = {name: decoded.get_attribute_by_unique_id(number) for name, number in mesh.attributes.items()}
        return triangles, {name: np.asarray(attribute["data"]) for name, attribute in attributes.items()}
    except (DracoPy.FileTypeException, DracoPy.EncodingFailedException, ValueError, TypeError, MemoryError):
        raise Malformed(f"the Draco data in buffer view {mesh.buffer_view} is damaged") from None


def decode_meshopt(content: memoryview, view: MeshoptView) -> memoryview:
    """Decodes a meshopt buffer view into the bytes that it would hold uncompressed."""
    count, stride = view.count, view.byte_stride
    if view.filter != "NONE" and view.filter not in _FILTERS:
        raise UnknownFilter(f"the meshopt filter {view.filter} is not supported")
    try:
        if view.mode == "ATTRIBUTES":
            decoded = meshoptimizer.decode_vertex_buffer(count, stride, content)
        elif view.mode == "INDICES":
            decoded = meshoptimizer.decode_index_sequence(count, stride, content)
        elif count % 3:
            raise ValueError("its count is not a multiple of 3")
        else:
            decoded = meshoptimizer.decode_index_buffer(count, stride, content)
        # Indices come back in an array of 32-bit numbers, which 16-bit ones fill only half of.
        raw = decoded.reshape(-1).view(np.uint8)[: count * stride]
        if view.filter != "NONE":
            unfilter, strides = _FILTERS[view.filter]
            if stride not in strides:
                raise ValueError(f"the filter {view.filter} does not take a stride of {stride}")
            raw = unfilter(raw, count, stride)
    except (ValueError, RuntimeError) as error:
        raise Malformed(f"its meshopt data is damaged: {error}") from None
    return memoryview(raw)
