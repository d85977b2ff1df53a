"""Twin trials. A task is a goal and a start; the seed turns the agent's first heading, and seeds its model."""

import copy
import functools
import json
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from types import MappingProxyType
from typing import Any

from simyard.config.layers import set_key
from simyard.config.settings import check
from simyard.embodied.camera import CameraConfig
from simyard.errors import SimyardError
from simyard.file_digests import digest_of
from simyard.models import ModelConfig
from simyard.runs import RunSummary, open_run
from simyard.scenes.config import BUILT_IN, FLAT, SceneConfig
from simyard.scenes.files import files_of
from simyard.scenes.load import load_scene
from simyard.scenes.model import Scene
from simyard.spatial.collision_world import CollisionWorld
from simyard.spatial.pose import Pose
from simyard.twin.agents.given import label_of
from simyard.twin.agents.minds import mind_class
from simyard.twin.config import START_KEYS, AgentConfig, BodySettings, TwinConfig
from simyard.twin.episode.evidence import evidence_for
from simyard.twin.episode.failures import cause_of
from simyard.twin.episode.score import last_leg_spl
from simyard.twin.episode.setup import DECISIONS_PER_STOP, SEARCH_DECISIONS, default_duration, episode_maker, with_mind
from simyard.twin.episode_files import episode_tasks
from simyard.twin.events import DecisionEvent, TwinOutcome
from simyard.twin.interfaces.suites import (
    SEARCHES,
    check_scene,
    episode_for,
    place_agents,
    scene_settings,
    suite_settings,
    turned_for,
    with_question,
)
from simyard.twin.interfaces.task_tools import TwinTaskTools
from simyard.twin.runner import run_session
from simyard.twin.session import Session, open_scene, resolve_config
from simyard.twin.sim.loaded_scene import LoadedScene
from simyard.twin.sim.starts import StartFinder, Warn, ignore
from simyard.twin.tasks.episodes import STOPS_IN_A_VISIT, EpisodeMaker
from simyard.twin.tasks.questions.truth import ask
from simyard.twin.tasks.targets import target_of
from simyard.worlds import Job, Outcome, TrialRunner, outcome_of
from simyard.worlds.agents import AgentSpec
from simyard.worlds.bundles import Bundle
from simyard.worlds.task_tools import Caller, TaskTools
from simyard.worlds.trials import Task, Trial, digest

BASELINES = {"random": "random", "oracle": "shortest_path"}
# The group of tasks that run exactly as their configs say, such as a checklist's. Their scenes stay loaded together,
# so they run in the order given, and a comparison that is stopped early has whole pairs.
GIVEN = "given configs"
METRICS = {"spl", "soft_spl", "distance_to_goal_m", "decisions", "collisions"}
_TAKEN = ("vlm", "simulation.seed", "agents.baseline", "agents.blind", "agents.action_mode", "visualization.output_dir")


