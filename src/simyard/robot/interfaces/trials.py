"""Robot trials, by a preset's protocol: seed k is the task's episode k."""

import re
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any

from simyard.config import user_code
from simyard.config.settings import check
from simyard.errors import SimyardError
from simyard.robot.benchmarks.base import Simulator
from simyard.robot.benchmarks.libero.own_tasks import bddl_files, states_file
from simyard.robot.benchmarks.libero.tasks import find_task
from simyard.robot.config import RobotConfig, default_preset
from simyard.robot.episode.camera_choice import with_usable_camera
from simyard.robot.episode.loading import SimulatorCache, benchmark_of
from simyard.robot.events import (
    EVENTS,
    FAILURE_CAUSES,
    EndEvent,
    RobotCause,
    RobotDetails,
    RobotErrorCause,
    RobotOutcome,
    StateEvent,
)
from simyard.robot.interfaces.checkpoint_identity import checkpoint_before_loading, has_weights_elsewhere, servers_of
from simyard.robot.interfaces.extended_trials import content_of, extended_task
from simyard.robot.interfaces.tools.episode import for_tools, refuse_privilege
from simyard.robot.interfaces.tools.task_tools import RobotTaskTools
from simyard.robot.policies import load_policy, policy_maker, reference_of
from simyard.robot.policies.base import RobotPolicy
from simyard.robot.runner import run_on
from simyard.robot.specs.benchmarks import spec_of
from simyard.robot.specs.presets import preset_named
from simyard.robot.specs.suites import INIT_STATES, names_files
from simyard.runs import Run, RunSummary, open_run
from simyard.worlds.bundles import Bundle
from simyard.worlds.outcomes import Outcome, outcome_of
from simyard.worlds.splits import is_training
from simyard.worlds.task_tools import Caller, TaskTools
from simyard.worlds.trials import Agent, Job, Suite, Task, Trial, digest
from simyard.worlds.world import TrialRunner

_SUITES_OF_SCENES = ("libero_10", "libero_90")
_TAKEN = ("policy", "policy_options", "checkpoint_label", "blind", "episodes", "envs", "first_init_state", "output_dir")


