"""Which pixels a light reaches, by a picture of depth from the light's own place."""

import numpy as np

from simyard.render.arrays import Lens
from simyard.render.lens import lens_at
from simyard.render.rigid.layers import Layer

MAP_SIDE = 1024
# A directional light is drawn as a lamp this many times as far away as its shadows reach.
DISTANT = 100
BIAS_TEXELS = 3


def lens_of_light(light: np.void, view: Lens) -> Lens:
    forward = light["direction"].astype(float)
    reach = float(light["shadow_reach"])
    right = np.cross(forward, np.eye(3)[np.abs(forward).argmin()])
    right /= np.linalg.norm(right)
    setback, tangent = (0.0, reach) if light["is_spot"] else (DISTANT * reach, 1 / DISTANT)
    axes = np.array([right, np.cross(forward, right), forward])
    position = light["position"] - setback * forward
    return lens_at(
        position, axes, MAP_SIDE / 2 / tangent, (MAP_SIDE, MAP_SIDE), setback + view.near, setback + view.far
    )


def in_shadow(picture: Layer, view: Lens, shadow_map: Layer, light: Lens) -> np.ndarray:
    rows, columns = np.indices(picture.ids.shape) + 0.5
    rays = np.stack([columns, rows, np.ones_like(rows)], axis=-1) @ view.rays.T
    points = rays / picture.nearness[..., None] + view.eye
    x, y, depth = np.moveaxis(points @ light.projection[:, :3].T + light.projection[:, 3], -1, 0)
    is_covered = (depth > light.near) & (np.minimum(x, y) >= 0) & (np.maximum(x, y) < MAP_SIDE * depth)
    x, y, depth = x[is_covered], y[is_covered], depth[is_covered]
    blocker_depth = 1 / shadow_map.nearness[(y / depth).astype(int), (x / depth).astype(int)]
    texel_m = depth * np.linalg.norm(light.rays[:, 0])
    is_covered[is_covered] = blocker_depth < depth - BIAS_TEXELS * texel_m
    return np.asarray(is_covered)
