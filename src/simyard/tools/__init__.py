"""The worlds for other people's agents: Strands, MCP, Gymnasium, PettingZoo, TRL and Inspect."""

from simyard.lazy import lazy_exports

_STRANDS = {
    "SimEnv": "compat.strands_robots.sim_env",
    "SteppedSimEnv": "compat.strands_robots.stepped_sim_env",
    "gr00t_inference": "compat.strands_robots.gr00t_service",
    "strands_tools": "tools.strands_adapter",
}
_GYM = {
    "TwinEnv": "twin.interfaces.gym",
    "TwinParallelEnv": "twin.interfaces.gym",
    "TwinVectorEnv": "twin.interfaces.gym",
    "RobotEnv": "robot.gym",
    "RobotVectorEnv": "robot.gym",
    "TownParallelEnv": "town.interfaces.gym",
    "ErrandsEnv": "errands.interfaces.gym",
}
_POLICIES = dict.fromkeys(("Gr00tPolicy", "MockPolicy", "Policy", "create_policy"), "robot")
_ENVIRONMENTS = dict.fromkeys(
    ("LiberoEnvironment", "MockLiberoEnvironment", "create_simulation_environment"), "compat.strands_robots.environment"
)
_TRAINERS = {"trl_environment": "tools.trl_adapter"}
_HOMES = _TRAINERS | _STRANDS | _GYM | _POLICIES | _ENVIRONMENTS

__all__ = list(_HOMES)
__getattr__ = lazy_exports(__name__, _HOMES, dict.fromkeys(_STRANDS, "tools") | dict.fromkeys(_GYM, "gym"))
