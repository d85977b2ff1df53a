"""Turns an experiment file into its trials, and refuses a bad one before any of them runs."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from simyard.config import user_code
from simyard.config.settings import check
from simyard.config.yaml_reader import read_yaml
from simyard.evals.file import BudgetSpec
from simyard.evals.plan import agent_of, blamed
from simyard.experiments.town import meaning
from simyard.experiments.town.factors import unused_factors
from simyard.experiments.town.file import OFFLINE, ExperimentFile
from simyard.experiments.town.group_plans import groups_by_arm
from simyard.experiments.town.humans.reading import RealAnswers, real_answers_of
from simyard.experiments.town.population import checked_factors, columns_shown, town_of
from simyard.experiments.town.rehearsal import Faults, Rehearsal
from simyard.experiments.town.subgroups import Subgroups, subgroups_of
from simyard.models import ModelConfig
from simyard.town.experiments import assignment
from simyard.town.experiments.arm import Arm
from simyard.town.experiments.design import Intervention, Survey
from simyard.town.experiments.trial import SETTING, plugins_under
from simyard.town.minds.settings import MindSettings
from simyard.town.session import Town
from simyard.town.state import clock
from simyard.town.state.clock import HOUR, MINUTE
from simyard.town.state.rows import RULES
from simyard.town.state.scenario import Scenario
from simyard.worlds.agents import AgentSpec
from simyard.worlds.bundles import Bundle
from simyard.worlds.trials import Agent, Task, Trial

REQUESTS_PER_HOUR = 20  # enough that a resident's decisions seldom go unmade


@dataclass(frozen=True)
class ExperimentPlan:
    """An experiment that is ready to run. Its `file` has every time filled in."""

    name: str
    file: ExperimentFile
    scenario: Scenario
    arms: dict[str, Arm]
    agents: list[Agent]
    subgroups: Subgroups  # all but those by an assigned condition, which differ from seed to seed
    trials: list[Trial]
    humans: list[RealAnswers]
    warnings: list[str]  # those that are known before any run
    notes: list[str]

    @property
    def residents_interact(self) -> bool:
        """True if residents can sway each other, so that a whole town is one observation."""
        return bool(self.file.hours or self.file.groups)

    @property
    def offline_minds(self) -> list[str]:
        return [agent.name for agent in self.agents if agent.spec.baseline]


def read_plan(path: Path, model: ModelConfig | Literal["offline"] | None = None) -> ExperimentPlan:
    """Reads and checks an experiment. `model` takes the place of the file's."""
    file = check(ExperimentFile, read_yaml(path), str(path))
    name = file.name or path.stem
    models = _models(file, model)
    warnings = list[str]()
    scenario = town_of(file, path, warnings.append)
    seconds = max(1, round(file.hours * HOUR / MINUTE)) * MINUTE if file.hours else 0
    plugins, bundle = _plugins(file, path.parent)
    with blamed(str(path)), user_code.leaving_no_trace():
        file = _with_times(file, clock.seconds_of(scenario.start), seconds)
        file = file.model_copy(update={"assign": checked_factors(file.assign, scenario)})
        agents = [_agent(label, config, file.checkpoint_label, path.parent) for label, config in models.items()]
        known = meaning.claims_of(scenario.news, [(*file.every_arm, *own) for own in file.arms.values()])
    conditions = assignment.conditions_of(file.assign, scenario, file.seeds[0])
    named = {step.claim for own in (file.every_arm, *file.arms.values()) for step in own if step.claim}
    faults = Faults(str(path))
    with user_code.leaving_no_trace(), _stage(scenario, conditions, plugins, bundle, path) as town:
        rehearsal = Rehearsal(town, seconds, file.assign, conditions, {*known, *named})
        subgroups = _subgroups(file, town, rehearsal, faults, warnings.append)
        is_offline = not all(models.values())
        steps = {arm: _steps(file, arm, known, rehearsal, faults, is_offline=is_offline) for arm in file.arms}
        surveys = _surveys(file, known, rehearsal, faults, is_offline=is_offline)
        groups = groups_by_arm(file, rehearsal, faults, is_offline=is_offline)
    faults.refuse_if_any()
    humans = real_answers_of(file, scenario, path, warnings.append)
    for written, settled in zip(file.surveys, surveys, strict=True):
        if assumption := meaning.assumption_in(written, settled, known):
            warnings.append(assumption)
    shared = {"rules": RULES, "scenario": scenario.as_data(), "seconds": seconds, "assign": file.assign}
    shared |= {"surveys": surveys, "mind": _mind(file), "plugins": plugins}
    arms = {
        arm: Arm.model_validate(shared | {"interventions": own, "groups": groups[arm]}) for arm, own in steps.items()
    }
    warnings += unused_factors(arms.values(), scenario, is_offline=is_offline)
    tasks = [
        Task("town", name, arm, None, None, {SETTING: design.model_dump(mode="json", exclude_defaults=True)}, bundle)
        for arm, design in arms.items()
    ]
    # Arms come last, so that an experiment that is stopped early has whole pairs.
    trials = [Trial(task, agent, seed) for agent in agents for seed in file.seeds for task in tasks]
    file = file.model_copy(update={"budget": _budget(file, [config for config in models.values() if config])})
    notes = [columns_shown(scenario)] if file.people else []
    warnings = list(dict.fromkeys(warnings))  # `people` and `humans` may read one file
    return ExperimentPlan(name, file, scenario, arms, agents, subgroups, trials, humans, warnings, notes)


