"""One episode of the twin. The runner, Gymnasium, the tools and `verify` all drive a Session."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from simyard.config.settings import check
from simyard.embodied.camera import png
from simyard.embodied.figure import figure
from simyard.embodied.language.reading import Reading
from simyard.embodied.renderer import SoftwareRenderer
from simyard.errors import SimyardError
from simyard.models import Model, Request
from simyard.models.backends import MODEL_LIBRARIES
from simyard.runs import Recorder, Run
from simyard.scenes.building.labels import Labels, load_labels
from simyard.scenes.config import BUILT_IN, FIRST_FLAT, FLAT
from simyard.scenes.files import scene_sha256
from simyard.scenes.load import load_scene
from simyard.spatial.collision_world import CollisionWorld
from simyard.spatial.pose import Point
from simyard.twin.agents.embodied import EmbodiedAgent
from simyard.twin.agents.given import Interface, labelled
from simyard.twin.agents.minds.base import WHOLE_VIEW, OperatorInput, Percept, ReplySource
from simyard.twin.config import TwinConfig
from simyard.twin.episode.score import agent_summary, distance_to_goal, score
from simyard.twin.episode.setup import default_duration, episode_maker, resolve_agents
from simyard.twin.episode.simulation import Intervene, Simulation
from simyard.twin.events import (
    FIRST_RULES,
    OUTSIDE_AGENT,
    RULES_VERSION,
    DecisionEvent,
    SceneSummary,
    TwinDetails,
    TwinOutcome,
)
from simyard.twin.sim.loaded_scene import LoadedScene
from simyard.twin.sim.markers import marker_meshes
from simyard.twin.sim.starts import StartFinder, Warn, ignore
from simyard.twin.tasks.episodes import GeneratedEpisode
from simyard.worlds.task_tools import Caller

LIBRARIES = (
    "numpy",
    "numba",
    "scipy",
    "pillow",
    "usd-core",
    "trimesh",
    "pycollada",
    "dracopy",
    "ifcopenshell",
    *MODEL_LIBRARIES,
)
USAGE = ("requests", "input_tokens", "output_tokens")


def open_space(config: TwinConfig, *, legacy: bool = False, labels: Labels | None = None) -> CollisionWorld:
    """Loads the scene's geometry, with a figure for each agent and each marker."""
    sizes = [agent.body_size for agent in config.agent_configs]
    figures = [figure(number, size.radius, size.height) for number, size in enumerate(sizes)]
    markers = marker_meshes(min(size.eye_height for size in sizes))
    return CollisionWorld(load_scene(config.scene, legacy=legacy, labels=labels), [*figures, *markers])


def open_scene(config: TwinConfig, *, legacy: bool = False, labels: Labels | None = None) -> LoadedScene:
    """Loads the scene, and prepares its renderer. A record's own `labels` take the place of the labels file."""
    labels = labels or (load_labels(Path(config.scene.labels)) if config.scene.labels else None)
    space = open_space(config, legacy=legacy, labels=labels)
    path = config.scene.usd_path
    sha256 = None if path.startswith(BUILT_IN) else scene_sha256(Path(path), config.scene.linked)
    is_flat = path in (FLAT, FIRST_FLAT)
    return LoadedScene(space, SoftwareRenderer(space), is_flat=is_flat, labels=labels, sha256=sha256)


def reopen_scene(config: TwinConfig, details: TwinDetails) -> LoadedScene:
    """Loads the scene as a record's run had it. The first records' files were read in another way."""
    labels = check(Labels, details.labels, "the record's labels") if details.labels else None
    return open_scene(config, legacy=details.rules_version == FIRST_RULES, labels=labels)


def summary_of(loaded: LoadedScene) -> SceneSummary:
    scene = loaded.space.scene
    return SceneSummary(triangles=scene.triangle_count, bounds=scene.bounds.round(4).tolist(), sha256=loaded.sha256)


