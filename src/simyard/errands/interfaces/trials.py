"""Errands as the evaluator's trials. A trial's seed is its agent's; the task's number decides all else."""

from types import MappingProxyType

from simyard.config.settings import check
from simyard.errands.agents.built_in.agent import REQUESTS_A_STEP
from simyard.errands.config import ErrandConfig
from simyard.errands.events import ErrandOutcome
from simyard.errands.interfaces.task_tools import ErrandTaskTools
from simyard.errands.runner import BASELINES, label_of, run
from simyard.errands.session import Session
from simyard.errors import SimyardError
from simyard.models import ModelConfig
from simyard.models.config import EMBEDDED_DETECTOR, EMBEDDED_MODEL
from simyard.runs import RunSummary, open_run
from simyard.worlds import Job, Outcome, TrialRunner, outcome_of
from simyard.worlds.task_tools import Caller, TaskTools
from simyard.worlds.trials import Task, Trial, digest

DECIDED_ELSEWHERE = ("baseline", "model", "blind", "seed", "output_dir")
STATE_FIELDS = ("people", "things", "opened")


class ErrandTrialRunner(TrialRunner):
    """Runs one errand for each trial. The `rules` baseline is the script that gropes about with no picture."""

    baselines = tuple(BASELINES)
    agent_options = ("blind", "tools")
    worst_metrics = MappingProxyType({"subgoals": 0.0})

    def check(self, job: Job) -> None:
        task = job.trial.task
        task.refuse_settings((*DECIDED_ELSEWHERE, *(("suite", "task") if task.suite else ())))
        _config(job)

    def scene_of(self, task: Task) -> str:
        return f"house {_task_config(task).house_seed}"

    def cluster_of(self, task: Task) -> str:
        return self.scene_of(task)

    def models_of(self, job: Job) -> list[ModelConfig]:
        return [model] if (model := _model(job)) else []

    def max_requests(self, trial: Trial) -> int:
        config = _config(Job(trial))
        return config.step_limit * (REQUESTS_A_STEP if config.agent_model.backend == "detector" else 1)

    def prepare(self, job: Job) -> None:
        Session(_config(job))  # builds the house, and on a new machine compiles its kernels

    def run(self, job: Job) -> Outcome:
        config = _config(job)
        summary = run(config)
        if summary.status == "interrupted":
            raise KeyboardInterrupt
        return _scored(summary, job, label_of(config))

    def task_tools(self, job: Job, caller: Caller) -> TaskTools:
        return ErrandTaskTools(Session(_config(job)), caller, lambda summary: _scored(summary, job, caller.label))


def _task_config(task: Task, **more: object) -> ErrandConfig:
    drawn = {"suite": task.suite.kind, "task": task.number} if task.suite else {}
    return check(ErrandConfig, more | task.settings | drawn, "settings")


def _config(job: Job) -> ErrandConfig:
    spec = job.trial.agent.spec
    return _task_config(
        job.trial.task,
        baseline=spec.baseline,
        model=_model(job),
        blind=spec.blind,
        seed=job.trial.seed,
        frames=not spec.baseline,
        output_dir=str(job.folder),
    )


def _model(job: Job) -> ModelConfig | None:
    """Gives the job's model. `embedded` means the built-in agent's, unless the agent is to act in text."""
    model, mode = job.model, job.trial.agent.spec.action_mode
    is_embedded = model is not None and (model.backend, model.model) == ("transformers", EMBEDDED_MODEL)
    if model and is_embedded and mode in ("auto", "navigate"):
        return model.model_copy(update={"backend": "detector", "model": EMBEDDED_DETECTOR})
    if mode == "choice" or (mode == "navigate" and not (model and model.backend == "detector")):
        raise SimyardError(f"errands have no action_mode {mode} for this agent; leave it out")
    return model


def _scored(summary: RunSummary[ErrandOutcome], job: Job, label: str) -> Outcome:
    ending = summary.typed_outcome
    states = [[event[field] for field in STATE_FIELDS] for event in open_run(summary.run_dir).events()]
    verdict = Outcome(
        status="success" if ending.success else "failure",
        cause=ending.cause,
        message=ending.in_words(),
        metrics={
            "subgoals": ending.subgoals_met / ending.subgoals,
            "steps": ending.steps,
            "questions": ending.questions,
        },
        start=digest(states[:1])[:16],
        end=digest(states[-1:])[:16],
        label=label,
    )
    return outcome_of(summary, job, verdict, model=_model(job))
