"""Writes an experiment's report, as one HTML page that needs no other file."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from statistics import fmean

import jinja2

from simyard.atomic import in_place_when_whole
from simyard.evals.report import PAGE
from simyard.evals.report.svg import data_url
from simyard.experiments.town import plots
from simyard.experiments.town.plan import ExperimentPlan
from simyard.experiments.town.rows import AnswerRow, ExperimentTables, TellingRow
from simyard.runs.links import replay_url
from simyard.wording import counted

MAX_NETWORKS, MAX_TELLINGS, MAX_QUOTED = 8, 300, 5


def write_report(plan: ExperimentPlan, tables: ExperimentTables, summary: Mapping[str, object], folder: Path) -> Path:
    loaders = [jinja2.PackageLoader(package, ".") for package in (__package__, "simyard.evals.report")]
    pages = jinja2.Environment(loader=jinja2.ChoiceLoader(loaders), autoescape=True, trim_blocks=True)
    pages.filters.update(counted=counted, data_url=data_url, replay=replay_url)
    pages.filters["figure"] = lambda value: f"{round(value, 3) + 0:g}"
    names = {person.id: person.name for person in plan.scenario.people}
    moved = [effect["measure"] for effect in tables["effects"] if effect["verdict"] in ("higher", "lower")]
    text = pages.get_template("experiment.html").render(
        **summary,
        file=plan.file,
        town=plan.scenario,
        mind=plan.trials[0].agent.name,
        runs=tables["runs"],
        table_names=list(tables),
        surveys=_answers(tables["answers"]),
        curves=plots.curves_plot(tables["curves"], list(plan.file.arms), moved),
        networks=list(_networks(tables["tellings"], names)),
    )
    with in_place_when_whole(page := folder / PAGE) as partial:
        partial.write_text(text, "utf-8", "replace")
    return page


def _answers(answers: list[AnswerRow]) -> dict[str, list[dict[str, object]]]:
    """Sums up each survey, with a row for each time and arm over all seeds."""
    groups = defaultdict(list)
    surveys = defaultdict[str, list[dict[str, object]]](list)
    for row in answers:
        groups[row["survey"], row["hour"], row["time"], row["arm"]].append(row)
    for (survey, _, time, arm), rows in sorted(groups.items(), key=lambda group: group[0][1]):
        values = [row["value"] for row in rows if row["value"] is not None]
        counts = Counter(row["answer"] for row in rows)
        summary = {"time": time, "arm": arm, "asked": len(rows), "counts": counts, "mean": values and fmean(values)}
        surveys[survey].append(summary | {"commonest": counts.most_common(MAX_QUOTED)})
    return surveys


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
