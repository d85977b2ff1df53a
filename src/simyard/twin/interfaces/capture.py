"""Sensor readings from any pose, with no run and no record."""

from collections.abc import Iterable, Iterator, Sequence

from simyard.spatial.pose import Pose
from simyard.twin.config import TwinConfig
from simyard.twin.sensors.reading import SENSORS, SensorReading, read_sensors
from simyard.twin.session import Session, open_scene


def capture(config: TwinConfig, poses: Iterable[Sequence[float]] | None = None) -> Iterator[SensorReading]:
    """Reads every sensor of the config's first agent at each pose, or else at its start.

    A pose is x, y and z of the feet, yaw and pitch.
    """
    scene = open_scene(config)
    agents = Session(config, scene).agents
    agent = next(iter(agents.values()))
    for pose in [agent.pose] if poses is None else (Pose(*map(float, numbers)) for numbers in poses):
        agent.pose = pose
        eye = agent.body.eye(pose)
        yield read_sensors(SENSORS, agent.look(), config.camera, eye, scene.space.scene, list(agents))
