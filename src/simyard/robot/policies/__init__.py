"""Policies by name: ours, and those that other packages add under the entry point group `simyard.policies`."""

import functools
import importlib.metadata
import inspect
import pkgutil
from collections.abc import Callable, Mapping

from simyard import user_code
from simyard.errors import SimyardError, UnknownName, did_you_mean
from simyard.robot.policies.base import RobotPolicy

ENTRY_POINTS = "simyard.policies"
_BUILT_IN = {
    "skills": "simyard.robot.skills.policy:SkillsPolicy",
    "expert": "simyard.robot.benchmarks.metaworld.expert:ExpertPolicy",
    "learned": "simyard.robot.policies.learned:LearnedPolicy",
    "mock": "simyard.robot.policies.random:RandomPolicy",
    "groot": "simyard.robot.policies.groot:Gr00tClient",
    "openpi": "simyard.robot.policies.openpi:OpenpiPolicy",
    "vla-eval": "simyard.robot.policies.vla_eval:VlaEvalPolicy",
    "lerobot": "simyard.robot.policies.lerobot:LeRobotPolicy",
}
# Each is `lerobot` with a check of the checkpoint's type. LeRobot's own `groot` type runs only as `lerobot`.
_LEROBOT_KINDS = (
    *("act", "cosmos3_edge", "cosmos3_nano", "diffusion", "dm05", "eo1", "evo1", "fastwam", "fineart_vla", "flux3"),
    *("g05", "gaussian_actor", "lawam", "lingbot_va", "lingbot_vla_v2", "longwam", "molmoact2", "multi_task_dit"),
    *("nat_vla", "pi0", "pi05", "pi0_fast", "praxis", "smolvla", "tdmpc", "vla_jepa", "vqbet", "wall_oss_05"),
    *("wall_x", "xvla"),
)
# Tools pass these to every policy, so one that has no use for them need not take them.
_COMMON_OPTIONS = {"host", "port", "data_config"}


Maker = Callable[..., RobotPolicy]


def load_policy(
    provider: str, options: Mapping[str, object], adapt: Callable[[Maker], Maker] | None = None
) -> RobotPolicy:
    """`provider` is a name, `file.py:Class` or `package.module:Class`. The last two run whatever code they name.

    `adapt` may put another class in place of the one that is found.
    """
    make = policy_maker(provider, options)
    try:
        return adapt(make.func)(**make.keywords) if adapt else make()
    except SimyardError:
        raise
    except (TypeError, ValueError) as error:
        raise UnknownName(f"the policy {provider}: {error}") from None
    except user_code.CRASHES as error:
        raise SimyardError(f"cannot make the policy {provider}: it {user_code.describe_crash(error)}") from None


def policy_maker(provider: str, options: Mapping[str, object]) -> functools.partial[RobotPolicy]:
    """Checks the name and the options, and loads no weights."""
    name = provider.strip()
    make = _users_class(name) if ":" in name else _named(name)
    parameters = inspect.signature(make).parameters
    if all(each.kind is not each.VAR_KEYWORD for each in parameters.values()):
        for option in options.keys() - parameters.keys() - _COMMON_OPTIONS:
            raise UnknownName(f"the policy {name} has no option {option}; {did_you_mean(option, parameters)}")
        options = {option: value for option, value in options.items() if option in parameters}
    return functools.partial(make, **options)


def options_taken(provider: str, options: Mapping[str, object]) -> dict[str, object]:
    """The options, less a server's address and data config where the policy has no use for them."""
    unused = _not_taken(_maker_of(provider), options) & _COMMON_OPTIONS
    return {option: value for option, value in options.items() if option not in unused}


def _not_taken(make: Maker, options: Mapping[str, object]) -> set[str]:
    parameters = inspect.signature(make).parameters
    takes_any = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values())
    return set() if takes_any else options.keys() - parameters.keys()


def _maker_of(provider: str) -> Maker:
    name = provider.strip()
    return _users_class(name) if ":" in name else _named(name)


def _users_class(reference: str) -> Maker:
    found = user_code.load(reference)
    if not (isinstance(found, type) and issubclass(found, RobotPolicy)):
        raise SimyardError(f"{reference} is not a subclass of simyard.robot.RobotPolicy or simyard.robot.Policy")
    return found


def _named(provider: str) -> Maker:
    known, name = _BUILT_IN, provider.lower().replace("gr00t", "groot").replace("vla_eval", "vla-eval")
    if name not in known:
        added = importlib.metadata.entry_points(group=ENTRY_POINTS)
        known = {point.name.lower(): point.value for point in added} | known
    if name not in known and name in _LEROBOT_KINDS:
        return functools.partial(_named("lerobot"), kind=name)
    if name not in known:
        if name.endswith(".py"):
            raise UnknownName(f"name the class too, as in {provider[:100]}:MyPolicy")
        raise UnknownName(f"unknown policy {provider[:100]!r}; {did_you_mean(name[:100], known)}")
    try:
        make: Maker = pkgutil.resolve_name(known[name])
    except (ImportError, AttributeError) as error:
        cure = '; run `pip install "simyard[robot]"`' if name in _BUILT_IN else ""
        raise SimyardError(f"cannot load the policy {name}: {error}{cure}") from None
    return make
