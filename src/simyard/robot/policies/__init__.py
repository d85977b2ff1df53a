"""Policies by name: ours, and those that other packages add under the entry point group `simyard.policies`."""

import functools
import importlib.metadata
import inspect
import pkgutil
from collections.abc import Callable, Mapping

from pydantic import TypeAdapter, ValidationError

from simyard.config import user_code
from simyard.errors import SimyardError, UnknownName, did_you_mean
from simyard.redaction import without_secrets
from simyard.robot.policies.base import RobotPolicy

ENTRY_POINTS = "simyard.policies"
_BUILT_IN = {
    "skills": "simyard.robot.policies.skills:SkillsPolicy",
    "expert": "simyard.robot.policies.expert:ExpertPolicy",
    "learned": "simyard.robot.policies.learned.policy:LearnedPolicy",
    "mock": "simyard.robot.policies.random:RandomPolicy",
    "groot": "simyard.robot.policies.groot.client:Gr00tClient",
    "openpi": "simyard.robot.policies.openpi:OpenpiPolicy",
    "vla-eval": "simyard.robot.policies.vla_eval.client:VlaEvalPolicy",
    "lerobot": "simyard.robot.policies.lerobot.client:LeRobotPolicy",
}
# Each is `lerobot` with a check of the checkpoint's type. LeRobot's own `groot` type runs only as `lerobot`.
_LEROBOT_KINDS = (
    *("act", "cosmos3_edge", "cosmos3_nano", "diffusion", "dm05", "eo1", "evo1", "fastwam", "fineart_vla", "flux3"),
    *("g05", "gaussian_actor", "lawam", "lingbot_va", "lingbot_vla_v2", "longwam", "molmoact2", "multi_task_dit"),
    *("nat_vla", "pi0", "pi05", "pi0_fast", "praxis", "smolvla", "tdmpc", "vla_jepa", "vqbet", "wall_oss_05"),
    *("wall_x", "xvla"),
)
# strands-robots-sim's tools and scripts pass these to every policy.
_COMMON_OPTIONS = {"host", "port", "data_config"}
_NUMBERS_AND_SWITCHES = (bool, int, float, int | None)

Maker = Callable[..., RobotPolicy]


def load_policy(
    provider: str, options: Mapping[str, object], adapt: Callable[[Maker], Maker] | None = None
) -> RobotPolicy:
    """Makes a policy from a name, `file.py:Class` or `package.module:Class`. The last two run the code they name.

    `adapt` may put another class in place of the one that is found.
    """
    make = policy_maker(provider, options)
    try:
        return adapt(make.func)(**make.keywords) if adapt else make()
    except SimyardError:
        raise
    except (TypeError, ValueError) as error:
        raise UnknownName(f"the policy {provider}: {without_secrets(str(error))}") from None
    except user_code.CRASHES as error:
        raise SimyardError(f"cannot make the policy {provider}: it {user_code.describe_crash(error)}") from None


def policy_maker(provider: str, options: Mapping[str, object]) -> functools.partial[RobotPolicy]:
    """Checks the name and the options, and loads no weights."""
    make = _maker_of(provider)
    parameters = inspect.signature(make).parameters
    if _reference(provider) == _BUILT_IN["lerobot"]:
        options = _grouped(options)
    for option in sorted(_not_taken(make, options)):
        advice = "for a server, name its client with --policy" if option in ("host", "port") else None
        raise UnknownName(
            f"the policy {provider.strip()} has no option {option}; {advice or did_you_mean(option, parameters)}"
        )
    if not reference_of(provider):
        options = {name: _typed(name, value, parameters.get(name)) for name, value in options.items()}
    return functools.partial(make, **options)


def reference_of(provider: str) -> str | None:
    """Gives the `file.py:Class` or `package.module:Class` of a user's or a package's policy, and None for ours."""
    reference = _reference(provider)
    return None if reference in _BUILT_IN.values() else reference


def _reference(provider: str) -> str:
    """Gives `file.py:Class` or `package.module:Class`, for any name of a policy."""
    if ":" in provider:
        return provider.strip()
    name = _spelling(provider)
    known = _known(provider)
    if name in known:
        return known[name]
    if name in _LEROBOT_KINDS:
        return _BUILT_IN["lerobot"]
    if name.endswith(".py"):
        raise UnknownName(f"name the class too, as in {provider[:100]}:MyPolicy")
    raise UnknownName(f"unknown policy {provider[:100]!r}; {did_you_mean(name[:100], known)}")


def options_taken(provider: str, options: Mapping[str, object]) -> dict[str, object]:
    """Gives the options, less a server's address and data config where the policy has no use for them."""
    unused = _not_taken(_maker_of(provider), options) & _COMMON_OPTIONS
    return {option: value for option, value in options.items() if option not in unused}


def _not_taken(make: Maker, options: Mapping[str, object]) -> set[str]:
    parameters = inspect.signature(make).parameters
    takes_any = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values())
    return set() if takes_any else options.keys() - parameters.keys()


def _grouped(options: Mapping[str, object]) -> dict[str, object]:
    """Gathers LeRobot's `policy.NAME` settings under the one option `policy`."""
    dotted = {name.removeprefix("policy."): value for name, value in options.items() if name.startswith("policy.")}
    others = {name: value for name, value in options.items() if not name.startswith("policy.")}
    whole = others.get("policy") or {}
    if not isinstance(whole, Mapping):
        raise UnknownName("write each of LeRobot's settings as policy.NAME=VALUE")
    return others | {"policy": {**whole, **dotted}}


def _typed(name: str, value: object, parameter: inspect.Parameter | None) -> object:
    """Checks a switch or a number, so that `strict=no` is not taken for true, nor `attempts=1.5` for 1."""
    if parameter is None or parameter.annotation not in _NUMBERS_AND_SWITCHES:
        return value
    try:
        return TypeAdapter(parameter.annotation).validate_python(value)
    except ValidationError as error:
        raise UnknownName(f"the policy's option {name} is {value!r:.50}: {error.errors()[0]['msg']}") from None


def _maker_of(provider: str) -> Maker:
    return _users_class(provider.strip()) if ":" in provider else _named(provider)


def _users_class(reference: str) -> Maker:
    found = user_code.load(reference)
    if not (isinstance(found, type) and issubclass(found, RobotPolicy)):
        raise SimyardError(f"{reference} is not a subclass of simyard.robot.RobotPolicy or simyard.robot.Policy")
    if inspect.iscoroutinefunction(found.act):
        raise SimyardError(f"{reference}.act is not awaited; remove `async`, or subclass simyard.robot.Policy")
    return found


def _named(provider: str) -> Maker:
    name = _spelling(provider)
    try:
        added = reference_of(provider)
        make: Maker = user_code.load(added) if added else pkgutil.resolve_name(_reference(provider))
    except (ImportError, AttributeError) as error:
        cure = '; run `pip install "simyard[robot]"`' if name in (*_BUILT_IN, *_LEROBOT_KINDS) else ""
        raise SimyardError(f"cannot load the policy {name}: {error}{cure}") from None
    return make if name in _known(provider) else functools.partial(make, kind=name)


def _spelling(provider: str) -> str:
    return provider.strip().lower().replace("gr00t", "groot").replace("vla_eval", "vla-eval")


def _known(provider: str) -> dict[str, str]:
    """Gives the policies' references by name. Other packages are searched only for a name that is not ours."""
    if _spelling(provider) in _BUILT_IN:
        return _BUILT_IN
    added = importlib.metadata.entry_points(group=ENTRY_POINTS)
    return {point.name.lower(): point.value for point in added} | _BUILT_IN
