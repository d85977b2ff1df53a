"""Robot trials, by the standard protocol: seed k is the task's initial state k."""

import inspect
from pathlib import Path
from typing import Any

from simyard import user_code
from simyard.errors import SimyardError
from simyard.evals.bundles import Bundle
from simyard.evals.trial import Job, Outcome, Task, Trial, digest
from simyard.evals.worlds.common import outcome_of, refuse_rules, refuse_settings
from simyard.evals.worlds.rewording import reworded
from simyard.robot.config import FaultConfig, RobotConfig
from simyard.robot.policies import create_policy, policy_maker
from simyard.robot.policies.base import Policy
from simyard.robot.runner import run_on
from simyard.robot.stage import Stage, Stages
from simyard.robot.tasks import INIT_STATES, find_task
from simyard.runs import open_run
from simyard.settings import check as checked

BASELINES = {"floor": "mock", "ceiling": "skills"}
MOVED_M = 0.05
_TAKEN = ("policy", "policy_options", "blind", "episodes", "first_init_state", "output_dir", "planner.model")

_stages = Stages()
# By the agent's key. Weights load once, and each episode resets the policy.
_policies: dict[str, Policy] = {}


def take_file(settings: dict[str, Any], folder: Path, beside: list[Path]) -> Bundle | None:
    return None


def check(job: Job) -> None:
    task = job.trial.task
    refuse_rules(job)
    refuse_settings(task.settings, (*_TAKEN, *(("suite", "task", "instruction") if task.suite else ())))
    if job.trial.seed >= INIT_STATES:
        raise SimyardError(f"a seed picks one of LIBERO's initial states, so it must be below {INIT_STATES}")
    config = _config(job)
    if config.task is None:
        raise SimyardError("settings needs a `suite` and a `task`")
    find_task(config.suite, config.task)
    if config.mock_environment and (config.faults or (task.suite and task.suite.variant == "moved")):
        raise SimyardError("moving an object needs the real simulator, not the mock environment")
    if ":" not in config.policy:
        policy_maker(config.policy, config.policy_options)
    elif not (inspect.isclass(kind := user_code.load(job.reference("policy"))) and issubclass(kind, Policy)):
        raise SimyardError(f"{config.policy} is not a subclass of simyard.robot.Policy")


def scene_of(task: Task) -> str:
    return digest([task.suite and task.suite.kind, task.number, task.settings])


def most_requests(trial: Trial) -> int:
    planner = _config(Job(trial)).planner
    return planner.max_turns if planner else 0


def prepare(job: Job) -> None:
    _stage(_config(job))


def run(job: Job) -> Outcome:
    config, suite = _config(job), job.trial.task.suite
    stage = _stage(config)
    # The ceiling is told the task in LIBERO's words: it shows that the scene can be solved.
    if suite and suite.variant == "reworded" and job.trial.agent.spec.baseline != "ceiling":
        config = config.model_copy(update={"instruction": reworded(stage.task.instruction)})
    if suite and suite.variant == "moved":
        config = config.model_copy(update={"faults": (*config.faults, _move_in(stage))})
    if (key := job.trial.agent.key) not in _policies:
        _policies[key] = _policy(job, config)
    record = open_run(run_on(_stages, config, policy := _policies[key]).run_dir)
    events = list(record.events())
    steps = [event for event in events if event["type"] == "steps"]
    end: dict[str, Any] = events[-1] if events and events[-1]["type"] == "end" else {"outcome": "error", "step": 0}
    held = steps[-1]["predicates"][-1] if steps else "0"
    outcome = outcome_of(
        record,
        job,
        is_seeded=policy.is_seeded,
        preprocessing=record.manifest.details["preprocessing"] | (end.get("preprocessing") or {}),
        status=end["outcome"] if end["outcome"] in ("success", "failure") else "error",
        cause=_cause(end, held),
        message=_message(end, held, stage),
        metrics={"steps": end["step"], "goal_share": round(held.count("1") / len(held), 4)},
        start=events[0]["state"] if events else "",
        end=steps[-1]["state"] if steps else "",
        label=" + ".join([*([job.model.label] if job.model else []), policy.label]) + ", blind" * config.blind,
    )
    if outcome.status == "error":  # its server may have died
        _policies.pop(key).close()
    if not job.model:
        outcome.waits, outcome.waited_ms = end.get("policy_calls", 0), end.get("policy_ms", 0)
    return outcome


def _config(job: Job) -> RobotConfig:
    task, spec, model = job.trial.task, job.trial.agent.spec, job.model
    data = task.settings | ({"suite": task.suite.kind, "task": task.number} if task.suite else {})
    planner = data.pop("planner", None) or {}
    if model and isinstance(planner, dict):
        data["planner"] = {"mode": spec.action_mode, **planner, "model": model}
    data |= {
        "policy": spec.policy or BASELINES[spec.baseline or "ceiling"],
        "policy_options": spec.policy_options,
        "blind": spec.blind,
        "first_init_state": job.trial.seed,
        "output_dir": str(job.folder),
    }
    return checked(RobotConfig, data, "settings")


def _stage(config: RobotConfig) -> Stage:
    task = find_task(config.suite, config.task or "")
    return _stages.of(task, config)


def _policy(job: Job, config: RobotConfig) -> Policy:
    if ":" in config.policy:
        return user_code.load(job.reference("policy"))(**config.policy_options)
    return create_policy(config.policy, **config.policy_options)


def _move_in(stage: Any) -> FaultConfig:
    """Moves where the thing must go if that can move, or else the thing; with neither, what is nearest the hand."""
    words = reversed(stage.goal[0].split())
    movable = [item.name for item in stage.layout.items if item.movable]
    item = next((name for word in words for name in movable if word.startswith(name)), None)
    return FaultConfig(kind="move", item=item, step=0, distance_m=MOVED_M)


def _cause(end: dict[str, Any], held: str) -> str:
    if end["outcome"] != "failure":
        return "" if end["outcome"] == "success" else "the policy or the simulator failed"
    how = "it ran out of steps" if end["message"] == "out of steps" else end["message"].partition(" (")[0]
    return f"{how}, with {'part' if '1' in held else 'none'} of the goal met"


def _message(end: dict[str, Any], held: str, stage: Stage) -> str:
    unmet = [predicate for predicate, holds in zip(stage.goal, held, strict=False) if holds == "0"]
    if end["outcome"] != "failure":
        return end.get("message") or ""
    return f"{stage.task.instruction}: {end['message']}; unmet: {', '.join(unmet)}"
