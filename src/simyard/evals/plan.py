"""Turns a file into its trials, and refuses a bad one before any of them runs."""

import copy
import functools
import json
import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from simyard.config import user_code
from simyard.config.settings import check
from simyard.config.yaml_reader import read_yaml
from simyard.errors import SimyardError, did_you_mean
from simyard.evals.agent_functions import check_function
from simyard.evals.checkpoint_globs import for_each_checkpoint
from simyard.evals.file import MAX_AGENTS, MAX_TRIALS, Entry, EvalFile
from simyard.evals.tool_use.agents import check_agent
from simyard.worlds.agents import AgentSpec
from simyard.worlds.bundles import Bundle
from simyard.worlds.registry import find_suite, suites_in, trial_runner
from simyard.worlds.trials import CODE_KEYS, Agent, Job, Suite, Task, Trial, digest


@dataclass(frozen=True)
class Plan:
    name: str
    file: EvalFile
    trials: list[Trial]
    path: Path


def read_plan(path: Path, preset: str | None = None) -> Plan:
    """Reads and checks a file. `preset` is for the tasks that take one, and whose settings name none."""
    file, agents = check(EvalFile, read_yaml(path), str(path)), {}
    for name, spec in file.agents.items():
        with blamed(f"{path}: agents.{name}"):
            agents[name] = for_each_checkpoint(agent_of(name, spec, path.parent), path.parent)
    if (count := sum(map(len, agents.values()))) > MAX_AGENTS:
        raise SimyardError(f"{path}: its globs make {count} agents, and the limit is {MAX_AGENTS}; narrow them")
    trials: list[Trial] = []
    for number, entry in _each_suite(file, path):
        with blamed(f"{path}: tasks.{number} ({entry.name or entry.suite})"):
            plain = tasks_of(entry, path.parent, preset)
            for tasks in (plain, *([_perturbed(task, *change) for task in plain] for change in entry.perturb)):
                trials += _trials(entry, tasks, file, agents, MAX_TRIALS - len(trials))
    trials = _named_by_their_files(trials)
    _refuse_repeats(trials, path)
    if file.stop:
        _refuse_unpaired(trials, path)
    return Plan(file.name or path.stem, file, trials, path)


def _each_suite(file: EvalFile, path: Path) -> Iterator[tuple[int, Entry]]:
    """Yields each entry with its number. One that names a set of suites comes once for each of them."""
    for number, entry in enumerate(file.tasks):
        suites = suites_in(entry.suite) if entry.suite else ()
        if not suites:
            yield number, entry
        elif entry.tasks:
            raise SimyardError(f"{path}: tasks.{number}: `tasks` needs one suite of {entry.suite}, such as {suites[0]}")
        for suite in suites:
            yield number, entry.model_copy(update={"suite": suite, "name": entry.name and f"{entry.name} {suite}"})


def agent_of(name: str, spec: AgentSpec, folder: Path) -> Agent:
    beside = [folder / Path(name).expanduser() for name in spec.files]
    files = {key: user_code.file_in(getattr(spec, key) or "") for key in CODE_KEYS}
    code = {key: Bundle.of_code([folder / Path(file).expanduser()], beside) for key, file in files.items() if file}
    words = list(spec.mcp or ())
    for number, word in enumerate(words):
        path = folder / word
        if not os.path.isfile(path):  # noqa: PTH113
            continue
        if path.is_symlink():  # such as an environment's `python`, which must stay there
            words[number] = str(path.absolute())
        else:
            is_python = path.suffix.lower() == ".py"
            code[f"mcp.{number}"] = Bundle.of_code([path], beside) if is_python else Bundle.of(path, beside)
    return Agent(name, spec.model_copy(update={"mcp": tuple(words)}) if words else spec, code)


@functools.lru_cache(MAX_AGENTS)
def _identified(agent: Agent, world: str) -> Agent:
    """Adds the agent's checkpoint, and its servers if it has several.

    Cached, since finding a checkpoint may mean hashing its weights or asking its server.
    """
    runner = trial_runner(world)
    checkpoint = runner.checkpoint_of(agent)
    servers = tuple(sorted(runner.servers_of(agent)))
    return replace(agent, checkpoint=checkpoint, servers=servers if len(servers) > 1 else ())


def _trials(entry: Entry, tasks: list[Task], file: EvalFile, agents: dict[str, list[Agent]], room: int) -> list[Trial]:
    for name in entry.agents or ():
        if name not in agents:
            raise SimyardError(f"there is no agent {name!r}; {did_you_mean(name, agents)}")
    suite, world = tasks[0].suite, tasks[0].world
    named = [agent for name in entry.agents or agents for agent in agents[name]]
    seeds = entry.seeds or file.seeds or range(suite.seeds if suite else 1)
    if len(tasks) * len(seeds) * len(named) > room:
        raise SimyardError(f"the file is past the limit of {MAX_TRIALS:,} trials")
    chosen = []
    for given in named:
        with blamed(f"agent {given.name}"), user_code.leaving_no_trace():
            refuse_unfit(given.spec, world)
            chosen.append(agent := _identified(given, world))
            for task in tasks[-1:] if suite else tasks:
                trial_runner(world).check(job := Job(Trial(task, agent, max(seeds))))
            if agent.spec.tools:
                check_agent(job)
            check_function(job)
    return [Trial(task, agent, seed) for task in tasks for seed in seeds for agent in chosen]


