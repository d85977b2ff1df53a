"""public_surface.txt pins the names that the manual and the examples show. Run this file to add the new ones."""

import dataclasses
import importlib
import inspect
import re
import typing
from pathlib import Path

import pydantic
import typer

ROOT = Path(__file__).parents[2]
PINNED = Path(__file__).with_name("public_surface.txt")
PACKAGES = [
    "simyard",
    *(
        f"simyard.{name}"
        for name in ("evals", "experiments", "models", "robot", "runs", "tools", "town", "twin", "worlds")
    ),
]


def _arguments(name, function):
    yield name
    for position, each in enumerate(inspect.signature(function).parameters.values()):
        if each.name != "self" and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            where = "keyword" if each.kind is each.KEYWORD_ONLY else f"position {position}"
            yield f"{name}({each.name}) {where}{', required' * (each.default is each.empty)}"


def _keys(name, kind):
    if inspect.isclass(kind) and issubclass(kind, pydantic.BaseModel):
        for key, field in kind.model_fields.items():
            yield f"{name}.{key}{' required' * field.is_required()}"
            if field.annotation is not importlib.import_module("simyard.models").ModelConfig:
                yield from _keys(f"{name}.{key}", field.annotation)
    for argument in typing.get_args(kind):
        yield from _keys(name, argument)


def _python(name, value):
    if not inspect.isclass(value):
        yield from _arguments(name, getattr(value, "__wrapped__", value))
        return
    yield name
    if issubclass(value, pydantic.BaseModel):
        yield from _keys(name, value)
        return
    ours = [each for each in value.__mro__ if each.__module__.startswith("simyard")]
    for member in {member for each in ours for member in vars(each) if member == "__init__" or member[0] != "_"}:
        found = inspect.getattr_static(value, member)
        if not (dataclasses.is_dataclass(value) and member in value.__dataclass_fields__):
            yield from _arguments(f"{name}.{member}", found) if inspect.isfunction(found) else [f"{name}.{member}"]


def _commands(name, command):
    yield name
    for parameter in command.params:
        yield from (
            f"{name} {flag}{' required' * parameter.required}" for flag in (*parameter.opts, *parameter.secondary_opts)
        )
    for word, inner in getattr(command, "commands", {}).items():
        yield from _commands(f"{name} {word}", inner)


def surface():
    from simyard import cli
    from simyard.compat.smallworld import VARIABLES
    from simyard.evals.file import EvalFile
    from simyard.tools.toolsets import open_tools
    from simyard.town import Town
    from simyard.town.interfaces.trials.tasks import TownTask
    from simyard.town.play.live import LiveTown
    from simyard.town.rules.commands import PlayerCommand
    from simyard.town.state.scenario import Scenario
    from simyard.twin.config import TwinConfig
    from simyard.web.town.api import town_app
    from simyard.worlds.registry import BUILT_IN, get_world

    for package in map(importlib.import_module, PACKAGES):
        for name in package.__all__:
            yield from (f"python {line}" for line in _python(f"{package.__name__}.{name}", getattr(package, name)))
    yield from (f"command {line}" for line in _commands("simyard", typer.main.get_command(cli.app)))
    files = {
        "twin": TwinConfig,
        "eval": EvalFile,
        "town_task": TownTask,
        "scenario": Scenario,
        "town_command": PlayerCommand,
    }
    yield from (f"key {line}" for name, kind in files.items() for line in _keys(name, kind))
    suites = {name: suite for world in BUILT_IN for name, suite in get_world(world).suites.items()}
    # A version can be raised, and never lowered.
    yield from (f"suite {name} version {n + 1}" for name, suite in suites.items() for n in range(suite.version))
    yield from (f"variable {name}" for name in VARIABLES.values())
    with open_tools(BUILT_IN, {}, "", print) as tools:
        yield from (f"tool {line}" for tool in tools for line in _arguments(tool.__name__, tool))
    with Town() as town:
        for path, methods in town_app(LiveTown(town)).openapi()["paths"].items():
            for method, route in methods.items():
                yield f"route {method.upper()} {path}"
                yield from (f"route {method.upper()} {path} {each['name']}" for each in route.get("parameters", ()))


def shown():
    """The lines of the surface in which each name is one that a page or an example has as code."""
    pages = "\n".join(page.read_text() for page in (ROOT / "README.md", *ROOT.glob("docs/**/*.md")))
    code = re.findall(r"```.*?```|`[^`]*`", pages, re.S)
    code += [file.read_text() for ending in ("py", "yaml") for file in ROOT.glob(f"examples/**/*.{ending}")]
    words = {"__init__", *re.findall(r"\w+", "\n".join(code))}
    for line in surface():
        kind, _, rest = line.partition(" ")
        names = re.findall(r"\w+", re.sub(r"( keyword| position \d+|,? required)+$", "", rest))
        if kind == "suite" or words.issuperset(names[kind == "key" :]):
            yield line


def _pinned():
    return set(PINNED.read_text().splitlines())


def test_all_that_was_released_is_still_there():
    assert sorted(_pinned() - set(surface())) == []


def test_all_that_the_manual_shows_is_pinned():
    assert sorted(set(shown()) - _pinned()) == []


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for line in sorted(_pinned() | set(shown()))))
