"""What an agent is given, and the label that says so in every record and report."""

from enum import StrEnum
from typing import Literal

from simyard.twin.config import AgentConfig
from simyard.twin.sensors.noise import NoiseConfig
from simyard.twin.tasks.goals.names import point_in_words

# How an outside program drives an agent: Strands and MCP, or Gymnasium and PettingZoo.
Interface = Literal["tools", "environment"]
MOTION_NOISE = "motion noise"


class Given(StrEnum):
    """Something that an agent gets beside its task's words. The value is how a label names it, if it has no noise."""

    DEPTH = "depth (exact)"
    POINTING_DEPTH = "depth (exact, for go to pixel)"
    POSE = "pose (exact)"
    COLOUR = "colour"
    COLLISIONS = "collisions"
    CALIBRATION = "camera calibration"
    GOAL_COORDINATES = "the goal's coordinates"
    STOPS_REACHED = "a count of stops reached"
    OBSTACLE_NAMES = "the names of what it hits"
    NAVIGATOR = "a navigator with depth (exact)"
    MASKS = "object masks (privileged)"


def given_to(agent: AgentConfig, outside: Interface | None = None) -> list[Given]:
    """Lists what reaches the agent's mind and model, or the outside program that drives it."""
    is_outside = outside is not None
    mode = "text" if is_outside else agent.action_mode
    is_looking = mode == "choice" and agent.choice_by == "looking"
    has_prompt = not (is_looking or mode == "navigate")
    sensors = agent.sensors if is_outside or agent.vlm.backend == "python" else ()  # no server is sent them
    # The navigator keeps its depth when blind, so that it loses only the means to recognise things.
    has_geometry = not agent.blind or agent.action_mode == "navigate"
    has_depth = has_geometry and (not has_prompt or "depth" in sensors)
    goal = agent.task.goal
    is_given = {
        Given.DEPTH: has_depth,
        Given.POINTING_DEPTH: has_geometry and mode == "text" and not has_depth,
        Given.NAVIGATOR: outside == "tools",
        Given.POSE: True,
        Given.COLOUR: not agent.blind,
        Given.COLLISIONS: is_outside or (has_prompt and (agent.memory_size > 0 or agent.memory_map)),
        Given.CALIBRATION: "camera" in sensors,
        Given.GOAL_COORDINATES: has_prompt and _is_told_coordinates(agent),
        Given.STOPS_REACHED: not is_outside and goal is not None and len(goal.targets) > 1,
        Given.OBSTACLE_NAMES: outside == "environment",
        Given.MASKS: not agent.blind and "masks" in sensors,
    }
    return [given for given in Given if is_given[given]]


def label_of(agent: AgentConfig) -> str:
    """Names what decides for the agent, and all that it is given."""
    if agent.baseline:
        kind = "privileged stand-in" if agent.baseline == "shortest_path" else "stand-in"
        motion = f", with {MOTION_NOISE}" if agent.noise and agent.noise.in_motion else ""
        return f"{agent.baseline} baseline ({kind}){motion}"
    return labelled(agent.vlm.label, agent)


def labelled(name: str, agent: AgentConfig, outside: Interface | None = None) -> str:
    """Adds to the name of a model or an outside program all that it is given."""
    given = given_to(agent, outside)
    noise = agent.noise or NoiseConfig()
    is_noisy = {Given.DEPTH: noise.in_depth, Given.POINTING_DEPTH: noise.depth_error_m > 0, Given.POSE: noise.in_pose}
    is_noisy[Given.NAVIGATOR] = noise.in_depth
    words = [item.replace("exact", "noisy") if is_noisy.get(item) else item for item in given if item != Given.MASKS]
    ordinary = ", ".join([*words, MOTION_NOISE] if noise.in_motion else words)
    blind = ", blind" if agent.blind else ""
    masks = f", with {Given.MASKS}" if Given.MASKS in given else ""
    return f"{name}{blind}, with {ordinary}{masks}"


def _is_told_coordinates(agent: AgentConfig) -> bool:
    task = agent.task
    if not task.goal:
        return False
    points = task.goal.points
    if task.prompt:
        return any(point_in_words(point) in task.prompt for point in points)
    return bool(points) and not (task.goal.markers or task.secret)
