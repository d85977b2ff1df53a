"""The goal of reaching several things or rooms in order."""

from simyard.twin.config import GoalConfig
from simyard.twin.tasks.goals.reach import ReachGoal


class VisitGoal(ReachGoal):
    """Is met once each stop has been reached in turn."""

    @staticmethod
    def wording(config: GoalConfig, things: list[str], *, ends_in_room: bool) -> tuple[str, str]:
        order = f"Go to {', then to '.join(things)}." + (" Touch each one." if config.markers else "")
        return order, "are in the last one" if ends_in_room else f"are within {config.within_m:g} m of the last one"
