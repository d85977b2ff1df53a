"""Gives each agent what its config leaves open: a task, a way of deciding and a start."""

import math
from collections.abc import Sequence
from dataclasses import replace

from simyard.embodied.camera import CameraConfig
from simyard.errors import SimyardError
from simyard.models.config import EMBEDDED_DETECTOR, EMBEDDED_MODEL
from simyard.scenes.building.lookup import places_named
from simyard.scenes.model import Scene
from simyard.spatial.body import Body, as_obstacles
from simyard.spatial.pose import Point, Pose
from simyard.twin.agents.minds.navigator_goals import NEEDS_WORDS, BeyondTheNavigator, room_kind, wanted_at
from simyard.twin.config import AgentConfig, GoalConfig, TaskConfig
from simyard.twin.sim.loaded_scene import LoadedScene
from simyard.twin.sim.starts import StartFinder, Warn
from simyard.twin.tasks.episodes import EpisodeMaker, GeneratedEpisode
from simyard.twin.tasks.goals import goal_prompt

# In the kitchen, facing away from the sofa, which shows through the arch once the agent turns round.
FLAT_START = Pose(7.4, 2.6, 0.0, yaw=45.0, pitch=-12.0)
FLAT_TASK = TaskConfig(
    prompt="Find the red sofa and get close to it.", goal=GoalConfig(reach="sofa"), look_for="red sofa"
)
EXPLORE_PROMPT = "Explore this place. Keep moving, and head for whatever you have not seen yet."
SECRET_PROMPT = "Your partner knows which thing you must get close to. Listen, and then go there."
# Furniture is below the eyes, and would leave a level view before it is within reach.
EPISODE_PITCH_DEG = -12.0
DECISIONS_PER_STOP = 40  # about twice the longest generated path, at a metre each
STOPS_IN_A_QUESTION = 3  # an answer may take a look at every room
# A search covers a whole building. Habitat's ObjectNav gives 500 steps of 0.25 m or 30 degrees.
SEARCH_DECISIONS = 250
# What the mock says when it is given no replies.
DEFAULT_SCRIPT = (
    "I will look around first. Turn left 60 degrees.",
    "There is room ahead. Move forward 50 centimeters.",
    "Turn left 60 degrees and look down 10 degrees.",
    "Move forward half a meter.",
    "Look up 10 degrees.",
    "左に60度回って、前に0.5メートル進む。",
)

Standing = list[tuple[Body, Point]]  # the agents that have their starts already


def resolve_agents(
    agents: Sequence[AgentConfig],
    scene: LoadedScene,
    camera: CameraConfig,
    seed: int,
    warn: Warn,
    preset: str | None = None,
) -> list[AgentConfig]:
    """Returns each agent with a prompt and a free start, and with nothing left to `auto`."""
    resolved: list[AgentConfig] = []
    standing: Standing = []
    for agent in agents:
        if agent.start is not None and agent.start_x is not None:
            raise SimyardError(f"agents.start: give {agent.name} either a room or start_x and start_y, not both")
        starts = StartFinder(scene.space, agent, warn)
        task = agent.task
        if task.episodes_file and not task.goal:
            raise SimyardError("task.episodes_file works in the top-level task of a config that load_config has read")
        if task.episode is not None and not task.episodes_file:
            episode = episode_maker(scene, starts, camera).episode(seed, task.episode, task.episode_kind)
            agent = in_episode(agent, episode, task)
            task = agent.task
        elif scene.is_flat and not (task.prompt or task.goal or task.look_for or task.question):
            task = FLAT_TASK.model_copy(update={"stop_on_success": task.stop_on_success})
        if agent.discrete and starts.movement == "fly":
            raise SimyardError("agents.actions: discrete has no move up or down, so it needs agents.movement: walk")
        if task.goal and preset:
            task = task.model_copy(update={"goal": task.goal.under(preset)})
        if agent.baseline == "shortest_path" and not (task.goal or task.question):
            raise SimyardError("the shortest_path baseline needs a goal: set task.goal, or use --episode")
        if task.question and not task.look_for:
            task = task.model_copy(update={"look_for": task.question.subject})
        task = task.model_copy(update={"prompt": task.prompt or _default_prompt(task, scene.space.scene)})
        start = _start(agent, _usual_start(scene, starts), starts, standing, warn)
        standing.append((starts.body, start.feet))
        resolved.append(with_mind(agent).starting_at(start, start=None, task=task, movement=starts.movement))
        if resolved[-1].action_mode == "navigate":
            _check_navigator(resolved[-1], scene.space.scene)
    return resolved


def default_duration(agents: Sequence[AgentConfig]) -> int:
    """Works out how many decisions each agent gets when the config does not say."""
    stops = [len(agent.task.goal.targets) for agent in agents if agent.task.goal]
    stops += [STOPS_IN_A_QUESTION for agent in agents if agent.task.question]
    if any(agent.action_mode == "navigate" for agent in agents):
        return SEARCH_DECISIONS * max((len(agent.task.goal.targets) for agent in agents if agent.task.goal), default=1)
    return DECISIONS_PER_STOP * max(stops, default=1)


