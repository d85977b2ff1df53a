"""What each task of a suite is: its building, its start, and its goal or question."""

from collections.abc import Sequence
from dataclasses import replace

from simyard.scenes.config import BUILDING
from simyard.scenes.generate.catalogue import THINGS
from simyard.scenes.model import Scene
from simyard.spatial.pose import Pose
from simyard.twin.config import AgentConfig, TaskConfig
from simyard.twin.episode.setup import EPISODE_PITCH_DEG, in_episode
from simyard.twin.tasks.episodes import EpisodeMaker, GeneratedEpisode
from simyard.twin.tasks.goals import goal_prompt
from simyard.twin.tasks.questions.balanced import TASKS_PER_BUILDING, obstacle_for, question_for

EPISODE_SEED = 0  # a suite's tasks are the same whatever the trial's seed
IN_GENERATED_BUILDINGS = ("find", "answer")


def scene_settings(kind: str | None, number: int | None) -> dict[str, object]:
    """Returns the config's keys that put a task in its building. Empty for a suite that takes any scene."""
    if kind not in IN_GENERATED_BUILDINGS or number is None:
        return {}
    obstacle = obstacle_for(number) if kind == "answer" else "none"
    variants = {} if obstacle == "none" else {"/Building": {"obstacle": obstacle}}
    return {"scene.usd_path": f"{BUILDING}{number // TASKS_PER_BUILDING}", "scene.variants": variants}


def episode_for(maker: EpisodeMaker, kind: str, number: int) -> GeneratedEpisode:
    if kind == "find":
        return maker.find_episode(number, THINGS)
    return maker.episode(EPISODE_SEED, number, "reach" if kind == "talk" else kind)


def with_question(agent: AgentConfig, number: int, maker: EpisodeMaker, scene: Scene) -> AgentConfig:
    start = replace(maker.any_start(number), pitch=EPISODE_PITCH_DEG)
    return agent.starting_at(start, start=None, task=TaskConfig(question=question_for(number, scene)))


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
