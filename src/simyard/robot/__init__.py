"""Planners and robot policies that do LIBERO's and Meta-World's tasks in MuJoCo."""

import simyard.physics  # noqa: F401 (it chooses the GL back end before anything imports MuJoCo)
from simyard.lazy import lazy_exports

# Loaded on first use, so that listing tasks needs no MuJoCo and a policy needs no Strands.
_HOMES = {
    "EpisodeError": "robot.specs.actions",
    "EvalCallback": "robot.interfaces.callback",
    "list_tasks": "robot.benchmarks.libero.tasks",
    "run": "robot.runner",
    **dict.fromkeys(("RobotConfig", "load_config"), "robot.config"),
    **dict.fromkeys(("RobotPolicy", "BatchPolicy", "Observation"), "robot.policies.base"),
    # strands-robots-sim's names, so that one of its scripts has one import to change.
    **dict.fromkeys(("Policy", "MockPolicy", "Gr00tPolicy", "create_policy"), "compat.strands_robots.policy"),
    **dict.fromkeys(
        ("LiberoEnvironment", "MockLiberoEnvironment", "create_simulation_environment"),
        "compat.strands_robots.environment",
    ),
    **dict.fromkeys(("SimEnv", "SteppedSimEnv", "gr00t_inference"), "tools"),
}
__all__ = list(_HOMES)
__getattr__ = lazy_exports(__name__, _HOMES)
