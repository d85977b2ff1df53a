"""Refuses an agent's own function that Simyard could not call, before any trial is scored against it."""

import inspect
from collections.abc import Sequence

from simyard.config import user_code
from simyard.errors import SimyardError
from simyard.worlds.trials import Job


def check_function(job: Job) -> None:
    """Loads the agent's `python` or `strands`, if it has one, and checks that it takes what it will be given."""
    spec = job.trial.agent.spec
    if spec.strands:
        make = user_code.load(job.reference("strands"))
        _check_call(make, spec.strands, ["tools"])
        if inspect.iscoroutinefunction(make):
            raise SimyardError(f"{spec.strands} only makes the agent, and is not awaited; remove `async`")
    elif spec.python:
        found = user_code.load(job.reference("python"))
        if spec.tools:
            _check_call(found, spec.python, ["briefing", "tools"])
        elif inspect.isclass(found):
            _check_class(found, spec.python)
        else:
            _check_call(found, spec.python, ["request", "seed"])


def _check_class(kind: type, name: str) -> None:
    _check_call(kind, name, [])
    method = next((vars(base)["__call__"] for base in kind.__mro__ if "__call__" in vars(base)), None)
    if not method:
        raise SimyardError(f"the class {name} needs a method __call__(self, request, seed)")
    if inspect.isfunction(method):
        _check_call(method, f"{name}.__call__", ["self", "request", "seed"])


def _check_call(function: object, name: str, arguments: Sequence[str]) -> None:
    if not callable(function):
        raise SimyardError(f"{name} is a {type(function).__name__}, and not a function")
    if inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function):
        raise SimyardError(f"{name} has a `yield`, so calling it would run none of its code; remove that")
    try:
        # A decorator may take other arguments than the function inside it.
        inspect.signature(function, follow_wrapped=False).bind(*arguments)
    except TypeError as error:
        raise SimyardError(f"{name} must take ({', '.join(arguments)}): {error}") from None
    except ValueError:  # compiled code need not have a signature
        return
