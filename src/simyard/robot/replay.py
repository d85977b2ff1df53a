"""Runs a record's actions through the simulator again, with no policy or model."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

from simyard.robot.config import RobotConfig
from simyard.robot.recorder import LIBRARIES, outcome
from simyard.robot.stage import Stage, open_stage
from simyard.robot.tasks import Task, find_task
from simyard.runs import Run
from simyard.runs.writer import library_versions
from simyard.settings import check


def stage_for(start: dict[str, Any], config: RobotConfig, assets: str | Path | None, *, fast_camera: bool) -> Stage:
    is_mock = config.mock_environment
    task = Task(start["suite"], start["task"], start["name"]) if is_mock else find_task(start["suite"], start["name"])
    assets = assets or (config.assets if config.assets and Path(config.assets).is_dir() else None)
    return open_stage(task, seed=config.seed, assets=assets, mock=is_mock, fast_camera=fast_camera)


def staged(
    run: Run, assets: str | Path | None = None, episodes: set[int] | None = None
) -> Iterator[tuple[dict[str, Any], Stage]]:
    """Each event, with resets and faults applied to the stage. The caller takes the steps."""
    config = check(RobotConfig, run.config(), str(run.path))
    stage = None
    try:
        for event in run.events():
            if episodes is not None and event["episode"] not in episodes:
                continue
            if event["type"] == "start":
                if stage and (stage.task.suite, stage.task.name) != (event["suite"], event["name"]):
                    stage.close()
                    stage = None
                stage = stage or stage_for(event, config, assets, fast_camera=config.fast_camera)
                stage.reset(event["init_state"])
            elif event.get("shift"):
                cast(Any, stage).shift_item(event["item"], event["shift"])
            assert stage
            yield event, stage
    finally:
        if stage:
            stage.close()


def differences(run: Run, assets: str | Path | None = None) -> Iterator[str]:
    differing: set[int] = set()
    for event, stage in staged(run, assets):
        if event["episode"] not in differing and (problem := _difference(event, stage)):
            differing.add(event["episode"])
            yield f"episode {event['episode']}, from step {event['step']}: {problem}"
    now = library_versions(LIBRARIES)
    if differing and (
        changed := [
            f"{name} {was} is now {now.get(name)}"
            for name, was in run.manifest.versions.items()
            if now.get(name) != was
        ]
    ):
        yield f"versions differ: {', '.join(changed)}"
    if run.result and outcome(run.events(), run.result.outcome["stand_in"]) != run.result.outcome:
        yield "the outcome does not follow from the episodes"


def _difference(event: dict[str, Any], stage: Stage) -> str | None:
    for action, recorded in zip(event.get("actions", ()), event.get("predicates", ()), strict=True):
        stage.step(action)
        if [each == "1" for each in recorded] != stage.predicates:
            return "other goal predicates hold than were recorded"
    if "state" in event and event["state"] != stage.state_hash():
        return "the scene is not as it was recorded"
    if (
        event.get("outcome") in ("success", "failure")
        and event["step"]
        and stage.success != (event["outcome"] == "success")
    ):
        return f"it was recorded as a {event['outcome']}, and is not one"
    return None
