"""Runs each trip in each layout, as an ordinary record, and writes the report."""

import math
import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from simyard.errors import SimyardError
from simyard.runs.format import Status
from simyard.scenes.config import SceneConfig
from simyard.twin.agents.given import label_of
from simyard.twin.apps.layouts.differences import contrasts
from simyard.twin.apps.layouts.layout import Layout
from simyard.twin.apps.layouts.pairing import Pairing, PlacedTrip
from simyard.twin.apps.layouts.report import write_report
from simyard.twin.apps.layouts.results import LayoutResults, LayoutSummary, Pair, TripRun
from simyard.twin.apps.layouts.trips import Trip
from simyard.twin.config import TaskConfig, TwinConfig
from simyard.twin.episode.setup import DECISIONS_PER_STOP, with_mind
from simyard.twin.runner import run_session
from simyard.twin.session import Session
from simyard.twin.sim.starts import Warn, ignore

RECORDS = "records"
# A long way round must show as a longer path, and not as a failure for want of decisions.
DECISIONS_PER_STRIDE = 3
MAX_DECISIONS = 10_000
_ENDS_THE_COMPARISON = ("error", "interrupted")  # a dead server would fail every later run too

OnRun = Callable[[PlacedTrip, TripRun], None]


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
) -> LayoutComparison:
    """Compares each of the named `scenes` against the first, on the given trips or on that many generated ones."""
    warnings: list[str] = []

    def warn(warning: str) -> None:
        if warning not in warnings:
            warnings.append(warning)
            on_warning(warning)

    name = f"{datetime.now(UTC):%Y%m%d-%H%M%S}-layouts-{secrets.token_hex(3)}"
    folder = Path(config.visualization.output_dir).expanduser().absolute() / name
    config = _shared(config).with_values("visualization", output_dir=str(folder / RECORDS))
    layouts = [
        Layout(name, config.model_copy(update={"scene": scene}), _from(name, warn)) for name, scene in scenes.items()
    ]
    pairing = Pairing(layouts, warn)
    placed_trips = pairing.generated(trips) if isinstance(trips, int) else pairing.given(trips)
    pairs: list[Pair] = []
    status: Status = "finished"
    message = None
    try:
        for placed in placed_trips:
            pair = _run_pair(layouts, placed, pairing, folder, warn, on_run)
            pairs.append(pair)
            if pair.runs and pair.runs[-1].status in _ENDS_THE_COMPARISON:
                status, message = pair.runs[-1].status, pair.runs[-1].message
                break
    except KeyboardInterrupt:  # between two runs; one that is under way ends its own record
        status, message = "interrupted", "the comparison was interrupted"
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
    return LayoutComparison(results, write_report(results, layouts, folder))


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


def _run_pair(
    layouts: Sequence[Layout], placed: PlacedTrip, pairing: Pairing, folder: Path, warn: Warn, on_run: OnRun
) -> Pair:
    runs = []
    for layout, config in zip(layouts, _configs(layouts, placed, pairing), strict=False):
        run = _run(layout, config, folder, _from(layout.name, warn))
        runs.append(run)
        on_run(placed, run)
        if run.status in _ENDS_THE_COMPARISON:
            break
    return Pair(trip=placed.number, start=placed.trip.start_in_words, goal=placed.trip.goal_in_words, runs=runs)


def _configs(layouts: Sequence[Layout], placed: PlacedTrip, pairing: Pairing) -> list[TwinConfig]:
    """Makes a trip's config for each layout.

    They differ only in the scene: each gets the same seed, and the same number of decisions.
    """
    if not placed.starts:
        return []
    configs = [layout.config_for(placed.trip, start) for layout, start in zip(layouts, placed.starts, strict=True)]
    longest_m = 0.0
    for layout, config in zip(layouts, configs, strict=True):
        if (length := layout.shortest_path_m(config)) is None:
            pairing.note(layout, "goal_unreachable", placed.trip.goal_in_words, placed.number)
        longest_m = max(longest_m, length or 0.0)
    clock = configs[0].simulation
    stride_m = configs[0].agents.max_translation
    duration = clock.duration
    if "duration" not in clock.model_fields_set:
        strides = math.ceil(longest_m / stride_m) if stride_m else 0
        usual = DECISIONS_PER_STOP * len(placed.trip.goal.targets)
        duration = max(usual, min(DECISIONS_PER_STRIDE * strides, MAX_DECISIONS))
    # Or else a random agent would make the same moves on every trip.
    seed = (clock.seed + placed.number - 1) % 2**30
    return [config.with_values("simulation", duration=duration, seed=seed) for config in configs]


def _run(layout: Layout, config: TwinConfig, folder: Path, warn: Warn) -> TripRun:
    session = Session(config, layout.scene, warn)
    (start,) = (agent.pose for agent in session.agents.values())
    summary = run_session(session)
    (outcome,) = summary.typed_outcome.agents
    # An agent that uses up its run's requests has failed. Leaving it out would drop only the long, bad runs.
    success = {"finished": outcome.success, "budget": False}.get(summary.status)
    return TripRun(
        layout=layout.name,
        agent=label_of(session.config.agent_configs[0]),
        start=start,
        record=summary.run_dir.relative_to(folder).as_posix(),
        status=summary.status,
        message=summary.message,
        success=success,
        **outcome.model_dump(include={"path_m", "shortest_path_m", "collisions", "decisions"}),
    )
