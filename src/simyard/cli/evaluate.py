"""simyard eval"""

import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from simyard.causes import AgentCause
from simyard.cli.options import evaluation as shared
from simyard.cli.output import AsJson, plain_errors, warn
from simyard.errors import require_extra

if TYPE_CHECKING:
    from simyard.evals.scoring.rows import Score
    from simyard.evals.summary import Summary


VERDICTS_SHOWN = 12


def evaluate(
    file: Annotated[Path, typer.Argument(help="A YAML file of tasks, agents and seeds.")],
    workers: shared.Workers = None,
    ray: shared.Ray = None,
    output_dir: Annotated[Path | None, typer.Option(metavar="DIR", help="Default: runs/eval-<file's name>.")] = None,
    preset: Annotated[
        str | None, typer.Option(metavar="NAME", help="For robot tasks whose settings name none. Default: openpi.")
    ] = None,
    dry_run: shared.DryRun = False,
    retry_errors: shared.RetryErrors = False,
    as_json: AsJson = False,
) -> None:
    """Run tasks x agents x seeds, and report which agent is better. Trials that have run before are reused."""
    # Ray prints its warnings, and an agent may print as it is imported. Neither may get into --json.
    with plain_errors(as_json), redirect_stdout(sys.stderr):
        require_extra("eval")
        from simyard.evals.evaluation import run_plan
        from simyard.evals.plan import read_plan

        plan = read_plan(file.expanduser(), preset)
        with shared.progress(may_stop_early=bool(plan.file.stop)) as on_progress:
            result = run_plan(
                plan,
                output_dir,
                workers=workers,
                ray=ray,
                retry_errors=retry_errors,
                dry_run=dry_run,
                on_progress=on_progress,
            )
    if dry_run:
        return shared.show_dry_run(result, as_json)
    shared.tell_if_stopped(result)
    errors = [cause["examples"][0]["message"] for cause in result["causes"] if cause["status"] == "error"]
    for warning in (*result["warnings"], *list(dict.fromkeys(errors))[:5], *_crash_lines(result)):
        warn(warning)
    verdicts = ["{suite}: {agent} against {against}: {verdict_in_words}".format_map(c) for c in result["comparisons"]]
    notes = [f"Verdicts are corrected for {len(verdicts)} comparisons."] if len(verdicts) > 1 else []
    lines = [*map(_score_line, result["scores"]), *verdicts[:VERDICTS_SHOWN], *notes, *_ranking_lines(result)]
    shared.show_end(result, lines, as_json)


def _crash_lines(result: "Summary") -> list[str]:
    """Gives one message for each agent that crashed. A crash is scored as a failure, and is often a mere typo."""
    crashes = [cause for cause in result["causes"] if cause["cause_code"] == AgentCause.CRASHED]
    messages = {cause["agent"]: cause["examples"][0]["message"] for cause in crashes}
    return [f"{agent} crashed, which counts as a failure: {message}" for agent, message in messages.items()]


def _ranking_lines(result: "Summary") -> Iterator[str]:
    stop = result["stop"]
    if not stop and len(result["comparisons"]) < 2:  # that one verdict says it all
        return
    for place, row in enumerate(result["ranking"], 1):
        beaten = f", beaten by {', '.join(row['beaten_by'])}" if row["beaten_by"] else ""
        yield f"{place}. {row['agent']}: {row['score']:.0%} over the suites{beaten}"
    if stop:
        state = "Settled" if stop["is_settled"] else "Not settled"
        yield f"{state} within {result['trials']} of {stop['planned']} planned trials."


def _score_line(score: "Score") -> str:
    from simyard.runs.rates import errors_in_words, stand_in_note

    who = score["agent"] + stand_in_note(score["stand_in"], score["stand_in_kinds"])
    trials = score["successes"] + score["failures"] + score["errors"] + score["unfinished"]
    rate = "not scored"
    if score["success_rate"] is not None:
        is_even = abs(score["success_rate"] - score["successes"] / trials) < 1e-3
        mean = "" if is_even else f", {score['success_rate']:.0%} with each task counting once"
        here, elsewhere = (
            "{:.0%} to {:.0%}".format(*ends) for ends in (score["interval_these_tasks"], score["interval_95"])
        )
        rate = f"{score['successes']} of {trials}{mean}, 95% interval {here} ({elsewhere} on tasks like these)"
    cut_short = f"{score['unfinished']} cut short" if score["unfinished"] else ""
    facts = [rate, errors_in_words(score["errors"]), cut_short, score["protocol"], score["subset"]]
    return f"{score['suite']:<24} {who:<40} {'; '.join(filter(None, facts))}"
