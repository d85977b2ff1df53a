"""A town of residents who remember, plan, talk and run errands that the world verifies."""

from typing import TYPE_CHECKING

from simyard.lazy import lazy_exports

if TYPE_CHECKING:
    from simyard.town.config import TownConfig, load_config
    from simyard.town.interfaces.flat_settings import MindConfig
    from simyard.town.minds.plugins import Action
    from simyard.town.minds.settings import MindSettings
    from simyard.town.runner import run
    from simyard.town.scenario.files import load_scenario
    from simyard.town.session import Town

_HOMES = {
    "MindSettings": "town.minds.settings",
    "TownConfig": "town.config",
    "load_config": "town.config",
    "Action": "town.minds.plugins",
    "MindConfig": "town.interfaces.flat_settings",
    "Town": "town.session",
    "load_scenario": "town.scenario.files",
    "run": "town.runner",
}
__all__ = ["Action", "MindConfig", "MindSettings", "Town", "TownConfig", "load_config", "load_scenario", "run"]
__getattr__ = lazy_exports(__name__, _HOMES, dict.fromkeys(_HOMES, "town"))
