"""A town of residents who remember, plan, talk and run errands that the world verifies."""

from simyard.errors import require_extra

require_extra("town")

from simyard.town.minds.config import MindConfig  # noqa: E402
from simyard.town.scenario.files import load_scenario  # noqa: E402
from simyard.town.town import Town  # noqa: E402

__all__ = ["MindConfig", "Town", "load_scenario"]
