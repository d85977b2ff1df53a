"""The town, as the evaluator, the viewer, `verify` and outside agents see it."""

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING

from simyard.errors import require_extra
from simyard.runs import Run
from simyard.town.events import EVENTS, CheckpointEvent, TownDetails, TownOutcome
from simyard.town.state.clock import HOUR
from simyard.wording import counted
from simyard.worlds.tools import Toolset
from simyard.worlds.trials import Suite
from simyard.worlds.world import Locations, RunDescription, TrialRunner, World

if TYPE_CHECKING:
    from simyard.town.state.scenario import Scenario
    from simyard.worlds.views import RunView

_KINDS = ("errands", "meetings", "recall", "news")


class TownWorld(World):
    """Residents who remember, talk and run errands."""

    suites: Mapping[str, Suite] = {
        f"town_{kind}": Suite(kind, tasks=10, seeds=3, version=5, is_endless=True) for kind in _KINDS
    }

    def trial_runner(self) -> TrialRunner:
        require_extra("town")
        from simyard.town.interfaces.trials.runner import TownTrialRunner

        return TownTrialRunner()

    def describe(self, run: Run) -> RunDescription:
        details = run.typed_details(TownDetails)
        outcome = run.typed_outcome(TownOutcome)
        if not outcome:
            return RunDescription(details.mind, details.task or "", "", None)
        words = f"{counted(outcome.residents, 'resident')}, {counted(round(outcome.ran_seconds / HOUR, 2), 'hour')}"
        verdict = None
        if outcome.success is not None and run.status == "finished":
            verdict = "success" if outcome.success else "failure"
        return RunDescription(details.mind, details.task or "", words, verdict)

    def differences(self, run: Run, locations: Locations, warn: Callable[[str], None]) -> Iterator[str]:
        require_extra("town")
        from simyard.town import replay
        from simyard.town.experiments.groups import replay as games

        yield from replay.differences(run)
        yield from games.differences(run)

    def has_current_rules(self, run: Run) -> bool:
        require_extra("town")
        from simyard.town.replay import has_current_rules

        return has_current_rules(run)

    def replay_size(self, run: Run) -> dict[str, int]:
        return {"checkpoints": sum(isinstance(event, CheckpointEvent) for event in run.typed_events(EVENTS))}

    def view(self, run: Run, locations: Locations) -> "RunView":
        require_extra("town")
        from simyard.town.interfaces.viewer.view import TownView

        return TownView(run, locations)

    def toolset(self, config: "Scenario | None", output_dir: str) -> Toolset:
        from simyard.town.interfaces.tools import TownTools

        return TownTools(config, output_dir)

    def self_checks(self) -> Mapping[str, Callable[[], str]]:
        return {"town": _check_town}


def _check_town() -> str:
    require_extra("town")
    import sqlite3

    return f"SQLite {sqlite3.sqlite_version}"
