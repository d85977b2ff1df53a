"""Agents that walk a house, handle things and talk to its residents.

summary = run(load_config(overrides={"suite": "fetch", "task": 3, "baseline": "oracle"}))
"""

from typing import TYPE_CHECKING

from simyard.lazy import lazy_exports

if TYPE_CHECKING:
    from simyard.errands.config import load_config
    from simyard.errands.runner import run

__all__ = ["load_config", "run"]
__getattr__ = lazy_exports(__name__, {"load_config": "errands.config", "run": "errands.runner"})
