"""The worlds for other people's agents: Strands tools, an MCP server, and Gymnasium and PettingZoo environments."""

import importlib
from typing import Any

from simyard.errors import require_extra

# Each name's module, and the extra that it needs. They load on first use, so that each needs only its own libraries.
_HOMES = {
    "SimEnv": ("sim_env", "tools"),
    "SteppedSimEnv": ("stepped_sim_env", "tools"),
    "gr00t_inference": ("gr00t_service", "tools"),
    "strands_tools": ("strands_adapter", "tools"),
    "TwinEnv": ("twin_envs", "gym"),
    "TwinParallelEnv": ("twin_envs", "gym"),
    "RobotEnv": ("robot_env", "gym"),
    "TownParallelEnv": ("town_env", "gym"),
}
_FROM_ROBOT = ("Gr00tPolicy", "MockPolicy", "Policy", "create_policy")
__all__ = [*_HOMES, *_FROM_ROBOT]


def __getattr__(name: str) -> Any:
    if name in _FROM_ROBOT:
        return getattr(importlib.import_module("simyard.robot"), name)
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module, extra = _HOMES[name]
    require_extra(extra)
    return getattr(importlib.import_module(f"{__name__}.{module}"), name)