def refuse_unfit(spec: AgentSpec, world: str) -> None:
    runner = trial_runner(world)
    unfit = [
        f"`{key}`" for key in ("policy", "blind", "tools") if getattr(spec, key) and key not in runner.agent_options
    ]
    if spec.baseline and spec.baseline not in runner.baselines:
        unfit.append(f"{spec.baseline} baseline")
    if unfit:
        raise SimyardError(f"{world} tasks take no {unfit[0]}; list this entry's own `agents`")


def tasks_of(entry: Entry, folder: Path, preset: str | None) -> list[Task]:
    world, suite = find_suite(entry.suite) if entry.suite else (str(entry.world), None)
    given = {key: value for key, value in copy.deepcopy(entry.settings).items() if value is not None}
    settings = trial_runner(world).default_settings(suite, given, preset) | given
    try:
        json.dumps(settings, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise SimyardError(f"settings: {error}; put the value in quotes") from None
    runner, beside = trial_runner(world), [folder / name for name in entry.files]
    if not suite and (parts := runner.split_task(settings, folder)):
        files = {name: runner.take_file(own, folder, beside) for name, own in parts.items()}
        return [Task(world, str(entry.name), name, None, None, own, files[name]) for name, own in parts.items()]
    file = runner.take_file(settings, folder, beside)
    if not suite:
        return [Task(world, f"own_{world}", str(entry.name), None, None, settings, file)]
    numbers = entry.tasks or (_sample(suite, entry.sample) if entry.sample else range(suite.tasks))
    if max(numbers) >= suite.tasks and not suite.is_endless:
        raise SimyardError(f"there is no task {max(numbers)}; the suite's are 0 to {suite.tasks - 1}")
    first = Task(world, entry.name or str(entry.suite), "", suite, None, settings, file, is_sampled=bool(entry.sample))
    return [replace(first, name=str(n), number=n, content=runner.content_of(suite, n)) for n in numbers]


def _sample(suite: Suite, size: int) -> list[int]:
    """Draws tasks in the order of their hashes, so that everyone gets the same, and a larger sample holds a smaller."""
    shuffled = sorted(range(suite.tasks), key=lambda number: digest([suite.kind, number]))
    return sorted(shuffled[:size])


def _perturbed(task: Task, axis: str, level: int) -> Task:
    settings, group = task.settings | {"perturb": [f"{axis}:{level}"]}, f"{task.group} {axis}:{level}"
    return replace(task, group=group, settings=settings, perturbation=(task.group, axis, level))


def _named_by_their_files(trials: list[Trial]) -> list[Trial]:
    """Puts the file's name before a task's number, where one row has that task of a suite in several files."""
    tasks = {id(trial.task): trial.task for trial in trials}
    mains = {(task.group, task.name, task.file.main) for task in tasks.values() if task.suite and task.file}
    shared = {group for (group, _), count in Counter(own[:2] for own in mains).items() if count > 1}
    for key, task in tasks.items():
        if task.group in shared and task.file:
            tasks[key] = replace(task, name=f"{task.file.main.name} {task.name}")
    return [replace(trial, task=tasks[id(trial.task)]) for trial in trials] if shared else trials


def _refuse_repeats(trials: list[Trial], path: Path) -> None:
    counts = Counter((trial.task.group, trial.task.name, trial.agent.name, trial.seed) for trial in trials)
    (group, task, agent, seed), count = counts.most_common(1)[0]
    if count > 1:
        raise SimyardError(
            f"{path}: task {task} of {group} comes twice for {agent}, seed {seed}; give each entry its own `name`"
        )


def _refuse_unpaired(trials: list[Trial], path: Path) -> None:
    agents = {trial.agent.name for trial in trials}
    if len(agents) < 2:
        raise SimyardError(f"{path}: `stop: settled` compares agents, and there is only one; add another, or remove it")
    counts = Counter((trial.task.group, trial.task.name, trial.seed) for trial in trials)
    (group, task, _), count = counts.most_common()[-1]
    if count < len(agents):
        raise SimyardError(
            f"{path}: `stop: settled` needs every agent on every task and seed, and some lack task {task} of {group}"
        )


@contextmanager
def blamed(where: str) -> Iterator[None]:
    try:
        yield
    except SimyardError as error:
        raise SimyardError(f"{where}: {error}") from None
