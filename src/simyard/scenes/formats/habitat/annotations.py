"""What a data set says of a scan, and how that becomes the scan's things."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from scipy.spatial import KDTree

from simyard.scenes.building.categories import stated_category
from simyard.scenes.formats.paths import path_part
from simyard.scenes.model import Element, Mesh, Region, Scene, SceneError, Space

UNLABELLED = -1
MAX_TEXT_BYTES = 200_000_000
MAX_GAP_M = 0.25  # between a drawn triangle and the labelled one that it takes its object from
MIN_MATCHED_SHARE = 0.5
_NO_CATEGORY = frozenset({"", "unknown", "undefined", "unlabeled", "void", "misc", "objects", "remove"})
# A body never walks onto furniture, so the data sets' other words for what is underfoot must not pass for it.
_UNDERFOOT = dict.fromkeys(("step", "steps", "stair step", "landing", "platform", "threshold", "ground"), "floor")


@dataclass(frozen=True, eq=False)
class Annotations:
    """A scan's objects and rooms, in the scene's own axes."""

    points: np.ndarray  # (points, 3): the middle of each triangle of the labelled mesh
    objects: np.ndarray  # (points,): the id of the object that each belongs to, or UNLABELLED
    labels: Mapping[int, str]  # the data set's word for each object
    regions: tuple[Region, ...] = ()
    spaces: tuple[Space, ...] = ()


def plain_words(label: str) -> str:
    """Writes a data set's word for a thing as a person would say it."""
    words = " ".join(label.lower().replace("_", " ").replace("-", " ").split())
    return "television" if words == "tv monitor" else words


def category_of(label: str) -> str | None:
    """Turns a data set's word for a thing into our category."""
    words = plain_words(label)
    return None if words in _NO_CATEGORY else stated_category(_UNDERFOOT.get(words, words))


def element_of(path: str, identity: str, label: str) -> Element:
    """Makes the element of an object that a data set has labelled."""
    category = category_of(label)
    return Element(path, identity, path.rpartition("/")[2], category, "semantics" if category else None)


def annotated(scene: Scene, annotations: Annotations) -> Scene:
    """Cuts a scan into one prim for each object. What belongs to no object stays under its own path."""
    if not len(annotations.points):
        raise SceneError("its labelled mesh has no faces")
    tree = KDTree(annotations.points, balanced_tree=False)
    known = np.append(np.where(np.isin(annotations.objects, list(annotations.labels)), annotations.objects, -1), -1)
    elements = {
        number: element_of(f"/Objects/{path_part(label or 'unknown')}_{number}", f"object_{number}", label)
        for number, label in annotations.labels.items()
    }
    meshes, transforms, paths = [], [], []
    matched = 0
    for instance, transform in enumerate(scene.transforms):
        gaps, nearest = tree.query(scene.world_triangles(instance).mean(axis=1), distance_upper_bound=MAX_GAP_M)
        matched += int(np.isfinite(gaps).sum())
        owners = known[nearest]
        order = np.argsort(owners, kind="stable")
        numbers, starts = np.unique(owners[order], return_index=True)
        for number, faces in zip(numbers.tolist(), np.split(order, starts[1:]), strict=True):
            meshes.append(_part(scene.meshes[scene.instance_meshes[instance]], faces))
            transforms.append(transform)
            paths.append(
                elements[number].path if number in elements else scene.prim_paths[scene.instance_prims[instance]]
            )
    prims = {path: prim for prim, path in enumerate(dict.fromkeys(paths))}
    doubts = (
        []
        if matched >= MIN_MATCHED_SHARE * scene.triangle_count
        else ["most of the scan is far from its labelled mesh"]
    )
    return replace(
        scene,
        meshes=meshes,
        prim_paths=list(prims),
        transforms=np.array(transforms).reshape(-1, 3, 4),
        instance_meshes=np.arange(len(meshes), dtype=np.int32),
        instance_prims=np.array([prims[path] for path in paths], np.int32),
        elements=tuple(element for element in elements.values() if element.path in prims),
        regions=annotations.regions,
        spaces=annotations.spaces,
        warnings=[*scene.warnings, *doubts],
    )


def _part(mesh: Mesh, faces: np.ndarray) -> Mesh:
    used, triangles = np.unique(mesh.triangles[faces], return_inverse=True)
    looks = mesh.normals[faces], mesh.uvs[faces], mesh.colours[faces], mesh.textures[faces]
    return Mesh.of(mesh.points[used], triangles.reshape(-1, 3), *looks)
