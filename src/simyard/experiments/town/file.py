"""The experiment file, version 1. docs/town/experiments.md explains each key."""

from collections import Counter
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from simyard.config.settings import Settings
from simyard.errors import did_you_mean
from simyard.evals.file import MAX_TRIALS, Limits, Name, Numbers
from simyard.experiments.town.humans.spec import Cells, HumanAnswers
from simyard.town.experiments.design import Factors, Intervention, Survey, as_list
from simyard.town.experiments.forms import Form
from simyard.town.experiments.groups.design import Group
from simyard.town.minds.settings import MindSettings, TownMind
from simyard.town.state.expressions import Expression
from simyard.town.state.scenario import FeedSetting, News, OwnAction, OwnState
from simyard.worlds.agents import CheckpointLabel

MAX_HOURS, MAX_ARMS, MAX_INTERVENTIONS, MAX_SURVEYS, MAX_MODELS, MAX_SPLITS = 24 * 365, 50, 500, 100, 10, 10
OFFLINE = "offline"
Interventions = Annotated[
    tuple[Intervention, ...], BeforeValidator(lambda value: value or ()), Field(max_length=MAX_INTERVENTIONS)
]


def _as_mind(model: object) -> object:
    """Reads a model's settings, or its back end's name, as a mind's, so that it gets the town's defaults."""
    if model == OFFLINE:
        return {}
    return {"model": {"backend": model} if isinstance(model, str) else model}


NamedModel = Annotated[TownMind, BeforeValidator(_as_mind)]


def _as_splits(value: object) -> object:
    """Reads a column, an expression under a name, or a list of either, as names with their expressions if any."""
    splits: dict[object, object] = {}
    for entry in value if isinstance(value, list) else [value]:
        splits |= entry if isinstance(entry, dict) else {str(entry): None}
    return splits


class Price(Settings):
    """What a million tokens cost, in any currency."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)


class ExperimentFile(Limits):
    """What a user writes."""

    version: Literal[1] = 1
    name: Name | None = None
    scenario: str | None = None
    people: str | None = None
    residents: int | None = None
    hidden: Annotated[tuple[str, ...], as_list] = ()
    missing: Cells = ()  # codes such as -99, in the file of people
    news: tuple[News, ...] = ()
    feed: FeedSetting = None
    state: OwnState = OwnState()
    actions: tuple[OwnAction, ...] = ()
    plugins: tuple[str, ...] = ()
    mind: TownMind = MindSettings()
    models: dict[Name, NamedModel] = Field(default_factory=dict, max_length=MAX_MODELS)
    checkpoint_label: CheckpointLabel = None
    price: Price | None = None
    hours: float = Field(0, ge=0, le=MAX_HOURS)
    seeds: Numbers = (0,)
    assign: Factors = Field(default_factory=dict)
    every_arm: Interventions = ()
    # The first is the control.
    arms: dict[Name, Interventions] = Field({"control": ()}, min_length=1, max_length=MAX_ARMS)
    surveys: tuple[Survey, ...] = Field((), max_length=MAX_SURVEYS)
    groups: tuple[Group, ...] = Field((), max_length=MAX_SURVEYS)
    humans: tuple[HumanAnswers, ...] = Field((), max_length=MAX_SURVEYS)
    by: Annotated[dict[Name, Expression | None], BeforeValidator(_as_splits)] = Field({}, max_length=MAX_SPLITS)
    compare: tuple[tuple[Name, Name], ...] | None = Field(None, max_length=200)
    timeout_s: float = Field(86_400, gt=0, le=604_800)

    @model_validator(mode="after")
    def _is_clear(self) -> Self:
        if self.people and (self.scenario or self.residents):
            raise ValueError("`people` makes a town of its own, so leave out `scenario` and `residents`")
        if self.missing and not self.people:
            raise ValueError("`missing` goes with `people`")
        if self.models and self.mind.model:
            raise ValueError("`models` names every model, so move `mind.model` there")
        if not (self.hours or self.surveys or self.groups):
            raise ValueError("give `hours` of town life, `surveys` or `groups`")
        for key, count in Counter(survey.id for survey in self.surveys).items():
            if count > 1:
                raise ValueError(f"two surveys have the id {key}")
        for pair in self.compare or ():
            for arm in (arm for arm in pair if arm not in self.arms):
                raise ValueError(f"compare: there is no arm {arm}; {did_you_mean(arm, self.arms)}")
            if pair[0] == pair[1]:
                raise ValueError(f"compare: {pair[0]} is set against itself; name two arms")
        if len(self.arms) * len(self.seeds) * max(1, len(self.models)) > MAX_TRIALS:
            raise ValueError(f"the file is past the limit of {MAX_TRIALS:,} runs")
        return self

    def forms(self) -> dict[str, Form]:
        """Gives the form of each thing that is asked, by its id in the table of answers."""
        moves = {measure: form for group in self.groups for measure, form in group.forms().items()}
        return {survey.id: survey for survey in self.surveys} | moves
