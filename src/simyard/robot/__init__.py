"""Planners and robot policies that do LIBERO's and Meta-World's tasks in MuJoCo."""

import simyard.physics  # noqa: F401 (it chooses the GL back end before anything imports MuJoCo)
from simyard.lazy import lazy_exports

# Loaded on first use, so that listing tasks needs no MuJoCo.
_HOMES = {
    "EpisodeError": "robot.specs.actions",
    "EvalCallback": "robot.interfaces.callback",
    "list_tasks": "robot.benchmarks.libero.tasks",
    "run": "robot.runner",
    **dict.fromkeys(("RobotConfig", "load_config"), "robot.config"),
    **dict.fromkeys(("RobotPolicy", "BatchPolicy", "Observation"), "robot.policies.base"),
    **dict.fromkeys(("Policy", "MockPolicy", "Gr00tPolicy", "create_policy"), "robot.interfaces.async_policy"),
}
__all__ = list(_HOMES)
__getattr__ = lazy_exports(__name__, _HOMES)
