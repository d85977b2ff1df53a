"""A suite's test tasks, as a task for Inspect."""

import base64
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import anyio
from inspect_ai import Task
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageTool, ChatMessageUser, ContentImage, ContentText
from inspect_ai.scorer import Score, Scorer, Target, accuracy, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import ToolCallError, ToolDef, ToolError, ToolParams

from simyard.config.settings import check
from simyard.evals.file import Entry
from simyard.evals.tool_use.trial import ToolTrial
from simyard.models.messages import ToolSpec
from simyard.runs import StandIn
from simyard.tools.suite_episodes import EpisodePlayer, SuiteEpisodes
from simyard.worlds.splits import Draw
from simyard.worlds.tools import ToolResult

MOCK_PROVIDER = "mockllm"


def inspect_task(
    suite: str,
    *,
    tasks: int | Sequence[int] | None = None,
    seeds: int | Sequence[int] | None = None,
    settings: Mapping[str, Any] | None = None,
    max_calls: int = 50,
    allow: Sequence[str] = (),
    output_dir: str | Path | None = None,
    simulators: int = 4,
) -> Task:
    """Makes a task with a sample for each trial that an evaluation file with these keys would run.

    At most `simulators` samples are under way at once. `output_dir` keeps each sample's record.
    """
    episodes = SuiteEpisodes(suite, settings, max_calls, allow, output_dir)
    chosen = check(Entry, {"suite": suite, "tasks": tasks, "seeds": seeds}, suite)
    numbers = chosen.tasks or range(episodes.suite.tasks)
    episodes.trial(Draw(max(numbers), 0))  # refuses a number that the suite lacks
    samples = [
        Sample(f"{suite}, task {number}", id=f"{number}/{seed}", metadata={"task": number, "seed": seed})
        for number in numbers
        for seed in chosen.seeds or range(episodes.suite.seeds)
    ]
    players = _Players(episodes, simulators)
    return Task(
        samples,
        setup=_begin(players),
        solver=_call_tools(players),
        scorer=_verdict(players),
        cleanup=players.release,
        name=suite,
        version=episodes.suite.version,
    )


class _Players:
    """Lends each sample a simulator, which stays loaded for the next."""

    def __init__(self, episodes: SuiteEpisodes, count: int) -> None:
        self._free = [EpisodePlayer(episodes) for _ in range(max(1, count))]
        self._turns = anyio.Semaphore(len(self._free))
        self.lent: dict[str, EpisodePlayer] = {}

    async def take(self, state: TaskState) -> EpisodePlayer:
        await self._turns.acquire()
        self.lent[state.uuid] = self._free.pop()
        return self.lent[state.uuid]

    async def release(self, state: TaskState) -> None:
        if player := self.lent.pop(state.uuid, None):
            self._free.append(player)
            self._turns.release()
            player.close()


@solver(name="simyard_episode")  # type: ignore[untyped-decorator]
def _begin(players: _Players) -> Solver:
    """Gives the sample its briefing and its tools, whichever solver goes on from there."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        player = await players.take(state)
        episode = Draw(state.metadata["task"], state.metadata["seed"])
        stand_in = StandIn.MOCK if state.model.api == MOCK_PROVIDER else None
        trial = player.begin(episode, f"inspect:{state.model}{' (stand-in)' if stand_in else ''}", stand_in)
        state.messages = [ChatMessageUser(content=_content(trial.briefing))]
        state.tools = [_tool(trial, tool.spec) for tool in trial.tools.values()]
        return state

    return solve


@solver(name="simyard_tool_loop")  # type: ignore[untyped-decorator]
def _call_tools(players: _Players) -> Solver:
    """Makes each call itself. Inspect's own loop would not charge for a malformed one, nor stop with the trial."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        trial = players.lent[state.uuid].trial
        while not (trial.is_over or state.completed):
            state = await generate(state, tool_calls="none")
            if not (calls := state.output.message.tool_calls):
                break
            for call in calls:
                answer = trial.call(call.function, call.parse_error or call.arguments)
                error = ToolCallError("unknown", answer.result.text) if answer.is_error else None
                content = _content(answer.result)
                state.messages.append(
                    ChatMessageTool(content=content, tool_call_id=call.id, function=call.function, error=error)
                )
        return state

    return solve


@scorer(metrics=[accuracy(), stderr()], name="simyard_world")  # type: ignore[untyped-decorator]
def _verdict(players: _Players) -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        outcome = players.lent[state.uuid].finish()
        about = outcome.model_dump(mode="json", include={"label", "stand_in", "departures", "cause_code", "metrics"})
        return Score(value=int(outcome.status == "success"), explanation=outcome.cause or None, metadata=about)

    return score


def _tool(trial: ToolTrial, spec: ToolSpec) -> Any:
    async def call(**kwargs: Any) -> Any:
        answer = trial.call(spec.name, kwargs)
        if answer.is_error:
            raise ToolError(answer.result.text)
        return _content(answer.result)

    return ToolDef(call, spec.name, spec.description, ToolParams.model_validate(spec.parameters)).as_tool()


def _content(result: ToolResult) -> list[Any]:
    pictures = [ContentImage(image=f"data:image/png;base64,{base64.b64encode(png).decode()}") for png in result.pngs]
    return [ContentText(text=result.text), *pictures]
