"""Walks a glTF file's nodes, placing every mesh."""

from pathlib import Path
from urllib.parse import unquote

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from simyard.scenes.builder import SceneBuilder
from simyard.scenes.config import SceneConfig
from simyard.scenes.formats.gltf.accessors import Accessors
from simyard.scenes.formats.gltf.container import Malformed, item, open_document
from simyard.scenes.formats.gltf.document import Document, GltfNode
from simyard.scenes.formats.gltf.primitives import GltfMeshes
from simyard.scenes.formats.paths import UniquePaths
from simyard.scenes.formats.surfaces import find_beside
from simyard.scenes.model import SceneError

MAX_NODE_DEPTH = 500  # a path holds the name of every node above it
_INSTANCE_DEFAULTS = {"TRANSLATION": (0, 0, 0), "ROTATION": (0, 0, 0, 1), "SCALE": (1, 1, 1)}


def read_gltf(path: Path, builder: SceneBuilder) -> None:
    """Adds all that the file's default scene draws to the builder."""
    document, binary_chunk = open_document(path.read_bytes(), builder)
    with np.errstate(all="ignore"):  # numbers that are not finite are reported where they are used
        _walk(Accessors(document, path, binary_chunk), builder)


def files_of_gltf(path: Path) -> list[Path]:
    """Finds the file's buffers and pictures, without reading them."""
    document, _ = open_document(path.read_bytes(), SceneBuilder(SceneConfig()))
    uris = (resource.uri for resource in (*document.buffers, *document.images))
    names = (unquote(uri) for uri in uris if uri and not uri.startswith("data:"))
    return [file for name in names if (file := find_beside(path, name))]


def _walk(accessors: Accessors, builder: SceneBuilder) -> None:
    document = accessors.document
    paths = UniquePaths()
    meshes = GltfMeshes(accessors, builder)
    builder.expect_instances(len(document.nodes))
    world = builder.to_world(1.0, None)
    pending = [(root, "", world) for root in reversed(_roots(document))]
    seen = set()
    while pending:
        index, above, parent = pending.pop()
        if index in seen:
            raise Malformed(f"node {index} has two parents, or contains itself")
        seen.add(index)
        node = item(document.nodes, index, "node")
        name = node.name
        if not name and node.mesh is not None:  # with no name at all, a mesh belongs to the node above it
            name = item(document.meshes, node.mesh, "mesh").name or (None if above else f"Mesh_{index}")
        path = paths.child(above, name) if name else above
        if path.count("/") > MAX_NODE_DEPTH:
            raise SceneError(f"too large: it passes the limit of {MAX_NODE_DEPTH} nested nodes")
        if builder.excludes(path) or not node.extensions.visibility.visible:
            continue
        if node.matrix:
            place = parent @ np.reshape(node.matrix, (4, 4)).T
        else:
            place = parent @ _transforms([node.translation], [node.rotation], [node.scale])[0]
        if node.mesh is not None:
            if node.skin is not None:
                builder.warn("skinned meshes are drawn in their rest shape", path)
            places = place @ _instances(node, accessors, builder)
            for mesh in meshes.of(node.mesh, node.weights, path):
                builder.place(mesh, path, places)
        pending += [(child, path, place) for child in reversed(node.children)]


def _roots(document: Document) -> list[int]:
    if document.scenes:
        return item(document.scenes, document.scene, "scene").nodes
    children = {child for node in document.nodes for child in node.children}
    return [index for index in range(len(document.nodes)) if index not in children]


def _instances(node: GltfNode, accessors: Accessors, builder: SceneBuilder) -> np.ndarray:
    attributes = node.extensions.instancing.attributes
    if not attributes:
        return np.eye(4)[None]
    count, *others = {accessors.describe(index).count for index in attributes.values()}
    if others:
        raise Malformed("a node's instance attributes differ in length")
    builder.expect_instances(count)
    translations, rotations, scales = (
        accessors.read(attributes[name], len(default)) if name in attributes else np.tile(default, (count, 1))
        for name, default in _INSTANCE_DEFAULTS.items()
    )
    return _transforms(translations, rotations, scales)


def _transforms(translations: ArrayLike, rotations: ArrayLike, scales: ArrayLike) -> np.ndarray:
    quaternions = np.array(rotations, float)
    lengths = np.linalg.norm(quaternions, axis=1)
    if not ((lengths > 0) & np.isfinite(lengths)).all():
        raise Malformed("a rotation is not a unit quaternion")
    transforms = np.tile(np.eye(4), (len(quaternions), 1, 1))
    transforms[:, :3, :3] = Rotation.from_quat(quaternions).as_matrix() * np.asarray(scales)[:, None]
    transforms[:, :3, 3] = translations
    return transforms
