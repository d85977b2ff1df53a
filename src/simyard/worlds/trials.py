"""A trial is one task, one agent and one seed."""

import functools
import hashlib
import json
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from simyard.config.as_typed import spellings_in
from simyard.errors import SimyardError
from simyard.models import ModelConfig
from simyard.worlds.agents import AgentSpec
from simyard.worlds.bundles import Bundle

# They decide whether a request gets through, and not what it answers.
_TRANSPORT = {"timeout_s", "retries", "concurrency", "api_key_env"}
_ADDRESS = {"host", "port"}  # the options of a policy that name its servers
# Of the rules that every trial shares. For a user's own tasks it takes the place of a suite's version.
SCORING_VERSION = 3
CODE_KEYS = ("python", "policy", "strands")  # an agent's keys that may name a Python file and something in it


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


@dataclass(frozen=True)
class PaperColumn:
    """Where a suite's score goes in its benchmark's own table."""

    table: str
    row: str  # empty for a suite that spans all rows
    heading: str
    order: int  # among the columns
    columns: int  # how many the whole table has
    rows: int  # likewise


@dataclass(frozen=True)
class Suite:
    """A numbered list of tasks. A change to what it asks or how it scores needs a new version."""

    kind: str
    tasks: int
    seeds: int = 1  # when the evaluation file gives none
    version: int = 1
    variant: str = ""
    is_endless: bool = False  # tasks are generated, so more can be asked for
    paper_column: PaperColumn | None = None


@dataclass(frozen=True, eq=False)
class Task:
    world: str
    group: str  # its row in the report
    name: str
    suite: Suite | None
    number: int | None
    settings: dict[str, Any]  # the world's own, less the path of its scene or scenario
    file: Bundle | None = None
    perturbation: tuple[str, str, int] | None = None  # the group of its plain twin, an axis and a level
    content: str = ""  # a hash of the files that a suite's task is read from, where those are the user's
    is_sampled: bool = False  # it was drawn at random from its suite

    @functools.cached_property
    def key(self) -> str:
        suite = self.suite and [self.suite.kind, self.suite.variant, self.suite.version, self.number]
        settings = [self.settings, spellings_in(self.settings)]
        content = self.file.digest if self.file else self.content or None
        return digest([self.world, SCORING_VERSION, suite, settings, content])

    def refuse_settings(self, taken: Iterable[str]) -> None:
        """Refuses settings that are not the user's to give.

        `taken` holds keys, such as "simulation.seed", that the agent, the seed or the suite decides.
        """
        for key in taken:
            section, _, name = key.rpartition(".")
            holder = self.settings.get(section) if section else self.settings
            if isinstance(holder, dict) and name in holder:
                raise SimyardError(f"settings.{key} is decided by the agent, the seed or the suite; remove it")


@dataclass(frozen=True, eq=False)
class Agent:
    name: str
    spec: AgentSpec
    code: dict[str, Bundle] = field(default_factory=dict)  # by the key that names the file, or as "mcp.1" for a word
    checkpoint: str | None = None  # its files' hash or its server's greeting
    curve: str | None = None  # for one checkpoint of a glob, the name that the file gives them all
    training_step: int | None = None
    servers: tuple[str, ...] = ()  # their addresses, sorted, if it has several

    @functools.cached_property
    def key(self) -> str:
        spec = self.spec.model_dump(mode="json", exclude_defaults=True, exclude={"files": True, "model": _TRANSPORT})
        if self.checkpoint:
            spec["checkpoint"] = self.checkpoint
        if self.servers:  # in whatever order they were listed
            options = {name: value for name, value in self.spec.policy_options.items() if name not in _ADDRESS}
            spec |= {"policy_options": options, "servers": self.servers}
        for key, bundle in self.code.items():
            spec[key] = [bundle.digest, spec.get(key, "").rpartition(":")[2]]
        return digest(spec)

    @functools.cached_property
    def program(self) -> str:
        """Names the user's own code that it runs. Agents with other code never share a process."""
        return " ".join(self.reference(key) for key in CODE_KEYS if ":" in (getattr(self.spec, key) or ""))

    def reference(self, key: str, path_of: Callable[[Bundle], Path] = lambda bundle: bundle.main) -> str:
        """Gives one of its `CODE_KEYS`, with the whole path of any file."""
        named: str = getattr(self.spec, key)
        return f"{path_of(self.code[key])}:{named.rpartition(':')[2]}" if key in self.code else named


@dataclass(frozen=True, slots=True, eq=False)
class Trial:
    task: Task
    agent: Agent
    seed: int

    @property
    def key(self) -> str:
        """Hashes the task, agent and seed.

        No name or path is part of it, so renaming an agent or moving a folder runs nothing again.
        """
        return digest([self.task.key, self.agent.key, self.seed])[:24]

    @property
    def identity(self) -> str:
        """Gives a text that is equal for trials that can share one run.

        The same code may read other files in another folder.
        """
        return " ".join([self.key, *(str(bundle.root) for bundle in self.agent.code.values())])

    @property
    def bundles(self) -> list[Bundle]:
        return [*filter(None, [self.task.file]), *self.agent.code.values()]


@dataclass(frozen=True)
class Job:
    """A trial as a worker gets it."""

    trial: Trial
    folder: Path = Path()  # where its record goes
    max_requests: int | None = None
    max_tokens: int | None = None
    copies: Path | None = None  # where the bundles were unpacked, on a worker that shares no disk
    server: str | None = None  # the one to use, of an agent that has several

    def root_of(self, bundle: Bundle) -> Path:
        return self.copies / bundle.copy_name if self.copies else bundle.root

    def path_of(self, bundle: Bundle) -> Path:
        return self.root_of(bundle) / bundle.names[0]

    def reference(self, key: str) -> str:
        """Gives one of the agent's `CODE_KEYS`, as this worker can load it."""
        return self.trial.agent.reference(key, self.path_of)

    @property
    def command(self) -> list[str]:
        """The agent's `mcp`, with the whole path of each file. This Python runs a first word that ends in .py."""
        agent = self.trial.agent
        files = {key: str(self.path_of(bundle)) for key, bundle in agent.code.items()}
        words = [files.get(f"mcp.{number}", word) for number, word in enumerate(agent.spec.mcp or ())]
        return [sys.executable, *words] if "mcp.0" in files and words[0].lower().endswith(".py") else words

    @property
    def agent_model(self) -> ModelConfig | None:
        """The agent's own model or function, with its share of the budget."""
        spec = self.trial.agent.spec
        is_a_mind = spec.python and not spec.tools
        model = ModelConfig(backend="python", model=self.reference("python")) if is_a_mind else spec.model
        return model and model.model_copy(
            update={"max_requests": self.max_requests, "max_total_tokens": self.max_tokens}
        )

    @property
    def model(self) -> ModelConfig | None:
        """The model that the world asks as the agent's mind. An agent that calls tools has none."""
        return None if self.trial.agent.spec.tools else self.agent_model
