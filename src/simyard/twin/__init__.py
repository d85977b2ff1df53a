"""Vision-language agents that walk a 3D building.

summary = run(load_config("config.yaml", {"simulation.duration": 10}))
"""

from typing import TYPE_CHECKING

from simyard.lazy import lazy_exports

if TYPE_CHECKING:
    from simyard.embodied.language.interpreter import interpret
    from simyard.twin.config import load_config
    from simyard.twin.interfaces.capture import capture
    from simyard.twin.runner import run
    from simyard.twin.sensors.reading import SensorReading

__all__ = ["SensorReading", "capture", "interpret", "load_config", "run"]
_HOMES = {
    "interpret": "embodied.language.interpreter",
    "load_config": "twin.config",
    "run": "twin.runner",
    "capture": "twin.interfaces.capture",
    "SensorReading": "twin.sensors.reading",
}
__getattr__ = lazy_exports(__name__, _HOMES)
