"""Opens a .gltf or .glb file, and decides what to do about each extension that it uses."""

import re
import struct
from collections.abc import Sequence
from typing import TypeVar

from pydantic import ValidationError

from simyard.config.text_files import decode_text
from simyard.scenes.builder import SceneBuilder
from simyard.scenes.formats.gltf.document import Document, Versioned
from simyard.scenes.model import SceneError

T = TypeVar("T")
_GLB_HEADER, _CHUNK_HEADER = struct.Struct("<4sII"), struct.Struct("<I4s")
PICTURE_EXTENSIONS = ("EXT_texture_webp", "EXT_texture_avif", "MSFT_texture_dds")  # those that Pillow decodes
_READ = {
    *("KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression", "KHR_mesh_quantization"),
    *("EXT_mesh_gpu_instancing", "KHR_node_visibility", "KHR_texture_transform", *PICTURE_EXTENSIONS),
    *("KHR_materials_pbrSpecularGlossiness", "KHR_materials_transmission"),
    "KHR_texture_basisu",  # each texture that has nothing else gets its own warning
}
_CHANGES_NO_SHAPE = re.compile(r"[A-Z0-9]+_(?:materials|textures?|lights|techniques|animation|xmp|audio)(?:_|$)")


class Malformed(SceneError):
    """The file breaks the specification; the message says where."""

    def __str__(self) -> str:
        return f"not a readable glTF file: {self.args[0]}"


def item(items: Sequence[T], index: int, what: str) -> T:
    """Follows one of the document's references."""
    if index >= len(items):
        raise Malformed(f"it refers to {what} {index}, and has only {len(items)}")
    return items[index]


def open_document(content: bytes, builder: SceneBuilder) -> tuple[Document, memoryview | None]:
    """Parses a .gltf or .glb file, by its first bytes, into the document and a GLB's binary chunk."""
    chunks = _chunks(memoryview(content)) if content.startswith(b"glTF") else {b"JSON": memoryview(content)}
    text = decode_text(bytes(chunks.get(b"JSON", b""))).rstrip("\0")
    try:
        version = Versioned.model_validate_json(text).asset.version
        if not version.startswith("2."):
            raise Malformed(f"it is glTF {version}, and only 2.0 is read")
        document = Document.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        raise Malformed(": ".join(filter(None, (".".join(map(str, first["loc"])), first["msg"])))) from None
    for name in sorted({*document.extensions_used, *document.extensions_required} - _READ):
        if name in document.extensions_required and not _CHANGES_NO_SHAPE.match(name):
            raise SceneError(f"its geometry may depend on the glTF extension {name}, which is not supported")
        builder.warn(f"the glTF extension {name} is ignored")
    return document, chunks.get(b"BIN\0")


def _chunks(content: memoryview) -> dict[bytes, memoryview]:
    if len(content) < _GLB_HEADER.size + _CHUNK_HEADER.size:
        raise Malformed("it is cut short")
    _, version, length = _GLB_HEADER.unpack_from(content)
    if version != 2:
        raise Malformed(f"it is GLB version {version}, and only 2 is read")
    if length > len(content):
        raise Malformed(f"it is cut short, at {len(content):,} of {length:,} bytes")
    chunks: dict[bytes, memoryview] = {}
    start = _GLB_HEADER.size
    while start + _CHUNK_HEADER.size <= length and len(chunks) < 2:  # later chunks belong to extensions
        size, kind = _CHUNK_HEADER.unpack_from(content, start)
        start += _CHUNK_HEADER.size + size
        if kind in chunks:
            break
        chunks[kind] = content[start - size : start]
    return chunks