class RobotTrialRunner(TrialRunner):
    """Runs robot trials. The random baseline is the policy `mock`, and the oracle is the benchmark's own."""

    agent_options = ("policy", "blind", "tools")
    worst_metrics = MappingProxyType({"goal_share": 0.0})

    def __init__(self) -> None:
        self._simulators = SimulatorCache()
        self._policies: dict[str, RobotPolicy] = {}  # by the agent's key, so that weights load once
        self._of_a_curve = ""  # the key of the one checkpoint of a glob that is loaded: they would not all fit

    def default_settings(
        self, suite: Suite | None, settings: Mapping[str, object], preset: str | None
    ) -> dict[str, str]:
        return {"preset": preset or default_preset(suite.kind if suite else str(settings.get("suite") or "")).name}

    def split_task(self, settings: dict[str, Any], folder: Path) -> dict[str, dict[str, Any]]:
        path = _own_path(settings, folder)
        files = bddl_files(path) if path and path.is_dir() else []
        return {file.stem: settings | {"task": str(file.absolute())} for file in files}

    def take_file(self, settings: dict[str, Any], folder: Path, beside: list[Path]) -> Bundle | None:
        """Bundles a user's BDDL file.

        It also spells the preset one way, so that the task's key does not vary with that.
        """
        if settings.get("preset"):
            settings["preset"] = preset_named(str(settings["preset"])).name
        path = _own_path(settings, folder)
        if not path:
            return None
        settings["task"] = path.name
        return Bundle.of(path, filter(None, [states_file(path)]))

    def content_of(self, suite: Suite, number: int) -> str:
        task = extended_task(suite, number)
        return content_of(task) if task else ""

    def checkpoint_of(self, agent: Agent) -> str | None:
        if not agent.spec.policy:
            return None
        options = check(RobotConfig, {"policy_options": agent.spec.policy_options}, "settings").policy_options
        return checkpoint_before_loading(agent.reference("policy"), options)

    def servers_of(self, agent: Agent) -> tuple[str, ...]:
        return servers_of(agent.reference("policy"), agent.spec.policy_options) if agent.spec.policy else ()

    def check(self, job: Job) -> None:
        task = job.trial.task
        task.refuse_settings((*_TAKEN, "planner.model", *(("suite", "task", "instruction") if task.suite else ())))
        is_sampled = task.file or task.settings.get("fresh_starts") or is_training(job.trial.seed)
        if job.trial.seed >= INIT_STATES and not is_sampled:
            raise SimyardError(f"a seed picks one of the task's initial states, so it must be below {INIT_STATES}")
        config = _config(job)
        if config.task is None or len(benchmark_of(config).select_tasks(config)) != 1:
            raise SimyardError("settings needs a `suite` and one `task`, or a BDDL file as its `task`")
        maker = policy_maker(_policy_name(job, config), config.policy_options)
        if tools := job.trial.agent.spec.tools:
            for_tools(config)
            if "oracle" not in tools.allow:
                refuse_privilege(config, getattr(maker.func, "privileged", False))

    def scene_of(self, task: Task) -> str:
        return digest([task.suite and task.suite.kind, task.number, task.settings, task.file and task.file.digest])

    def cluster_of(self, task: Task) -> str:
        """Names the scene, in the two suites whose tasks come several to a scene, or the task that was perturbed."""
        if task.suite and (extended := extended_task(task.suite, task.number or 0)):
            return extended.original
        if not task.suite or task.suite.kind not in _SUITES_OF_SCENES:
            return ""
        scene = re.match(r"[A-Z_]+SCENE\d+", find_task(task.suite.kind, task.number or 0).name)
        return scene[0] if scene else ""

    def max_requests(self, trial: Trial) -> int:
        planner = _config(Job(trial)).planner
        return planner.max_turns if planner else 0

    def prepare(self, job: Job) -> None:
        config = _config(job)
        self._simulator(for_tools(config) if job.trial.agent.spec.tools else config)

    def run(self, job: Job) -> Outcome:
        config = _config(job)
        policy = self._policy(job, config)
        config = with_usable_camera(config, policy)
        simulator = self._simulator(config)
        label = f"{job.model.label} + {policy.label}" if job.model else policy.label
        return self._outcome(job, config, simulator, label, run_on(self._simulators, config, policy))

    def task_tools(self, job: Job, caller: Caller) -> TaskTools:
        config = _config(job)
        policy = self._policy(job, config)
        task = benchmark_of(config).select_tasks(config)[0]

        def score(summary: RunSummary[RobotOutcome]) -> Outcome:
            label = f"{caller.label}, which may direct {policy.label}"
            return self._outcome(job, config, tools.simulator, label, summary)

        tools = RobotTaskTools(self._simulators, task, config, policy, caller, score)
        return tools

    def _policy(self, job: Job, config: RobotConfig) -> RobotPolicy:
        agent = job.trial.agent
        name = _policy_name(job, config)
        key = _policy_key(job, config)
        if reference := reference_of(name):
            user_code.load(reference)  # so that its imports are its own, and what it reads is noted
        if key not in self._policies:
            if agent.curve:
                self._unload(self._of_a_curve)
                self._of_a_curve = key
            self._policies[key] = load_policy(name, config.policy_options)
        return self._policies[key]

    def _outcome(
        self, job: Job, config: RobotConfig, simulator: Simulator, label: str, summary: RunSummary[RobotOutcome]
    ) -> Outcome:
        agent = job.trial.agent
        name = _policy_name(job, config)
        key = _policy_key(job, config)
        policy = self._policies[key]
        record = open_run(summary.run_dir)
        details = record.typed_details(RobotDetails)
        verdict, end = _verdict(record, simulator)
        verdict.label = f"{label}, blind" if config.blind else label
        verdict.preset = details.preset
        verdict.departures = {**details.departures, **summary.typed_outcome.departures}
        if not job.agent_model:
            verdict.waits = end.policy_calls
            verdict.waited_ms = end.policy_ms
        preprocessing = details.preprocessing | (end.preprocessing or {})
        outcome = outcome_of(summary, job, verdict, is_seeded=policy.is_seeded, preprocessing=preprocessing)
        outcome.inputs.has_unknown_weights |= not agent.checkpoint and has_weights_elsewhere(
            name, config.policy_options
        )
        expected = agent.spec.checkpoint_label or agent.checkpoint
        found = outcome.checkpoint
        if job.server:  # a label must not hide that one of several servers differs
            expected = agent.checkpoint or "unnamed"
            found = policy.checkpoint_id or "unnamed"
        # An agent with tools need not use its policy, and its label is that of its own weights.
        if outcome.status != "error" and expected and found != expected and not agent.spec.tools:
            message = f"the evaluation began with the checkpoint {expected}, and this is {found}"
            outcome = outcome.as_error(RobotErrorCause.CHECKPOINT_CHANGED, message)
        if outcome.status == "error":  # its server may have died
            self._unload(key)
        return outcome

    def _unload(self, key: str) -> None:
        if key in self._policies:
            self._policies.pop(key).close()

    def _simulator(self, config: RobotConfig) -> Simulator:
        return self._simulators.of(benchmark_of(config).select_tasks(config)[0], config)


