"""Writes an experiment's report, as one HTML page that needs no other file."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

import jinja2

from simyard.atomic import in_place_when_whole
from simyard.config.settings import Settings
from simyard.evals.report import PAGE
from simyard.evals.report.svg import data_url
from simyard.experiments.town import plots
from simyard.experiments.town.effects.readings import is_answered, is_share
from simyard.experiments.town.effects.table import NO_ANSWERS, SETTLED
from simyard.experiments.town.group_sections import changes_in_words, group_sections
from simyard.experiments.town.humans.plot import shares_plot
from simyard.experiments.town.humans.section import comparisons_in
from simyard.experiments.town.plan import ExperimentPlan
from simyard.experiments.town.rows import EffectRow, ExperimentTables, TellingRow
from simyard.experiments.town.tallies import tallies_of
from simyard.runs.links import replay_url
from simyard.wording import counted

MAX_NETWORKS, MAX_TELLINGS, MAX_CONTRASTS, MAX_ROWS = 8, 300, 60, 200


def write_report(plan: ExperimentPlan, tables: ExperimentTables, summary: Mapping[str, object], folder: Path) -> Path:
    loaders = [jinja2.PackageLoader(package, ".") for package in (__package__, "simyard.evals.report")]
    pages = jinja2.Environment(loader=jinja2.ChoiceLoader(loaders), autoescape=True, trim_blocks=True)
    pages.filters.update(counted=counted, data_url=data_url, replay=replay_url)
    pages.filters.update(figure=_figure, in_words=_step_in_words, short=lambda time: time.removeprefix("day 1, "))
    pages.filters["changes"] = changes_in_words
    names = {person.id: person.name for person in plan.scenario.people}
    moved = [effect["measure"] for effect in tables["effects"] if effect["verdict"] in SETTLED]
    first_model = plan.agents[0].name
    curves = [row for row in tables["curves"] if row["model"] == first_model and plan.file.hours]
    tellings = [row for row in tables["tellings"] if row["model"] == first_model and plan.file.hours]
    text = pages.get_template("experiment.html").render(
        **summary,
        plan=plan,
        file=plan.file,
        town=plan.scenario,
        tables=tables,
        claims={step.claim: step.claim_text for arm in plan.arms.values() for step in arm.interventions if step.claim},
        contrasts=_contrasts(tables["effects"]),
        tallies=tallies_of(plan, tables),
        names=names,
        group_sections=list(group_sections(plan.file.groups, tables["transcript"])),
        comparisons=comparisons_in(tables["agreement"]),
        shares_plot=shares_plot,
        curves=plots.curves_plot(curves, list(plan.file.arms), moved),
        networks=list(_networks(tellings, names)),
    )
    with in_place_when_whole(page := folder / PAGE) as partial:
        partial.write_text(text, "utf-8", "replace")
    return page


def _figure(value: float | None, measure: str = "", sign: str = "") -> str:
    """Words a measure's value. A share is a percentage, and with a sign it is in points."""
    if value is None:
        return ""
    if is_share(measure):
        return f"{round(100 * value):{sign}d}{'' if sign else '%'}"
    return f"{round(value, 2) + 0:{sign}g}"


def _step_in_words(settings: object) -> str:
    """Words an intervention, a selection or a factor by the keys that the file gives."""
    if isinstance(settings, Settings):
        settings = settings.model_dump(exclude_defaults=True, exclude={"at"})
    if isinstance(settings, tuple):
        return " and ".join(settings)
    if not isinstance(settings, dict):
        return str(settings)
    parts = []
    for key, value in settings.items():
        words = f"“{value}”" if key in ("text", "announce", "claim_text") else _step_in_words(value)
        parts.append(words if key == "names" else f"{key} {words}")
    return ", ".join(parts)


def _contrasts(effects: list[EffectRow]) -> list[dict[str, object]]:
    """Gives each contrast with its rows, less those that have nothing to show.

    A measure's rows stay together, and measures with a settled row come first.
    """
    contrasts = defaultdict[tuple[str, str, str], dict[str, list[EffectRow]]](lambda: defaultdict(list))
    for row in effects:
        contrasts[row["arm"], row["against"], row["within"]][row["measure"]].append(row)
    shown: list[dict[str, object]] = []
    for (arm, against, within), measures in list(contrasts.items())[:MAX_CONTRASTS]:
        ranked = sorted(measures.values(), key=lambda own: not any(row["verdict"] in SETTLED for row in own))
        rows = [row for own in ranked if any(map(_has_something_to_show, own)) for row in own]
        surveys = [row for row in rows if is_answered(row["measure"])][:MAX_ROWS]
        others = [row for row in rows if not is_answered(row["measure"])][:MAX_ROWS]
        settled = sum(row["verdict"] in SETTLED for row in rows)
        shown.append(
            {"arm": arm, "against": against, "within": within, "settled": settled, "surveys": surveys, "others": others}
        )
    return shown


def _has_something_to_show(row: EffectRow) -> bool:
    was_given = is_answered(row["measure"]) and bool(row["control"] or row["treated"])
    return bool(row["difference"]) or was_given or row["verdict"] == NO_ANSWERS


def _networks(tellings: list[TellingRow], names: dict[str, str]) -> Iterator[dict[str, object]]:
    """Plots the first run of each arm and claim. Claims that an intervention started come first."""
    groups = defaultdict(list)
    for row in tellings:
        groups[row["claim"], row["arm"]].append(row)
    planted = {row["claim"] for row in tellings if not row["speaker"]}
    for (claim, arm), rows in sorted(groups.items(), key=lambda group: group[0][0] not in planted)[:MAX_NETWORKS]:
        first = [row for row in rows if row["seed"] == rows[0]["seed"]][:MAX_TELLINGS]
        plot = plots.network_plot(first, names)
        yield {"claim": claim, "arm": arm, "seed": rows[0]["seed"], "plot": plot, "is_planted": claim in planted}
