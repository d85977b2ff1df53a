"""Policies by name: ours, and those that other packages add under the entry point group `simyard.policies`."""

import functools
import importlib.metadata
import inspect
import pkgutil
from collections.abc import Callable
from typing import Any

from simyard.errors import SimyardError, UnknownName, did_you_mean
from simyard.robot.policies.base import Policy

ENTRY_POINTS = "simyard.policies"
_BUILT_IN = {
    "skills": "simyard.robot.skills.policy:SkillsPolicy",
    "mock": "simyard.robot.policies.mock:MockPolicy",
    "groot": "simyard.robot.policies.groot:Gr00tPolicy",
    "openpi": "simyard.robot.policies.openpi:OpenpiPolicy",
    "act": "simyard.robot.policies.lerobot:ActPolicy",
    "smolvla": "simyard.robot.policies.lerobot:SmolVlaPolicy",
}
# Tools pass these to every policy, so one that has no use for them need not take them.
_COMMON_OPTIONS = {"host", "port", "data_config"}


def create_policy(provider: str, **kwargs: Any) -> Policy:
    make = policy_maker(provider, kwargs)
    try:
        return make()
    except (TypeError, ValueError) as error:
        raise UnknownName(f"the policy {provider}: {error}") from None


def policy_maker(provider: str, kwargs: dict[str, Any]) -> Callable[[], Policy]:
    """Checks the name and the options, and loads no weights."""
    known, name = _BUILT_IN, provider.strip().lower().replace("gr00t", "groot")
    if name not in known:
        known = {
            point.name.lower(): point.value for point in importlib.metadata.entry_points(group=ENTRY_POINTS)
        } | known
    if name not in known:
        raise UnknownName(f"unknown policy {provider[:100]!r}; {did_you_mean(name[:100], known)}")
    try:
        make = pkgutil.resolve_name(known[name])
    except (ImportError, AttributeError) as error:
        cure = '; run `pip install "simyard[robot]"`' if name in _BUILT_IN else ""
        raise SimyardError(f"cannot load the policy {name}: {error}{cure}") from None
    parameters = inspect.signature(make).parameters
    if all(each.kind is not each.VAR_KEYWORD for each in parameters.values()):
        for option in kwargs.keys() - parameters.keys() - _COMMON_OPTIONS:
            raise UnknownName(f"the policy {name} has no option {option}; {did_you_mean(option, parameters)}")
        kwargs = {option: value for option, value in kwargs.items() if option in parameters}
    return functools.partial(make, **kwargs)
