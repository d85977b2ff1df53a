"""A twin config: its keys, and how a file and its overrides are read. docs/twin/index.md explains each key."""

import functools
import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from simyard.config.layers import Changes, given, load_layers, set_key
from simyard.config.settings import Settings, any_case, check
from simyard.embodied.camera import CameraConfig
from simyard.embodied.language.description import Description
from simyard.embodied.language.discrete import DiscreteActions
from simyard.embodied.language.meaning import InterpreterConfig
from simyard.embodied.language.question import QuestionConfig
from simyard.models import ModelConfig
from simyard.runs import StandIn
from simyard.scenes.config import BUILT_IN, FLAT, SceneConfig
from simyard.spatial.access.settings import AuditSettings
from simyard.spatial.body_size import BodySize
from simyard.spatial.pose import Point, Pose
from simyard.twin import episode_files
from simyard.twin.presets import GOAL_RULES, with_preset
from simyard.twin.sensors.marker_colours import MARKER_COLOURS
from simyard.twin.sensors.noise import NoiseConfig, spelled_out

FILE_VERSION = 1
MAX_TICKS_PER_DECISION = 1000  # each tick is a point in the recorded path
MAX_VIEWPOINTS, MAX_VIEWPOINT_CHARS = 40_000, 920_000  # they must fit in the megabyte of a record's config
START_KEYS = ("start_x", "start_y", "start_z", "start_yaw", "start_pitch")
_POSITION_KEYS = START_KEYS[:3]
_SERVER_KEYS = ("base_url", "api_key_env")
_MODEL_IDENTITY = ("backend", "model", *_SERVER_KEYS)


Coordinate = Annotated[float, Field(ge=-1e9, le=1e9)]


def _name_or_point(value: object) -> object:
    is_point = isinstance(value, list | tuple) and len(value) == 3 and all(isinstance(v, int | float) for v in value)
    if isinstance(value, dict):
        return Description.model_validate(value)
    if not (is_point or isinstance(value, str | int | float | Description)):
        raise ValueError("expected a name, a prim path, a point [x, y, z], or a description such as {thing: chair}")
    return value


def _one_is_a_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _points_in(text: str) -> list[Point]:
    rows = text.split(",")
    if len(rows) > MAX_VIEWPOINTS or len(text) > MAX_VIEWPOINT_CHARS:
        raise ValueError(
            f"viewpoints may list at most {MAX_VIEWPOINTS:,} points, in {MAX_VIEWPOINT_CHARS:,} characters"
        )
    with suppress(ValueError):
        points = [(float(x), float(y), float(z)) for x, y, z in map(str.split, rows)]
        if all(abs(metres) <= 1e9 for point in points for metres in point):
            return points
    raise ValueError("viewpoints is true, false, or a list of points [x, y, z]")


Sensor = Annotated[Literal["depth", "masks", "camera"], any_case]
TargetRef = Annotated[str | Description | tuple[Coordinate, Coordinate, Coordinate], BeforeValidator(_name_or_point)]


class VersionedFile(Settings):
    """A config, a checklist or a trips file. One of a later release is refused before its keys are checked."""

    version: int = Field(FILE_VERSION, ge=1)

    @model_validator(mode="before")
    @classmethod
    def _is_not_newer(cls, data: object) -> object:
        if isinstance(data, dict) and isinstance(version := data.get("version"), int) and version > FILE_VERSION:
            raise ValueError(f"version {version} is newer than this Simyard reads ({FILE_VERSION}); upgrade it")
        return data


class SimulationConfig(Settings):
    """The clock, the seed and how many decisions each agent gets."""

    duration: int = Field(40, ge=1)
    sim_dt: float = Field(0.1, ge=1e-6)
    decision_interval: float = Field(1.0, gt=0, le=1e6)
    seed: int = Field(0, ge=0, lt=2**31 - 100)
    time_model: Annotated[Literal["fixed", "latency"], any_case] = "fixed"

    @property
    def ticks_per_decision(self) -> int:
        return round(self.decision_interval / self.sim_dt)

    @model_validator(mode="after")
    def _whole_ticks(self) -> Self:
        if not math.isclose(self.ticks_per_decision * self.sim_dt, self.decision_interval, rel_tol=1e-4):
            raise ValueError("decision_interval must be a multiple of sim_dt")
        if self.ticks_per_decision > MAX_TICKS_PER_DECISION:
            raise ValueError(f"decision_interval may be at most {MAX_TICKS_PER_DECISION} times sim_dt")
        return self


