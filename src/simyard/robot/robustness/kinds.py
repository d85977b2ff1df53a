"""Sums up a run of LIBERO-Plus or LIBERO-PRO by kind of perturbation."""

from simyard.robot.benchmarks.libero.extensions.benchmark import tasks_of
from simyard.robot.events import EpisodeCounts, RobotOutcome
from simyard.robot.specs.extensions import extended_suite


def counts_by_kind(outcome: RobotOutcome) -> dict[str, EpisodeCounts]:
    """Gives the episodes under each of the paper's headings, in its order. Any other run has none."""
    suite = extended_suite(outcome.tasks[0].suite) if outcome.tasks else None
    if not suite:
        return {}
    tasks = tasks_of(suite)
    counts = {}
    for kind in suite.kinds:
        if rows := [row for row in outcome.tasks if tasks[row.index].kind == kind]:
            sums = {name: sum(getattr(row, name) for row in rows) for name in EpisodeCounts.model_fields}
            counts[kind.heading] = EpisodeCounts(**sums)
    return counts