class TwinTrialRunner(TrialRunner):
    """Runs twin trials. It keeps the latest scene and episode, since trials that share them come together."""

    agent_options = ("blind", "tools")
    worst_metrics = MappingProxyType({"spl": 0.0, "soft_spl": 0.0, "goal_share": 0.0})

    def __init__(self) -> None:
        self._loaded: dict[str, LoadedScene] = {}
        self._geometry = functools.lru_cache(1)(_geometry)
        self._space = functools.lru_cache(1)(CollisionWorld)
        self._maker = functools.lru_cache(1)(_maker)
        self._episode = functools.lru_cache(1)(episode_for)

    def split_task(self, settings: dict[str, Any], folder: Path) -> dict[str, dict[str, Any]]:
        return episode_tasks(settings, folder)

    def take_file(self, settings: dict[str, Any], folder: Path, beside: list[Path]) -> Bundle | None:
        scene = settings.get("scene")
        return _take_scene(scene, folder, beside, self._scene_to_check) if isinstance(scene, dict) else None

    def check(self, job: Job) -> None:
        task = job.trial.task
        task.refuse_settings((*_TAKEN, "task", "agents.team") if task.suite else _TAKEN)
        config = _config(job)
        if job.trial.agent.spec.tools and len(config.agent_configs) > 1:
            raise SimyardError("the twin's tools drive one agent, and this task has several")
        if task.suite:
            if task.suite.kind in SEARCHES and _has_scene(task):
                check_scene(self._space_to_check(config.scene), task.suite.kind)
            return
        questions = [agent.task.question for agent in config.agent_configs if agent.task.question]
        for question in questions:
            ask(question, self._space_to_check(config.scene))
        goals = [agent.task.goal for agent in config.agent_configs if agent.task.goal]
        if not (goals or questions) and all(agent.task.episode is None for agent in config.agent_configs):
            raise SimyardError("only the world scores a trial, so settings.task needs a `goal` or a `question`")
        for reference in (target for goal in goals if not goal.listed_viewpoints for target in goal.targets):
            target_of(self._space_to_check(config.scene), reference)

    def scene_of(self, task: Task) -> str:
        return GIVEN if _is_given(task) else _scene_key(task)

    def cluster_of(self, task: Task) -> str:
        """Names the building. A suite that draws all its tasks in one scene speaks only of that scene."""
        if task.suite and not scene_settings(_kind(task), task.number):
            return ""
        generated = _generated_scene(task).get("scene.usd_path")
        built_in = generated or _section(task.settings, "scene").get("usd_path")
        return str(built_in or (task.file.digests[task.file.names[0]] if task.file else FLAT))

    def models_of(self, job: Job) -> list[ModelConfig]:
        return [with_mind(agent).vlm for agent in _config(job).agent_configs]

    def max_requests(self, trial: Trial) -> int:
        config = _config(Job(trial))
        minds = [with_mind(agent) for agent in config.agent_configs]
        per_decision = sum(mind_class(mind).max_requests(mind.vlm) for mind in minds)
        if "duration" in config.simulation.model_fields_set:
            return per_decision * config.simulation.duration
        is_visit = _kind(trial.task) == "visit"
        return per_decision * (DECISIONS_PER_STOP * STOPS_IN_A_VISIT if is_visit else default_duration(minds))

    def prepare(self, job: Job) -> None:
        config = _config(job)
        scene = self._scene(job, config)
        if _is_given(job.trial.task):  # it has no time limit
            return
        # On a new machine these compile the kernels, which must not count against the first trial's time.
        with suppress(SimyardError):  # a task with a start of its own needs no episodes
            self._maker(scene, _body_of(config), config.camera)
        scene.renderer.render(config.camera, Pose(0, 0, 0))

    def run(self, job: Job) -> Outcome:
        config = _config(job)
        if _is_given(job.trial.task):
            return _run_as_given(job, Session(config, self._scene(job, config)))
        warnings = list[str]()
        session = self._session(job, config, warnings.append)
        label = "; ".join(dict.fromkeys(label_of(agent) for agent in session.config.agent_configs))
        return _outcome(job, session, warnings, run_session(session), label)

    def task_tools(self, job: Job, caller: Caller) -> TaskTools:
        config = _config(job)
        if "duration" not in config.simulation.model_fields_set:  # as many moves as the navigator gets on its own
            goal = config.agent_configs[0].task.goal
            stops = len(goal.targets) if goal else 1
            duration = SEARCH_DECISIONS * (STOPS_IN_A_VISIT if _kind(job.trial.task) == "visit" else stops)
            config = config.with_values("simulation", duration=duration)
        warnings = list[str]()
        session = self._session(job, config, warnings.append)
        return TwinTaskTools(session, caller, functools.partial(_outcome, job, session, warnings))

    def _session(self, job: Job, config: TwinConfig, warn: Warn) -> Session:
        """Places the agents for the job's task and seed."""
        task = job.trial.task
        scene = self._scene(job, config)
        is_heading_fixed = not task.suite and config.agent_configs[0].start_yaw is not None
        if kind := _kind(task):
            maker = self._maker(scene, _body_of(config), config.camera)
            agents = list(config.agent_configs)
            number = task.number or 0
            if kind == "answer":
                config = config.with_agents([with_question(agents[0], number, maker, _has_scene(task))])
            else:
                episode = self._episode(maker, kind, number, _has_scene(task))
                config = config.with_agents(place_agents(agents, episode, maker))
        config = resolve_config(config, scene, warn)
        agents = list(config.agent_configs)
        if not is_heading_fixed:
            agents[0] = turned_for(agents[0], task.number, job.trial.seed)
        return Session(config.with_agents(agents), scene)

    def _space_to_check(self, config: SceneConfig) -> CollisionWorld:
        return self._space(self._scene_to_check(config))

    def _scene_to_check(self, config: SceneConfig) -> Scene:
        files = [name for name in (config.usd_path, *config.linked, config.labels) if name and Path(name).is_file()]
        return self._geometry(config.model_dump_json(), tuple(digest_of(Path(name)) for name in files))

    def _scene(self, job: Job, config: TwinConfig) -> LoadedScene:
        task = job.trial.task
        if (key := _scene_key(task)) not in self._loaded:
            if not _is_given(task):
                self._loaded.clear()
            if task.file:
                path = job.path_of(task.file)
                if job.copies and len(files_of(path)) < task.file.found:
                    advice = "make them relative, or use a .usdz"
                    raise SimyardError(f"{task.file.main} names files by absolute path; {advice}")
                config = config.with_values("scene", **_files(task, path))
            self._loaded[key] = open_scene(config)
        return self._loaded[key]


