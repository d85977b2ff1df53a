"""The goals that the world checks. To add a kind, write a `Goal`, and give it a line here and a key in `GoalConfig`."""

from simyard.embodied.camera import CameraConfig, Renderer
from simyard.scenes.building.lookup import places_named
from simyard.scenes.model import Scene
from simyard.twin.config import GoalConfig
from simyard.twin.sim.body import AgentBody
from simyard.twin.tasks.goals.base import Goal
from simyard.twin.tasks.goals.names import described
from simyard.twin.tasks.goals.reach import ReachGoal
from simyard.twin.tasks.goals.see import SeeGoal
from simyard.twin.tasks.goals.viewpoints import ViewpointGoal
from simyard.twin.tasks.goals.visit import VisitGoal

GOALS: dict[str, type[Goal]] = {"reach": ReachGoal, "see": SeeGoal, "visit": VisitGoal}


def new_goal(config: GoalConfig, body: AgentBody, camera: CameraConfig, renderer: Renderer) -> Goal:
    """Makes the goal for this body. Raises SceneError if the scene lacks a target."""
    kind = ViewpointGoal if config.viewpoints and config.kind == "reach" else GOALS[config.kind]
    return kind(config, body, camera, renderer)


def goal_prompt(config: GoalConfig, scene: Scene | None = None) -> str:
    """Words the goal as an instruction to the agent. Only with the scene can it tell a room from a thing."""
    things = [described(config, stop, scene) for stop in range(len(config.targets))]
    last = config.targets[-1]
    ends_in_room = bool(scene and isinstance(last, str) and places_named(scene, last)[0])
    order, arrived = GOALS[config.kind].wording(config, things, ends_in_room=ends_in_room)
    return f'{order} Say "done" when you {arrived}, and not before.' if config.needs_done else order