class GoalConfig(Settings):
    """What the world checks."""

    reach: TargetRef | None = None
    see: str | None = None
    visit: tuple[TargetRef, ...] | None = Field(None, min_length=1, max_length=100)
    within_m: float = Field(1.0, gt=0, le=1000)
    min_view_share: float = Field(0.005, gt=0, le=1)
    markers: bool = False  # each point is shown as a ball, and the agent is told its colour in place of its position
    needs_done: bool = False  # only the agent's own `done` ends the task, and it must be at the goal when it says so
    # Habitat's rule: a thing is reached next to a viewpoint. They are generated, or listed as "x y z, x y z".
    viewpoints: bool | str = Field(False, union_mode="left_to_right")
    success_distance: float = Field(0.1, ge=0.01, le=2)
    # Where the things are, for listed viewpoints in a scene that does not name them.
    positions: tuple[tuple[Coordinate, Coordinate, Coordinate], ...] = Field((), max_length=10_000)

    @field_validator("see", mode="before")
    @classmethod
    def _is_no_description(cls, value: object) -> object:
        if isinstance(value, dict):
            raise ValueError("see takes a name; only reach and visit take a description")
        return value

    @field_validator("viewpoints", mode="before")
    @classmethod
    def _as_one_line(cls, value: object) -> object:
        """Keeps points as text, since an episode has thousands and every record stores its config."""
        if isinstance(value, list | tuple):
            return ", ".join(" ".join(map(str, own)) if isinstance(own, list | tuple) else "" for own in value)
        return value

    @model_validator(mode="after")
    def _is_one_goal(self) -> Self:
        if [self.reach, self.see, self.visit].count(None) != 2:
            raise ValueError("give exactly one of reach, see and visit")
        if self.markers and (len(self.points) < len(self.targets) or len(self.targets) > len(MARKER_COLOURS)):
            raise ValueError(f"markers needs a goal of points [x, y, z], and at most {len(MARKER_COLOURS)}")
        if self.listed_viewpoints and self.reach is None:
            raise ValueError("a list of viewpoints goes with reach")
        return self

    @property
    def listed_viewpoints(self) -> list[Point]:
        return _points_in(self.viewpoints) if isinstance(self.viewpoints, str) else []

    def under(self, preset: str | None) -> Self:
        """Returns a copy with the preset's rules, where it sets none of its own."""
        rules = GOAL_RULES[preset] if preset else {}
        return self.model_copy(update={key: rules[key] for key in rules.keys() - self.model_fields_set})

    @property
    def kind(self) -> str:
        """Names the one of reach, see and visit that is set."""
        return "see" if self.see else "visit" if self.visit else "reach"

    @property
    def targets(self) -> tuple[str | Description | Point, ...]:
        return self.visit or tuple(target for target in (self.reach, self.see) if target is not None)

    @property
    def points(self) -> list[Point]:
        """The targets that are bare points."""
        return [target for target in self.targets if isinstance(target, tuple)]


class TaskConfig(Settings):
    """What an agent is told, and the goal behind it."""

    prompt: str | None = Field(None, max_length=100_000)
    goal: GoalConfig | None = None
    question: QuestionConfig | None = None
    look_for: str | None = None
    episode: int | None = Field(None, ge=0)
    episodes_file: str | None = None  # Habitat's; `episode` then numbers its episodes
    scenes_dir: str | None = None
    episode_kind: Annotated[Literal["reach", "see", "visit"], any_case] = "reach"
    stop_on_success: bool = True
    secret: bool = False  # the agent is not told its goal, and must hear of it

    @model_validator(mode="after")
    def _is_one_task(self) -> Self:
        if self.question and (self.goal or self.episode is not None):
            raise ValueError("a task with a question can have no goal or episode")
        return self