def _outcome(job: Job, session: Session, warnings: list[str], summary: RunSummary[TwinOutcome], label: str) -> Outcome:
    kind = _kind(job.trial.task)
    agents = session.config.agent_configs
    # A suite asks about things that are not there on purpose.
    warnings = warnings if kind == "answer" else warnings + summary.warnings
    first = session.agents[agents[0].name]
    outcome = summary.typed_outcome
    events = list(open_run(summary.run_dir).typed_events(DecisionEvent))
    metrics = outcome.model_dump(include=METRICS, exclude_none=True)
    if (goal := first.config.task.goal) and len(goal.targets) > 1:
        metrics["goal_share"] = round(first.judge.stops_done / len(goal.targets), 4)
    if kind == "find_passed" and (spl := last_leg_spl(first, events)) is not None:
        metrics["last_leg_spl"] = spl
    verdict = Outcome(
        status="success" if outcome.success else "failure",
        cause=cause_of(outcome, events, list(session.agents.values())),
        message="; ".join(filter(None, [summary.message, *warnings])),
        metrics=metrics,
        start=digest([[round(getattr(agent, key), 3) for key in START_KEYS] for agent in agents])[:16],
        end=digest([asdict(event.pose_after) for event in events])[:16],
        label=label,
        evidence=evidence_for(first, events),
    )
    return outcome_of(summary, job, verdict, preprocessing=session.config.camera.model_dump(), model=agents[0].vlm)


def given_agent(config: TwinConfig) -> AgentSpec:
    """Describes the config's one agent. It is not checked as a file's is, since a run may have limits of its own."""
    agent = config.agents
    baseline = next((name for name, own in BASELINES.items() if own == agent.baseline), None)
    model = None if baseline else config.vlm
    python = model.model if model and model.backend == "python" else None
    spec = {"baseline": baseline, "model": model, "python": python, "blind": agent.blind}
    return AgentSpec(baseline="random").model_copy(update=spec | {"action_mode": agent.action_mode})


def given_tasks(configs: Sequence[TwinConfig]) -> list[Task]:
    """Makes a task of each config, for the agent of `given_agent`."""

    @functools.cache
    def taken(section: str) -> tuple[object, Bundle | None]:
        scene = json.loads(section)
        return scene, _take_scene(scene, Path.cwd(), [], ignore)

    tasks = []
    for number, config in enumerate(configs):
        scene, file = taken(config.scene.model_dump_json())
        settings = config.model_dump(mode="json", exclude={"vlm": True, "visualization": {"output_dir"}})
        tasks.append(Task("twin", GIVEN, str(number), None, None, settings | {"scene": scene}, file))
    return tasks


def _is_given(task: Task) -> bool:
    return task.group == GIVEN and not task.suite


def _run_as_given(job: Job, session: Session) -> Outcome:
    """Runs a given config. The record has the run's own message, so the outcome's holds its warnings, one a line."""
    summary = run_session(session)
    (agent,) = session.agents.values()
    verdict = Outcome(
        status="success" if summary.typed_outcome.success else "failure",
        message="\n".join(summary.warnings),
        evidence=evidence_for(agent, list(open_run(summary.run_dir).typed_events(DecisionEvent))),
    )
    outcome = outcome_of(summary, job, verdict, model=agent.config.vlm)
    # The budget was this run's own. Leaving such runs out would drop only the long, bad ones.
    return outcome.model_copy(update={"status": "failure"}) if summary.status == "budget" else outcome


