"""Simyard puts language-model agents into simulated worlds and measures how they do."""

from typing import TYPE_CHECKING

from simyard.errors import SimyardError
from simyard.lazy import lazy_exports
from simyard.version import __version__ as __version__

if TYPE_CHECKING:
    from simyard.evals.evaluation import evaluate
    from simyard.runs.reader import open_run
    from simyard.worlds.verification import verify

__all__ = ["SimyardError", "evaluate", "open_run", "verify"]
__getattr__ = lazy_exports(
    __name__,
    {"evaluate": "evals.evaluation", "open_run": "runs.reader", "verify": "worlds.verification"},
    {"evaluate": "eval"},
)
