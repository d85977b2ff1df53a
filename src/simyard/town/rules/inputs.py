"""All that comes into a town from outside. The seed and these, at their times, make its whole history."""

from simyard.town.rules.commands import Commands, PlayerCommand, Result
from simyard.town.rules.decisions import decide
from simyard.town.state.town_state import TownState
from simyard.town.state.values import TownInput


def apply_input(world: TownState, commands: Commands, entry: TownInput) -> Result:
    """Applies one input to the town. It is the only way in, for a live town and for a replay."""
    if "command" in entry:
        return commands.apply(PlayerCommand.model_validate(entry["command"]))
    if "unparsed_errand" in entry:
        return commands.assign_unparsed(PlayerCommand.model_validate(entry["unparsed_errand"]))
    if "decision" in entry:
        decide(world, entry["decision"])
    for name, value in entry.get("settings", {}).items():
        setattr(world.meta, name, value)
    return {}
