"""simyard robot run, and simyard robot record, which is the same run followed by a data set."""

import signal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from simyard.cli.output import BAD_INPUT, INTERRUPTED, AsJson, plain_errors, show, tell
from simyard.cli.robot_options import Assets, Checkpoint, PolicyName, PolicyOptions, policy_options
from simyard.errors import require_extra

if TYPE_CHECKING:
    from simyard.robot.config import RobotConfig
    from simyard.robot.runner import RunSummary
    from simyard.robot.tasks import Task


def run(
    context: typer.Context,
    config: Annotated[
        Path | None, typer.Option("--config", "-c", metavar="FILE", help="A YAML file; flags override it.")
    ] = None,
    suite: Annotated[
        str | None, typer.Option(metavar="NAME", help="libero_spatial (the default), _object, _goal, _10 or _90.")
    ] = None,
    task: Annotated[
        str | None, typer.Option(metavar="INDEX", help="One task, by index or name. Default: every task.")
    ] = None,
    instruction: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Told to the robot in place of the task's own.")
    ] = None,
    policy: PolicyName = None,
    episodes: Annotated[int | None, typer.Option(help="For each task. Default: 1; the protocol has 50.")] = None,
    first_init_state: Annotated[int | None, typer.Option(help="The first episode's initial state. Default: 0.")] = None,
    seed: Annotated[int | None, typer.Option(help="Places the fixtures and seeds the policy. Default: 7.")] = None,
    max_steps: Annotated[int | None, typer.Option(help="In place of the suite's step limit.")] = None,
    action_horizon: Annotated[int | None, typer.Option(help="How many actions of each chunk are used.")] = None,
    host: Annotated[
        str | None, typer.Option("--host", "--policy-host", metavar="HOST", help="The policy server's host.")
    ] = None,
    port: Annotated[int | None, typer.Option("--port", "--policy-port", help="The policy server's port.")] = None,
    timeout: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="How long the policy server may take.")
    ] = None,
    checkpoint: Checkpoint = None,
    option: PolicyOptions = None,
    planner: Annotated[
        str | None, typer.Option(metavar="MODEL", help="A model that gives sub-instructions; `embedded` for ours.")
    ] = None,
    backend: Annotated[str | None, typer.Option(metavar="NAME", help="The planner's back end.")] = None,
    base_url: Annotated[str | None, typer.Option(metavar="URL", help="The planner's model server.")] = None,
    fault: Annotated[list[str] | None, typer.Option(metavar="SPEC", help="drop[@STEP] or move[:ITEM][@STEP].")] = None,
    video: Annotated[bool | None, typer.Option("--video/--no-video", help="Save each episode as an MP4.")] = None,
    fast_camera: Annotated[
        bool | None, typer.Option("--fast-camera/--exact-camera", help="Thinned meshes; not LIBERO's exact pixels.")
    ] = None,
    assets: Assets = None,
    output_dir: Annotated[str | None, typer.Option(metavar="DIR", help="Where the run's new folder is made.")] = None,
    dataset: Annotated[
        Path | None, typer.Option("--dataset", "-o", metavar="DIR", help="A new folder for a LeRobot data set.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    flags: dict[str, Any] = {
        "suite": suite,
        "task": task,
        "instruction": instruction,
        "policy": policy,
        "episodes": episodes,
        "seed": seed,
    }
    flags |= {"first_init_state": first_init_state, "max_steps": max_steps, "action_horizon": action_horizon}
    flags |= {"faults": fault, "video": video, "fast_camera": fast_camera, "assets": assets, "output_dir": output_dir}
    model = {"model": "" if planner == "embedded" else planner, "backend": backend, "base_url": base_url}
    with plain_errors(as_json):
        require_extra("robot")
        from simyard.robot.runner import run as run_robot

        options = policy_options(option, host=host, port=port, timeout_s=timeout, checkpoint=checkpoint)
        settings = _settings(config, flags | {"policy_options": options, "planner": {"model": model}})
        if dataset:
            from simyard.robot.dataset import require_free

            require_free(dataset)
        # A cluster stops a job with SIGTERM; the record should close as it does for Ctrl+C.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        tell("Loading the scene. The first run also compiles the arm's controller, which takes up to half a minute.")
        tell(f"To watch it, run: simyard view {settings.output_dir}")
        summary = run_robot(settings, on_episode=_narrate)
        wants_dataset = (dataset or context.info_name == "record") and summary.status == "finished"
        written = _write_dataset(summary, dataset or summary.run_dir / "dataset", assets) if wants_dataset else {}
    _conclude(summary, settings, written, as_json)


def _settings(file: Path | None, flags: dict[str, Any]) -> "RobotConfig":
    from simyard.robot.config import RobotConfig
    from simyard.settings import check, read_yaml

    return check(RobotConfig, _overlaid(read_yaml(file) if file else {}, flags), str(file or "the options"))


def _overlaid(data: Any, flags: dict[str, Any]) -> Any:
    for key, value in flags.items():
        inner = data.get(key) if isinstance(data, dict) else None
        value = _overlaid(inner, value) if isinstance(value, dict) else value
        if value is not None and value is not inner:
            data = (data if isinstance(data, dict) else {}) | {key: value}
    return data


def _narrate(task: "Task", init_state: int, end: dict[str, Any]) -> None:
    cause = f": {end['message']}" if end["message"] else ""
    tell(
        f"{task.suite} {task.index}, state {init_state}, {end['policy']}: "
        f"{end['outcome']} after {end['step']} steps{cause}"
    )


def _write_dataset(summary: "RunSummary", folder: Path, assets: str | None) -> dict[str, Any]:
    from simyard.robot.dataset import write_dataset
    from simyard.runs import open_run

    tell(f"Drawing the successful episodes of {summary.run_dir}")
    info = write_dataset(
        open_run(summary.run_dir), folder, assets, lambda done, total: tell(f"wrote episode {done} of {total}")
    )
    return {
        "dataset": str(folder.absolute()),
        "dataset_episodes": info["total_episodes"],
        "frames": info["total_frames"],
    }


def _conclude(summary: "RunSummary", settings: "RobotConfig", written: dict[str, Any], as_json: bool) -> None:
    from simyard.runs import rates

    outcome, planner = summary.outcome, settings.planner and settings.planner.model.label
    if summary.message:
        tell(f"{'error' if summary.status == 'error' else 'stopped'}: {summary.message}")
    judged = outcome["successes"] + outcome["failures"]
    lines = [f"{row['index']:>3}  {row['successes']}/{row['episodes']}  {row['name']}" for row in outcome["tasks"]]
    who = f"{outcome['policy'] or settings.policy}{f', directed by {planner}' if planner else ''}"
    where = ", in the mock environment (stand-in)" if settings.mock_environment else ""
    verdict = f"succeeded in {rates.in_words(outcome['successes'], judged)}" if judged else "no episode was judged"
    lines.append(f"{who}{where}: {verdict}")
    lines += [f"Ended by an error, and left out of the rate: {outcome['errors']}"] * bool(outcome["errors"])
    lines += [f"Record: {summary.run_dir}", *([f"Data set: {written['dataset']}"] if written else [])]
    result = {"run_dir": str(summary.run_dir), "status": summary.status, "message": summary.message, "planner": planner}
    show(result | outcome | written, lines, as_json)
    if summary.status == "interrupted":
        raise typer.Exit(INTERRUPTED)
    if summary.status == "error" or outcome["errors"]:
        raise typer.Exit(BAD_INPUT)
