"""Runs each trip in each layout, as a trial, and writes the report."""

import itertools
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from simyard.errors import SimyardError
from simyard.evals.running.pending import check_workers
from simyard.experiments.twin.batch import Batch
from simyard.runs import Run
from simyard.scenes.config import SceneConfig
from simyard.spatial.pose import Pose
from simyard.twin.agents.given import label_of
from simyard.twin.apps.layouts.differences import contrasts
from simyard.twin.apps.layouts.layout import Layout
from simyard.twin.apps.layouts.pairing import Pairing, PlacedTrip
from simyard.twin.apps.layouts.report import write_report
from simyard.twin.apps.layouts.results import LayoutResults, LayoutSummary, Pair, TripRun
from simyard.twin.apps.layouts.trips import Trip
from simyard.twin.config import TaskConfig, TwinConfig
from simyard.twin.episode.setup import DECISIONS_PER_STOP, with_mind
from simyard.twin.events import TwinOutcome
from simyard.twin.session import Session
from simyard.twin.sim.starts import Warn, ignore
from simyard.worlds.outcomes import Outcome

# A long way round must show as a longer path, and not as a failure for want of decisions.
DECISIONS_PER_STRIDE = 3
MAX_DECISIONS = 10_000

OnRun = Callable[[PlacedTrip, TripRun], None]


@dataclass(frozen=True)
class _PlannedRun:
    placed: PlacedTrip
    layout: Layout
    config: TwinConfig
    start: Pose
    agent: str


@dataclass(frozen=True)
class LayoutComparison:
    """The results, and the page that shows them."""

    results: LayoutResults
    report: Path


def compare_layouts(
    config: TwinConfig,
    scenes: Mapping[str, SceneConfig],
    trips: Sequence[Trip] | int,
    *,
    on_warning: Warn = ignore,
    on_run: OnRun = ignore,
    workers: int | None = None,
) -> LayoutComparison:
    """Compares each of the named `scenes` against the first, on the given trips or on that many generated ones."""
    check_workers(workers)
    warnings: list[str] = []

    def warn(warning: str) -> None:
        if warning not in warnings:
            warnings.append(warning)
            on_warning(warning)

    config = _shared(config)
    layouts = [
        Layout(name, config.model_copy(update={"scene": scene}), _from(name, warn)) for name, scene in scenes.items()
    ]
    pairing = Pairing(layouts, warn)
    placed_trips = pairing.generated(trips) if isinstance(trips, int) else pairing.given(trips)
    planned = [run for placed in placed_trips if placed.starts for run in _planned(layouts, placed, pairing)]
    report_key = [*scenes, *(placed.trip.model_dump(mode="json") for placed in placed_trips)]
    batch = Batch("layouts", config, [run.config for run in planned], report_key)
    done: dict[tuple[int, str], TripRun] = {}

    def add(index: int, record: Run, trial: Outcome) -> None:
        plan = planned[index]
        for warning in () if trial.status == "error" else trial.message.splitlines():
            warn(f"{plan.layout.name}: {warning}")
        run = _trip_run(plan, record, trial, batch.folder)
        on_run(plan.placed, run)
        done[plan.placed.number, run.layout] = run

    status, message = batch.run(workers, add)
    pairs = []
    for placed in placed_trips:
        # Up to the first layout that has yet to run, so that each run stays in its column of the report.
        keys = itertools.takewhile(done.__contains__, [(placed.number, name) for name in scenes])
        runs = [done[key] for key in keys]
        if runs or not placed.starts:
            trip = placed.trip
            pairs.append(Pair(trip=placed.number, start=trip.start_in_words, goal=trip.goal_in_words, runs=runs))
    agent = with_mind(config.agent_configs[0])
    first, *others = scenes
    results = LayoutResults(
        status=status,
        message=message,
        agent="; ".join(dict.fromkeys(run.agent for pair in pairs for run in pair.runs)) or label_of(agent),
        stand_in=bool(agent.stand_in),
        stand_in_kind=agent.stand_in,
        seed=config.simulation.seed,
        layouts=[
            LayoutSummary(name=name, scene=scene.usd_path, variants=scene.variants) for name, scene in scenes.items()
        ],
        differences=contrasts(pairs, first, others),
        problems=pairing.problems,
        pairs=pairs,
        warnings=warnings,
    )
    return LayoutComparison(results, write_report(results, layouts, batch.folder))


def _shared(config: TwinConfig) -> TwinConfig:
    """Returns the config without its own start, and with the oracle unless it names a model or a baseline."""
    agent, *others = config.agent_configs
    if others:
        raise SimyardError("layouts are compared with one agent, and the config has several")
    task = TaskConfig(episode_kind=agent.task.episode_kind)
    if goal := agent.task.goal:
        task = task.model_copy(update={"goal": goal, "prompt": agent.task.prompt, "look_for": agent.task.look_for})
    names_a_model = "vlm" in config.model_fields_set or agent.vlm != config.vlm
    baseline = agent.baseline or (None if names_a_model else "shortest_path")
    no_start = dict.fromkeys(("start", "start_x", "start_y", "start_z", "start_yaw"))
    agent = agent.model_copy(update=no_start | {"task": task, "baseline": baseline})
    return config.with_values("agents", team=()).with_agents([agent])


def _from(layout: str, warn: Warn) -> Warn:
    return lambda warning: warn(f"{layout}: {warning}")


def _planned(layouts: Sequence[Layout], placed: PlacedTrip, pairing: Pairing) -> list[_PlannedRun]:
    """Plans a trip's run in each layout.

    They differ only in the scene: each gets the same seed, and the same number of decisions.
    """
    runs = []
    longest_m = 0.0
    for layout, start in zip(layouts, placed.starts, strict=True):
        config = layout.config_for(placed.trip, start)
        session = Session(config, layout.scene)
        (summary,) = session.details().agents
        if summary.shortest_path_m is None:
            pairing.note(layout, "goal_unreachable", placed.trip.goal_in_words, placed.number)
        longest_m = max(longest_m, summary.shortest_path_m or 0.0)
        runs.append(_PlannedRun(placed, layout, config, session.agents[summary.name].pose, summary.model))
    clock = config.simulation
    stride_m = config.agents.max_translation
    duration = clock.duration
    if "duration" not in clock.model_fields_set:
        strides = math.ceil(longest_m / stride_m) if stride_m else 0
        usual = DECISIONS_PER_STOP * len(placed.trip.goal.targets)
        duration = max(usual, min(DECISIONS_PER_STRIDE * strides, MAX_DECISIONS))
    # Or else a random agent would make the same moves on every trip.
    seed = (clock.seed + placed.number - 1) % 2**30
    return [replace(run, config=run.config.with_values("simulation", duration=duration, seed=seed)) for run in runs]


def _trip_run(plan: _PlannedRun, record: Run, trial: Outcome, folder: Path) -> TripRun:
    outcome = record.typed_outcome(TwinOutcome)
    assert outcome and record.result
    return TripRun(
        layout=plan.layout.name,
        agent=plan.agent,
        start=plan.start,
        record=record.path.relative_to(folder).as_posix(),
        status=record.result.status,
        message=record.result.message,
        success={"success": True, "failure": False}.get(trial.status),
        **outcome.agents[0].model_dump(include={"path_m", "shortest_path_m", "collisions", "decisions"}),
    )
