"""Turns an experiment file into its trials, and refuses a bad one before any of them runs."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from simyard.config import user_code
from simyard.config.settings import check
from simyard.config.yaml_reader import read_yaml
from simyard.errors import SimyardError, did_you_mean
from simyard.evals.file import MAX_TRIALS, BudgetSpec, Limits, Name, Numbers
from simyard.evals.plan import agent_of, blamed
from simyard.models import ModelConfig
from simyard.town.experiments.design import Arm, Intervention, Survey
from simyard.town.experiments.trial import SETTING, plugins_under
from simyard.town.minds.settings import MindSettings, TownMind
from simyard.town.play.opening import scenario_of
from simyard.town.scenario.checks import unknown_names
from simyard.town.scenario.files import scenario_from
from simyard.town.scenario.generate.settlement import town_for
from simyard.town.scenario.people_file import read_people
from simyard.town.session import Town
from simyard.town.state import clock
from simyard.town.state.clock import HOUR, MINUTE, seconds_at
from simyard.town.state.expressions import claims_in
from simyard.town.state.rows import RULES
from simyard.town.state.scenario import News, OwnAction, OwnState, Scenario
from simyard.worlds.agents import AgentSpec, CheckpointLabel
from simyard.worlds.bundles import Bundle
from simyard.worlds.trials import Agent, Task, Trial

MAX_HOURS, MAX_ARMS, MAX_INTERVENTIONS, MAX_SURVEYS = 24 * 365, 50, 500, 100
Interventions = Annotated[
    tuple[Intervention, ...], BeforeValidator(lambda value: value or ()), Field(max_length=MAX_INTERVENTIONS)
]


class ExperimentFile(Limits):
    """docs/town/experiments.md explains each key."""

    version: Literal[1] = 1
    name: Name | None = None
    scenario: str | None = None
    people: str | None = None
    residents: int | None = None
    news: tuple[News, ...] = ()
    state: OwnState = OwnState()
    actions: tuple[OwnAction, ...] = ()
    plugins: tuple[str, ...] = ()
    mind: TownMind = MindSettings()
    checkpoint_label: CheckpointLabel = None
    hours: float = Field(gt=0, le=MAX_HOURS)
    seeds: Numbers = (0,)
    every_arm: Interventions = ()
    arms: dict[Name, Interventions] = Field(min_length=1, max_length=MAX_ARMS)  # the first is the control
    surveys: tuple[Survey, ...] = Field((), max_length=MAX_SURVEYS)
    timeout_s: float = Field(86_400, gt=0, le=604_800)

    @model_validator(mode="after")
    def _is_clear(self) -> Self:
        if self.people and (self.scenario or self.residents):
            raise ValueError("`people` makes a town of its own, so leave out `scenario` and `residents`")
        for key, count in Counter(survey.id for survey in self.surveys).items():
            if count > 1:
                raise ValueError(f"two surveys have the id {key}")
        if len(self.arms) * len(self.seeds) > MAX_TRIALS:
            raise ValueError(f"the file is past the limit of {MAX_TRIALS:,} runs")
        return self


@dataclass(frozen=True)
class ExperimentPlan:
    name: str
    file: ExperimentFile
    scenario: Scenario
    trials: list[Trial]


def read_plan(path: Path, model: ModelConfig | None = None) -> ExperimentPlan:
    """Reads and checks an experiment. `model` takes the place of the file's."""
    file = check(ExperimentFile, read_yaml(path), str(path))
    name = file.name or path.stem
    model = model or file.mind.model
    scenario = _scenario(file, path)
    seconds = max(1, round(file.hours * HOUR / MINUTE)) * MINUTE
    plugins, bundle = _plugins(file, path.parent)
    with blamed(str(path)), user_code.leaving_no_trace():
        _rehearse(file, scenario, seconds, plugins_under(bundle.root if bundle else None, plugins))
        agent = _agent(model, file.checkpoint_label, path.parent)
    mind = file.mind.model_copy(update={"model": None})
    shared = {"rules": RULES, "scenario": scenario.as_data(), "seconds": seconds, "mind": mind, "plugins": plugins}
    tasks = []
    for arm, own in file.arms.items():
        design = Arm.model_validate(shared | {"interventions": (*file.every_arm, *own), "surveys": file.surveys})
        settings = {SETTING: design.model_dump(mode="json", exclude_defaults=True)}
        tasks.append(Task("town", name, arm, None, None, settings, bundle))
    if model:  # a model's own caps, such as OpenAI's by default, hold for the whole experiment
        caps = {"requests": model.max_requests, "tokens": model.max_total_tokens}
        file = file.model_copy(update={"budget": BudgetSpec(**caps | file.budget.model_dump(exclude_none=True))})
    # Arms come last, so that an experiment that is stopped early has whole pairs.
    return ExperimentPlan(name, file, scenario, [Trial(task, agent, seed) for seed in file.seeds for task in tasks])