def _own_path(settings: dict[str, Any], folder: Path) -> Path | None:
    """Gives the path of the BDDL file or folder that `task` names, if it names one."""
    task = str(settings.get("task", 0))
    path = folder / Path(task).expanduser()
    return path if not task.strip().isdecimal() and names_files(str(path)) else None


def _config(job: Job) -> RobotConfig:
    task = job.trial.task
    spec = job.trial.agent.spec
    model = job.model
    data = dict(task.settings)
    if suite := task.suite:
        # The oracle is told the task in LIBERO's words: it shows that the scene can be solved.
        variant = "" if (suite.variant, spec.baseline) == ("reworded", "oracle") else suite.variant
        data |= {"suite": f"{suite.kind}_{variant}".rstrip("_"), "task": task.number}
        if extended := extended_task(suite, task.number or 0):
            data |= {"suite": extended.suite, "task": extended.index}
    elif task.file:
        data["task"] = str(job.path_of(task.file))
    planner = data.pop("planner", None) or {}
    if model and isinstance(planner, dict):
        data["planner"] = {"mode": spec.action_mode, **planner, "model": model}
    policy = spec_of(str(data.get("suite"))).oracle
    if spec.baseline == "random":
        policy = "mock"
    elif spec.tools and "oracle" not in spec.tools.allow:
        policy = "learned"
    data |= {
        "policy": spec.policy or policy,
        "policy_options": spec.policy_options | ({"host": job.server, "port": None} if job.server else {}),
        "checkpoint_label": spec.checkpoint_label,
        "blind": spec.blind,
        "first_init_state": job.trial.seed,
        "output_dir": str(job.folder),
    }
    config = check(RobotConfig, data, "settings")
    if spec.conventions:
        config = check(RobotConfig, data | {"conventions": config.conventions.changed | spec.conventions}, "its keys")
    if spec.baseline != "oracle":
        return config
    return config.model_copy(
        update={"perturb": tuple(change for change in config.perturb if change.axis != "language")}
    )


def _policy_name(job: Job, config: RobotConfig) -> str:
    return job.reference("policy") if job.trial.agent.spec.policy else config.policy


def _policy_key(job: Job, config: RobotConfig) -> str:
    # The same code in another folder may read other files.
    return f"{job.trial.agent.key} {_policy_name(job, config)} {job.server}"


def _verdict(record: Run, simulator: Simulator) -> tuple[Outcome, EndEvent]:
    events = list(record.typed_events(EVENTS))
    events = [event for event in events if event.episode == events[-1].episode]  # an undo begins another
    steps = [event for event in events if event.type == "steps"]
    end = next((event for event in events if event.type == "end"), EndEvent(episode=0, step=0, outcome="error"))
    held = steps[-1].predicates[-1] if steps else "0" * len(simulator.goal.predicates)
    verdict = Outcome(
        status="success",
        metrics={
            "steps": end.step,
            "goal_share": round(held.count("1") / len(held), 4),
            "out_of_range_share": end.out_of_range_share,
        },
        start=next((event.state for event in events if isinstance(event, StateEvent)), ""),
        end=steps[-1].state if steps else "",
        checkpoint=end.checkpoint,
    )
    if end.outcome == "failure":
        unmet = [predicate for predicate, holds in zip(simulator.goal.predicates, held, strict=True) if holds == "0"]
        verdict.status = "failure"
        verdict.cause = _cause_in_words(end, held)
        verdict.cause_code = end.cause or ""
        verdict.step = end.cause_step
        ending = "not finished" if end.cause == RobotCause.GAVE_UP else end.message  # its calls may have run out
        verdict.message = f"{simulator.task.instruction}: {ending}; unmet: {', '.join(unmet)}"
    elif end.outcome != "success":
        verdict = verdict.as_error(RobotErrorCause.EPISODE_ERROR, end.message or "")
    return verdict, end


def _cause_in_words(end: EndEvent, held: str) -> str | None:
    cause = FAILURE_CAUSES.get(end.cause or "")
    if cause is RobotCause.OUT_OF_STEPS or cause is RobotCause.POLICY_STOPPED:
        return f"{cause.words}, with {'part' if '1' in held else 'none'} of the goal met"
    return cause.words if cause and cause is not RobotCause.OUT_OF_TURNS else end.message
