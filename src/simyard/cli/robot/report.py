"""Tells the user how a robot run is going, and how it ended."""

from pathlib import Path
from typing import TYPE_CHECKING

import typer

from simyard.cli.output import BAD_INPUT, INTERRUPTED, show, tell, warn
from simyard.wording import counted

if TYPE_CHECKING:
    from simyard.robot.benchmarks.task import BenchmarkTask
    from simyard.robot.config import RobotConfig
    from simyard.robot.dataset.assembly import WrittenDataset
    from simyard.robot.events import EndEvent, RobotOutcome
    from simyard.runs import RunSummary


def announce(config: "RobotConfig") -> None:
    tell("Loading the scene. The first run also compiles the arm's controller, which takes up to half a minute.")
    tell(f"To watch it, run: simyard view {config.output_dir}")


def narrate(task: "BenchmarkTask", init_state: int, end: "EndEvent") -> None:
    ending = f"{end.outcome} after {counted(end.step, 'step')}"
    if end.message:
        ending += f": {end.message}"
    elif end.out_of_range_share:  # a failure's message says it already
        ending += f", with {end.out_of_range_share:.1%} of its actions out of range"
    tell(f"{task.suite} {task.index}, state {init_state}, {end.policy}: {ending}")


def conclude(
    summary: "RunSummary[RobotOutcome]", config: "RobotConfig", written: "WrittenDataset | None", as_json: bool
) -> None:
    """Prints the result, and exits with an error if the run or any episode had one."""
    from simyard.robot.episode.action_range import share_in_words
    from simyard.robot.events import EVENTS, RobotDetails, cause_in_words
    from simyard.robot.robustness.kinds import counts_by_kind
    from simyard.robot.specs.action_spaces import ACTION_SPACES
    from simyard.runs import open_run, rates

    record = open_run(summary.run_dir)
    outcome = summary.typed_outcome
    details = record.typed_details(RobotDetails)
    planner = config.planner and config.planner.model.label
    ends = [event for event in record.typed_events(EVENTS) if event.type == "end" and event.outcome != "error"]
    is_seeded = all(end.seeded for end in ends)
    if not is_seeded:
        warn("the policy takes no seed, so another run may give another score")
    if summary.message:
        tell(f"{'error' if summary.status == 'error' else 'stopped'}: {summary.message}")
    who = (outcome.policy or config.policy) + (f", directed by {planner}" if planner else "")
    where = ", in the mock environment (stand-in)" if config.mock_environment else ""
    cut = next((end for end in ends if end.action_horizon and end.chunk_size > end.action_horizon), None)
    chunk_use = f"; {cut.action_horizon} of each {cut.chunk_size} actions were used" if cut else ""
    lines = [
        f"{row.index:>3}  {row.successes}/{row.episodes}, {rates.errors_in_words(row.errors)}  {row.name}"
        for row in outcome.tasks
    ]
    kinds = counts_by_kind(outcome)
    lines += [f"{heading}: {counts.rate_in_words}" for heading, counts in kinds.items()]
    lines.append(f"{who}{where}: {outcome.rate_in_words}")
    failures = [_failure(end, summary.run_dir) for end in ends if end.cause]
    for code, count in outcome.causes.items():
        link = next(failure["link"] for failure in failures if failure["cause"] == code)
        lines.append(f"Failed: {count}, because {cause_in_words(code)}; the first is at {link}")
    if outcome.out_of_range_share:
        lines.append(f"Range: {share_in_words(outcome.out_of_range_share, ACTION_SPACES[config.action_space])}")
    lines.append(f"Protocol: {rates.protocol_in_words(details.preset, outcome.departures)}{chunk_use}")
    # A policy may name its weights only once an episode has begun.
    checkpoint = details.checkpoint or next((end.checkpoint for end in ends if end.checkpoint), None)
    if checkpoint or not outcome.stand_in:
        lines.append(f"Checkpoint: {checkpoint or 'not known; name it with --checkpoint-label'}")
    lines.append(f"Record: {summary.run_dir}")
    dataset = {}
    if written:
        lines.append(f"Data set: {written.folder}")
        dataset = {"dataset": str(written.folder), "dataset_episodes": written.episodes, "frames": written.frames}
    protocol = {"preset": details.preset, "checkpoint": checkpoint}
    by_kind = {heading: counts.model_dump() for heading, counts in kinds.items()}
    more = {"planner": planner, "seeded": is_seeded, "failed_episodes": failures, "kinds": by_kind}
    show(summary.as_json() | protocol | more | dataset, lines, as_json)
    if summary.status == "interrupted":
        raise typer.Exit(INTERRUPTED)
    if summary.status == "error" or outcome.errors:
        raise typer.Exit(BAD_INPUT)


def _failure(end: "EndEvent", run_dir: Path) -> dict[str, object]:
    from simyard.runs.links import replay_url

    moment = {"episode": end.episode, "step": end.step if end.cause_step is None else end.cause_step}
    return {**moment, "cause": end.cause, "message": end.message, "link": replay_url(run_dir.name, **moment)}