def resolve_config(config: TwinConfig, scene: LoadedScene, warn: Warn) -> TwinConfig:
    """Fills in all that the config leaves open, so that the stored config alone describes the run."""
    agents = resolve_agents(config.agent_configs, scene, config.camera, config.simulation.seed, warn, config.preset)
    config = config.with_agents(agents)
    if not config.scene.usd_path.startswith(BUILT_IN):
        first, *linked = (str(Path(file).resolve()) for file in (config.scene.usd_path, *config.scene.linked))
        config = config.with_values("scene", usd_path=first, linked=tuple(linked))
    if config.scene.labels:
        config = config.with_values("scene", labels=str(Path(config.scene.labels).resolve()))
    if "duration" not in config.simulation.model_fields_set:
        config = config.with_values("simulation", duration=default_duration(agents))
    return config


def list_episodes(config: TwinConfig, count: int, warn: Warn) -> list[GeneratedEpisode]:
    """Lists the episodes that `task.episode` numbers from 0, for the config's first agent."""
    agent = config.agent_configs[0]
    scene = open_scene(config)
    maker = episode_maker(scene, StartFinder(scene.space, agent, warn), config.camera)
    return [maker.episode(config.simulation.seed, number, agent.task.episode_kind) for number in range(count)]


class Session:
    """One episode.

    Either `decisions` lets the agents' models move them, or the caller does so with `observe` and `act`.
    """

    def __init__(
        self, config: TwinConfig, scene: LoadedScene, on_warning: Warn = ignore, *, is_replay: bool = False
    ) -> None:
        """Resolves the config and places the agents. A replay takes its config as it was stored."""
        self.warnings: list[str] = []
        self._on_warning = on_warning
        self._scene = scene
        for warning in scene.space.scene.warnings:
            self.warn(warning)
        self.config = config = config if is_replay else resolve_config(config, scene, self.warn)
        self.agents = {
            own.name: EmbodiedAgent(own, scene, config.camera, config.interpreter, config.audit, config.simulation.seed)
            for own in config.agent_configs
        }
        self.simulation = Simulation(list(self.agents.values()), config.simulation, config.agents.earshot_m)
        for agent in self.agents.values():
            if question := agent.judge.question:
                self.warn(question.warning)
                self.warn(question.menu_warning if agent.config.action_mode == "choice" else None)
        self.models: dict[str, Model] = {}  # by the agent's name
        self.recorder: Recorder[TwinOutcome] | None = None
        self._privileged: list[str] = []
        self._caller: Caller | None = None
        self._moves: Mapping[str, str | Reading] = {}
        self._outside_decisions = self.decisions({}, self._outside_move)

    def warn(self, warning: str | None) -> None:
        """Passes each warning on once, and keeps it for the record."""
        if warning and warning not in self.warnings:
            self.warnings.append(warning)
            self._on_warning(warning)

    def details(self) -> TwinDetails:
        """Gathers what is known before the first decision.

        It searches for each agent's shortest path, which takes time.
        """
        agents = [agent_summary(agent, self.config.simulation.duration, self.warn) for agent in self.agents.values()]
        scene = summary_of(self._scene)
        labels = self._scene.labels
        return TwinDetails(
            rules_version=RULES_VERSION,
            scene=scene,
            agents=agents,
            warnings=self.warnings,
            labels=labels and labels.model_dump(mode="json", exclude_none=True),
        )

    def distance_to_goal(self, name: str, feet: Point) -> float | None:
        """Measures the shortest way from here to the agent's reach goal. None if it has none, or there is no way."""
        return distance_to_goal(self.agents[name], feet)

    def record(
        self,
        *,
        outside_agent: bool = False,
        through: Interface = "tools",
        privileged: Collection[str] = (),
        caller: Caller | None = None,
    ) -> Recorder[TwinOutcome]:
        """Makes the run's folder, to which every later decision goes. `privileged` has an outside agent's signals.

        With the `caller` of a trial's tools, the record stays open at the episode's end, for that last call.
        """
        self._caller = caller
        self._privileged = sorted(privileged)
        details = self.details()
        if outside_agent:
            agents = [member.model_copy(update=self._outside_author(member.name, through)) for member in details.agents]
            details = details.model_copy(update={"agents": agents})

        def outcome(run: Run) -> TwinOutcome:
            figures = score(run.typed_events(DecisionEvent), details, self.simulation.failure, self.distance_to_goal)
            usage = {name: sum(getattr(model.budget, name) for model in set(self.models.values())) for name in USAGE}
            return figures if outside_agent else figures.model_copy(update={"usage": usage})

        def name_of(request: Request) -> str | None:
            return self._frame_name(**request.labels, part=request.purpose) if request.labels else None

        config = self.config
        folder = self.config.visualization.output_dir
        kinds = [agent.config.stand_in for agent in self.agents.values() if not outside_agent]
        kinds += [caller.stand_in] if caller else []
        self.recorder = Recorder(
            folder, "twin", config, outcome, details=details, stand_ins=kinds, libraries=LIBRARIES, frame_name=name_of
        )
        self.recorder.warnings = self.warnings
        return self.recorder

    def decisions(self, sources: Mapping[str, ReplySource], intervene: Intervene) -> Iterator[DecisionEvent]:
        """Runs the episode, and gives each decision as it is recorded. `sources` is by the agent's name."""
        for event, seen in self.simulation.decisions(sources, intervene):
            if self.recorder:
                if name := self._frame_name(seen.agent, seen.step, WHOLE_VIEW):
                    event = event.model_copy(update=self.recorder.add_frame(name, seen.png))
                names = [(self._frame_name(seen.agent, shown.step, shown.part), shown) for shown in seen.pictures]
                more = tuple(self.recorder.add_frame(name, shown.png)["frame"] for name, shown in names if name)
                event = event.model_copy(update={"more_frames": more})
                draw = self.agents[seen.agent].draw_map
                if draw and (name := self._frame_name(seen.agent, seen.step, "navigation")):
                    event = event.model_copy(update={"map_frame": self.recorder.add_frame(name, png(draw()))["frame"]})
                self.recorder.add_event(event)
            yield event

    @property
    def active(self) -> list[str]:
        """The agents that have yet to reach their goals. A caller of `act` keeps count of time itself."""
        return [name for name, agent in self.agents.items() if self.simulation.has_more_to_do(agent)]

    def observe(self, name: str) -> Percept:
        """Returns what the agent sees and knows now."""
        return self.agents[name].observe()

    def act(self, moves: Mapping[str, str | Reading]) -> dict[str, DecisionEvent]:
        """Makes one decision for everyone who is active, in the motion language. Returns each one's event.

        A move may be given as its reading, which must be what the interpreter would make of its text.
        """
        if not self.active:
            raise SimyardError("the episode is over; start again")
        self._moves = moves
        events = [next(self._outside_decisions) for _ in self.active]
        if not (self.active or self._caller):
            self.close()
        return {event.agent: event for event in events}

    def close(self) -> None:
        """Ends the record of an episode that `act` drove."""
        recorder = self.recorder
        self.recorder = None
        if recorder:
            recorder.finish("interrupted" if self.active else "finished")

    def _outside_author(self, name: str, through: Interface) -> dict[str, object]:
        caller = self._caller
        model = labelled(
            f"{OUTSIDE_AGENT} {caller.label}" if caller else OUTSIDE_AGENT, self.agents[name].config, through
        )
        if self._privileged:
            model += f", with {', '.join(self._privileged)} (privileged)"
        return {"model": model, "stand_in": bool(caller and caller.stand_in), "action_mode": "text"}

    def _outside_move(self, seen: Percept) -> OperatorInput:
        move = self._moves.get(seen.agent) or "stay"
        if isinstance(move, Reading):
            return OperatorInput(move=move.as_text(), by=OUTSIDE_AGENT, reading=move)
        return OperatorInput(move=move, by=OUTSIDE_AGENT)

    def _frame_name(self, agent: str, step: int, part: str) -> str | None:
        """Names a picture's file, which retries share. Agents are numbered, as a name need not be fit for a file."""
        if not self.config.visualization.save_frames:
            return None
        number = f"_agent{list(self.agents).index(agent) + 1}" if len(self.agents) > 1 else ""
        return f"frame_{step:04d}{number}{'' if part == WHOLE_VIEW else f'_{part}'}"
