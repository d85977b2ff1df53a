"""A town of residents who remember, plan, talk and run errands that the world verifies."""

from typing import TYPE_CHECKING

from simyard.lazy import lazy_exports

if TYPE_CHECKING:
    from simyard.town.config import MindSettings, TownConfig, load_config
    from simyard.town.minds.plugins import Action
    from simyard.town.runner import run
    from simyard.town.scenario.files import load_scenario
    from simyard.town.session import Town

_HOMES = {
    **dict.fromkeys(("MindSettings", "TownConfig", "load_config"), "town.config"),
    "Action": "town.minds.plugins",
    "MindConfig": "compat.smallworld",
    "Town": "town.session",
    "load_scenario": "town.scenario.files",
    "run": "town.runner",
}
__all__ = ["Action", "MindConfig", "MindSettings", "Town", "TownConfig", "load_config", "load_scenario", "run"]
__getattr__ = lazy_exports(__name__, _HOMES, dict.fromkeys(_HOMES, "town"))
