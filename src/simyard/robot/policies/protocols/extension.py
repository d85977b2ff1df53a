"""What Simyard's own server and clients add to both protocols, under one key that other servers never get."""

import re
from typing import TYPE_CHECKING, Any

import numpy as np

from simyard.causes import AgentCause, Cause
from simyard.errors import AgentFault
from simyard.robot.benchmarks.libero.own_tasks import OWN_SUITE
from simyard.robot.config import RobotConfig
from simyard.robot.events import FAILURE_CAUSES
from simyard.robot.policies.base import Observation, Report, ReportCode, RobotPolicy, sets_own_horizon
from simyard.robot.policies.client import ServerClient
from simyard.robot.specs.action_spaces import ACTION_SPACES, DELTA_POSE
from simyard.robot.specs.actions import EpisodeError, InvalidAction, PolicyCrashed
from simyard.robot.specs.observations import FRONT_NAMES, MASK_NAMES, WRIST_NAMES, Sensors

if TYPE_CHECKING:
    from simyard.robot.benchmarks.libero.layout import SceneLayout, SceneState

KEY = "simyard"
_TRAITS = ("stand_in", "privileged", "uses_images", "is_seeded", "gives_delta_poses")


class ServedPolicyFault(EpisodeError, AgentFault):
    """The policy behind a Simyard server did something wrong, just as it might have in this process."""

    def __init__(self, message: str, cause: Cause) -> None:
        super().__init__(message)
        self.cause = cause


class ServedPolicy(ServerClient):
    """A client of a policy server. If the server is Simyard's, it takes on the traits of the policy behind it."""

    is_seeded = False  # unless the server is Simyard's, and says otherwise
    _served = ""  # the name of the policy behind a Simyard server

    @property
    def label(self) -> str:
        return f"{self._served} over {super().label}" if self._served else super().label

    def _adopt_traits(self, greeting: object) -> None:
        served = _fields(greeting)
        for trait in _TRAITS:
            setattr(self, trait, bool(served.get(trait, getattr(type(self), trait))))
        self._served = str(served.get("policy"))[:80] if served else ""
        vars(self).pop("horizon", None)
        if "horizon" in served:
            self.horizon = served["horizon"]


def fault_text(fault: AgentFault) -> str:
    """Writes a fault as text, which other clients show as it is. Ours read the cause's code from it."""
    return f"the served policy failed ({fault.cause.value}): {fault}"


def fault_in(text: str) -> EpisodeError | None:
    found = re.fullmatch(r"the served policy failed \(([ -~]{1,80}?)\): (.*)", text, re.DOTALL)
    if not found:
        return None
    cause = FAILURE_CAUSES.get(found[1], AgentCause.FAILED)
    message = found[2][:600]
    known: dict[Cause, type[EpisodeError]] = {InvalidAction.cause: InvalidAction, PolicyCrashed.cause: PolicyCrashed}
    return known[cause](message) if cause in known else ServedPolicyFault(message, cause)


def traits_of(policy: RobotPolicy) -> dict[str, object]:
    """Gives what a client needs in order to stand for the policy."""
    traits: dict[str, object] = {trait: bool(getattr(policy, trait)) for trait in _TRAITS}
    if sets_own_horizon(policy):
        traits["horizon"] = policy.horizon
    return {"policy": str(policy.provider_name), **traits}


def greeting(traits: dict[str, object], checkpoint: str | None, fingerprint: str) -> dict[str, object]:
    """Gives what the server says on connecting. `fingerprint` is of the policy's code and options."""
    return {KEY: {**traits, "checkpoint": checkpoint, "fingerprint": fingerprint}}


def seed_in(request: object) -> object:
    """Reads the seed that an episode's first request carries, since openpi's protocol has no reset."""
    return _fields(request).get("seed")


def request_fields(observation: Observation, seed: int | None = None) -> dict[str, object]:
    """Gives all of the observation that the protocols have no key for, so that a served policy misses nothing."""
    sent_anyway = (*FRONT_NAMES[:2], *WRIST_NAMES[:2])
    arrays = {
        name: values
        for name, values in observation.sensors.items()
        if isinstance(values, np.ndarray) and name not in sent_anyway
    }
    fields: dict[str, object] = {
        "sensors": {name: values for name, values in arrays.items() if values.dtype.kind in "biuf"},
        "action_space": observation.action_space.name,
    }
    if MASK_NAMES in arrays:
        fields[MASK_NAMES] = arrays[MASK_NAMES].tolist()
    if observation.step:  # a caller outside a run leaves it at 0, and the server then counts the calls
        fields["step"] = observation.step
    if seed is not None:
        fields["seed"] = seed
    if scene := observation.scene:
        if scene.layout.scene_id[0] == OWN_SUITE:
            raise EpisodeError("a privileged policy's server knows only LIBERO's scenes; run the policy without one")
        fields |= {"scene": scene.layout.scene_id, "qpos": scene.qpos}
        fields |= {"fixtures": scene.fixture_poses, "width": scene.commanded_width}
    return {KEY: fields}


def observation_in(request: object, sensors: Sensors, instruction: str, seed: int, calls: int) -> Observation:
    """Joins what the protocol carried to what `request_fields` added. Without a step, it counts `calls`."""
    fields = _fields(request)
    sensors = sensors | fields.get("sensors", {})
    if MASK_NAMES in fields:
        sensors[MASK_NAMES] = np.array(fields[MASK_NAMES])
    writable = {name: np.array(values) for name, values in sensors.items()}
    space = ACTION_SPACES[fields.get("action_space", DELTA_POSE.name)]
    return Observation(writable, instruction, None, space, seed, int(fields.get("step", calls)))


def report_fields(report: Report | None) -> dict[str, object]:
    return {KEY: {"finished": report.text, "code": report.code.value}} if report else {}


def report_in(reply: object) -> Report | None:
    fields = _fields(reply)
    if not fields.get("finished"):
        return None
    text = str(fields["finished"])[:500]
    code = fields.get("code")
    return Report(ReportCode(str(code)), text) if str(code) in list(ReportCode) else Report.from_text(text)


def only_ours(request: object) -> dict[str, object]:
    """Gives the request, less the protocol's own keys."""
    return {KEY: _fields(request)}


def _fields(message: object) -> dict[str, Any]:
    fields = message.get(KEY) if isinstance(message, dict) else None
    return fields if isinstance(fields, dict) else {}


class Scenes:
    """The server's side: loads the shapes of the scene that a request names."""

    def __init__(self, assets: str | None) -> None:
        self._assets = assets
        self._latest: SceneLayout | None = None

    def state_in(self, request: object) -> "SceneState | None":
        """Reads a request's scene. It gives None for a benchmark whose privileged state is among the sensors."""
        fields = _fields(request)
        if "sensors" not in fields:
            raise EpisodeError(
                "this policy is privileged: it needs the simulator's poses, which only Simyard's clients send"
            )
        if "scene" not in fields:
            return None
        from simyard.robot.benchmarks.libero.layout import SceneState
        from simyard.robot.benchmarks.libero.simulator import LiberoSimulator
        from simyard.robot.benchmarks.libero.tasks import find_task

        if not self._latest or list(self._latest.scene_id) != fields["scene"]:
            with LiberoSimulator(find_task(*fields["scene"]), RobotConfig(assets=self._assets)) as simulator:
                self._latest = simulator.items.layout
        qpos = np.asarray(fields["qpos"])
        fixtures = np.asarray(fields["fixtures"])
        return SceneState(self._latest, qpos, fixtures, float(fields["width"]))
