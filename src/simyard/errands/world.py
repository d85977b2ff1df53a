"""The errands, as the evaluator, the viewer, `verify` and outside agents find them."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from simyard.errands.events import RULES_VERSION, ErrandDetails, ErrandOutcome
from simyard.errands.interfaces.suites import SUITES
from simyard.errors import require_extra
from simyard.runs import Run
from simyard.worlds import Locations, RunDescription, TrialRunner, World
from simyard.worlds.tools import Toolset

if TYPE_CHECKING:
    from simyard.errands.config import ErrandConfig
    from simyard.worlds.views import RunView


class ErrandsWorld(World):
    """An agent that walks a house, handles things and talks to its residents."""

    suites = SUITES

    def trial_runner(self) -> TrialRunner:
        require_extra("twin")
        from simyard.errands.interfaces.trials import ErrandTrialRunner

        return ErrandTrialRunner()

    def describe(self, run: Run) -> RunDescription:
        details = run.typed_details(ErrandDetails)
        if not (outcome := run.typed_outcome(ErrandOutcome)):
            return RunDescription(details.agent, details.request)
        verdict = "success" if outcome.success else "failure"
        is_finished = run.status == "finished"
        return RunDescription(details.agent, details.request, outcome.in_words(), verdict if is_finished else None)

    def differences(self, run: Run, locations: Locations, warn: Callable[[str], None]) -> Iterator[str]:
        require_extra("twin")
        from simyard.errands.replay import differences

        return differences(run)

    def has_current_rules(self, run: Run) -> bool:
        return run.typed_details(ErrandDetails).rules == RULES_VERSION

    def replay_size(self, run: Run) -> dict[str, int]:
        return {"steps": sum(1 for event in run.events() if event.get("action"))}

    def view(self, run: Run, locations: Locations) -> "RunView":
        from simyard.errands.interfaces.viewer.view import ErrandView

        return ErrandView(run, locations)

    def toolset(self, config: "ErrandConfig | None", output_dir: str) -> Toolset:
        from simyard.errands.interfaces.tools import ErrandToolset

        return ErrandToolset(config, output_dir)