def _take_scene(
    scene: dict[str, Any], folder: Path, beside: list[Path], try_out: Callable[[SceneConfig], object]
) -> Bundle | None:
    """Takes the paths out of a `scene` section, and gives its files. `try_out` gets the scene of a file first."""
    named = str(scene.pop("usd_path", None) or FLAT)
    labels = scene.get("labels")
    labels = (folder / Path(str(labels)).expanduser()).resolve() if labels else None
    if named.startswith(BUILT_IN):
        if labels or named != FLAT:
            scene["usd_path"] = named
        if not labels:
            return None
        scene["labels"] = labels.name
        return Bundle.of(labels)
    path = (folder / Path(named).expanduser()).resolve()
    linked = [(folder / Path(own).expanduser()).resolve() for own in check(SceneConfig, scene, "settings.scene").linked]
    files = {"usd_path": str(path), "linked": [*map(str, linked)], "labels": labels and str(labels)}
    try_out(check(SceneConfig, scene | files, "settings.scene"))
    if labels:
        scene["labels"] = os.path.relpath(labels, path.parent)
        beside = [*beside, labels]
    if linked:
        scene["linked"] = [os.path.relpath(file, path.parent) for file in linked]
        beside = [*beside, *linked]
    used = files_of(path)
    return replace(Bundle.of(path, [*beside, *used]), found=len(used))


def _scene_key(task: Task) -> str:
    """Gives a text that is equal for tasks that can share a loaded scene, wherever in it they start."""
    scene = _generated_scene(task) or task.settings.get("scene")
    agents = {key: value for key, value in _section(task.settings, "agents").items() if not key.startswith("start")}
    return digest([task.file and task.file.digest, scene, agents, task.settings.get("preset"), _kind(task) == "talk"])


def _geometry(config: str, contents: tuple[str, ...]) -> Scene:
    """Loads a scene. `contents` has the files' digests, so that an edited scene is read again."""
    return load_scene(SceneConfig.model_validate_json(config))


def _has_scene(task: Task) -> bool:
    return bool(task.file or "scene" in task.settings)


def _generated_scene(task: Task) -> dict[str, object]:
    return {} if _has_scene(task) else scene_settings(_kind(task), task.number)


def _kind(task: Task) -> str | None:
    return task.suite.kind if task.suite else None


def _config(job: Job) -> TwinConfig:
    """Builds a trial's config. A record names the scene where the user keeps it, wherever the worker's copy is."""
    trial = job.trial
    spec = job.trial.agent.spec
    task = trial.task
    model = spec.model if _is_given(task) else job.model
    data = copy.deepcopy(trial.task.settings)
    changes: dict[str, object] = {
        "simulation.seed": trial.seed,
        "agents.baseline": BASELINES.get(spec.baseline or ""),
        "agents.blind": spec.blind,
        "agents.action_mode": spec.action_mode,
        "vlm": model.model_dump() if model else {"backend": "scripted"},
        "visualization.output_dir": str(job.folder),
    }
    if task.file:
        changes |= {f"scene.{key}": path for key, path in _files(task, task.file.main).items()}
    changes |= _generated_scene(task)
    changes |= suite_settings(_kind(task), bool(data.get("preset")) or "duration" in _section(data, "simulation"))
    for key, value in changes.items():
        set_key(data, key, value)
    return check(TwinConfig, data, "settings")


def _files(task: Task, main: Path) -> dict[str, object]:
    """Returns the scene's keys that name files, when the task's bundle has `main` as its first."""
    scene = _section(task.settings, "scene")
    files: dict[str, object] = {} if "usd_path" in scene else {"usd_path": str(main)}
    if scene.get("labels"):
        files["labels"] = os.path.normpath(main.parent / str(scene["labels"]))
    if isinstance(linked := scene.get("linked"), list):
        files["linked"] = tuple(os.path.normpath(main.parent / file) for file in linked)
    return files


def _section(settings: Mapping[str, object], name: str) -> Mapping[str, object]:
    return section if isinstance(section := settings.get(name), dict) else {}


def _body_of(config: TwinConfig) -> AgentConfig:
    """Gives the first agent without its mind, so that every agent of an evaluation shares one episode maker."""
    return AgentConfig(
        name="agent", **config.agent_configs[0].model_dump(include={*BodySettings.model_fields, *START_KEYS})
    )


def _maker(scene: LoadedScene, body: AgentConfig, camera: CameraConfig) -> EpisodeMaker:
    return episode_maker(scene, StartFinder(scene.space, body, ignore), camera)
