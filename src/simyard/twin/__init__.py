"""Vision-language agents that walk a 3D building.

outcome = run(load_config("config.yaml", {"simulation.duration": 10}))
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from simyard.twin.config_file import load_config
    from simyard.twin.language.interpreter import interpret
    from simyard.twin.runner import run

__all__ = ["interpret", "load_config", "run"]
_MODULES = {"interpret": "language.interpreter", "load_config": "config_file", "run": "runner"}


def __getattr__(name: str) -> Any:
    """Imports on first use, so that reading a sentence does not load the renderer."""
    if name not in _MODULES:
        raise AttributeError(name)
    return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)
