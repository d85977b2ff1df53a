"""Tries each part of an experiment on a town that is then thrown away, so that a bad file is refused at once."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

from simyard.errors import SimyardError, did_you_mean
from simyard.town.experiments import assignment
from simyard.town.experiments.assignment import Conditions
from simyard.town.experiments.design import Factor, Intervention, Selection, Survey
from simyard.town.experiments.groups.design import Group
from simyard.town.experiments.groups.rehearsal import rehearse
from simyard.town.experiments.vignettes import worded_for
from simyard.town.scenario.checks import unknown_names
from simyard.town.session import Town
from simyard.town.state import clock
from simyard.town.state.expressions import claims_in, names_in
from simyard.town.state.scenario import OwnState

MAX_FAULTS = 10


class Faults:
    """Gathers what is wrong with a file, so that one message names it all."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._found: dict[str, None] = {}

    @contextmanager
    def at(self, where: str) -> Iterator[None]:
        try:
            yield
        except SimyardError as error:
            self._found[f"{self._source}: {where}: {error}"] = None

    def refuse_if_any(self) -> None:
        if self._found:
            raise SimyardError("\n".join(list(self._found)[:MAX_FAULTS]))


class Rehearsal:
    """Checks the parts of a file against one town, whose residents have their `conditions`."""

    def __init__(
        self, town: Town, seconds: int, factors: Mapping[str, Factor], conditions: Conditions, claims: Collection[str]
    ) -> None:
        self._town = town
        self._seconds = seconds
        self._factors = factors
        self._conditions = conditions
        self._claims = {*claims, *town.world.facts}
        scenario = town.setting.scenario
        state = {whose: town.plugins.starting(whose) | getattr(scenario.state, whose) for whose in ("me", "town")}
        self._with_plugins = scenario.model_copy(update={"state": OwnState.model_construct(**state)})

    def intervention(self, step: Intervention) -> Intervention:
        """Carries an intervention out, and gives it with its selection settled."""
        self.moment(step.at or "")
        who = step.tell and self.selection(step.tell)
        hearers = None
        if who and not who.is_everyone:
            hearers = [person.id for person in assignment.eligible(self._town, who, self._conditions)[:1]]
        for command in step.commands(hearers):
            self._town.command(None, **command)
        return step.model_copy(update={"tell": who})

    def survey(self, survey: Survey) -> Survey:
        """Words a survey for everyone whom it is for, and gives it with its selection settled."""
        for moment in survey.at:
            self.moment(moment)
        self.expression(survey.rule or "0")
        if survey.claim:
            self._claim(survey.claim)
        who = survey.who and self.selection(survey.who)
        for question in (question for question in survey.questions if "{" in question):
            for person in assignment.eligible(self._town, who, self._conditions):
                worded_for(self._town.setting.personas[person.id], question, self._factors, self._conditions)
        return survey.model_copy(update={"who": who})

    def group(self, group: Group, *, is_offline: bool) -> Group:
        """Plays one game of a group, and gives the group with its selection settled."""
        self.moment(group.at or "")
        for text in (*(role.where for role in group.roles), *(step.rule for step in group.steps)):
            self.expression(text or "0")
        group = group.model_copy(update={"who": group.who and self.selection(group.who)})
        rehearse(self._town, group, self._conditions, is_offline=is_offline)
        return group

    def selection(self, who: Selection) -> Selection:
        """Checks a selection, and gives it with its blocks under their columns' names."""
        self.expression(who.where or "0")
        if who.condition:
            owners = [name for name, factor in self._factors.items() if who.condition in factor.conditions]
            if not owners:
                known = (condition for factor in self._factors.values() for condition in factor.conditions)
                raise SimyardError(f"`assign` has no condition {who.condition}; {did_you_mean(who.condition, known)}")
            if len(owners) > 1:
                cure = f"write `where: \"me.{owners[0]} == '{who.condition}'\"`"
                raise SimyardError(f"{' and '.join(owners)} both have a condition {who.condition}; {cure}")
        people = assignment.eligible(self._town, who, self._conditions)
        if who.count and who.count > len(people) and not who.where:
            raise SimyardError(f"`count` is {who.count:,}, and there are only {len(people):,} to draw from")
        residents = self._town.setting.scenario.residents
        return who.model_copy(update={"block": tuple(assignment.column_called(name, residents) for name in who.block)})

    def expression(self, text: str) -> None:
        for fault in unknown_names(self._with_plugins, text):
            raise SimyardError(fault)
        for claim in claims_in(text):
            self._claim(claim)

    def _claim(self, claim: str) -> None:
        if claim not in self._claims:
            cure = did_you_mean(claim, self._claims) if self._claims else "give a `tell` or an `announce` that `claim`"
            raise SimyardError(f"no `claim` and no `news` has the id {claim}; {cure}")

    def fixed_expression(self, text: str) -> None:
        """Checks an expression that is worked out once for all seeds."""
        self.expression(text)
        for _, name in names_in(text):
            if name in self._factors or name == "leaning":
                raise SimyardError(f"me.{name} differs from seed to seed; use columns, or name a factor on its own")

    def moment(self, moment: str) -> None:
        start = self._town.world.now
        if not start <= clock.seconds_at(moment) <= start + self._seconds:
            span = f"{clock.in_words(start)} to {clock.in_words(start + self._seconds)}"
            advice = 'change `hours`, or write "day 2 07:00"' if self._seconds else "give `hours`, or leave out `at`"
            raise SimyardError(f"{moment} is outside the experiment, which runs from {span}; {advice}")
