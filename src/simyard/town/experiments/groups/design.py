"""A meeting or a game, as an experiment file describes it. docs/town/groups.md has the keys."""

import re
from collections import Counter
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from simyard.config.settings import Settings, check
from simyard.errors import SimyardError, did_you_mean
from simyard.town.experiments.design import EVERYONE, Moment, Who, as_list
from simyard.town.experiments.forms import Form
from simyard.town.state.expressions import Expression, expression_over
from simyard.town.state.scenario import Identifier, Name, Values
from simyard.town.state.values import Value

NOBODY, PAYOFF = "nobody", "payoff"
MAX_SIZE, MAX_ROLES, MAX_ROUNDS, MAX_STEPS, MAX_MOVES, MAX_TEXT_CHARS = 100, 20, 100, 30, 2000, 4000
FIELD = re.compile(r"\{(\w+)\}")
_ANY_NUMBER = Form(number=True)

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TEXT_CHARS)]
Roles = Annotated[tuple[Name, ...], as_list, Field(min_length=1, max_length=MAX_ROLES)]
# What the group itself works out reads no resident, so it can show no hidden column, and replays with no town.
if TYPE_CHECKING:
    GroupExpression = str
    MemberExpression = str
else:
    GroupExpression = expression_over("group")
    MemberExpression = expression_over("me", "town", "group")


class Role(Settings):
    """A part that some members play."""

    id: Name
    count: int = Field(1, ge=1, le=MAX_SIZE)
    where: Expression | None = None  # who may play it
    brief: Text | None = None  # only this role sees it
    payoff: GroupExpression | None = None  # for each round
    feedback: Text | None = None  # tells a member their payoff; without it, they are not told


class Step(Form):
    """One part of a round: members speak or choose, or the group works out a result."""

    id: Identifier
    role: Roles = (EVERYONE,)
    ask: Text | None = None
    result: GroupExpression | None = None
    when: GroupExpression | None = None
    seen_by: Roles = (EVERYONE,)
    shown_as: Text | None = None
    rule: MemberExpression | None = None  # how the offline mind moves

    @model_validator(mode="after")
    def _asks_or_works_out(self) -> Self:
        if bool(self.ask) == bool(self.result):
            raise ValueError("give `ask`, for a move by members, or `result`, for something to work out")
        if self.result and (self.rule or self.scale or self.role != (EVERYONE,)):
            raise ValueError("nobody makes a `result`, so leave out `role`, `rule` and `scale`")
        return self

    @property
    def kind(self) -> Literal["speech", "choice", "result"]:
        if self.result:
            return "result"
        return "choice" if self.choices or self.scale or self.number else "speech"

    def is_for(self, role: Role) -> bool:
        return EVERYONE in self.role or role.id in self.role

    def is_seen_by(self, role: Role) -> bool:
        return EVERYONE in self.seen_by or role.id in self.seen_by


class Group(Settings):
    """Residents are dealt into groups with these roles, and each group goes through the steps in every round."""

    id: Identifier
    at: Moment | None = None
    who: Who | None = None
    roles: tuple[Role, ...] = Field(min_length=1, max_length=MAX_ROLES)
    names: bool = False  # whether members know each other by name
    values: Values = Field(default_factory=dict)
    instructions: Text | None = None
    rounds: int = Field(1, ge=1, le=MAX_ROUNDS)
    steps: tuple[Step, ...] = Field(min_length=1, max_length=MAX_STEPS)
    by_arm: dict[Name, dict[str, Any]] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _is_within_limits(self) -> Self:
        if len(self.seats) > MAX_SIZE:
            raise ValueError(f"a group is past the limit of {MAX_SIZE} members")
        if len(self.seats) * self.rounds * len(self.steps) > MAX_MOVES:
            raise ValueError(f"members times rounds times steps is past the limit of {MAX_MOVES:,}")
        for key, count in Counter(role.id for role in self.roles).items():
            if count > 1 or key in (EVERYONE, NOBODY):
                raise ValueError(f"the name {key} is taken; give that role another id")
        return self

    @property
    def seats(self) -> list[Role]:
        """The role of each member, in the order of speaking."""
        return [role for role in self.roles for _ in range(role.count)]

    def values_for(self, seat: int | None, round: int) -> dict[str, Value]:
        """Gives what a text can name in braces, and an expression as group.NAME."""
        seats = self.seats
        role = "" if seat is None else seats[seat].id
        return self.values | {"size": len(seats), "round": round, "rounds": self.rounds, "role": role}

    def in_arm(self, arm: str) -> "Group":
        """Gives the group as this arm plays it. The arm's `values` join the group's, and any other key replaces."""
        changes = self.by_arm.get(arm, {})
        shared = self.model_dump(exclude={"by_arm"}, exclude_defaults=True)
        changed = check(Group, shared | changes, f"by_arm.{arm}")
        if changed.id != self.id or changed.by_arm:
            raise SimyardError(f"by_arm.{arm}: an arm cannot change `id` or `by_arm`")
        for name in (name for name in changed.values if name not in self.values):
            raise SimyardError(f"by_arm.{arm}: the group's `values` has no {name}; {did_you_mean(name, self.values)}")
        return changed.model_copy(update={"values": self.values | changed.values})

    def measure_of(self, step: str, role: Role | None = None) -> str:
        """Names a step's answers in the tables. Where there are several roles, each has a payoff of its own."""
        return f"{self.id}.{step}" + (f".{role.id}" if step == PAYOFF and role and len(self.roles) > 1 else "")

    def forms(self) -> dict[str, Form]:
        """Gives the form of each measure in any arm: every choice, result and payoff."""
        forms = self._own_forms()
        for arm in self.by_arm:
            for measure, form in self.in_arm(arm)._own_forms().items():
                other = forms.setdefault(measure, form)
                if form.choices != other.choices:
                    raise SimyardError(f"by_arm.{arm}: {measure} has other choices here; give that step another id")
                if form.points != other.points:
                    forms[measure] = _ANY_NUMBER
        return forms

    def _own_forms(self) -> dict[str, Form]:
        steps = (step for step in self.steps if step.kind != "speech")
        forms = {self.measure_of(step.id): step if step.options else _ANY_NUMBER for step in steps}
        return forms | {self.measure_of(PAYOFF, role): _ANY_NUMBER for role in self.roles if role.payoff}