def _scenario(file: ExperimentFile, path: Path) -> Scenario:
    if file.people:
        base = town_for(read_people(path.parent / Path(file.people).expanduser()))
    else:
        base = scenario_of(path.parent / Path(file.scenario).expanduser() if file.scenario else None, file.residents)
    if not (file.news or file.actions or file.state != OwnState()):
        return base
    state = OwnState(town=base.state.town | file.state.town, me=base.state.me | file.state.me)
    added = {"news": (*file.news, *base.news), "actions": (*file.actions, *base.actions), "state": state}
    return scenario_from(base.model_copy(update=added).as_data(), str(path))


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


def _agent(model: ModelConfig | None, label: str | None, folder: Path) -> Agent:
    if not model:
        return Agent("offline rules", AgentSpec(baseline="rules"))
    if model.backend != "python":
        uncapped = model.model_copy(update={"max_requests": None, "max_total_tokens": None})
        return Agent(model.label, AgentSpec(model=uncapped, checkpoint_label=label))
    agent = agent_of(model.label, AgentSpec(python=model.model, checkpoint_label=label), folder)
    user_code.load(agent.reference("python"))
    return agent


def _rehearse(file: ExperimentFile, scenario: Scenario, seconds: int, plugins: list[str]) -> None:
    """Gives every command to a town that is then thrown away."""
    with Town(None, scenario, plugins=plugins) as town:
        start = town.world.now
        lists = {"every_arm": file.every_arm} | {f"arms.{name}": steps for name, steps in file.arms.items()}
        for section, interventions in lists.items():
            for number, intervention in enumerate(interventions):
                with blamed(f"{section}.{number}"):
                    _require_within(intervention.at, start, seconds)
                    for command in intervention.commands():
                        town.command(None, **command)
        state = {whose: town.plugins.starting(whose) | getattr(scenario.state, whose) for whose in ("me", "town")}
        with_plugins = scenario.model_copy(update={"state": OwnState.model_construct(**state)})
        for survey in file.surveys:
            with blamed(f"the survey {survey.id}"):
                for moment in survey.at:
                    _require_within(moment, start, seconds)
                for fault in unknown_names(with_plugins, survey.rule or "0"):
                    raise SimyardError(fault)
        rules = [survey.rule for survey in file.surveys if survey.rule]
        rules += [text for action in file.actions for text in action.expressions]
        for claim in (claim for rule in rules for claim in claims_in(rule) if claim not in town.world.facts):
            raise SimyardError(f"no `claim` and no `news` has the id {claim}; {did_you_mean(claim, town.world.facts)}")


def _require_within(moment: str, start: int, seconds: int) -> None:
    if not start <= seconds_at(moment) <= start + seconds:
        span = f"{clock.in_words(start)} to {clock.in_words(start + seconds)}"
        advice = 'change `hours`, or write "day 2 07:00"'
        raise SimyardError(f"{moment} is outside the experiment, which runs from {span}; {advice}")
