"""What each task of a suite is: its building, its start, and its goal or question."""

import random
from collections.abc import Sequence
from dataclasses import replace

from simyard.embodied.language.description import Description
from simyard.scenes.building.objects import things_present
from simyard.scenes.config import BUILDING
from simyard.scenes.generate.catalogue import THINGS
from simyard.scenes.model import SceneError
from simyard.spatial.collision_world import CollisionWorld
from simyard.spatial.pose import Pose
from simyard.twin.config import AgentConfig, TaskConfig
from simyard.twin.episode.setup import EPISODE_PITCH_DEG, SEARCH_DECISIONS, in_episode
from simyard.twin.tasks.episodes import EpisodeMaker, GeneratedEpisode
from simyard.twin.tasks.goals import goal_prompt
from simyard.twin.tasks.questions.any_building import question_in
from simyard.twin.tasks.questions.balanced import TASKS_PER_BUILDING, obstacle_for, question_for
from simyard.twin.tasks.search_goals import colour_goals, kinds_of_thing, neighbour_goals, room_goals
from simyard.worlds.splits import is_training

EPISODE_SEED = 0  # a suite's tasks are the same whatever the trial's seed
RADIO_RANGE_M = 1e6  # a pair hear each other anywhere in the scene
SEARCHES = ("find", "find_room", "find_colour", "find_near", "find_passed", "answer")
_NEEDS = {
    "find_room": "furnished room of a known kind",
    "find_colour": "furniture of one clear colour",
    "find_near": "two kinds of furniture that stand together",
}


def scene_settings(kind: str | None, number: int | None) -> dict[str, object]:
    """Returns the config's keys that put a task in its generated building. Empty for a test task in the flat.

    A building's seed follows from the task's number, so no training task is in a test task's building.
    """
    if number is None or not (kind in (*SEARCHES, "approach") or is_training(number)):
        return {}
    obstacle = obstacle_for(number) if kind == "answer" else "none"
    variants = {} if obstacle == "none" else {"/Building": {"obstacle": obstacle}}
    return {"scene.usd_path": f"{BUILDING}{number // TASKS_PER_BUILDING}", "scene.variants": variants}


def suite_settings(kind: str | None, has_duration: bool) -> dict[str, object]:
    """Returns the config's keys that every task of a suite has: a search's length, or a pair's team."""
    if kind in SEARCHES and not has_duration:
        return {"simulation.duration": SEARCH_DECISIONS * (2 if kind == "find_passed" else 1)}
    if kind == "talk":
        team = [{"name": "seeker"}, {"name": "guide", "action_mode": "text"}]
        return {"agents.team": team, "agents.earshot_m": RADIO_RANGE_M}
    return {}


def turned_for(agent: AgentConfig, number: int | None, seed: int) -> AgentConfig:
    """Gives the agent a seed's own heading, or else all seeds would be one trial for a model that does not sample."""
    yaw = float(random.Random(f"{number}/{seed}").randrange(-179, 181))
    return agent.model_copy(update={"start_yaw": yaw}) if seed else agent


def episode_for(maker: EpisodeMaker, kind: str, number: int, is_users_scene: bool = False) -> GeneratedEpisode:
    scene = maker.space.scene
    if kind == "find" and not is_users_scene:
        return maker.find_episode(number, things_present(scene, THINGS))
    if kind == "approach":
        return maker.approach_episode(number)
    if kind == "find_passed":
        return maker.return_episode(number, list(kinds_of_thing(scene)))
    if kind in SEARCHES:
        return maker.find_episode(number, *_goals_in(maker.space, kind))
    return maker.episode(EPISODE_SEED, number, "reach" if kind == "talk" else kind)


def check_scene(space: CollisionWorld, kind: str) -> None:
    """Refuses a user's scene that has nothing for a search suite to ask, since each trial would be an error."""
    if kind == "answer":
        question_in(space, 0)
    elif not any(_goals_in(space, kind)):
        lacks = _NEEDS.get(kind, "furniture with a category")
        raise SceneError(f"the scene has no {lacks}; `simyard twin inspect` shows what it has, and labels add to that")


def _goals_in(space: CollisionWorld, kind: str) -> Sequence[Sequence[str | Description]]:
    match kind:
        case "find_room":
            return [room_goals(space.scene)]
        case "find_colour":
            return space.remembered("colour goals", lambda: colour_goals(space))
        case "find_near":
            return neighbour_goals(space)
    return [list(kinds_of_thing(space.scene))]


def with_question(agent: AgentConfig, number: int, maker: EpisodeMaker, is_users_scene: bool = False) -> AgentConfig:
    start = replace(maker.any_start(number), pitch=0.0 if agent.discrete else EPISODE_PITCH_DEG)
    question = question_in(maker.space, number) if is_users_scene else question_for(number, maker.space.scene)
    return agent.starting_at(start, start=None, task=TaskConfig(question=question))


def place_agents(agents: Sequence[AgentConfig], episode: GeneratedEpisode, maker: EpisodeMaker) -> list[AgentConfig]:
    """Sets each agent's start and task. With two, only the guide knows the seeker's goal."""
    seeker = in_episode(agents[0], episode, TaskConfig(secret=len(agents) > 1))
    if len(agents) == 1:
        return [seeker]
    wanted = goal_prompt(episode.goal)
    prompt = f"Your partner, seeker, hears you by radio, and has not been told its task: {wanted} Tell it."
    guide = agents[1].starting_at(Pose(*maker.out_of_the_way(episode)), task=TaskConfig(prompt=prompt))
    if guide.baseline == "shortest_path":
        script = guide.vlm.model_copy(update={"replies": (f'say "{wanted}"',)})
        guide = guide.model_copy(update={"baseline": None, "vlm": script})
    return [seeker, guide]
