"""Town trials. The seed is the town's own, which decides who runs into whom."""

import functools
from pathlib import Path
from types import MappingProxyType
from typing import Any

from simyard.errors import AgentFault, SimyardError
from simyard.town.config import TownConfig
from simyard.town.events import MindStatus, TownDetails
from simyard.town.experiments import trial as experiment
from simyard.town.interfaces.trials.minds import EvaluatedMind, NullMind, OracleMind
from simyard.town.interfaces.trials.task_tools import TownTaskTools
from simyard.town.interfaces.trials.tasks import TownTask, TownTest, TownTestResult, task_from
from simyard.town.minds.settings import MindSettings
from simyard.town.play.opening import scenario_of
from simyard.town.play.recorder import TownRecorder
from simyard.town.rules.errands.step_checker import StepChecker
from simyard.town.session import Town
from simyard.town.state.scenario import Scenario
from simyard.worlds.bundles import Bundle
from simyard.worlds.outcomes import Outcome, outcome_of
from simyard.worlds.task_tools import Caller, TaskTools
from simyard.worlds.trials import Job, Task, Trial, digest
from simyard.worlds.world import TrialRunner

_BASELINE_MINDS = {"random": NullMind, "oracle": OracleMind}


class TownTrialRunner(TrialRunner):
    """Plays one test in a new town. The `rules` baseline is the offline town as it is."""

    baselines = ("random", "oracle", "rules")
    agent_options = ("tools",)
    worst_metrics = MappingProxyType({"reached": 0.0})

    def take_file(self, settings: dict[str, Any], folder: Path, beside: list[Path]) -> Bundle | None:
        named = settings.pop("scenario", None)
        return Bundle.of(folder / Path(str(named)).expanduser()) if named else None

    def check(self, job: Job) -> None:
        task = job.trial.task
        if task.suite and task.file:
            raise SimyardError("the town suites name Larkmead's people; for another scenario, write tasks of your own")
        task.refuse_settings(("errand", "recall", "news") if task.suite else ())
        asked = _task(task)
        if job.trial.agent.spec.tools and not asked.errand:
            raise SimyardError("recall and news test a resident's own mind, so only errands and meetings have tools")
        scenario = _scenario(job)
        with Town(None, scenario) as town:
            town.commands.person(asked.test.resident)
            known = StepChecker.of(scenario, {*town.world.people, "asker"})
        for fault in filter(None, map(known.fault_in, asked.errand.steps if asked.errand else ())):
            raise SimyardError(f"settings.errand.steps: {fault}")

    def scene_of(self, task: Task) -> str:
        return digest([task.file and task.file.digest, task.settings.get("residents")])

    def max_requests(self, trial: Trial) -> int:
        if experiment.SETTING in trial.task.settings:
            return experiment.most_requests(trial)
        thoughts = _task(trial.task).test.max_requests(len(_scenario(Job(trial)).residents))
        model = trial.agent.spec.model
        return 2 * thoughts if model and model.embedding_model else thoughts

    def prepare(self, job: Job) -> None:
        if experiment.SETTING not in job.trial.task.settings:
            _scenario(job)

    def run(self, job: Job) -> Outcome:
        if experiment.SETTING in job.trial.task.settings:
            return experiment.run_arm(job)
        trial = job.trial
        config = _config(job)
        test = _task(trial.task).test
        kind = _BASELINE_MINDS.get(trial.agent.spec.baseline or "", EvaluatedMind)
        with Town(None, _scenario(job), seed=trial.seed, mind=config.mind) as town:
            if trial.agent.spec.baseline != "rules":
                town.apply({"settings": {"thoughts_per_hour": test.thoughts_per_hour}})
                town.mind = kind(town, test)
            label = kind.baseline_label or config.mind.label
            start = digest([trial.seed, town.world.tables()["people"]])
            recorder = TownRecorder(config, TownDetails(mind=label, task=test.text), kind.baseline)
            result = TownTestResult()
            recorder.follow(town)
            with recorder:
                result = _play(test, town)
                recorder.checkpoint()
                recorder.success = not result.cause
        if recorder.summary.status == "interrupted":
            raise KeyboardInterrupt
        ending = recorder.summary.typed_outcome
        verdict = Outcome(
            status="success" if ending.success else "failure",
            cause=result.cause,
            message=test.text + _faults_in(ending.mind, result),
            metrics=result.metrics,
            start=start[:16],
            end=ending.state_hash[:16],
            label=label,
        )
        return outcome_of(recorder.summary, job, verdict)

    def task_tools(self, job: Job, caller: Caller) -> TaskTools:
        config = _config(job)
        test = _task(job.trial.task).errand
        assert test
        town = Town(None, _scenario(job), seed=job.trial.seed, mind=config.mind)
        return TownTaskTools(town, config, test, job, caller)


def _play(test: TownTest, town: Town) -> TownTestResult:
    try:
        return test.play(town)
    except AgentFault as fault:
        return TownTestResult(fault.cause, crash=str(fault))


def _faults_in(usage: MindStatus, result: TownTestResult) -> str:
    if result.crash:
        return f" ({result.crash})"
    if usage["errors"]:
        return f" ({usage['errors']} of the model's answers were invalid; the last error: {usage['last_error']})"
    return ""


def _task(task: Task) -> TownTask:
    return task_from(task.settings, task.suite.kind if task.suite else None, task.number)


def _config(job: Job) -> TownConfig:
    task = job.trial.task
    mind = MindSettings(model=job.model, plans=False, reflections=False)
    scenario = str(task.file.main) if task.file else None
    residents = _task(task).residents
    folder = str(job.folder)
    return TownConfig(scenario=scenario, residents=residents, seed=job.trial.seed, output_dir=folder, mind=mind)


def _scenario(job: Job) -> Scenario:
    file = job.trial.task.file
    return _loaded(file and job.path_of(file), file and file.digest, _task(job.trial.task).residents)


@functools.lru_cache(maxsize=1)
def _loaded(path: Path | None, content: str | None, residents: int | None) -> Scenario:
    """Loads a scenario once. `content` is the file's digest, so that an edited file is read again."""
    return scenario_of(path, residents)
