"""Seeded views of a scene, for benchmarks."""

import numpy as np

from simyard.spatial.collision_world import CollisionWorld
from simyard.spatial.nav_graph import NavGraph
from simyard.spatial.pose import Pose
from simyard.twin.config import TwinConfig
from simyard.twin.sim.starts import StartFinder


def views(config: TwinConfig, space: CollisionWorld, count: int) -> list[Pose]:
    """From places that an agent can get to."""
    starts, rng = StartFinder(space, config.agent_configs[0], lambda warning: None), np.random.default_rng(0)
    spots = NavGraph(starts.body, starts.usual().feet, 20_000).spots
    poses = [Pose(*spot, rng.uniform(-180, 180), rng.uniform(-20, 10)) for spot in rng.choice(spots, count)]
    return [starts.body.eye(pose) for pose in poses]


def forward(eye: Pose) -> np.ndarray:
    yaw, pitch = np.radians([eye.yaw, eye.pitch])
    return np.array([np.cos(yaw) * np.cos(pitch), np.sin(yaw) * np.cos(pitch), np.sin(pitch)])
