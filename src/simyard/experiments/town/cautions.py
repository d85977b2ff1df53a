"""Warns of whatever makes an experiment's results less than they seem."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from scipy.stats import binomtest

from simyard.experiments.town.group_sections import group_warnings
from simyard.experiments.town.plan import ExperimentPlan
from simyard.experiments.town.rows import ExperimentTables
from simyard.town.experiments.measurements import BETWEEN_CHOICES

MAX_MESSAGES = 5
ORDER_ALPHA = 0.001  # strict, since each survey and model is tested, and nobody asked for the test


def warnings_of(plan: ExperimentPlan, tables: ExperimentTables) -> Iterator[str]:
    runs = tables["runs"]
    planned = len(plan.trials)
    finished = [run for run in runs if run["status"] == "finished"]
    yield from plan.warnings
    if missing := planned - len(runs):
        yield f"{missing} of {planned} runs are still to do; the same command does them"
    if errors := len(runs) - len(finished):
        yield f"{errors} of {planned} runs ended in an error, and are in no table; --retry-errors runs them again"
    yield from list(dict.fromkeys(run["message"] for run in runs if run["message"]))[:MAX_MESSAGES]
    if finished:
        yield from _unanswered(plan, tables)
    if fallbacks := sum(run["fallbacks"] for run in finished):
        decisions = sum(run["decisions"] for run in finished)
        yield f"rules stood in for the model in {fallbacks:,} of {decisions:,} decisions, {_left_to_rules(plan)}"
    if unmade := sum(run["unmade"] for run in finished):
        advice = "if the residents' requests ran out, raise `mind.requests_per_hour`"
        yield f"the model left {unmade:,} decisions unmade, and no rule made them; {advice}"
    if len(plan.offline_minds) == len(plan.agents) and any(survey.wordings for survey in plan.file.surveys):
        yield "the offline mind reads no wording, so `wordings` show nothing until a model answers"
    yield from _off_scale(tables)
    yield from group_warnings(plan.file.groups, tables)
    yield from _order_effects(plan, tables)


def _left_to_rules(plan: ExperimentPlan) -> str:
    """Says which kinds of decision rules may make in a model's place."""
    mind = next(iter(plan.arms.values())).mind
    if mind.rules_stand_in:
        return "which may include beliefs, since `mind.rules_stand_in` is on; no answer is among them"
    kinds = ["small talk", *["plans"] * mind.plans, *["reflections"] * mind.reflections]
    return f"all of them {' or '.join(kinds)}; no belief or answer is among them"


def _off_scale(tables: ExperimentTables) -> Iterator[str]:
    asked = Counter(row["survey"] for row in tables["answers"])
    moved = Counter(row["survey"] for row in tables["answers"] if row.get("off_scale") is not None)
    for measure, count in moved.items():
        yield (
            f"the rule of {measure} gave a value outside its scale for {count:,} of {asked[measure]:,} answers, "
            "so those are the scale's nearer end; answers.csv has the values, as off_scale"
        )


def _unanswered(plan: ExperimentPlan, tables: ExperimentTables) -> Iterator[str]:
    answers = tables["answers"]
    if missing := sum(row["answer"] is None for row in answers):
        yield f"{missing:,} of {len(answers):,} survey answers are missing; answers.csv says why"
    asked = {row["survey"] for row in answers}
    answered = {row["survey"] for row in answers if row["answer"] is not None}
    for survey in plan.file.surveys:
        if survey.id not in answered:
            why = "nobody gave a usable answer to" if survey.id in asked else "nobody fits the `who` of"
            yield f"{why} the survey {survey.id}, so it has no effects"
    heard = {(row["arm"], row["claim"]) for row in tables["tellings"] if not row["speaker"]}
    for arm in dict.fromkeys(run["arm"] for run in tables["runs"] if run["status"] == "finished"):
        for claim in dict.fromkeys(step.claim for step in plan.arms[arm].interventions if step.claim):
            if (arm, claim) not in heard:
                yield f"nobody was told of {claim} in the arm {arm}, since nobody fits its `tell`"


def _order_effects(plan: ExperimentPlan, tables: ExperimentTables) -> Iterator[str]:
    """Finds models that favour whichever choice is shown first, or last."""
    forms = plan.file.forms()
    places = defaultdict[tuple[str, str], dict[tuple[int, str], int]](dict)
    for row in tables["answers"]:
        form = forms[row["survey"]]
        order = row["order"].split(BETWEEN_CHOICES)
        if form.shuffle == "all" and row["answer"] in order:
            # A resident sees one order in every arm and wave of a seed, and so counts once.
            places[row["model"], row["survey"]].setdefault((row["seed"], row["resident"]), order.index(row["answer"]))
    for (model, survey), chosen in places.items():
        choices = len(forms[survey].choices)
        for name, place in (("first", 0), ("last", choices - 1)):
            count = list(chosen.values()).count(place)
            if binomtest(count, len(chosen), 1 / choices, alternative="greater").pvalue < ORDER_ALPHA:
                yield (
                    f"in the survey {survey}, {model} picked the choice shown {name} {count:,} of {len(chosen):,} "
                    "times, so its answers follow the order of the choices"
                )
