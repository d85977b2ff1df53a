"""The settings of a robot run."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, JsonValue, ValidationError, ValidatorFunctionWrapHandler, field_validator, model_validator

from simyard.config.layers import Adjust, Changes, given, load_layers
from simyard.config.settings import Settings, any_case, check
from simyard.config.stored_secrets import refuse_secrets
from simyard.models import ModelConfig
from simyard.robot.specs.action_spaces import ACTION_SPACES
from simyard.robot.specs.benchmarks import LIBERO_SPEC, BenchmarkSpec, spec_of
from simyard.robot.specs.conventions import ARM_SETTINGS, STATE_SETTINGS, Conventions
from simyard.robot.specs.observations import CAMERAS
from simyard.robot.specs.presets import DEFAULT_PRESET, PRESETS, Preset, preset_named
from simyard.robot.specs.suites import INIT_STATES, MAX_STARTS, names_files, suite_and_variant
from simyard.worlds.splits import is_training

MAX_LEVEL = 5
MAX_ENVS = 256
_CAMERA_ALIASES = dict(zip(("front", "wrist"), CAMERAS, strict=True))


class FaultConfig(Settings):
    """Something that goes wrong on purpose."""

    kind: Annotated[Literal["drop", "move", "push"], any_case]
    item: str | None = None  # for `move`; by default, the item nearest the hand
    distance_m: float = Field(0.09, gt=0, le=0.5)  # for `move`
    # By default, once something is lifted (drop) or nearly touched (move), or every second or two (push).
    step: int | None = Field(None, ge=0)

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, data: Any) -> Any:
        if not isinstance(data, str):
            return data
        parts = re.fullmatch(r"(\w+)(?::([\w ]+))?(?:@(\d{1,9}))?", data.strip())
        if not parts:
            raise ValueError("write a fault as drop, move, move:ITEM or push, each also with @STEP")
        return dict(zip(("kind", "item", "step"), parts.groups(), strict=True))


class PerturbationConfig(Settings):
    """A seeded change to each episode, on one of LIBERO-Plus's axes."""

    axis: Annotated[Literal["layout", "camera", "robot", "language", "light", "background", "noise"], any_case]
    level: int = Field(3, ge=1, le=MAX_LEVEL)

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, data: Any) -> Any:
        if not isinstance(data, str):
            return data
        axis, colon, level = data.partition(":")
        return {"axis": axis, "level": level} if colon else {"axis": axis}


class PlannerConfig(Settings):
    """A vision model that breaks the task into instructions for the policy."""

    model: ModelConfig = ModelConfig()
    mode: Annotated[Literal["auto", "text", "choice"], any_case] = "auto"
    max_turns: int = Field(10, ge=1, le=1000)
    steps_per_turn: int = Field(150, ge=1)


