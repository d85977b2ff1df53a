"""Says in a few sentences what an experiment found, and how each arm ended."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean

from simyard.experiments.town.effects import robustness
from simyard.experiments.town.effects.readings import GROUP, is_answered, is_share
from simyard.experiments.town.effects.table import SETTLED, who_decided
from simyard.experiments.town.humans.section import sentences_on
from simyard.experiments.town.plan import ExperimentPlan
from simyard.experiments.town.rows import ArmSummary, EffectRow, ExperimentTables, RobustnessRow
from simyard.experiments.town.tallies import Tally
from simyard.town.state.clock import seconds_at
from simyard.wording import counted

MAX_TOLD, MAX_IN_A_SUMMARY, MAX_CHOICES_TOLD = 4, 6, 5
SEEDS_TO_SETTLE = 6
_STANCES = {"heard": "had heard", "believes": "believed", "doubts": "doubted", "denies": "denied"}


def findings_of(plan: ExperimentPlan, tables: ExperimentTables) -> list[str]:
    """Gives the sentences with which the report and the terminal open."""
    finished = [run for run in tables["runs"] if run["status"] == "finished"]
    if not finished:
        return ["No run has finished, so nothing was found."]
    makers = (who_decided(own) for agent in plan.agents if (own := [r for r in finished if r["model"] == agent.name]))
    against_people = list(sentences_on(tables["agreement"]))[:MAX_IN_A_SUMMARY]
    return [*_sentences(plan, tables), *against_people, f"Who answered and decided: {'; '.join(makers)}."]


def _sentences(plan: ExperimentPlan, tables: ExperimentTables) -> Iterator[str]:
    effects = tables["effects"]
    measured = [row for row in effects if row["difference"] is not None]
    answered = [row for row in measured if is_answered(row["measure"])]
    if not (effects or plan.humans):
        yield "Nothing is compared, since that needs a number or a choice, in two arms or two conditions."
    elif not answered and any(is_answered(row["measure"]) for row in effects):
        yield "No question has answers on both sides of a comparison, so nothing is known of any effect on them."
    told = _headlines(plan, measured)
    if answered and told and not any(row["difference"] for row in answered):
        yield "No answer differed."
    settled = sum(row["verdict"] in SETTLED for row in measured)
    if told and not settled:
        yield "No difference is settled, which does not show that there is none."
    elif measured and not told:
        yield "No measure differed." if len(measured) == len(effects) else "No measure that has data differed."
    survival = {_effect_key(row): row for row in tables["robustness"]}
    for row in told:
        if row["verdict"] in SETTLED:
            parts = (_sentence(plan, row), _by_group(row, measured), _survival(survival.get(_effect_key(row))))
            yield " ".join(filter(None, parts))
        else:
            yield _sentence(plan, row)
    lacks_seeds = len(plan.file.seeds) < SEEDS_TO_SETTLE
    if lacks_seeds and any(row["unit"] == "town" and row["verdict"] not in SETTLED for row in told):
        yield f"Between arms a town is one observation, so even a large effect needs about {SEEDS_TO_SETTLE} seeds."


def _headlines(plan: ExperimentPlan, measured: list[EffectRow]) -> list[EffectRow]:
    """Picks the rows to tell of, with answers before all other measures."""
    contrasts = defaultdict(list)
    for row in (row for row in measured if row["difference"]):
        contrasts[row["arm"], row["against"], row["within"]].append(row)
    ranked = []
    for place, rows in enumerate(contrasts.values()):
        answers = [row for row in rows if is_answered(row["measure"])]
        others = [row for row in rows if not is_answered(row["measure"])]
        # That those who were told had heard is no finding, if there is any other.
        others = [row for row in others if not row["measure"].startswith("heard: ")] or others
        leading = _most_telling(plan, answers)
        ranked += [(False, rank, place, row) for rank, row in leading]
        if not any(row["verdict"] in SETTLED for _, row in leading):
            rest = [
                (rank, row) for rank, row in _most_telling(plan, others) if row["verdict"] in SETTLED or not leading
            ]
            ranked += [(True, rank, place, row) for rank, row in rest]
    kept = sorted(ranked, key=lambda entry: entry[:3])[:MAX_TOLD]
    return [row for *_, row in sorted(kept, key=lambda entry: (entry[0], entry[2]))]


def _most_telling(plan: ExperimentPlan, rows: list[EffectRow]) -> list[tuple[int, EffectRow]]:
    """Ranks one contrast's settled rows, or else gives its first topic's largest difference."""
    settled = [row for row in rows if row["verdict"] in SETTLED]
    whole = [row for row in settled if not row["group"]]
    if own := _one_for_each_topic(plan, whole)[:2] or _one_for_each_topic(plan, settled)[:1]:
        return list(enumerate(own))
    if not (unsettled := [row for row in rows if not row["group"]]):
        return []
    first = _one_for_each_topic(plan, unsettled)[0]
    alike = (row for row in unsettled if (_topic(row), row["time"]) == (_topic(first), first["time"]))
    return [(2, max(alike, key=lambda row: abs(row["difference"] or 0)))]


def _one_for_each_topic(plan: ExperimentPlan, rows: list[EffectRow]) -> list[EffectRow]:
    """Keeps one row for each subgroup and topic, from its last wave. Surveys come first, then moves from the last."""
    kept: dict[tuple[str, ...], EffectRow] = {}
    for row in rows:
        key = row["group"], _topic(row)
        earlier = kept.setdefault(key, row)
        is_same_variant = (earlier["model"], earlier["wording"]) == (row["model"], row["wording"])
        if is_same_variant and seconds_at(row["time"]) > seconds_at(earlier["time"]):
            kept[key] = row
    order = [survey.id for survey in plan.file.surveys]
    for group in plan.file.groups:
        order += [group.measure_of(step.id) for step in reversed(group.steps) if step.kind == "choice"]
    places = {key: place for place, key in enumerate(order)}
    return sorted(kept.values(), key=lambda row: places.get(_topic(row).partition(" ")[2], len(places)))


def _topic(row: EffectRow) -> str:
    """Gives the survey or the claim that a row is about."""
    head, _, tail = row["measure"].partition(": ")
    return head if is_answered(head) else tail or head


def _sentence(plan: ExperimentPlan, row: EffectRow) -> str:
    measure = row["measure"]
    head, _, tail = measure.partition(": ")
    treated, control = (_figure(measure, row[side]) for side in ("treated", "control"))
    when = f" at {row['time'].removeprefix('day 1, ')}" if plan.file.hours else ""
    kind, _, key = head.partition(" ")
    if kind == GROUP:
        what = f'{key} was "{tail}" for {treated}' if tail else f"the mean of {key} was {treated}"
    elif is_answered(head):
        what = f'{treated} answered "{tail}" to {key}' if tail else f"the mean answer to {key} was {treated}"
    else:
        what = f'{treated} {_STANCES[head]} "{tail}"' if head in _STANCES else f"{measure} was {treated}"
    scope = [f"with {row['model']}"] * (len(plan.agents) > 1) + [f"in wording {row['wording']}"] * (row["wording"] > 1)
    scope += [f"among {row['group']}"] * bool(row["group"])
    scope += [f"in the arm {row['within']}"] * bool(row["within"] and len(plan.arms) > 1)
    opening = ", ".join([*scope, _side(plan, row, row["arm"]), what])
    figures = difference_in_words(row) + ("" if row["verdict"] in SETTLED else "; not settled")
    return f"{opening[0].upper()}{opening[1:]}{when}, against {control} {_side(plan, row, row['against'])} ({figures})."


def _side(plan: ExperimentPlan, row: EffectRow, label: str) -> str:
    if not row["within"]:
        return f"in {label}"
    return f"for those with {label}" if label.partition("=")[0] in plan.file.assign else f"for those {label}"


def difference_in_words(row: EffectRow) -> str:
    """Words a difference with its interval. A share's is in percentage points."""
    is_in_points = is_share(row["measure"])
    difference, low, high = (
        None if figure is None else f"{round(100 * figure):+d}" if is_in_points else f"{round(figure, 2) + 0:+g}"
        for figure in (row["difference"], row["low"], row["high"])
    )
    return f"{difference}{' points' * is_in_points}{f'; 95% interval {low} to {high}' if low else ''}"


