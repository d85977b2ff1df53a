"""Where real people's answers to one measure are, as an experiment file says it under `humans`."""

from typing import Annotated

from pydantic import Field

from simyard.config.settings import Settings
from simyard.town.experiments.design import Moment, as_list
from simyard.town.experiments.forms import Choice
from simyard.town.state.scenario import Name, Text

ARM = "arm"
MAX_CODES = 200
Cells = Annotated[tuple[Choice, ...], as_list, Field(max_length=MAX_CODES)]
Codes = Annotated[dict[Choice, Choice], Field(max_length=MAX_CODES)]  # what a cell stands for in the study


class ConditionColumn(Settings):
    """The column that says which condition each person was in."""

    column: Name
    factor: Name | None = None  # a key of `assign`, a column of the residents, or "arm"
    codes: Codes = Field(default_factory=dict)


class HumanAnswers(Settings):
    """Real answers to a survey, or real moves in a game. docs/town/humans.md explains each key."""

    measure: Name
    file: str | None = None  # with none, `column` is a hidden column of the people's file
    column: Name
    only: dict[Name, Cells] = Field(default_factory=dict)
    missing: Cells = ()
    codes: Codes = Field(default_factory=dict)
    conditions: ConditionColumn | None = None
    arm: Name | None = None
    at: Moment | None = None
    round: int | None = Field(None, ge=1)
    credit: Text | None = None
