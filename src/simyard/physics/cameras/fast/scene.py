"""A MuJoCo model's geoms, sites and sky as a scene for Simyard's rasteriser."""

from collections import deque
from collections.abc import Sequence
from typing import Any
from weakref import WeakValueDictionary

import mujoco
import numpy as np

from simyard.physics.cameras.fast.geom_meshes import TextureMapping, mesh_of, sky_mesh
from simyard.physics.cameras.fast.geom_shapes import Kind
from simyard.physics.snapshot import SensorSnapshot
from simyard.physics.textures import TextureSource
from simyard.render.mipmaps import Mipmaps
from simyard.render.rigid.scene import LIGHT, MATERIAL, Mirror, RigidScene
from simyard.render.rigid.view import OPAQUE

GEOM_GROUPS, SITE_GROUPS = (1, 2), (0, 1, 2)  # robosuite's: visual meshes, not collision shapes
DEFAULT_RGBA = (0.5, 0.5, 0.5, 1)
MAX_SHADOW_DEG = 80

_in_use: WeakValueDictionary[TextureSource, Mipmaps] = WeakValueDictionary()
_latest: deque[Mipmaps] = deque(maxlen=16)  # these outlive their scene, since the next task has most of them too


class MujocoScene:
    """A model as the rasteriser sees it: the visible geoms, then the sites, then the sky if there is one."""

    def __init__(self, model: mujoco.MjModel, textures: Sequence[TextureSource]) -> None:
        self.geoms = np.flatnonzero(np.isin(model.geom_group, GEOM_GROUPS))
        self._sites = np.flatnonzero(np.isin(model.site_group, SITE_GROUPS))
        parts = [*map(model.geom, self.geoms), *map(model.site, self._sites)]
        numbers = [_texture_number(model, part) for part in parts]
        mipmaps = [_mipmaps(textures[number]) if number >= 0 else None for number in numbers]
        meshes = [
            mesh_of(model, part, _mapping(model, part, own) if own else None)
            for part, own in zip(parts, mipmaps, strict=True)
        ]
        materials = [_material(model, part) for part in parts]
        for number in np.flatnonzero(model.tex_type == mujoco.mjtTexture.mjTEXTURE_SKYBOX)[:1]:
            sky = _mipmaps(textures[number])
            mipmaps.append(sky)
            meshes.append(sky_mesh(model, _cube_faces(sky)))
            materials.append(((1, 1, 1, 1), 1, 0, 0))
        self.scene = RigidScene(meshes, mipmaps, _mirror(model, parts), len(parts) if len(meshes) > len(parts) else -1)
        self._materials = np.array(materials, MATERIAL)
        self._site_has_material = model.site_matid[self._sites] >= 0
        self._active = np.flatnonzero(model.light_active)
        self._lights = _lights(model, self._active)

    def poses(self, snapshot: SensorSnapshot) -> np.ndarray:
        to_world = np.empty((len(self._materials), 3, 4))
        first = 0
        for kind, chosen in (("geom", self.geoms), ("site", self._sites)):
            own = to_world[first : first + len(chosen)]
            first += len(chosen)
            own[:, :, :3] = snapshot.arrays[f"{kind}_xmat"][chosen].reshape(-1, 3, 3)
            own[:, :, 3] = snapshot.arrays[f"{kind}_xpos"][chosen]
        to_world[first:] = np.eye(3, 4)
        return to_world

    def materials(self, snapshot: SensorSnapshot) -> np.ndarray:
        materials = self._materials.copy()
        colours = snapshot.site_colours[self._sites]
        is_own = ~self._site_has_material | (colours != DEFAULT_RGBA).any(axis=1)
        np.copyto(materials["rgba"][len(self.geoms) :][: len(colours)], colours, where=is_own[:, None])
        return materials

    def lights(self, snapshot: SensorSnapshot, gaze: np.ndarray) -> np.ndarray:
        lights = self._lights.copy()
        lights["direction"][0] = gaze
        lights["direction"][1:] = snapshot.arrays["light_xdir"][self._active]
        lights["position"][1:] = snapshot.arrays["light_xpos"][self._active]
        return lights


def _material(model: mujoco.MjModel, part: Any) -> tuple[Any, float, float, float]:
    if part.matid[0] < 0:
        return part.rgba, 0, 0.5, 64
    material = model.mat(part.matid[0])
    rgba = material.rgba if (part.rgba == DEFAULT_RGBA).all() else part.rgba
    return rgba, material.emission[0], material.specular[0], 128 * material.shininess[0]


def _texture_number(model: mujoco.MjModel, part: Any) -> int:
    return int(model.mat_texid[part.matid[0], mujoco.mjtTextureRole.mjTEXROLE_RGB]) if part.matid[0] >= 0 else -1


def _mipmaps(texture: TextureSource) -> Mipmaps:
    mipmaps = _in_use[texture] = _in_use.get(texture) or Mipmaps.of(texture.texels())
    if mipmaps not in _latest:
        _latest.append(mipmaps)
    return mipmaps


def _mapping(model: mujoco.MjModel, part: Any, mipmaps: Mipmaps) -> TextureMapping:
    material = model.mat(part.matid[0])
    is_flat = model.tex_type[_texture_number(model, part)] == mujoco.mjtTexture.mjTEXTURE_2D
    return TextureMapping(
        0 if is_flat else _cube_faces(mipmaps), tuple(material.texrepeat), bool(material.texuniform[0])
    )


def _cube_faces(mipmaps: Mipmaps) -> int:
    _, width, height = mipmaps.levels[0]
    return 1 if width == height else 6


def _mirror(model: mujoco.MjModel, parts: list[Any]) -> Mirror | None:
    """Finds the scene's mirror. MuJoCo lets only the first plane or box that could reflect do so."""
    for instance, part in enumerate(parts):
        reflectance = float(model.mat_reflectance[part.matid[0]]) if part.matid[0] >= 0 else 0
        is_box = part.type[0] == Kind.mjGEOM_BOX
        is_opaque = _material(model, part)[0][3] >= OPAQUE
        if reflectance > 0 and is_opaque and (is_box or part.type[0] == Kind.mjGEOM_PLANE):
            return Mirror(instance, float(part.size[2]) if is_box else 0.0, reflectance)
    return None


def _lights(model: mujoco.MjModel, active: np.ndarray) -> np.ndarray:
    """Lists the headlight, which is dark if it is off, and then the model's own."""
    lights = np.zeros(1 + len(active), LIGHT)
    headlight = model.vis.headlight
    own = lights[1:]
    cutoff_deg = model.light_cutoff[active]
    for name in ("ambient", "diffuse", "specular"):
        lights[name][0] = getattr(headlight, name) if headlight.active else 0
    if not headlight.active and not len(active):
        lights["ambient"] = 0.3  # MuJoCo's light for a scene that has none
    for name in ("ambient", "diffuse", "specular", "attenuation", "exponent"):
        own[name] = getattr(model, f"light_{name}")[active]
    own["is_spot"] = model.light_type[active] != mujoco.mjtLightType.mjLIGHT_DIRECTIONAL
    own["cutoff_cosine"] = np.cos(np.radians(cutoff_deg))
    spread = np.tan(np.radians(np.minimum(cutoff_deg * model.vis.map.shadowscale, MAX_SHADOW_DEG)))
    reach = np.where(own["is_spot"], spread, model.stat.extent * model.vis.map.shadowclip)
    own["shadow_reach"] = np.where(model.light_castshadow[active] & (model.vis.quality.shadowsize > 0), reach, 0)
    return lights