def _by_group(row: EffectRow, measured: list[EffectRow]) -> str:
    """Names the groups in which an effect is settled, and those in which it is not."""
    variant = _effect_key(row)[:-1], row["model"], row["wording"]
    groups = [other for other in measured if (_effect_key(other)[:-1], other["model"], other["wording"]) == variant]
    found = [
        f"{own['group']} ({difference_in_words(own)})" for own in groups if own["group"] and own["verdict"] in SETTLED
    ]
    rest = [own["group"] for own in groups if own["group"] and own["verdict"] not in SETTLED]
    if not found:
        return "It is settled in no group on its own." if rest else ""
    if row["group"] and len(found) == 1:
        return "It is settled in no other group." if rest else ""
    return f"It is settled for {_listed(found)}{f', and not for {_listed(rest)}' if rest else ''}."


def _survival(row: RobustnessRow | None) -> str:
    if not row:
        return ""
    if row["verdict"] == robustness.SURVIVES:
        return f"It survives all {row['variants']} variants of model and wording."
    how = "it reverses" if row["verdict"] == robustness.REVERSES else "it is not shown"
    return f"It does not survive a change of model or wording: {how} with {row['fails_with']}."


def _effect_key(row: EffectRow | RobustnessRow) -> tuple[str, ...]:
    return row["arm"], row["against"], row["within"], row["measure"], row["time"], row["group"]