class BodySettings(Settings):
    """A body's size, its way of moving, and the most that it may do in one decision."""

    eye_height: float = Field(1.6, ge=0.05, le=100)
    pitch_min: float = Field(-80, ge=-90, le=0)
    pitch_max: float = Field(80, ge=0, le=90)
    max_translation: float = Field(1.0, ge=0, le=100)
    max_turn: float = Field(180, ge=0, le=360)
    max_pitch_change: float = Field(45, ge=0, le=180)
    wall_clearance: float = Field(0.25, ge=0, le=100)
    step_height: float = Field(0.3, ge=0.01, le=10)
    movement: Annotated[Literal["auto", "walk", "fly", "bounds"], any_case] = "auto"
    actions: Annotated[Literal["continuous", "discrete"], any_case] = "continuous"
    forward_step: float = Field(0.25, ge=0.01, le=100)
    turn_angle: float = Field(30, ge=1, le=180)
    tilt_angle: float = Field(30, ge=1, le=90)
    slides: bool = True  # along what it runs into

    @property
    def discrete(self) -> DiscreteActions | None:
        """Its fixed moves, or None if its actions are continuous."""
        is_discrete = self.actions == "discrete"
        return DiscreteActions(self.forward_step, self.turn_angle, self.tilt_angle) if is_discrete else None

    @property
    def stride_m(self) -> float:
        """The farthest that one decision takes it."""
        return self.forward_step if self.actions == "discrete" else self.max_translation

    @property
    def body_size(self) -> BodySize:
        return BodySize(self.wall_clearance, self.eye_height, self.step_height)


class AgentSettings(BodySettings):
    """The keys that a team member may set for itself, or inherit from the `agents` section."""

    start: str | None = None  # a room's name
    start_x: Coordinate | None = None
    start_y: Coordinate | None = None
    start_z: Coordinate | None = None
    start_yaw: Coordinate | None = None
    start_pitch: float | None = Field(None, gt=-90, lt=90)
    memory_size: int = Field(5, ge=0, le=1000)
    memory_notes: int = Field(10, ge=0, le=1000)
    memory_frames: int = Field(0, ge=0, le=16)
    memory_map: bool = False
    action_mode: Annotated[Literal["auto", "text", "choice", "navigate"], any_case] = "auto"
    choice_by: Annotated[Literal["auto", "menu", "looking"], any_case] = "auto"
    perception: Annotated[Literal["auto", "chat"], any_case] = "auto"  # for `navigate`
    other_things: tuple[str, ...] | None = Field(None, max_length=1000)  # what `navigate` tells its goal apart from
    outdoors: bool = False  # `navigate` may search outside the building that it starts in
    sensors: Annotated[tuple[Sensor, ...], BeforeValidator(_one_is_a_list)] = ()
    blind: bool = False
    noise: NoiseConfig | None = None
    baseline: Annotated[Literal["random", "shortest_path"] | None, any_case] = None

    @model_validator(mode="after")
    def _start_is_a_point(self) -> Self:
        if (self.start_x is None) != (self.start_y is None):
            raise ValueError("give both start_x and start_y, or neither")
        return self


class AgentConfig(AgentSettings):
    """All that concerns one agent."""

    name: str = Field(min_length=1, max_length=60)
    task: TaskConfig = TaskConfig()
    vlm: ModelConfig = ModelConfig()

    @property
    def stand_in(self) -> StandIn | None:
        """What acts in place of a real model, if anything does."""
        if self.baseline:
            return StandIn.RANDOM if self.baseline == "random" else StandIn.ORACLE
        return StandIn.MOCK if self.vlm.stand_in else None

    def starting_at(self, pose: Pose, /, **changes: object) -> Self:
        """Returns a copy with this start, and with any other changes."""
        return self.model_copy(update=dict(zip(START_KEYS, astuple(pose), strict=True)) | changes)


class AgentsConfig(AgentSettings):
    """The `agents` section."""

    earshot_m: float = Field(5.0, ge=0)
    team: tuple[AgentConfig, ...] = Field((), max_length=64)

    @field_validator("team")
    @classmethod
    def _names_differ(cls, team: tuple[AgentConfig, ...]) -> tuple[AgentConfig, ...]:
        if len({agent.name.casefold() for agent in team}) < len(team):
            raise ValueError("two agents have the same name")
        return team


class VisualizationConfig(Settings):
    """Where the record goes, and how the viewer first shows it."""

    output_dir: str = "runs"
    save_frames: bool = True
    # Kept with the run for whatever shows it.
    show_window: bool = True
    inset: str | bool | tuple[float, ...] | dict[str, str | float] = "bottom_right"
    overview_opacity: float = Field(0.3, ge=0, le=1)
    show_agent_marker: bool = True
    follow_agent: bool = False


