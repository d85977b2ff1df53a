"""The robot, as the evaluator, the viewer, `verify` and outside agents see it."""

import importlib.metadata
import itertools
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from simyard.errors import require_extra
from simyard.robot.events import RobotDetails, RobotOutcome
from simyard.robot.interfaces import extended_suites
from simyard.runs import RecordError, Run, rates
from simyard.worlds.tools import Toolset
from simyard.worlds.trials import Suite
from simyard.worlds.world import Locations, RunDescription, TrialRunner, World

if TYPE_CHECKING:
    from simyard.worlds.views import RunView

_TASKS = {"libero_spatial": 10, "libero_object": 10, "libero_goal": 10, "libero_10": 10, "libero_90": 90}
_SUITES = {
    f"{name}_{variant}".rstrip("_"): Suite(name, tasks, seeds=50, version=3, variant=variant)
    for name, tasks in _TASKS.items()
    for variant in ("", "reworded", "moved")
}


FIRST_EVENTS = 3  # a planner speaks before the first step


class RobotWorld(World):
    """A robot arm doing LIBERO's and Meta-World's tasks."""

    suites = _SUITES | {name.replace("libero_10", "libero_long"): suite for name, suite in _SUITES.items()}
    suites |= {f"metaworld_mt{tasks}": Suite(f"metaworld_mt{tasks}", tasks, seeds=50, version=2) for tasks in (10, 50)}
    suites |= extended_suites.SUITES
    suite_sets = extended_suites.SUITE_SETS

    def trial_runner(self) -> TrialRunner:
        require_extra("robot")
        from simyard.robot.interfaces.trials import RobotTrialRunner

        return RobotTrialRunner()

    def describe(self, run: Run) -> RunDescription:
        details = run.typed_details(RobotDetails)
        outcome = run.typed_outcome(RobotOutcome)
        model = (outcome and outcome.policy) or details.policy or ""
        with suppress(RecordError):
            told = (event.get("planner") for event in itertools.islice(run.events(), FIRST_EVENTS))
            if planner := next(filter(None, told), None):
                model = f"{model}, directed by {planner}"
        if not (outcome and outcome.episodes):
            return RunDescription(model, details.task)
        protocol = rates.protocol_in_words(details.preset, details.departures | outcome.departures)
        verdict = None
        if outcome.judged and run.status == "finished":
            verdict = {outcome.judged + outcome.errors: "success", 0: "failure"}.get(outcome.successes, "mixed")
        return RunDescription(model, details.task, "; ".join(filter(None, [outcome.rate_in_words, protocol])), verdict)

    def differences(self, run: Run, locations: Locations, warn: Callable[[str], None]) -> Iterator[str]:
        require_extra("robot")
        from simyard.robot.replay import differences

        return differences(run, locations.assets, warn)

    def has_current_rules(self, run: Run) -> bool:
        """False for a record with only hashes of its states, or with a rate that leaves its errors out."""
        outcome = run.result.outcome if run.result else {}
        if outcome.get("errors") and "departures" not in outcome:  # that key came with today's rate
            return False
        first = next(iter(run.events()), None)
        return not first or first.get("type") != "start" or "qpos" in first

    def replay_size(self, run: Run) -> dict[str, int]:
        return {"episodes": sum(event.get("type") == "start" for event in run.events())}

    def view(self, run: Run, locations: Locations) -> "RunView":
        from simyard.robot.interfaces.viewer.view import RobotView

        return RobotView(run, locations)

    def toolset(self, config: object, output_dir: str) -> Toolset:
        from simyard.robot.config import RobotConfig
        from simyard.robot.interfaces.tools.toolset import RobotTools

        return RobotTools(output_dir, config if isinstance(config, RobotConfig) else RobotConfig())

    def self_checks(self) -> dict[str, Callable[[], str]]:
        return {"robot": _check_libero, "robot cameras": _check_cameras}


def _check_libero() -> str:
    require_extra("robot")
    from simyard.robot.benchmarks.libero import assets, stock

    stock.import_libero()
    folder = assets.assets_folder() if os.environ.get(assets.VARIABLE) else assets.assets_on_disk()
    versions = ", ".join(f"{name} {importlib.metadata.version(name)}" for name in ("hf-libero", "robosuite", "mujoco"))
    where = f"assets in {folder}" if folder else f"the first run fetches {assets.HUB_DATASET} (0.6 GB)"
    return f"{versions}; {where}"


def _check_cameras() -> str:
    require_extra("robot")
    from simyard.physics.cameras.opengl.renderer import check_gl

    return f"MuJoCo draws through {check_gl()}"
