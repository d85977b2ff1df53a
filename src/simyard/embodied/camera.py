"""The interface between the world and whatever draws it."""

import io
import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol, Self

import numpy as np
from PIL import Image
from pydantic import Field, model_validator

from simyard.config.settings import Settings
from simyard.spatial.pose import Pose


class CameraConfig(Settings):
    """The `camera` section."""

    width: int = Field(512, ge=16, le=4096)
    height: int = Field(384, ge=16, le=4096)
    fov: float = Field(60, ge=1, le=170, description="vertical, degrees")
    near: float = Field(0.05, gt=0)
    far: float = Field(1000, gt=0)
    ambient_occlusion: bool = Field(True, description="shades corners, and outlines what stands before another thing")
    sky: bool = Field(True, description="sky and ground where nothing is seen, in place of one dark colour")
    min_depth: float = Field(0, ge=0)  # outside these two, the depth sensor reads nothing
    max_depth: float | None = Field(None, gt=0)

    @model_validator(mode="after")
    def _near_is_nearer(self) -> Self:
        if self.near >= self.far:
            raise ValueError("near must be less than far")
        if self.min_depth >= (self.max_depth or math.inf):
            raise ValueError("min_depth must be less than max_depth")
        return self

    def plain(self) -> Self:
        """Returns this camera without ambient occlusion or sky. Its depths and prim ids are the same."""
        return self.model_copy(update={"ambient_occlusion": False, "sky": False})

    @property
    def view_width_deg(self) -> float:
        """The field of view from side to side."""
        return math.degrees(2 * math.atan(self.width / 2 / self.focal_px))

    @property
    def focal_px(self) -> float:
        return self.height / 2 / float(np.tan(np.radians(self.fov) / 2))


@dataclass(frozen=True, eq=False)
class Frame:
    """One rendered view."""

    rgb: np.ndarray  # (height, width, 3) uint8
    depth: np.ndarray  # metres along the view axis; infinite where nothing is seen
    prim_ids: np.ndarray  # indices into Scene.prim_paths, then one for each figure; -1 where nothing is seen


class Renderer(Protocol):
    """Draws one scene."""

    def render(self, camera: CameraConfig, eye: Pose, figures: Mapping[int, Pose] | None = None) -> Frame:
        """Draws the view from `eye`, with each numbered figure standing at its pose."""


def view_axes(yaw_deg: float, pitch_deg: float) -> np.ndarray:
    """Returns rows for a picture's right, its down and the way ahead."""
    yaw, pitch = math.radians(yaw_deg), math.radians(pitch_deg)
    right_x, right_y = math.sin(yaw), -math.cos(yaw)
    x, y, z = -right_y * math.cos(pitch), right_x * math.cos(pitch), math.sin(pitch)
    return np.array([(right_x, right_y, 0), (-z * right_y, z * right_x, x * right_y - y * right_x), (x, y, z)])


def png(rgb: np.ndarray) -> bytes:
    file = io.BytesIO()
    Image.fromarray(rgb).save(file, "PNG", compress_level=3)
    return file.getvalue()