def _check_navigator(agent: AgentConfig, scene: Scene) -> None:
    task = agent.task
    if agent.movement != "walk":
        raise SimyardError("action_mode: navigate follows the floor, so it needs agents.movement: walk")
    try:
        if task.prompt == EXPLORE_PROMPT:
            raise BeyondTheNavigator(NEEDS_WORDS)
        for stop, target in enumerate(task.goal.targets if task.goal else [None]):
            name = wanted_at(task, stop).thing
            if (
                isinstance(target, str)
                and places_named(scene, target)[0]
                and not (room_kind(target) and room_kind(name))
            ):
                raise BeyondTheNavigator(f"it knows a room by its kind, such as kitchen, and not as {target}")
    except BeyondTheNavigator as reason:
        what = "answer this question" if task.question else "take this task"
        raise SimyardError(f"action_mode: navigate cannot {what}, since {reason}; or use text or choice") from None


def episode_maker(scene: LoadedScene, starts: StartFinder, camera: CameraConfig) -> EpisodeMaker:
    """Makes the episode generator for the part of the scene that can be reached from the usual start."""
    anchor = starts.near(*_usual_start(scene, starts).feet, as_obstacles([]))
    return EpisodeMaker(starts.body, anchor, camera, scene.renderer)


def in_episode(agent: AgentConfig, episode: GeneratedEpisode, task: TaskConfig) -> AgentConfig:
    """Puts the agent at the episode's start, with the episode's goal in place of the task's own."""
    task = task.model_copy(update={"goal": episode.goal, "prompt": None, "look_for": None})
    pitch = 0.0 if agent.discrete else EPISODE_PITCH_DEG  # whole tilts must be able to level the view
    return agent.starting_at(replace(episode.start, pitch=pitch), start=None, task=task)


def _usual_start(scene: LoadedScene, starts: StartFinder) -> Pose:
    return FLAT_START if scene.is_flat else starts.usual()


def _default_prompt(task: TaskConfig, scene: Scene) -> str:
    if task.secret:
        return SECRET_PROMPT
    if task.question:
        return task.question.text
    if task.goal:
        return goal_prompt(task.goal, scene)
    return f"Find the {task.look_for} and get close to it." if task.look_for else EXPLORE_PROMPT


def with_mind(agent: AgentConfig) -> AgentConfig:
    """Resolves `action_mode` and `choice_by` to what suits the model."""
    vlm, mode, choice_by = agent.vlm, agent.action_mode, agent.choice_by
    is_embedded = vlm.backend == "transformers" and vlm.model == EMBEDDED_MODEL
    if vlm.backend == "detector" and not agent.baseline:
        mode = "navigate"
    elif agent.baseline or mode == "auto":
        mode = "choice" if is_embedded and not agent.baseline else "text"
    if mode == "navigate" and is_embedded and agent.perception == "auto":
        vlm = vlm.model_copy(update={"backend": "detector", "model": EMBEDDED_DETECTOR})
    if choice_by == "auto":
        choice_by = "looking" if is_embedded else "menu"
    if vlm.stand_in and not vlm.replies:
        choices = ("A", "B") if choice_by == "menu" and mode == "choice" else ("No", "No", "No", "Yes")
        vlm = vlm.model_copy(update={"replies": DEFAULT_SCRIPT if mode == "text" else choices})
    return agent.model_copy(update={"vlm": vlm, "action_mode": mode, "choice_by": choice_by})


def _start(agent: AgentConfig, usual: Pose, starts: StartFinder, standing: Standing, warn: Warn) -> Pose:
    others = as_obstacles(standing)
    x, y, z = agent.start_x, agent.start_y, agent.start_z
    if x is not None and y is not None and starts.is_outside(x, y):
        usual = starts.usual()
        warn(f"the start ({x:.10g}, {y:.10g}) of {agent.name} is outside the scene; it starts near the centre instead")
        x = y = None
    if agent.start is not None:
        inside = starts.in_room(agent.start, z, others)
        feet, yaw, pitch = inside.feet, inside.yaw, 0.0
    elif x is None or y is None:
        x, y, height = standing[0][1] if standing else usual.feet
        feet = starts.near(x, y, height if z is None else z, others)
        yaw = usual.yaw
        pitch = usual.pitch
    else:
        feet = starts.near(x, y, z, others)
        yaw = 0.0
        pitch = 0.0
        if math.dist(feet[:2], (x, y)) > 1e-6 or (z is not None and abs(feet[2] - z) > starts.body.hull.step_height):
            moved = f"moved to the nearest free spot ({feet[0]:.2f}, {feet[1]:.2f}, {feet[2]:.2f})"
            warn(f"the start ({x:.10g}, {y:.10g}) of {agent.name} is inside a wall or otherwise not free; {moved}")
    pitch = min(max(pitch if agent.start_pitch is None else agent.start_pitch, agent.pitch_min), agent.pitch_max)
    return Pose(*feet, yaw if agent.start_yaw is None else agent.start_yaw, pitch)
