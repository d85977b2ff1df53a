"""The options that `robot run`, `robot check` and `robot record` share."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from simyard.cli.options.assignments import ModelOptions, parse_assignments
from simyard.cli.robot.options import Assets, Checkpoint, PolicyName, PolicyOptions, flag, policy_options

_SUITES = (
    "libero_spatial (the default), _object, _goal, _10 or _90, each also with _moved or _reworded; "
    "metaworld_mt10 or _mt50; LIBERO-Plus's, such as libero_goal_plus; LIBERO-PRO's, such as libero_goal_swap."
)
_TASKS = "A name, an index, several such as 0,2,5-7, or your own BDDL file or folder. Default: the whole suite."
_AXES = "layout, camera, robot, language, light, background or noise, at a level from 1 to 5. Default: 3."
_ACTION_SPACES = "delta_pose (the default), absolute_pose or joint_positions."
_SEVERAL = "For several servers, repeat it or use commas."
_PRESETS = "Whose protocol: openpi (the default), openvla, lerobot, groot-n1.5 or groot-n1.6. Meta-World has its own."


@dataclass(frozen=True)
class RunOptions:
    """The flags that make a RobotConfig. One that was not given is None."""

    config: Annotated[Path | None, flag("FILE", "A YAML file; flags override it.", "--config", "-c")] = None
    suite: Annotated[str | None, flag("NAME", _SUITES)] = None
    task: Annotated[str | None, flag("TASK", _TASKS, "--task", "--scene")] = None
    preset: Annotated[str | None, flag("NAME", _PRESETS)] = None
    instruction: Annotated[str | None, flag("TEXT", "Told to the robot in place of the task's own.")] = None
    libero_wording: Annotated[
        bool | None, typer.Option("--libero-wording", help="In LIBERO-Plus and LIBERO-PRO, use LIBERO's instructions.")
    ] = None
    policy: PolicyName = None
    episodes: Annotated[int | None, flag("N", "For each task. Default: 1; the protocol has 50.")] = None
    first_init_state: Annotated[int | None, flag("N", "The first episode's initial state. Default: 0.")] = None
    fresh_starts: Annotated[
        bool | None,
        typer.Option("--fresh-starts/--standard-starts", help="Sample new starts, as `record` does by default."),
    ] = None
    seed: Annotated[int | None, flag("N", "Places the fixtures and seeds the policy. Default: the preset's.")] = None
    max_steps: Annotated[int | None, flag("N", "In place of the preset's step limit.")] = None
    action_horizon: Annotated[int | None, flag("N", "How many actions of each chunk are used.")] = None
    host: Annotated[
        list[str] | None, flag("HOST", f"The policy server's host. {_SEVERAL}", "--host", "--policy-host")
    ] = None
    port: Annotated[
        list[str] | None, flag("PORT", f"The policy server's port. {_SEVERAL}", "--port", "--policy-port")
    ] = None
    timeout: Annotated[float | None, flag("SECONDS", "How long the policy server may take.")] = None
    checkpoint: Checkpoint = None
    checkpoint_label: Annotated[str | None, flag("TEXT", "Names the weights, such as those behind a server.")] = None
    option: PolicyOptions = None
    planner: Annotated[
        str | None, flag("MODEL", "A model that gives sub-instructions; `embedded` for ours.", "--model", "--planner")
    ] = None
    backend: Annotated[str | None, flag("NAME", "The planner's back end.")] = None
    base_url: Annotated[str | None, flag("URL", "The planner's model server.")] = None
    model_option: ModelOptions = None
    fault: Annotated[list[str] | None, flag("SPEC", "drop, move[:ITEM] or push, each also with @STEP.")] = None
    perturb: Annotated[list[str] | None, flag("AXIS[:LEVEL]", _AXES)] = None
    blind: Annotated[
        bool | None, typer.Option("--blind", help="Give the policy and the planner grey pictures, as a control.")
    ] = None
    video: Annotated[bool | None, typer.Option("--video/--no-video", help="Save each episode as an MP4.")] = None
    fast_camera: Annotated[
        bool | None,
        typer.Option("--fast-camera/--exact-camera", help="Far faster, with no OpenGL; not LIBERO's exact pixels."),
    ] = None
    camera: Annotated[list[str] | None, flag("NAME", "One that the policy gets. Default: front and wrist.")] = None
    image_size: Annotated[int | None, flag("N", "Pixels a side. Default: the preset's.")] = None
    depth: Annotated[bool | None, typer.Option("--depth", help="Add each camera's depth, in metres.")] = None
    masks: Annotated[bool | None, typer.Option("--masks", help="Add which thing each pixel shows.")] = None
    calibration: Annotated[bool | None, typer.Option("--calibration", help="Add intrinsics and extrinsics.")] = None
    action_space: Annotated[str | None, flag("NAME", _ACTION_SPACES)] = None
    convention: Annotated[
        list[str] | None, flag("NAME=VALUE", "Such as gripper=inverted. `robot check` names those that a policy needs.")
    ] = None
    latency: Annotated[str | None, flag("SECONDS", "Simulated time that each policy call takes, or `measured`.")] = None
    envs: Annotated[int | None, flag("N", "Episodes that run at once. Default: 1, or one for each server.")] = None
    batch_size: Annotated[int | None, flag("N", "The most episodes that ask the policy in one call.")] = None
    assets: Assets = None
    output_dir: Annotated[str | None, flag("DIR", "Where the run's new folder is made.")] = None

    def overrides(self) -> dict[str, object]:
        """Gives the flags by their dotted keys in the config. Most have the key's own name."""
        from simyard.config.layers import flattened
        from simyard.robot.config import RobotConfig

        keys = {name: value for name, value in vars(self).items() if name in RobotConfig.model_fields}
        del keys["planner"]  # the flag names only its model
        keys["faults"] = self.fault
        keys["cameras"] = self.camera and ",".join(self.camera)
        name = "" if self.planner == "embedded" else self.planner
        model = {"model": name, "backend": self.backend, "base_url": self.base_url}
        keys |= flattened(model | parse_assignments(self.model_option, "--model-option"), "planner.model.")
        keys |= flattened(parse_assignments(self.convention, "--convention"), "conventions.")
        ports = [int(port) if port.isdecimal() else port for port in self.port or ()]
        servers = {"host": _one_or_all(self.host or []), "port": _one_or_all(ports)}
        keys["policy_options"] = policy_options(
            self.option, **servers, timeout_s=self.timeout, checkpoint=self.checkpoint
        )
        return keys


def _one_or_all(values: Sequence[object]) -> object:
    """Gives a repeated flag's values. One alone stays plain, as a policy of the user's own expects it."""
    return values[0] if len(values) == 1 else values or None