class TwinConfig(VersionedFile):
    """A whole config file."""

    preset: Annotated[Literal["habitat"] | None, any_case] = None
    simulation: SimulationConfig = SimulationConfig()
    scene: SceneConfig = SceneConfig()
    agents: AgentsConfig = AgentsConfig()
    camera: CameraConfig = CameraConfig()
    task: TaskConfig = TaskConfig()
    vlm: ModelConfig = ModelConfig()
    interpreter: InterpreterConfig = InterpreterConfig()
    audit: AuditSettings = AuditSettings()
    visualization: VisualizationConfig = VisualizationConfig()

    @model_validator(mode="before")
    @classmethod
    def _inherits(cls, data: Any) -> Any:
        """Gives the sections the preset's defaults, and then each team member the sections' values."""
        data = with_preset(data) if isinstance(data, dict) else data
        agents = data.get("agents") if isinstance(data, dict) else None
        if not isinstance(agents, dict) or not isinstance(agents.get("team"), list):
            return data
        team = [_inherited(own, n, data) if isinstance(own, dict) else own for n, own in enumerate(agents["team"])]
        return {**data, "agents": {**agents, "team": team}}

    @property
    def agent_configs(self) -> tuple[AgentConfig, ...]:
        """The team, or else the one agent that the top-level sections describe."""
        own = self.agents.model_dump(include=set(AgentSettings.model_fields))
        return self.agents.team or (AgentConfig(name="agent", task=self.task, vlm=self.vlm, **own),)

    def with_agents(self, agents: list[AgentConfig]) -> Self:
        """Returns a copy with these agents: the reverse of `agent_configs`."""
        if self.agents.team:
            return self.with_values("agents", team=tuple(agents))
        config = self.with_values("agents", **{key: getattr(agents[0], key) for key in AgentSettings.model_fields})
        return config.model_copy(update={"task": agents[0].task, "vlm": agents[0].vlm})

    def with_sensors(self, sensors: Sequence[str] | None, source: str) -> Self:
        """Returns a copy in which every agent has these sensors, unless they are None. An error names `source`."""
        if sensors is None:
            return self
        checked = check(AgentSettings, {"sensors": sensors}, source).sensors
        return self.with_agents([agent.model_copy(update={"sensors": checked}) for agent in self.agent_configs])

    def with_values(self, section: str, **values: object) -> Self:
        """Returns a copy with some of one section's values replaced. They are not checked."""
        return self.model_copy(update={section: getattr(self, section).model_copy(update=values)})


def _inherited(own: dict[str, Any], number: int, data: dict[str, Any]) -> dict[str, Any]:
    # Only one agent can stand on the shared start.
    keys = [key for key in AgentSettings.model_fields if number == 0 or key not in START_KEYS]
    overruled = _POSITION_KEYS if own.get("start") else ("start",) if own.get("start_x") is not None else ()
    shared = {key: data["agents"][key] for key in keys if key in data["agents"] and key not in overruled}
    vlm, shared_vlm = own.get("vlm") or {}, data.get("vlm") or {}
    if isinstance(vlm, dict) and isinstance(shared_vlm, dict):
        # An address or a key that was meant for one back end must not reach another.
        same_backend = vlm.get("backend", shared_vlm.get("backend")) == shared_vlm.get("backend")
        vlm = {**shared_vlm, **vlm} if same_backend else vlm
    return {"name": f"agent{number + 1}", **shared, **own, "task": own.get("task") or data.get("task"), "vlm": vlm}


def load_config(path: str | Path | None = None, overrides: Changes | None = None) -> TwinConfig:
    """Reads a config file, or gives the defaults.

    `overrides` maps keys such as "simulation.seed" to values, and wins over the file. None is no value.
    """
    return load_changed(path, given(overrides))


def load_changed(path: str | Path | None, changes: Changes) -> TwinConfig:
    """Reads a config as `load_config` does, but None puts a key back to its default."""
    return load_layers(TwinConfig, "twin", path, changes, functools.partial(_make_way, path))


