"""Any LeRobot policy. LeRobot needs other versions of torch and transformers than we do, so it has its own process."""

import json
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from pydantic import BaseModel

from simyard.errors import SimyardError
from simyard.robot.policies.base import BatchPolicy, Observation
from simyard.robot.policies.client import PolicyClient
from simyard.robot.policies.lerobot.checkpoint import LeRobotCheckpoint
from simyard.robot.policies.lerobot.releases import extras_for, lerobot_python, releases_for, users_python
from simyard.robot.policies.protocols.messages import pack
from simyard.robot.policies.protocols.sockets import WebSocketClient, checked_timeout
from simyard.robot.specs.action_spaces import ACTION_SPACES
from simyard.robot.specs.actions import PolicyCrashed, checked_actions
from simyard.robot.specs.observations import FRONT_NAMES, WRIST_NAMES, camera, training_state

if TYPE_CHECKING:
    from simyard.robot.config import RobotConfig

SERVER = Path(__file__).with_name("server.py")
STOP_WAIT_S = 10
_CAMERAS = {"front": FRONT_NAMES, "wrist": WRIST_NAMES}
# LeRobot reads these from the checkpoint's other files, or Simyard sets them, so a setting would change nothing.
_FIXED_SETTINGS = (
    *("path", "type", "pretrained_path", "pretrained_revision", "use_peft"),
    *("input_features", "output_features", "normalization_mapping"),
)


class _Loaded(BaseModel):
    """What the server says once it has loaded the checkpoint."""

    port: int
    server: str
    n_action_steps: int | None
    actions_per_query: int
    keeps_history: bool


class LeRobotPolicy(BatchPolicy, PolicyClient):
    """Starts a server for the checkpoint in LeRobot's own environment, and is its client."""

    horizon = None  # the checkpoint says how many actions of a chunk are used

    def __init__(
        self,
        checkpoint: str | None = None,
        python: str | None = None,
        timeout_s: float = 120.0,
        *,
        kind: str | None = None,
        release: str | None = None,
        front_camera: str | None = None,
        wrist_camera: str | None = None,
        n_action_steps: int | None = None,
        strict: bool = True,
        policy: Mapping[str, object] | None = None,
    ) -> None:
        """Starts the checkpoint's server. `policy` holds what lerobot-eval takes as `--policy.NAME=VALUE`."""
        if not checkpoint:
            raise SimyardError(
                f"the {kind or 'lerobot'} policy needs a checkpoint (--checkpoint): a LeRobot folder or a hub id"
            )
        self._settings = _settings(policy or {}, n_action_steps)
        self._checkpoint = found = LeRobotCheckpoint.read(str(checkpoint))
        if kind and kind != found.kind:
            raise SimyardError(f"{checkpoint} holds a {found.kind} policy, not {kind}; `--policy lerobot` takes any")
        self._roles = found.camera_roles(front_camera, wrist_camera)
        self.provider_name = found.kind
        self.checkpoint_id = found.identity
        self.uses_images = bool(self._roles)
        timeout_s = checked_timeout(timeout_s)

        releases = (str(release),) if release else releases_for(found)
        commands = {f"LeRobot {version}": lerobot_python(python, version, extras_for(found)) for version in releases}
        if own := users_python(python):
            commands = {own: lerobot_python(own)}
        settings = {"location": found.location, "overrides": self._settings, "strict": strict, "release": release}
        self._server, self._loaded = _first_that_loads(commands, json.dumps(settings), str(checkpoint))
        self._client = WebSocketClient("127.0.0.1", self._loaded.port, timeout_s)
        self._unsent_seed: int | None = None

    @property
    def preprocessing(self) -> dict[str, object]:
        own = {"checkpoint": self._checkpoint.location, "normalisation": "the checkpoint's own", "cameras": self._roles}
        return (
            own | self._loaded.model_dump(exclude={"port"}) | ({"settings": self._settings} if self._settings else {})
        )

    @property
    def keeps_history(self) -> bool:
        """True for a checkpoint that looks back over several steps, and so can follow only one episode."""
        return self._loaded.keeps_history

    def check_config(self, config: "RobotConfig") -> None:
        size = self._checkpoint.action_size
        space = ACTION_SPACES[config.action_space]
        if size != space.size:
            raise SimyardError(
                f"the checkpoint gives actions of {size} numbers, and one in {space.name} is {space.size}; "
                "use the suite and the --action-space that it was trained with"
            )
        if config.action_horizon and self.keeps_history:
            raise SimyardError(
                f"this {self.provider_name} checkpoint is shown every step, so action_horizon would change nothing; "
                "set the policy's option n_action_steps"
            )

    def begin_episode(self, seed: int) -> None:
        self._client.open()
        self._unsent_seed = seed

    def act_batch(self, observations: Sequence[Observation]) -> list[list[np.ndarray]]:
        if len(observations) > 1 and self.keeps_history:
            raise SimyardError(f"this {self.provider_name} checkpoint remembers earlier steps, so `envs` must be 1")
        sensors = [observation.sensors for observation in observations]
        pictures = {
            key: np.stack([camera(own, _CAMERAS[role]) for own in sensors]) for key, role in self._roles.items()
        }
        request = {"pictures": pictures, "state": np.stack([training_state(own) for own in sensors])}
        if not self._client.is_open:
            self.begin_episode(0)
        seed = self._unsent_seed
        self._unsent_seed = None
        tasks = [observation.instruction for observation in observations]
        reply = self._client.ask(pack(request | {"task": tasks, "seed": seed}, "openpi"))
        if "crash" in reply:
            raise PolicyCrashed(f"the policy raised {reply['crash'][:500]}")
        return [checked_actions(chunk, observations[0].action_space) for chunk in reply["chunks"]]

    def close(self) -> None:
        self._client.close()
        _stop(self._server)


