"""Finds the factors that are dealt to residents and that nothing then reads."""

from collections.abc import Collection, Iterator

from simyard.town.experiments.arm import Arm
from simyard.town.experiments.vignettes import parts_in
from simyard.town.state.expressions import names_in
from simyard.town.state.scenario import Scenario


def unused_factors(arms: Collection[Arm], scenario: Scenario, *, is_offline: bool) -> Iterator[str]:
    """Warns of each factor that no arm reads. A plug-in may read any, and a model reads no `rule`."""
    first = next(iter(arms))
    if first.plugins:
        return
    read = {name for arm in arms for name in _names_read(arm, scenario, is_offline=is_offline)}
    readers = "question, intervention or rule" if is_offline else "question or intervention"
    for name in (name for name in first.assign if name not in read):
        cure = f"write {{{name}}} in a question"
        yield f"the factor {name} reaches no {readers}, so its conditions differ only by chance; {cure}"


def _names_read(arm: Arm, scenario: Scenario, *, is_offline: bool) -> Iterator[str]:
    for survey in arm.surveys:
        for question in survey.questions:
            yield from parts_in(question)
    expressions: list[str | None] = [text for action in scenario.actions for text in action.expressions]
    expressions += [role.where for group in arm.groups for role in group.roles]
    if is_offline:
        expressions += [survey.rule for survey in arm.surveys]
        expressions += [step.rule for group in arm.groups for step in group.steps]
    selections = [step.tell for step in arm.interventions]
    selections += [survey.who for survey in arm.surveys] + [group.who for group in arm.groups]
    for who in filter(None, selections):
        expressions.append(who.where)
        yield from (name for name, factor in arm.assign.items() if who.condition in factor.conditions)
    for text in filter(None, expressions):
        yield from (name for subject, name in names_in(text) if subject == "me")
