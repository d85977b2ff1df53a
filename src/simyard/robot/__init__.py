"""Planners and robot policies that do LIBERO tasks in MuJoCo."""

import ctypes.util
import importlib
import os
import sys
from typing import Any

if sys.platform == "linux":
    # MuJoCo and robosuite load a GL back end as they are imported. With `glx` they need no library until they draw.
    os.environ.setdefault("MUJOCO_GL", "egl" if ctypes.util.find_library("EGL") else "glx")

# Loaded on first use, so that listing tasks needs no MuJoCo and a policy needs no Strands.
_HOMES = {
    "EpisodeError": "robot.actions",
    "RobotConfig": "robot.config",
    "run": "robot.runner",
    "list_tasks": "robot.tasks",
    "Policy": "robot.policies.base",
    "MockPolicy": "robot.policies.mock",
    "Gr00tPolicy": "robot.policies.groot",
    "create_policy": "robot.policies",
    "LiberoEnvironment": "robot.environment",
    "MockLiberoEnvironment": "robot.environment",
    "create_simulation_environment": "robot.environment",
    # Also offered here, so that a strands-robots-sim script has one import to change.
    "SimEnv": "tools",
    "SteppedSimEnv": "tools",
    "gr00t_inference": "tools",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"simyard.{_HOMES[name]}"), name)