def _models(file: ExperimentFile, chosen: ModelConfig | Literal["offline"] | None) -> dict[str, ModelConfig | None]:
    """Gives each model by its name in the tables. None is the offline mind."""
    if file.models and not chosen:
        return {name: mind.model for name, mind in file.models.items()}
    model = chosen or file.mind.model
    return {model.label: model} if isinstance(model, ModelConfig) else {f"{OFFLINE} rules": None}


def _mind(file: ExperimentFile) -> MindSettings:
    """Gives the mind's settings less its model. Unless the file says so, no rule decides in a model's place."""
    given = next((mind for mind in file.models.values() if mind.model), file.mind)
    settings: dict[str, object] = {"rules_stand_in": False, "requests_per_hour": REQUESTS_PER_HOUR}
    if not file.hours:
        settings |= {"plans": False, "reflections": False}
    own = {key: getattr(file.mind, key) for key in file.mind.model_fields_set}
    return given.model_copy(update=settings | own | {"model": None})


def _budget(file: ExperimentFile, models: list[ModelConfig]) -> BudgetSpec:
    """Makes the models' own caps, such as OpenAI's by default, hold for the whole experiment."""
    requests = [model.max_requests for model in models if model.max_requests is not None]
    tokens = [model.max_total_tokens for model in models if model.max_total_tokens is not None]
    caps = {"requests": min(requests, default=None), "tokens": min(tokens, default=None)}
    return BudgetSpec(**caps | file.budget.model_dump(exclude_none=True))


def _with_times(file: ExperimentFile, start: int, seconds: int) -> ExperimentFile:
    """Puts an intervention that has no time at the start, and such a survey or group at the end."""

    def timed(steps: tuple[Intervention, ...]) -> tuple[Intervention, ...]:
        return tuple(step.model_copy(update={"at": step.at or clock.in_words(start)}) for step in steps)

    end = (clock.in_words(start + seconds),)
    surveys = tuple(survey.model_copy(update={"at": survey.at or end}) for survey in file.surveys)
    arms = {arm: timed(steps) for arm, steps in file.arms.items()}
    groups = tuple(group.model_copy(update={"at": group.at or end[0]}) for group in file.groups)
    asked = {"surveys": surveys, "groups": groups}
    return file.model_copy(update={"every_arm": timed(file.every_arm), "arms": arms, **asked})


def _stage(
    scenario: Scenario, conditions: assignment.Conditions, plugins: tuple[str, ...], bundle: Bundle | None, path: Path
) -> Town:
    with blamed(str(path)):
        references = plugins_under(bundle.root if bundle else None, plugins)
        return Town(None, assignment.with_conditions(scenario, conditions), plugins=references)


def _subgroups(
    file: ExperimentFile, town: Town, rehearsal: Rehearsal, faults: Faults, warn: Callable[[str], None]
) -> Subgroups:
    subgroups: Subgroups = {}
    for name, expression in file.by.items():
        with faults.at("by"):
            if expression:
                rehearsal.fixed_expression(expression)
            if expression or name not in file.assign:
                subgroups |= subgroups_of(town, name, expression, warn)
    return subgroups


def _steps(
    file: ExperimentFile,
    arm: str,
    known: dict[str, meaning.Claim],
    rehearsal: Rehearsal,
    faults: Faults,
    *,
    is_offline: bool,
) -> list[Intervention]:
    """Gives an arm's interventions, settled and in the order of time."""
    sections = {"every_arm": file.every_arm, f"arms.{arm}": file.arms[arm]}
    placed = [(f"{section}.{number}", step) for section, own in sections.items() for number, step in enumerate(own)]
    settled: list[Intervention] = []
    for where, step in sorted(placed, key=lambda entry: clock.seconds_at(entry[1].at or "")):
        with faults.at(where):
            settled.append(rehearsal.intervention(meaning.with_stance(step, known, settled if is_offline else ())))
    return settled


def _surveys(
    file: ExperimentFile, known: dict[str, meaning.Claim], rehearsal: Rehearsal, faults: Faults, *, is_offline: bool
) -> list[Survey]:
    settled = []
    for survey in file.surveys:
        with faults.at(f"the survey {survey.id}"):
            settled.append(meaning.with_answers(rehearsal.survey(survey), known, is_offline=is_offline))
    for action in file.actions:
        with faults.at(f"the action {action.id}"):
            for text in action.expressions:
                rehearsal.expression(text)
    return settled


def _plugins(file: ExperimentFile, folder: Path) -> tuple[tuple[str, ...], Bundle | None]:
    """Gathers the plug-ins.

    Those in files are named from their bundle's root, so that the same names hold on any worker.
    """
    files = {
        plugin: (folder / Path(name).expanduser()).resolve()
        for plugin in file.plugins
        if (name := user_code.file_in(plugin))
    }
    if not files:
        return file.plugins, None
    bundle = Bundle.of_code(list(files.values()))
    moved = {plugin: f"{path.relative_to(bundle.root)}:{plugin.rpartition(':')[2]}" for plugin, path in files.items()}
    return tuple(moved.get(plugin, plugin) for plugin in file.plugins), bundle


def _agent(name: str, model: ModelConfig | None, label: str | None, folder: Path) -> Agent:
    if not model:
        return Agent(name, AgentSpec(baseline="rules"))
    if model.backend != "python":
        uncapped = model.model_copy(update={"max_requests": None, "max_total_tokens": None})
        return Agent(name, AgentSpec(model=uncapped, checkpoint_label=label))
    agent = agent_of(name, AgentSpec(python=model.model, checkpoint_label=label), folder)
    user_code.load(agent.reference("python"))
    return agent
