"""The navigator, as a skill that an outside agent sends after a thing or a room."""

from dataclasses import replace

from simyard.embodied.language.reading import Reading
from simyard.errors import SimyardError
from simyard.models import Model, ModelConfig, ModelError
from simyard.twin.agents.embodied import EmbodiedAgent
from simyard.twin.agents.minds.base import Mind
from simyard.twin.agents.minds.navigate import NavigatingMind
from simyard.twin.agents.minds.navigator_goals import BeyondTheNavigator, wanted_at
from simyard.twin.config import TaskConfig
from simyard.twin.sensors.depth_range import within_range

DETECTOR = ModelConfig(backend="detector")


class NavigatorSkill:
    """Picks moves from the agent's colour, depth and pose, and the target's name. It never learns the task's goal."""

    def __init__(self, agent: EmbodiedAgent, detector: Model) -> None:
        if agent.config.movement != "walk":
            raise SimyardError("the navigator follows the floor, and this body flies")
        try:
            detector.prepare()
        except SimyardError as error:  # a missing library is no fault of the caller's
            raise ModelError(str(error)) from None
        self._agent = agent
        self._detector = detector
        self._mind: Mind = NavigatingMind(replace(agent.mind.settings, has_detector=True))
        self._target = ""

    def look_for(self, target: str) -> None:
        """Begins a search, on the map that it has. The same target again goes on with the last search."""
        task = TaskConfig(look_for=target.strip().removeprefix("a ").removeprefix("an ") or None)
        try:
            wanted_at(task, 0)
        except BeyondTheNavigator:
            forms = 'THING, ROOM, "THING by the THING" or "THING in the ROOM"'
            raise SimyardError(f"the navigator cannot look for {target[:80]!r}; write {forms}") from None
        if target != self._target:
            self._mind = self._mind.with_task(task)
            self._target = target

    def next_move(self, decisions_left: int) -> tuple[str, str]:
        """Gives a move in the motion language, and the navigator's activity, such as "exploring" or "found"."""
        agent = self._agent
        view = agent.look()
        sensed = within_range(replace(view, depth=agent.noise.depth(view.depth, agent.step)), agent.sensors.camera)
        seen = replace(agent.observe(), depth=sensed.depth, decisions_left=decisions_left)
        proposal = self._mind.decide(seen, self._detector)
        assert proposal.navigation
        # Saying "done" is left to the caller.
        return Reading(proposal.reading.command, "ok", ()).as_text(), proposal.navigation.activity
