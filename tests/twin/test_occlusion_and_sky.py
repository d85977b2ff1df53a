"""Ambient occlusion and the sky, judged against the same view without them."""

import numpy as np
import pytest
from support.scenes import ROOM, box, load

from simyard.embodied.camera import CameraConfig
from simyard.embodied.renderer import SoftwareRenderer
from simyard.spatial.collision_world import CollisionWorld
from simyard.spatial.pose import Pose

CAMERA = CameraConfig(width=256, height=256, fov=90)
EYE = Pose(0, 0, 0)
WALL = box("Wall", (3, -99, -99), (4, 99, 99))


def _frames(usd, eye=EYE, camera=CAMERA):
    renderer = SoftwareRenderer(CollisionWorld(load(usd)))
    return renderer.render(camera, eye), renderer.render(camera.plain(), eye)


def _light(usd, eye=EYE):
    shaded, plain = _frames(usd, eye)
    return shaded.rgb.sum(axis=-1) / plain.rgb.sum(axis=-1)


@pytest.mark.parametrize("eye", [EYE, Pose(0, 0, 0, yaw=25, pitch=-15), Pose(2.8, 0, 0, yaw=-30)])
def test_a_flat_wall_does_not_shade_itself(eye):
    assert (_light(WALL, eye) == 1).all()


def test_a_corner_darkens_steadily_towards_its_crease():
    light = _light(WALL + box("Floor", (-9, -99, -2), (3, 99, -1)))
    crease = 128 + 128 // 3
    down_the_wall = light[: crease + 1, 128]
    assert down_the_wall[100] == 1 and down_the_wall[-4] < 0.9 and down_the_wall[-1] < 0.75
    assert np.diff(down_the_wall).max() < 0.01


def test_a_thing_far_before_a_wall_has_an_outline_and_no_halo():
    along_the_wall = _light(WALL + box("Thing", (1, -0.25, -0.25), (1.2, 0.25, 0.25)))[128]
    assert np.flatnonzero(along_the_wall < 1).tolist() == [95, 160]
    assert along_the_wall[95] < 0.8


@pytest.mark.parametrize(("width", "height"), [(16, 16), (251, 187), (16, 900), (900, 17)])
def test_only_colours_change_at_any_size(width, height):
    shaded, plain = _frames(ROOM, Pose(2, 1, 1, yaw=30), CameraConfig(width=width, height=height))
    assert np.array_equal(shaded.depth, plain.depth) and np.array_equal(shaded.prim_ids, plain.prim_ids)
    is_seen = plain.prim_ids >= 0
    assert (shaded.rgb <= plain.rgb)[is_seen].all() and (shaded.rgb >= plain.rgb // 3)[is_seen].all()


@pytest.mark.parametrize(("pitch", "horizon"), [(0, 128), (20, 175)])
def test_the_sky_meets_the_ground_at_the_horizon(pitch, horizon):
    frame, plain = _frames(WALL, Pose(0, 0, 0, yaw=180, pitch=pitch))
    red, green, blue = frame.rgb[:, 128].astype(int).T
    assert (blue > green)[: horizon - 2].all() and (blue < green)[horizon + 2 :].all()
    assert red[0] + 50 < red[horizon - 3] and np.abs(np.diff(red[: horizon - 2])).max() <= 3
    assert (plain.rgb == (34, 40, 54)).all()


@pytest.mark.parametrize(("key", "changes_what_is_seen"), [("ambient_occlusion", True), ("sky", False)])
def test_each_is_turned_on_alone(key, changes_what_is_seen):
    frame, plain = _frames(ROOM, Pose(2, 1, 1, yaw=30), CAMERA.plain().model_copy(update={key: True}))
    has_changed = (frame.rgb != plain.rgb).any(axis=-1)
    assert set(plain.prim_ids[has_changed] >= 0) == {changes_what_is_seen}
