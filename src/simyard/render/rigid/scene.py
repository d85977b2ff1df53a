"""A scene of rigid bodies that move, as the kernels read it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from simyard.render.mipmaps import LEVELS, Mipmaps
from simyard.render.rigid.meshes import RigidMesh

# OpenGL's fixed lighting model, in which `shininess` and `exponent` are powers of a cosine.
MATERIAL = np.dtype([("rgba", "f4", 4), ("emission", "f4"), ("specular", "f4"), ("shininess", "f4")])
LIGHT = np.dtype(
    [
        *((name, "f4", 3) for name in ("position", "direction", "ambient", "diffuse", "specular", "attenuation")),
        ("cutoff_cosine", "f4"),
        ("exponent", "f4"),
        ("is_spot", "i4"),  # otherwise it is directional
        ("shadow_reach", "f4"),  # 0 for no shadows; else their half width, in metres, or for a spot as a tangent
    ]
)

# A pixel's id is its instance, then its packet's place in the list of those drawn (0 for none), then its lane.
INSTANCE_SHIFT, PACKET_SHIFT = 20, 3
MAX_INSTANCES = 1 << 31 - INSTANCE_SHIFT
MAX_PACKETS = 1 << INSTANCE_SHIFT - PACKET_SHIFT
NOTHING = -1 << INSTANCE_SHIFT


class Shapes(NamedTuple):
    """The boxes, meshes and textures of the instances, which never change."""

    boxes: np.ndarray  # (instances, 2, 3)
    details: np.ndarray  # (instances, levels, 3): the addresses of the packets and of the boxes, and the packets' count
    textures: np.ndarray  # (instances, LEVELS, 3), as in Mipmaps; zeros for none


class DrawnPackets(NamedTuple):
    """The packets that were rasterised, with what shading needs of them."""

    to_screen: np.ndarray  # (instances, 3, 4)
    packets: np.ndarray  # the address of each packet that was drawn; shading sets it to 0 once it has its planes
    planes: np.ndarray  # (packets, PLANE_ROWS, LANES)
    setup: np.ndarray  # (SETUP_ROWS, LANES): room for the packet in hand


@dataclass(frozen=True)
class Mirror:
    """A face of an instance, at right angles to its z axis, that shows the other instances."""

    instance: int
    z: float
    reflectance: float


class RigidScene:
    """Holds the meshes and textures whose addresses are in `shapes`."""

    def __init__(
        self,
        meshes: Sequence[RigidMesh],
        textures: Sequence[Mipmaps | None],
        mirror: Mirror | None = None,
        sky: int = -1,
    ) -> None:
        """Makes an instance of each mesh.

        The instance `sky` shows wherever nothing else does. It casts no shadow, and no mirror shows it.
        """
        if len(meshes) > MAX_INSTANCES:
            raise ValueError(f"a scene can have {MAX_INSTANCES} instances, not {len(meshes)}")
        self.meshes = tuple(meshes)
        self.textures = tuple(textures)
        self.mirror = mirror
        self.sky = sky
        self.packet_count = sum(len(mesh.details[0].packets) for mesh in meshes)
        boxes = [mesh.details[0].boxes for mesh in meshes]
        details = [
            [(level.packets.ctypes.data, level.boxes.ctypes.data, len(level.packets)) for level in mesh.details]
            for mesh in meshes
        ]
        self.shapes = Shapes(
            np.array([(clusters[:, 0].min(axis=0), clusters[:, 1].max(axis=0)) for clusters in boxes], np.float32),
            np.array(details, np.int64),
            np.array([texture.levels if texture else np.zeros((LEVELS, 3)) for texture in textures], np.int64),
        )
