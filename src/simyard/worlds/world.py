"""The interface between a world and the evaluator, the viewer, `verify` and outside agents."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simyard.errors import SimyardError
from simyard.models import ModelConfig
from simyard.runs import Run
from simyard.worlds.bundles import Bundle
from simyard.worlds.outcomes import Outcome
from simyard.worlds.task_tools import Caller, TaskTools
from simyard.worlds.tools import Toolset
from simyard.worlds.trials import Agent, Job, Suite, Task, Trial

if TYPE_CHECKING:
    from simyard.worlds.views import RunView


@dataclass(frozen=True)
class Locations:
    """Where a run's inputs are now, if they have moved. A record holds their paths, and no copies."""

    scene: str | None = None
    assets: str | None = None


@dataclass(frozen=True)
class RunDescription:
    """A run in a few words, for the viewer's list."""

    model: str = ""
    task: str = ""
    outcome: str = ""
    verdict: str | None = None  # success, failure or mixed


class TrialRunner(ABC):
    """Runs a world's trials for the evaluator. Each worker makes one, which may keep a scene loaded."""

    baselines: Collection[str] = ("random", "oracle")
    agent_options: Collection[str] = ()  # which of `policy`, `blind` and `tools` an agent may set
    takes_preset = False
    # What a trial counts as in a metric's mean when it has an error or times out, so that dropping out gains nothing.
    worst_metrics: Mapping[str, float] = {}

    @abstractmethod
    def run(self, job: Job) -> Outcome:
        """Records one trial under `job.folder`, and returns `outcome_of` that record."""

    def task_tools(self, job: Job, caller: Caller) -> TaskTools:
        """Begins the trial for an agent that calls tools, in place of `run`. `job.model` is None for such an agent."""
        raise SimyardError(f"{job.trial.task.world} tasks have no tools")

    def check(self, job: Job) -> None:  # noqa: B027
        """Raises what `run` would raise for bad input, and runs nothing."""

    def prepare(self, job: Job) -> None:  # noqa: B027
        """Loads the scene, which does not count against the trial's time."""

    def scene_of(self, task: Task) -> str:
        """Gives a text that is equal for tasks that can share what `prepare` loads."""
        return ""

    def cluster_of(self, task: Task) -> str:
        """Names what makes some of a suite's tasks alike, such as their building. Intervals count those as one."""
        return ""

    def models_of(self, job: Job) -> list[ModelConfig]:
        """Gives the models that the trial asks, so that other weights behind their names show."""
        return [job.model] if job.model else []

    def max_requests(self, trial: Trial) -> int:
        """Gives the most model requests that the trial can make, before retries, for `--dry-run`."""
        return 0

    def default_settings(
        self, suite: Suite | None, settings: Mapping[str, object], preset: str | None
    ) -> dict[str, str]:
        """Gives the settings that a task has unless it names others. `preset` is the command's."""
        return {"preset": preset} if preset and self.takes_preset else {}

    def split_task(self, settings: dict[str, Any], folder: Path) -> dict[str, dict[str, Any]]:
        """Gives each task's settings by name, if a user's own entry stands for several, as a folder of files does."""
        return {}

    def take_file(self, settings: dict[str, Any], folder: Path, beside: list[Path]) -> Bundle | None:
        """Removes the path of a scene or scenario from the file's settings, and gives the files that it stands for."""
        return None

    def content_of(self, suite: Suite, number: int) -> str:
        """Hashes the user's files that a suite's task is read from, and refuses the task if they are not whole."""
        return ""

    def checkpoint_of(self, agent: Agent) -> str | None:
        """Tells the agent's weights from any others, for its trials' keys."""
        return None

    def servers_of(self, agent: Agent) -> tuple[str, ...]:
        """Gives the addresses of the agent's servers. Of several, each job names the one to use."""
        return ()


class World(ABC):
    """A simulated world. Listing runs loads every world, so import heavy libraries inside the methods."""

    suites: Mapping[str, Suite] = {}
    suite_sets: Mapping[str, tuple[str, ...]] = {}  # names that stand for several suites

    @abstractmethod
    def trial_runner(self) -> TrialRunner:
        """Makes the runner that `simyard eval` uses."""

    @abstractmethod
    def describe(self, run: Run) -> RunDescription:
        """Describes a run for the viewer's list. The run may still be going."""

    @abstractmethod
    def differences(self, run: Run, locations: Locations, warn: Callable[[str], None]) -> Iterator[str]:
        """Replays the record with no model, and says where the two part, for `simyard verify`."""

    def has_current_rules(self, run: Run) -> bool:
        """False for a record that this release's rules cannot replay. `verify` then checks only its hashes."""
        return True

    def replay_size(self, run: Run) -> dict[str, int]:
        """Says how much `differences` replays, by its unit."""
        return {"events": sum(1 for _ in run.events())}

    def view(self, run: Run, locations: Locations) -> "RunView":
        """Gives what a run's page, export and video show. By default the page lists the events."""
        from simyard.worlds.views import EventsView

        return EventsView(run, locations)

    def toolset(self, config: Any, output_dir: str) -> Toolset | None:
        """Gives the tools for MCP and Strands. `config` is what the user gave for this world, or None."""
        return None

    def open_foreign_run(self, folder: Path) -> Run | None:
        """Opens a folder with no manifest, if another tool wrote it for this world."""
        return None

    def self_checks(self) -> Mapping[str, Callable[[], str]]:
        """Gives the checks of `simyard doctor`. Each says what works, or raises SimyardError with what is missing."""
        return {}
