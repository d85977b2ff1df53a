"""Studies that the evaluator runs: the town's experiments, and the twin's checklists and comparisons of layouts.

summary = run_experiment("examples/town/experiments/rumour.yaml", workers=2)
"""

from typing import TYPE_CHECKING

from simyard.lazy import lazy_exports

if TYPE_CHECKING:
    from simyard.experiments.town.experiment import run_experiment

__all__ = ["run_experiment"]
__getattr__ = lazy_exports(__name__, {"run_experiment": "experiments.town.experiment"}, {"run_experiment": "town"})
