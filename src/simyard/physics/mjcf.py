"""Splits a scene's MJCF into what the physics needs and what only the cameras do.

Nearly all of a scene's memory and loading time goes to meshes and textures that are only drawn. Both parts keep every
body, geom, material and texture under its own name and id.
"""

import threading
from xml.etree import ElementTree

import mujoco

from simyard.errors import SimyardError
from simyard.physics.memory import explaining_lack_of_memory

# For contacts and constraints. robosuite's sizes would reserve 1.3 GB.
PHYSICS_ARENA = "256M"
DRAWING_ARENA = "4M"

compiling = threading.RLock()  # MuJoCo has one cache of meshes and textures for all threads


def physics_mjcf(mjcf: str) -> str:
    """Makes a speck of each mesh that is only drawn. robosuite takes inertia from group 0, so no motion changes."""
    root = _without_texels(mjcf, PHYSICS_ARENA)
    for geom in root.iter("geom"):
        if geom.get("mesh") and geom.get("contype") == geom.get("conaffinity") == "0" and geom.get("group", "0") != "0":
            kept = {key: geom.attrib[key] for key in ("name", "group", "material", "rgba") if key in geom.attrib}
            geom.attrib = kept | {"type": "sphere", "size": "1e-6", "contype": "0", "conaffinity": "0"}
    return _with_used_meshes(root)


def mesh_mjcf(mjcf: str) -> str:
    """Keeps the meshes and drops the texels. Two bowls of one kind share a mesh."""
    root = _without_texels(mjcf, DRAWING_ARENA)
    sources = {mesh.get("name"): _source(mesh) for mesh in root.iter("mesh")}
    names = {source: name for name, source in sources.items() if name}
    for geom in root.iter("geom"):
        if name := geom.get("mesh"):
            geom.set("mesh", names[sources[name]])
    return _with_used_meshes(root)


def texture_sources(mjcf: str) -> list[str]:
    """Lists each texture's element, less its name, by id."""
    return [_source(texture) for texture in ElementTree.fromstring(mjcf).iter("texture")]


def compiled(mjcf: str) -> mujoco.MjModel:
    """Keeps nothing but the model. `MjModel.from_xml_string` keeps the compiler's copy, and the cache a third."""
    with compiling:
        return _compiled_with_no_cache(mjcf)


def _compiled_with_no_cache(mjcf: str) -> mujoco.MjModel:
    cache = mujoco.mj_getCache()
    capacity = mujoco.mj_getCacheCapacity(cache)
    # MuJoCo 3.3.7 can crash when it shrinks a cache that is in use, or has no cache at all.
    mujoco.mj_clearCache(cache)
    mujoco.mj_setCacheCapacity(cache, 1)
    try:
        with explaining_lack_of_memory():
            spec = mujoco.MjSpec.from_string(mjcf)
            spec.compiler.usethread = False  # each thread would keep a heap of its own
            return spec.compile()
    except ValueError as error:
        raise SimyardError(f"cannot load the scene's meshes and textures: {error}") from None
    finally:
        mujoco.mj_setCacheCapacity(cache, capacity)


def _source(asset: ElementTree.Element) -> str:
    attributes = {key: value for key, value in sorted(asset.attrib.items()) if key != "name"}
    return ElementTree.tostring(ElementTree.Element(asset.tag, attributes), "unicode")


def _without_texels(mjcf: str, arena: str) -> ElementTree.Element:
    root = ElementTree.fromstring(mjcf)
    for size in root.iter("size"):
        size.attrib = {"memory": arena}
    for texture in root.iter("texture"):
        kept = {key: texture.attrib[key] for key in ("name", "type") if key in texture.attrib}
        texture.attrib = kept | {"builtin": "flat", "width": "1", "height": "1"}
    return root


def _with_used_meshes(root: ElementTree.Element) -> str:
    used = {geom.get("mesh") for geom in root.iter("geom")}
    for asset in root.iter("asset"):
        asset[:] = [child for child in asset if child.tag != "mesh" or child.get("name") in used]
    return ElementTree.tostring(root, "unicode")
