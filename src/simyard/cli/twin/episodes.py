"""simyard twin episodes"""

from dataclasses import asdict
from typing import Annotated

import typer

from simyard.cli.output import AsJson, plain_errors, show, warn
from simyard.cli.twin.options import ConfigFile, SceneFile, Seed, read_config, scene_flags
from simyard.errors import require_extra


def episodes(
    config: ConfigFile = None,
    scene: SceneFile = None,
    count: Annotated[int, typer.Option(min=1, max=100_000, help="How many to list.")] = 10,
    kind: Annotated[str | None, typer.Option(help="reach, see or visit.")] = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """List generated, solvable episodes. `simyard twin run --episode N` runs one."""
    with plain_errors(as_json):
        settings = read_config(config, scene_flags(None, scene) | {"simulation.seed": seed, "task.episode_kind": kind})
        require_extra("twin")
        from simyard.twin.session import list_episodes
        from simyard.twin.tasks.goals import goal_prompt

        made = list_episodes(settings, count, warn)
    rows, lines = [], []
    for number, episode in enumerate(made):
        start = episode.start
        goal = episode.goal.model_dump(exclude_none=True)
        length = episode.shortest_path_m
        rows.append({"number": number, "start": asdict(start), "goal": goal, "shortest_path_m": length})
        where = f"({start.x:6.2f}, {start.y:6.2f}, {start.z:5.2f})"
        lines.append(f"{number:>3}  from {where}  {length:5.1f} m  {goal_prompt(episode.goal)}")
    show({"episodes": rows}, lines, as_json)
