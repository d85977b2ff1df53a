"""The ways of turning what an agent sees into a command. To add one, write a `Mind` and give it a line here."""

from simyard.twin.agents.minds.base import Mind
from simyard.twin.agents.minds.free_text import FreeTextMind
from simyard.twin.agents.minds.looking import LookingMind
from simyard.twin.agents.minds.menu import MenuMind
from simyard.twin.agents.minds.navigate import NavigatingMind
from simyard.twin.config import AgentSettings

# By `action_mode`, or in choice mode by `choice_by`.
MINDS: dict[str, type[Mind]] = {
    "text": FreeTextMind,
    "menu": MenuMind,
    "looking": LookingMind,
    "navigate": NavigatingMind,
}


def mind_class(settings: AgentSettings) -> type[Mind]:
    """Picks the mind for settings in which nothing is left to `auto`."""
    return MINDS[settings.choice_by if settings.action_mode == "choice" else settings.action_mode]