class RobotConfig(Settings):
    """Which policy does which tasks, and under which preset."""

    version: Literal[1] = 1
    suite: str = "libero_spatial"
    # A name, an instruction, indices such as 0,2,5-7, a BDDL file or a folder of them. By default, the whole suite.
    task: str | None = None
    preset: str = DEFAULT_PRESET.name
    instruction: str | None = Field(None, max_length=2000)
    libero_wording: bool = False  # LIBERO-Plus and LIBERO-PRO tell the policy LIBERO's own instruction
    policy: str = "skills"
    policy_options: dict[str, JsonValue] = Field(default_factory=dict)
    checkpoint_label: str | None = Field(None, min_length=1, max_length=200)
    episodes: int = Field(1, ge=1, le=MAX_STARTS)
    first_init_state: int = Field(0, ge=0, lt=2**53)
    fresh_starts: bool = False  # sampled, in place of the task's initial states
    seed: int = Field(DEFAULT_PRESET.seed, ge=0, lt=2**32)  # by default, the preset's
    max_steps: int | None = Field(None, ge=1, le=100_000)
    action_horizon: int | None = Field(None, ge=1)
    planner: PlannerConfig | None = None
    faults: tuple[FaultConfig, ...] = ()
    perturb: tuple[PerturbationConfig, ...] = ()
    blind: bool = False  # the policy and the planner get grey pictures
    video: bool = False
    fast_camera: bool = False
    cameras: tuple[str, ...] = Field(CAMERAS, min_length=1, max_length=16)
    image_size: int | None = Field(None, ge=16, le=2048, multiple_of=2)  # by default, the preset's
    depth: bool = False
    masks: bool = False
    calibration: bool = False  # each camera's intrinsics and extrinsics
    action_space: Annotated[Literal["delta_pose", "absolute_pose", "joint_positions", "delta_position"], any_case] = (
        "delta_pose"
    )
    conventions: Conventions = Conventions()  # where the policy's differ from the benchmark's
    # Simulated seconds that pass whenever the policy is asked, or as many as it really took.
    latency: Annotated[float, Field(ge=0, le=60)] | Literal["measured"] = 0.0
    envs: int = Field(1, ge=1, le=MAX_ENVS)  # episodes that run at once; at least one for each of the servers
    batch_size: int | None = Field(None, ge=1)  # how many of them ask the policy in one call; by default, all
    mock_environment: bool = False
    assets: str | None = None
    output_dir: str = "runs"

    @property
    def benchmark(self) -> BenchmarkSpec:
        return spec_of(self.suite, is_mock=self.mock_environment)

    @property
    def preset_step_limit(self) -> int:
        """The preset's limit for this suite, whatever `max_steps` says. A user's own tasks get libero_10's."""
        suite = "libero_10" if names_files(self.task) else suite_and_variant(self.suite)[0]
        return PRESETS[self.preset].step_limits[suite]

    @property
    def step_limit(self) -> int:
        return self.max_steps or self.preset_step_limit

    @property
    def picture_size(self) -> int:
        return self.image_size or PRESETS[self.preset].image_size

    @property
    def needs_one_episode_at_a_time(self) -> bool:
        return bool(self.planner) or self.latency == "measured"

    @property
    def refused_conventions(self) -> dict[str, str]:
        """The keys of `conventions` that mean nothing in this run, each with the reason."""
        refused = {}
        if not self.benchmark.has_items:
            refused["state_origin"] = "needs one of LIBERO's scenes"
        if self.action_space == "delta_position":
            turns = ("action_rotation", "turn_scale")
            refused |= dict.fromkeys((*STATE_SETTINGS, *turns), "is for LIBERO's arm; Meta-World's hand never turns")
        elif self.action_space != "delta_pose":
            refused |= dict.fromkeys(ARM_SETTINGS, f"is for changes of pose, and not for {self.action_space}")
        if not set(CAMERAS) <= set(self.cameras):
            refused["cameras"] = "swaps the front and the wrist, so the run needs both"
        return refused

    @model_validator(mode="before")
    @classmethod
    def _takes_benchmarks_and_presets_defaults(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        spec = spec_of(str(data.get("suite")))
        if spec is not LIBERO_SPEC:  # whose defaults the fields have
            data = {"policy": spec.oracle, "action_space": spec.action_spaces[0].name} | data
            data["preset"] = data.get("preset") or spec.presets[0]
        if data.get("preset") is None:
            return data
        preset = preset_named(str(data["preset"]))
        return data | {"preset": preset.name, "seed": preset.seed if data.get("seed") is None else data["seed"]}

    @field_validator("task", mode="before")
    @classmethod
    def _as_text(cls, task: Any) -> Any:
        if isinstance(task, Path):
            return str(task)
        return ",".join(map(str, task)) if isinstance(task, list | tuple) else task

    @field_validator("perturb", mode="before")
    @classmethod
    def _one_or_several(cls, perturb: Any) -> Any:
        return [perturb] if isinstance(perturb, str | dict) else perturb

    @model_validator(mode="after")
    def _perturbations_apply(self) -> Self:
        axes = [perturbation.axis for perturbation in self.perturb]
        if len(set(axes)) < len(axes):
            raise ValueError("perturb names an axis twice; a run has one level of each")
        if self.mock_environment and set(axes) - {"language"}:
            raise ValueError("the mock environment has no scene to perturb, and takes only `language`")
        return self

    @field_validator("cameras", mode="before")
    @classmethod
    def _by_their_own_names(cls, cameras: Any) -> Any:
        cameras = cameras.split(",") if isinstance(cameras, str) else cameras
        if not isinstance(cameras, list | tuple) or not all(isinstance(name, str) for name in cameras):
            return cameras
        return tuple(dict.fromkeys(_CAMERA_ALIASES.get(name.strip().lower(), name.strip()) for name in cameras))

    @field_validator("latency", mode="wrap")
    @classmethod
    def _seconds_or_measured(cls, latency: Any, handler: ValidatorFunctionWrapHandler) -> Any:
        try:
            return handler(latency.strip().lower() if isinstance(latency, str) else latency)
        except ValidationError:
            raise ValueError("write seconds from 0 to 60, such as 0.1, or `measured`") from None

    @model_validator(mode="after")
    def _benchmark_has_them(self) -> Self:
        changed = self.model_dump(exclude_defaults=True)
        spec = self.benchmark
        for key, reason in spec.refused_keys.items():
            if key in changed:
                raise ValueError(f"`{key}` {reason}")
        if ACTION_SPACES[self.action_space] not in spec.action_spaces:
            raise ValueError("Meta-World has one action space, delta_position, and LIBERO has the other three")
        if self.preset not in spec.presets:
            raise ValueError(spec.wrong_preset.format(self.preset))
        return self

    @model_validator(mode="after")
    def _conventions_apply(self) -> Self:
        for key, reason in self.refused_conventions.items():
            if key in self.conventions.changed:
                raise ValueError(f"`conventions.{key}` {reason}")
        return self

    @model_validator(mode="after")
    def _batches_are_possible(self) -> Self:
        if self.envs > 1 and self.needs_one_episode_at_a_time:
            raise ValueError("a planner and a measured latency each need one episode at a time, so `envs` must be 1")
        return self

    @field_validator("policy_options")
    @classmethod
    def _holds_no_key(cls, options: dict[str, JsonValue]) -> dict[str, JsonValue]:
        refuse_secrets(options)
        return options

    @model_validator(mode="after")
    def _init_states_exist(self) -> Self:
        starts = MAX_STARTS if self.fresh_starts or names_files(self.task) else INIT_STATES
        if self.first_init_state + self.episodes > starts and not is_training(self.first_init_state):
            last = self.first_init_state + self.episodes - 1
            raise ValueError(f"the last episode would need initial state {last}, and they are 0 to {starts - 1}")
        return self


def default_preset(suite: str) -> Preset:
    """Gives the preset of a run that names none."""
    return PRESETS[spec_of(suite).presets[0]]


def load_config(path: str | Path | None = None, overrides: Changes | None = None) -> RobotConfig:
    """Reads the file, then SIMYARD_ROBOT_* variables, then `overrides` by dotted key. `policy_options` are merged."""
    return _layered(path, overrides)


def load_for_recording(path: str | Path | None, overrides: Changes) -> RobotConfig:
    """Loads a config with `record`'s defaults: starts that no test uses, the fast camera, and smooth motions."""

    def add_defaults(data: dict[str, object], changes: Changes) -> None:
        spec = spec_of(str(changes.get("suite", data.get("suite"))))
        data |= {"fresh_starts": spec.samples_starts, "fast_camera": True} | given(data)

    config = _layered(path, overrides, add_defaults)
    smooth = {"smooth": True} if config.policy.strip().lower() == "skills" else {}
    return config.model_copy(update={"policy_options": smooth | config.policy_options})


def _layered(path: str | Path | None, overrides: Changes | None, adjust: Adjust | None = None) -> RobotConfig:
    changes = given(overrides)
    options = check(RobotConfig, {"policy_options": changes.pop("policy_options", {})}, "options").policy_options
    config = load_layers(RobotConfig, "robot", path, changes, adjust)
    return config.model_copy(update={"policy_options": config.policy_options | options})
