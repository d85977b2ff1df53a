"""Experiments on a town: arms, seeds, interventions and surveys, run by the evaluator.

summary = run_experiment("examples/town/experiments/rumour.yaml", workers=2)
"""

from typing import TYPE_CHECKING

from simyard.lazy import lazy_exports

if TYPE_CHECKING:
    from simyard.experiments.experiment import run_experiment

__all__ = ["run_experiment"]
__getattr__ = lazy_exports(__name__, {"run_experiment": "experiments.experiment"}, {"run_experiment": "town"})
