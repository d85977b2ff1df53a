"""Which agent is better, with evidence.

summary = evaluate("examples/eval/quick.yaml", workers=2)
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from simyard.evals.evaluation import evaluate
    from simyard.evals.regression import compare

__all__ = ["compare", "evaluate"]
_MODULES = {"compare": "regression", "evaluate": "evaluation"}


def __getattr__(name: str) -> Any:
    """Imports on first use, so that a worker loads no statistics or plots."""
    if name not in _MODULES:
        raise AttributeError(name)
    return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)
