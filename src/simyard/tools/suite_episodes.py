"""A suite's episodes as tool trials, for other people's trainers and evaluators."""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from simyard.config.settings import check
from simyard.errors import SimyardError, require_extra
from simyard.evals.file import Entry
from simyard.evals.plan import refuse_unfit, tasks_of
from simyard.evals.tool_use.trial import ToolTrial
from simyard.runs import StandIn
from simyard.worlds import Job, Outcome, TrialRunner
from simyard.worlds.agents import AgentSpec, ToolUse
from simyard.worlds.registry import find_suite, get_world
from simyard.worlds.splits import Draw
from simyard.worlds.task_tools import Caller
from simyard.worlds.trials import Agent, Trial


class SuiteEpisodes:
    """What a suite's episodes share. `settings`, `max_calls` and `allow` are as in an evaluation file."""

    def __init__(
        self,
        suite: str,
        settings: Mapping[str, Any] | None,
        max_calls: int,
        allow: Sequence[str],
        output_dir: str | Path | None,
    ) -> None:
        require_extra("eval")
        self.world, self.suite = find_suite(suite)
        self.output_dir = Path(output_dir).expanduser().absolute() if output_dir else None
        self.use = check(ToolUse, {"max_calls": max_calls, "allow": allow}, "the tools")
        self._entry = check(Entry, {"suite": suite, "tasks": 1, "settings": settings or {}}, "the suite")
        self._agent = Agent("caller", AgentSpec.model_construct(tools=self.use))
        self._folder = Path.cwd()
        refuse_unfit(self._agent.spec, self.world)
        self.new_runner().check(Job(self.trial(Draw(0, 0))))

    def new_runner(self) -> TrialRunner:
        return get_world(self.world).trial_runner()

    def trial(self, episode: Draw) -> Trial:
        (task,) = tasks_of(self._entry.model_copy(update={"tasks": (episode.number,)}), self._folder, None)
        return Trial(task, self._agent, episode.seed)


class EpisodePlayer:
    """Plays one episode at a time, in a simulator of its own. With no `output_dir`, a record lasts until its end."""

    def __init__(self, episodes: SuiteEpisodes) -> None:
        self._episodes = episodes
        self._runner = episodes.new_runner()
        self._scratch: tempfile.TemporaryDirectory[str] | None = None
        self._trial: ToolTrial | None = None

    @property
    def trial(self) -> ToolTrial:
        if not self._trial:
            raise SimyardError("no episode is under way")
        return self._trial

    def begin(self, episode: Draw, label: str, stand_in: StandIn | None = None) -> ToolTrial:
        """Begins an episode, and ends one that is still under way."""
        self.close()
        if not (folder := self._episodes.output_dir):
            self._scratch = tempfile.TemporaryDirectory(prefix="simyard-episode-")
            folder = Path(self._scratch.name)
        job = Job(self._episodes.trial(episode), folder)
        self._trial = ToolTrial(self._runner, job, Caller(label, stand_in, self._episodes.use.allow))
        return self._trial

    def finish(self) -> Outcome:
        """Gives the world's verdict, or raises if the world itself failed."""
        trial = self.trial
        self._trial = None
        outcome = trial.finish()
        self.close()
        if outcome.status == "error":
            raise SimyardError(f"{outcome.cause}: {outcome.message}")
        return outcome

    def close(self) -> None:
        trial = self._trial
        self._trial = None
        if trial:
            trial.finish()
        if self._scratch:
            self._scratch.cleanup()
            self._scratch = None