def _settings(given: Mapping[str, object], n_action_steps: int | None) -> dict[str, object]:
    settings = dict(given)
    if n_action_steps is not None and settings.setdefault("n_action_steps", n_action_steps) != n_action_steps:
        raise SimyardError("n_action_steps and policy.n_action_steps are one setting; give only one of them")
    steps = settings.get("n_action_steps", 1)
    if not isinstance(steps, int) or steps < 1:
        raise SimyardError(f"n_action_steps is a whole number from 1 up, not {steps!r:.50}")
    for name in settings:
        if name.partition(".")[0] in _FIXED_SETTINGS:
            raise SimyardError(f"policy.{name} cannot be set: it comes with the checkpoint that --checkpoint names")
    return settings


def _first_that_loads(
    commands: dict[str, list[str]], settings: str, checkpoint: str
) -> tuple[subprocess.Popen[bytes], _Loaded]:
    causes = []
    for name, python in commands.items():
        with tempfile.TemporaryFile() as log:
            try:
                server = subprocess.Popen(
                    [*python, SERVER, settings], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log
                )
            except OSError as error:
                raise SimyardError(f"cannot start {python[0]}: {error.strerror}") from None
            assert server.stdout
            report = json.loads(next((line for line in server.stdout if line.startswith(b'{"')), b"{}"))
            if "port" in report:
                return server, _Loaded.model_validate(report)
            _stop(server)
            log.seek(0)
            last_words = " ".join(log.read().decode(errors="replace").split())[-500:]
        causes.append(f"with {name}: {report.get('error', last_words)[:700]}")
        if not report.get("is_unreadable"):
            break
    raise SimyardError(f"cannot load the checkpoint {checkpoint} {'; '.join(causes)}")


def _stop(server: subprocess.Popen[bytes]) -> None:
    if server.returncode is None:
        try:
            server.communicate(timeout=STOP_WAIT_S)  # it ends when its standard input closes
        except subprocess.TimeoutExpired:
            server.kill()
