"""Estimates the tokens and the money that an experiment's runs would take, with no model."""

import json
import math
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from simyard.experiments.town.file import Price
from simyard.experiments.town.plan import ExperimentPlan
from simyard.experiments.town.rows import Cost
from simyard.town.experiments import asking, assignment
from simyard.town.experiments.arm import most_answers, most_moves, most_thoughts
from simyard.town.experiments.design import Survey
from simyard.town.experiments.forms import Form
from simyard.town.experiments.groups.design import Group, Step
from simyard.town.experiments.vignettes import worded_for
from simyard.town.session import Town
from simyard.worlds.trials import Trial

SAMPLED = 50  # residents, whose prompts stand for all
BYTES_PER_TOKEN = 4
# In tokens: what a prompt has beside the persona and the question, and what comes back.
SCHEMA, MEMORIES_AND_NEWS, TOWN_TASK = 55, 150, 200
CLOSED_ANSWER, OPEN_ANSWER, TOWN_REPLY = 10, 60, 60


def costs_of(plan: ExperimentPlan, pending: Sequence[Trial], price: Price | None) -> dict[str, Cost]:
    """Gives the cost of each model. A survey's prompt is measured, and one of town life is taken at a usual size."""
    runs = Counter(
        (trial.agent.name, trial.task.name) for trial in pending if trial.agent.name not in plan.offline_minds
    )
    if not runs:
        return {}
    persona, surveys = _prompt_sizes(plan)
    inputs, outputs = Counter[str](), Counter[str]()
    for (model, name), count in runs.items():
        arm = plan.arms[name]
        inputs[model] += count * most_thoughts(arm) * (persona + MEMORIES_AND_NEWS + TOWN_TASK)
        outputs[model] += count * most_thoughts(arm) * TOWN_REPLY
        # Whatever is told is in a prompt twice: as a memory, and as news.
        told = sum(2 * _tokens(step.words) for step in arm.interventions if step.words)
        for survey in arm.surveys:
            answers = count * most_answers(arm, survey)
            inputs[model] += answers * (surveys[survey.id] + told + MEMORIES_AND_NEWS * bool(arm.seconds))
            outputs[model] += answers * (CLOSED_ANSWER if survey.choices or survey.is_numeric else OPEN_ANSWER)
        for group in arm.groups:
            for step in group.steps:
                moves = count * most_moves(arm, group, step)
                prompt = persona + _move_size(group, step)
                inputs[model] += moves * (prompt + told + MEMORIES_AND_NEWS * bool(arm.seconds))
                outputs[model] += moves * (OPEN_ANSWER if step.kind == "speech" else CLOSED_ANSWER)
    return {
        model: Cost(
            input_tokens=inputs[model],
            output_tokens=outputs[model],
            money=round((inputs[model] * price.input + outputs[model] * price.output) / 1e6, 6) if price else None,
        )
        for model in inputs
    }


def _prompt_sizes(plan: ExperimentPlan) -> tuple[int, dict[str, int]]:
    """Gives the mean tokens of a prompt with no question, and of each survey's prompt, in the town as it starts."""
    factors = plan.file.assign
    conditions = assignment.conditions_of(factors, plan.scenario, plan.file.seeds[0])
    with Town(None, plan.scenario, mind=next(iter(plan.arms.values())).mind) as town:
        people = town.world.residents
        sample = people[:: math.ceil(len(people) / SAMPLED)]

        def size(question: str, form: Form) -> int:
            prompts = []
            for person in sample:
                persona = town.setting.personas[person.id]
                # A survey leaves out those who lack a value that it shows.
                whole = persona.model_copy(update={"attributes": dict.fromkeys(columns, "") | persona.attributes})
                text = worded_for(whole, question, factors, conditions)
                memories = asking.recalled(town, person, text)
                prompts.append(asking.plain_prompt(town, person, text, form.in_words(), memories))
            return round(fmean(map(_tokens, prompts))) + SCHEMA + _tokens(json.dumps(form.choices or [*form.points]))

        def mean_size(survey: Survey) -> int:
            return round(fmean(size(question, survey) for question in survey.questions))

        columns = {name for persona in plan.scenario.residents for name in persona.attributes}
        return size("", Form()), {survey.id: mean_size(survey) for survey in plan.file.surveys}


def _move_size(group: Group, step: Step) -> int:
    """Gives the tokens that a move adds to a prompt, with half of the game's lines seen."""
    brief = max(_tokens(role.brief or "") for role in group.roles)
    lines = (
        sum(map(other.is_for, group.seats)) * (OPEN_ANSWER if other.kind == "speech" else CLOSED_ANSWER)
        for other in group.steps
    )
    return _tokens(f"{group.instructions or ''} {step.ask}") + brief + group.rounds * sum(lines) // 2


def _tokens(text: str) -> int:
    return math.ceil(len(text.encode()) / BYTES_PER_TOKEN)
