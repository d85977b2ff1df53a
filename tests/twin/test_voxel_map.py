"""The navigator's map, with noisy depth and pose, low furniture and a depth camera of short range."""

import math
from dataclasses import replace

import numpy as np
import pytest
from support import scenes
from support.scenes import box, load

from simyard.embodied.camera import CameraConfig
from simyard.embodied.navigation.kernels import SOLID
from simyard.embodied.navigation.view import DepthView
from simyard.embodied.navigation.voxel_map import VoxelMap
from simyard.embodied.renderer import SoftwareRenderer
from simyard.spatial.body_size import BodySize
from simyard.spatial.collision_world import CollisionWorld
from simyard.spatial.pose import Pose
from simyard.twin.sensors.depth_range import within_range
from simyard.twin.sensors.noise import NoiseConfig
from simyard.twin.sim.noise import AgentNoise

HALL = scenes.ROOM[: scenes.ROOM.index('def Mesh "Partition')]
DOOR = box("South", (5, 0, 0), (5.1, 2.6, 3)) + box("North", (5, 3.4, 0), (5.1, 6, 3))
CAMERA = CameraConfig(width=256, height=192)
PERSON, ROBOT = BodySize(0.25, 1.6, 0.3), BodySize(0.18, 0.88, 0.2)
START = Pose(2, 3, 0)


class Mapper:
    def __init__(self, stage, noise="none", body=PERSON, camera=CAMERA):
        self.voxels = VoxelMap(body, START.feet)
        self._renderer = SoftwareRenderer(CollisionWorld(load(stage)))
        self._noise = AgentNoise(NoiseConfig.model_validate(noise), 0, "agent")
        self._camera = camera
        self._step = 0

    def look(self, pose, taken_for=None):
        self._step += 1
        eye_height = self.voxels.body.eye_height
        frame = self._renderer.render(self._camera, replace(pose, z=pose.z + eye_height))
        frame = within_range(replace(frame, depth=self._noise.depth(frame.depth, self._step)), self._camera)
        sensed = taken_for or self._noise.pose(pose, self._step)
        self.voxels.add_view(DepthView(frame.rgb, frame.depth, sensed, eye_height, self._camera))

    def look_round(self, pose=START):
        for pitch in (-17, -60):
            for yaw in range(0, 360, 60):
                self.look(replace(pose, yaw=yaw, pitch=pitch))

    def way_to(self, feet):
        """Returns the map's shortest path, or None if it has none."""
        walkable = self.voxels.walkable(START.feet)
        gaps = np.linalg.norm(walkable.spots - feet, axis=1)
        return walkable.path_to(int(gaps.argmin())) if gaps.min() < 0.2 else None


def test_noisy_depth_leaves_a_wall_thin():
    mapper = Mapper(HALL + box("Wall", (6, 0, 0), (6.1, 6, 3)), {"depth_error_m": 0.005, "depth_dropout": 0.05})
    for _ in range(10):
        mapper.look(replace(START, pitch=-17))
    row = int((START.y - mapper.voxels.corner[1]) // 0.1)
    assert 1 <= mapper.voxels.section(SOLID, 0.5, 1.5)[:, row].sum() <= 3


def test_a_near_view_opens_a_doorway_that_a_wrong_pose_closed():
    mapper = Mapper(HALL + DOOR, {"depth_error_m": 0.0013})
    mapper.look_round()
    for yaw in (-6, 6):
        mapper.look(replace(START, pitch=-17), taken_for=replace(START, yaw=yaw, pitch=-17))
    assert mapper.way_to((6, 3, 0)) is None
    for pitch in (-17, -40):
        mapper.look(Pose(3.3, 3, 0, pitch=pitch))
    assert mapper.way_to((6, 3, 0)) is not None


@pytest.mark.parametrize(("noise", "bumps", "stays"), [("none", 1, True), ("typical", 1, False), ("typical", 2, True)])
def test_among_noise_a_view_clears_a_bump_unless_there_were_two(noise, bumps, stays):
    mapper = Mapper(HALL, noise)
    mapper.look(replace(START, pitch=-17))
    before = mapper.voxels.section(SOLID, 0.5, 1.5)
    for _ in range(bumps):
        mapper.voxels.add_bump((3.5, 3, 0), 0)
    mapper.look(replace(START, pitch=-17))
    x, y = ((np.array([3.85, 3]) - mapper.voxels.corner[:2]) // 0.1).astype(int)
    around = np.s_[x - 2 : x + 3, y - 2 : y + 3]
    assert (before[around].any(), mapper.voxels.section(SOLID, 0.5, 1.5)[around].any()) == (False, stays)


@pytest.mark.parametrize("noise", ["none", "typical"])
def test_a_path_goes_round_a_low_thing_unless_it_fills_the_way(noise):
    goal = (5.5, 3, 0)
    mapper = Mapper(HALL + box("Footstool", (3.5, 2.5, 0), (4, 3.5, 0.2)), noise)
    mapper.look_round()
    path = mapper.way_to(goal)
    assert path[:, 2].max() < 0.1 and min(math.dist(spot[:2], (3.75, 3)) for spot in path) > 0.4
    assert not mapper.voxels.walkable(START.feet).is_straight(path[0], path[-1])
    mapper = Mapper(HALL + box("Sill", (3.5, 0, 0), (4, 6, 0.2)), noise)
    mapper.look_round()
    assert mapper.way_to(goal)[:, 2].max() == pytest.approx(0.2, abs=0.06)


@pytest.mark.parametrize("noise", ["none", "typical"])
def test_a_small_robot_with_short_sight_finds_the_way_up_ordinary_stairs(noise):
    steps = "".join(box(f"Step{n}", (3 + 0.28 * n, 2, 0), (5, 4, 0.175 * (n + 1))) for n in range(3))
    mapper = Mapper(HALL + steps, noise, ROBOT, CAMERA.model_copy(update={"min_depth": 0.5, "max_depth": 5}))
    mapper.look_round()
    assert len(mapper.way_to((3.8, 3, 0.525))) < 25


def test_a_wall_that_is_too_near_to_be_read_stays_in_the_map():
    camera = CAMERA.model_copy(update={"min_depth": 0.5, "max_depth": 5})
    mapper = Mapper(HALL + box("Wall", (4, 0, 0), (4.1, 6, 3)), {"depth_error_m": 0.0013}, ROBOT, camera)
    mapper.look_round()
    before = mapper.voxels.section(SOLID, 0.3, 0.8)
    mapper.look_round(Pose(3.75, 3, 0))
    assert mapper.voxels.section(SOLID, 0.3, 0.8).sum() >= before.sum()
    assert not mapper.voxels.is_in_sight(START.feet, (5, 3, 0.5))


def test_the_ceiling_below_does_not_count_as_a_floor_that_has_been_seen():
    mapper = Mapper(HALL + box("Slab", (0, 0, 2), (10, 6, 2.15)))
    mapper.look(replace(START, pitch=10))
    assert mapper.voxels.unseen_area_m2(np.array([4.5, 3, 2.15]), 1) > 3