def _listed(items: list[str]) -> str:
    more = len(items) - MAX_TOLD
    return ", ".join(items[:MAX_TOLD]) + (f" and {more} more" if more > 0 else "")


def _figure(measure: str, value: float | None) -> str:
    return f"{value:.0%}" if is_share(measure) else f"{round(value or 0, 2) + 0:g}"


def arm_summaries(plan: ExperimentPlan, tables: ExperimentTables, tallies: list[Tally]) -> Iterator[ArmSummary]:
    """Gives, for each model and arm, the last wave of each survey and the belief in each claim that was told."""
    told = dict.fromkeys(step.claim or step.claim_text for arm in plan.arms.values() for step in arm.interventions)
    end = max((row["hour"] for row in tables["curves"]), default=0)
    at_the_end = defaultdict(list)
    for point in (point for point in tables["curves"] if point["hour"] == end):
        at_the_end[point["model"], point["arm"], point["measure"]].append(point["value"])
    for agent in plan.agents:
        for arm in plan.arms:
            whose = agent.name, arm
            runs = [run for run in tables["runs"] if (run["model"], run["arm"], run["status"]) == (*whose, "finished")]
            own = [
                tally
                for tally in tallies
                if (tally.model, tally.arm, tally.wording, tally.condition) == (*whose, 1, "")
            ]
            figures = {tally.survey: f"{tally.survey}: {_answers_in_words(tally)}" for tally in own}
            beliefs = [
                _belief_in_words(claim, shares)
                for claim in told
                if (shares := at_the_end[(*whose, f"believes: {claim}")])
            ]
            shown = [*figures.values(), *beliefs][:MAX_IN_A_SUMMARY]
            yield ArmSummary(arm=arm, model=agent.name, runs=len(runs), figures=shown, by=who_decided(runs))


def _belief_in_words(claim: str | None, shares: list[float | None]) -> str:
    made = [share for share in shares if share is not None]
    return f'{fmean(made):.0%} believe "{claim}"' if made else f'belief in "{claim}" is missing: no hearer decided'


def _answers_in_words(tally: Tally) -> str:
    if tally.missing == tally.asked:
        return "no answers"
    if tally.shares:
        commonest = sorted(tally.shares, key=lambda choice: -tally.shares[choice])[:MAX_CHOICES_TOLD]
        return ", ".join(f"{choice} {share:.0%}" for choice, share in tally.shares.items() if choice in commonest)
    if tally.mean is not None:
        return f"mean {round(tally.mean, 2) + 0:g}"
    return counted(tally.asked - tally.missing, "answer") + " in words"
