"""simyard robot run, and simyard robot record, which takes the same flags."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from simyard.cli.options.assignments import ModelOptions, parse_assignments
from simyard.cli.output import BAD_INPUT, INTERRUPTED, AsJson, plain_errors, show, tell, warn
from simyard.cli.robot.options import Assets, Checkpoint, PolicyName, PolicyOptions, flag, policy_options
from simyard.cli.robot.record import narrate, run_and_write
from simyard.errors import SimyardError, require_extra

if TYPE_CHECKING:
    from simyard.robot.config import RobotConfig
    from simyard.robot.events import EndEvent, RobotOutcome
    from simyard.runs import RunSummary

_SUITES = (
    "libero_spatial (the default), _object, _goal, _10 or _90, each also with _moved or _reworded; "
    "metaworld_mt10 or _mt50."
)
_TASKS = "A name, an index, several such as 0,2,5-7, or your own BDDL file or folder. Default: the whole suite."
_AXES = "layout, camera, robot, language, light, background or noise, at a level from 1 to 5. Default: 3."
_ACTION_SPACES = "delta_pose (the default), absolute_pose or joint_positions."
_PRESETS = "Whose protocol: openpi (the default), openvla, lerobot, groot-n1.5 or groot-n1.6. Meta-World has its own."


def run(
    context: typer.Context,
    config: Annotated[Path | None, flag("FILE", "A YAML file; flags override it.", "--config", "-c")] = None,
    suite: Annotated[str | None, flag("NAME", _SUITES)] = None,
    task: Annotated[str | None, flag("TASK", _TASKS)] = None,
    preset: Annotated[str | None, flag("NAME", _PRESETS)] = None,
    instruction: Annotated[str | None, flag("TEXT", "Told to the robot in place of the task's own.")] = None,
    policy: PolicyName = None,
    episodes: Annotated[int | None, flag("N", "For each task. Default: 1; the protocol has 50.")] = None,
    first_init_state: Annotated[int | None, flag("N", "The first episode's initial state. Default: 0.")] = None,
    fresh_starts: Annotated[
        bool | None,
        typer.Option("--fresh-starts/--standard-starts", help="Sample new starts, as `record` does by default."),
    ] = None,
    seed: Annotated[int | None, flag("N", "Places the fixtures and seeds the policy. Default: the preset's.")] = None,
    max_steps: Annotated[int | None, flag("N", "In place of the preset's step limit.")] = None,
    action_horizon: Annotated[int | None, flag("N", "How many actions of each chunk are used.")] = None,
    host: Annotated[str | None, flag("HOST", "The policy server's host.", "--host", "--policy-host")] = None,
    port: Annotated[int | None, flag("PORT", "The policy server's port.", "--port", "--policy-port")] = None,
    timeout: Annotated[float | None, flag("SECONDS", "How long the policy server may take.")] = None,
    checkpoint: Checkpoint = None,
    checkpoint_label: Annotated[str | None, flag("TEXT", "Names the weights, such as those behind a server.")] = None,
    option: PolicyOptions = None,
    planner: Annotated[str | None, flag("MODEL", "A model that gives sub-instructions; `embedded` for ours.")] = None,
    backend: Annotated[str | None, flag("NAME", "The planner's back end.")] = None,
    base_url: Annotated[str | None, flag("URL", "The planner's model server.")] = None,
    model_option: ModelOptions = None,
    fault: Annotated[list[str] | None, flag("SPEC", "drop, move[:ITEM] or push, each also with @STEP.")] = None,
    perturb: Annotated[list[str] | None, flag("AXIS[:LEVEL]", _AXES)] = None,
    blind: Annotated[bool | None, typer.Option("--blind", help="Give the policy grey pictures, as a control.")] = None,
    video: Annotated[bool | None, typer.Option("--video/--no-video", help="Save each episode as an MP4.")] = None,
    fast_camera: Annotated[
        bool | None,
        typer.Option("--fast-camera/--exact-camera", help="Far faster, with no OpenGL; not LIBERO's exact pixels."),
    ] = None,
    camera: Annotated[list[str] | None, flag("NAME", "One that the policy gets. Default: front and wrist.")] = None,
    image_size: Annotated[int | None, flag("N", "Pixels a side. Default: the preset's.")] = None,
    depth: Annotated[bool | None, typer.Option("--depth", help="Add each camera's depth, in metres.")] = None,
    masks: Annotated[bool | None, typer.Option("--masks", help="Add which thing each pixel shows.")] = None,
    calibration: Annotated[bool | None, typer.Option("--calibration", help="Add intrinsics and extrinsics.")] = None,
    action_space: Annotated[str | None, flag("NAME", _ACTION_SPACES)] = None,
    latency: Annotated[
        str | None, flag("SECONDS", "Simulated time that each policy call takes, or `measured`.")
    ] = None,
    envs: Annotated[int | None, flag("N", "Episodes that run at once, and ask the policy in batches.")] = None,
    batch_size: Annotated[int | None, flag("N", "Fewer than --envs lets some step while others ask.")] = None,
    assets: Assets = None,
    output_dir: Annotated[str | None, flag("DIR", "Where the run's new folder is made.")] = None,
    dataset: Annotated[Path | None, flag("DIR", "A new folder for a LeRobot data set.", "--dataset", "-o")] = None,
    png: Annotated[bool, typer.Option("--png", help="Keep the data set's frames whole, and not as video.")] = False,
    workers: Annotated[int, typer.Option(min=1, max=256, metavar="N", help="Processes, for `record`.")] = 1,
    as_json: AsJson = False,
) -> None:
    flags: dict[str, object] = {"suite": suite, "task": task, "instruction": instruction, "faults": fault}
    flags |= {"preset": preset, "seed": seed, "max_steps": max_steps, "action_horizon": action_horizon}
    flags |= {"episodes": episodes, "first_init_state": first_init_state, "fresh_starts": fresh_starts}
    flags |= {"perturb": perturb, "blind": blind, "policy": policy, "checkpoint_label": checkpoint_label}
    flags |= {"video": video, "fast_camera": fast_camera, "assets": assets, "output_dir": output_dir}
    flags |= {"cameras": camera and ",".join(camera), "image_size": image_size, "depth": depth, "masks": masks}
    flags |= {"calibration": calibration, "action_space": action_space, "latency": latency}
    flags |= {"envs": envs, "batch_size": batch_size}
    model = {"model": "" if planner == "embedded" else planner, "backend": backend, "base_url": base_url}
    # A policy of the user's own may print, and that must not get into --json.
    with plain_errors(as_json), redirect_stdout(sys.stderr):
        require_extra("robot")
        from simyard.config.layers import flattened
        from simyard.robot.config import load_config, load_for_recording
        from simyard.robot.runner import run as run_robot

        flags |= flattened(model | parse_assignments(model_option, "--model-option"), "planner.model.")
        flags["policy_options"] = policy_options(option, host=host, port=port, timeout_s=timeout, checkpoint=checkpoint)
        is_recording = context.info_name == "record"
        settings = (load_for_recording if is_recording else load_config)(config, flags)
        if workers > 1 and not is_recording:
            raise SimyardError("--workers is for `robot record`; `simyard eval` runs episodes in several processes")
        tell("Loading the scene. The first run also compiles the arm's controller, which takes up to half a minute.")
        tell(f"To watch it, run: simyard view {settings.output_dir}")
        if is_recording or dataset:
            summary, written = run_and_write(settings, dataset, workers, png)
        else:
            summary, written = run_robot(settings, on_episode=narrate), {}
    _conclude(summary, settings, written, as_json)


def _failure(end: "EndEvent", run_dir: Path) -> dict[str, object]:
    from simyard.runs.links import replay_url

    moment = {"episode": end.episode, "step": end.step if end.cause_step is None else end.cause_step}
    return {**moment, "cause": end.cause, "message": end.message, "link": replay_url(run_dir.name, **moment)}


def _conclude(
    summary: "RunSummary[RobotOutcome]", config: "RobotConfig", written: dict[str, object], as_json: bool
) -> None:
    from simyard.robot.episode.action_range import share_in_words
    from simyard.robot.events import EVENTS, RobotDetails, cause_in_words
    from simyard.robot.specs.action_spaces import ACTION_SPACES
    from simyard.runs import open_run, rates

    record, outcome = open_run(summary.run_dir), summary.typed_outcome
    details, planner = record.typed_details(RobotDetails), config.planner and config.planner.model.label
    ends = [event for event in record.typed_events(EVENTS) if event.type == "end" and event.outcome != "error"]
    if not (is_seeded := all(end.seeded for end in ends)):
        warn("the policy takes no seed, so another run may give another score")
    if summary.message:
        tell(f"{'error' if summary.status == 'error' else 'stopped'}: {summary.message}")
    who = (outcome.policy or config.policy) + (f", directed by {planner}" if planner else "")
    where = ", in the mock environment (stand-in)" if config.mock_environment else ""
    cut = next((end for end in ends if end.action_horizon and end.chunk_size > end.action_horizon), None)
    chunk_use = f"; {cut.action_horizon} of each {cut.chunk_size} actions were used" if cut else ""
    lines = [
        f"{row.index:>3}  {row.successes}/{row.episodes}, {rates.errors_in_words(row.errors)}  {row.name}"
        for row in outcome.tasks
    ]
    lines.append(f"{who}{where}: {outcome.rate_in_words}")
    failures = [_failure(end, summary.run_dir) for end in ends if end.cause]
    for code, count in outcome.causes.items():
        link = next(failure["link"] for failure in failures if failure["cause"] == code)
        lines.append(f"Failed: {count}, because {cause_in_words(code)}; the first is at {link}")
    if outcome.out_of_range_share:
        lines.append(f"Range: {share_in_words(outcome.out_of_range_share, ACTION_SPACES[config.action_space])}")
    lines.append(f"Protocol: {rates.protocol_in_words(details.preset, outcome.departures)}{chunk_use}")
    # A policy may name its weights only once an episode has begun.
    checkpoint = details.checkpoint or next((end.checkpoint for end in ends if end.checkpoint), None)
    if checkpoint or not outcome.stand_in:
        lines.append(f"Checkpoint: {checkpoint or 'not known; name it with --checkpoint-label'}")
    lines += [f"Record: {summary.run_dir}", *([f"Data set: {written['dataset']}"] if written else [])]
    protocol = {"preset": details.preset, "checkpoint": checkpoint}
    more = {"planner": planner, "seeded": is_seeded, "failed_episodes": failures}
    show(summary.as_json() | protocol | more | written, lines, as_json)
    if summary.status == "interrupted":
        raise typer.Exit(INTERRUPTED)
    if summary.status == "error" or outcome.errors:
        raise typer.Exit(BAD_INPUT)