def _make_way(path: str | Path | None, data: dict[str, Any], changes: dict[str, object]) -> None:
    """Finds the file's scene, and drops whatever in the file would hide or contradict the changes."""
    scene = _section(data, "scene").get("usd_path")
    for key in ("usd_path", "labels", "linked") if path else ():
        if named := _section(data, "scene").get(key):
            folder = Path(path or "").parent
            data["scene"][key] = (
                [_found(own, folder) for own in named] if isinstance(named, list) else _found(named, folder)
            )
    if changes.get("scene.usd_path"):
        _section(data, "scene").pop("linked", None)
    if scene == FLAT and changes.get("scene.usd_path", FLAT) != FLAT:
        _forget_the_flat(data)
    if changes.get("agents.start"):
        for section in (_section(data, "agents"), *_team(data)):
            section.update(start_x=None, start_y=None, start_z=None)
    if changes.get("task.question") or changes.get("task.goal") or changes.get("task.episode") is not None:
        for section in (data, *_team(data)):
            for key in ("goal", "episode") if changes.get("task.question") else ("question",):
                _section(section, "task").pop(key, None)
    for section in (data, *_team(data)):
        _leave_old_server(_section(section, "vlm"), changes)
    noises = [(section, "noise") for section in (_section(data, "agents"), *_team(data))]
    for holder, key in (*noises, (changes, "agents.noise")):
        if key in holder:  # so that one of a shorthand's keys can be changed
            holder[key] = spelled_out(holder[key])
    for member in _team(data):
        for key, value in changes.items():
            name, _, field = key.partition(".")
            (member if name == "agents" else _section(member, name)).pop(field, None)
            # A member with a back end of its own inherits nothing.
            if name == "vlm" and field not in _MODEL_IDENTITY:
                set_key(_section(member, name), field, value)
            if key.startswith("agents.noise.") and "noise" in member:
                set_key(member, field, value)
    _take_episode(Path(path or "").parent, data, changes)


def _take_episode(folder: Path, data: dict[str, Any], changes: Changes) -> None:
    """Puts in the scene, the start and the goal of an episode of `task.episodes_file`."""
    task = _section(data, "task")
    changed = {key: changes[f"task.{key}"] for key in episode_files.KEYS if f"task.{key}" in changes}
    keys = {key: _found(task.get(key), folder) for key in episode_files.KEYS} | changed
    is_stored = isinstance(_section(task, "goal").get("viewpoints"), str) and not changed  # as a record's config is
    if keys["episodes_file"] and not is_stored:
        if "episodes_file" in changed:  # the file's own scene goes with its own task
            _section(data, "scene").pop("usd_path", None)
        for key in ("scene.usd_path", "scene.up_axis"):
            if changes.get(key):
                set_key(data, key, changes[key])
        data |= episode_files.with_episode(data, keys, Path())


def _found(named: object, folder: Path) -> object:
    """Finds a file that a config names: beside the config, or else in the working folder."""
    if not isinstance(named, str) or named.startswith(BUILT_IN):
        return named
    beside = folder / Path(named).expanduser()
    return named if Path(named).exists() and not beside.exists() else str(beside)


def _section(data: dict[str, Any], name: str) -> dict[str, Any]:
    """Returns a section of the file. A section of the wrong shape is left alone here, for the check to report."""
    return data[name] if isinstance(data.get(name), dict) else {}


def _team(data: dict[str, Any]) -> list[dict[str, Any]]:
    team = _section(data, "agents").get("team")
    return [member for member in team if isinstance(member, dict)] if isinstance(team, list) else []


def _forget_the_flat(data: dict[str, Any]) -> None:
    for holder in (data, *_team(data)):
        holder.pop("task", None)
    for agent in (_section(data, "agents"), *_team(data)):
        for key in START_KEYS:
            agent.pop(key, None)


def _leave_old_server(vlm: dict[str, Any], changes: Changes) -> None:
    """Drops the file's server when the back end changes to or from OpenAI.

    A local server's address and key mean nothing to OpenAI, nor the other way round.
    """
    old, new = (str(backend).lower() for backend in (vlm.get("backend"), changes.get("vlm.backend")))
    if "vlm.backend" in changes and (old == "openai") != (new == "openai") and "backend" in vlm:
        for key in _SERVER_KEYS:
            vlm.pop(key, None)
