"""A client for vla-eval's model servers, which sends what that harness's LIBERO benchmark sends."""

import time
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import numpy as np
from pydantic import ValidationError

from simyard.errors import SimyardError, UnknownName, did_you_mean
from simyard.robot.policies.base import Observation
from simyard.robot.policies.client import ServerClient
from simyard.robot.policies.protocols.addresses import Hosts, Ports
from simyard.robot.policies.protocols.messages import pack
from simyard.robot.policies.protocols.sockets import ServerRefused, WebSocketClient
from simyard.robot.policies.vla_eval.observation import BenchmarkParams, request_for
from simyard.robot.specs.action_spaces import ABSOLUTE_POSE, ACTION_SPACES, ActionSpace
from simyard.robot.specs.actions import CLOSE, OPEN, EpisodeError, checked_action
from simyard.robot.specs.conventions import STATE_SETTINGS, Conventions
from simyard.robot.specs.presets import PRESETS

if TYPE_CHECKING:
    from simyard.robot.benchmarks.base import Simulator
    from simyard.robot.config import RobotConfig

PROTOCOL_VERSION = 1
# The release and the benchmark whose messages these are.
_HELLO = {
    "harness_version": "0.8.0",
    "protocol_version": PROTOCOL_VERSION,
    "benchmark": "vla_eval.benchmarks.libero.benchmark:LIBEROBenchmark",
}


class VlaEvalPolicy(ServerClient):
    """Asks a vla-eval server for actions. The server keeps the chunks, and gives one action for each observation."""

    provider_name = "vla-eval"
    is_seeded = False  # the protocol carries no seed
    horizon = None  # the server says how many actions of a chunk are used
    _client: WebSocketClient

    def __init__(
        self,
        host: Hosts = "localhost",
        port: Ports = None,
        timeout_s: float = 60.0,
        params: Mapping[str, object] | None = None,
    ) -> None:
        """Sets the client up.

        `params` take the place of what the server asks for, as a benchmark's `params` do in vla-eval.
        """
        self._given = dict(params or {})
        for name in self._given.keys() - BenchmarkParams.model_fields.keys():
            raise UnknownName(f"params has no {name}; {did_you_mean(name, BenchmarkParams.model_fields)}")
        self._params = _checked(self._given, "params")
        self._client = WebSocketClient(host, port, timeout_s)
        self._messages = 0
        self._server = ""
        self._dropped: dict[str, str] = {}  # what the server asks of other benchmarks
        self._overruled: dict[str, str] = {}
        self._simulator: Simulator | None = None
        self._conventions = Conventions()
        self._init_state = 0
        self._steps = 0
        self._began_at = 0.0

    @property
    def preprocessing(self) -> dict[str, object]:
        return {
            "server": self._server,
            "gripper": "open or closed",
            "params": self._params.model_dump(exclude_unset=True, exclude=set(self._overruled)),
            "server_settings_not_followed": self._dropped | self._overruled,
        }

    def identify(self) -> None:
        """Says hello, unless it has on this connection. As in vla-eval, one connection serves every episode."""
        if self._client.is_alive:
            return
        greeting = self._payload(self._client.open(self._message("hello", _HELLO)), "hello")
        try:
            self._adopt(greeting)
        except SimyardError:
            self.close()  # or the next call would take the server for one that was accepted
            raise

    def check_config(self, config: "RobotConfig") -> None:
        """Refuses a run that is not the one that the server asks for. A seed or a step limit of the user's wins."""
        if config.action_horizon:
            raise SimyardError("a vla-eval server keeps the chunks, so set its chunk_size in place of action_horizon")
        self._check_space(ACTION_SPACES[config.action_space])
        preset = PRESETS[config.preset]
        seed_name = "seed" if self._params.env_seed is None else "env_seed"
        self._overruled = {} if seed_name == "seed" or self._params.seed is None else {"seed": str(self._params.seed)}
        self._compare(seed_name, config.seed, "pass --seed {}", is_users=config.seed != preset.seed)
        self._compare("max_steps", config.step_limit, "pass --max-steps {}", is_users=bool(config.max_steps))
        self._compare("num_steps_wait", preset.settling_steps, f"the preset waits {preset.settling_steps} steps")

    def set_episode(self, config: "RobotConfig", simulator: "Simulator", init_state: int) -> None:
        self.identify()
        self.check_config(config)
        self._compare("suite", simulator.task.base_suite, "pass --suite {}")
        self._simulator = simulator
        self._conventions = config.conventions
        self._init_state = init_state

    def begin_episode(self, seed: int) -> None:
        self._send_end()
        self.identify()

    def act(self, observation: Observation) -> list[np.ndarray]:
        if not self._client.is_open:
            self.begin_episode(0)
        self._check_space(observation.action_space)
        is_adapted = STATE_SETTINGS & self._conventions.changed.keys()  # then both states come from the readings
        pose = self._simulator.physics.controller_pose if self._simulator and not is_adapted else None
        request = request_for(observation, self._params, pose)
        if not self._steps:
            self._send_start(observation.instruction)
        self._steps += 1
        reply = self._payload(self._client.ask(self._message("observation", request)), "action")
        numbers = reply.get("actions", reply.get("action"))
        if numbers is None:
            raise EpisodeError("the server's answer has no `actions`")
        action = checked_action(numbers, observation.action_space)
        if self._conventions.gripper != "as_is":  # its threshold may not be at 0
            return [action]
        return [np.append(action[:-1], OPEN if action[-1] < 0 else CLOSE)]

    def end_episode(self) -> None:
        self._send_end()
        self._simulator = None

    def _adopt(self, greeting: dict[str, Any]) -> None:
        version = greeting.get("protocol_version")
        if version != PROTOCOL_VERSION:
            raise SimyardError(
                f"the server speaks version {version!r:.20} of vla-eval's protocol, not {PROTOCOL_VERSION}"
            )
        asked = greeting.get("observation_params")
        asks = asked if isinstance(asked, dict) else {}
        self._server = str(greeting.get("model_server"))[:80]
        self._params = _checked(asks | self._given, "the server's observation_params")
        known = BenchmarkParams.model_fields
        self._dropped = {str(name): str(value)[:80] for name, value in asks.items() if name not in known}

    def _check_space(self, space: ActionSpace) -> None:
        if self._params.absolute_action and space is not ABSOLUTE_POSE:
            raise SimyardError(f"{self._server} gives absolute poses; run it with --action-space absolute_pose")

    def _compare(self, name: str, used: object, advice: str, *, is_users: bool = False) -> None:
        """Refuses a run that does not use what is asked for, unless the user chose the run's value over a server's."""
        asked = getattr(self._params, name)
        if asked in (None, used):
            return
        if is_users and name not in self._given:
            self._overruled[name] = str(asked)
            return
        asker = "the option `params`" if name in self._given else f"the server {self._server}"
        raise SimyardError(
            f"{asker} asks for {name} {asked}, and this run has {used}; {advice.format(asked)}. "
            f"To run as it is, pass --policy-option 'params={{\"{name}\": null}}'"
        )

    def _send_start(self, instruction: str) -> None:
        """Announces an episode. Only a failure is answered, and that comes in the first action's place."""
        task: dict[str, object] = {"name": instruction}
        if self._simulator:
            own = self._simulator.task
            task |= {"suite": own.base_suite, "task_id": own.index, "episode_idx": self._init_state}
        self._client.send(self._message("episode_start", {"task": task}))
        self._began_at = time.monotonic()

    def _send_end(self) -> None:
        steps = self._steps
        self._steps = 0
        if not (steps and self._client.is_open):
            return
        metrics = {"success": self._simulator.success} if self._simulator else {}
        result = {"metrics": metrics, "steps": steps, "elapsed_sec": round(time.monotonic() - self._began_at, 3)}
        with suppress(EpisodeError):  # the episode is over, whatever became of the server
            self._client.send(self._message("episode_end", result))

    def _message(self, kind: str, payload: Mapping[str, object]) -> bytes:
        self._messages += 1
        return pack({"type": kind, "payload": payload, "seq": self._messages, "timestamp": time.time()}, "vla-eval")

    def _payload(self, reply: object, kind: str) -> dict[str, Any]:
        message = reply if isinstance(reply, dict) else {}
        if message.get("type") == kind and isinstance(payload := message.get("payload"), dict):
            return payload
        self.close()  # another answer may follow, and must not be taken for the next
        where = f"the policy server at {self._client.address}"
        if message.get("type") == "error" and isinstance(problem := message.get("payload"), dict):
            raise ServerRefused(f"{where} answered with an error: {str(problem.get('error'))[-600:]}")
        raise EpisodeError(f"{where} sent no `{kind}` message; check that it is one of vla-eval's")


def _checked(params: Mapping[str, object], source: str) -> BenchmarkParams:
    try:
        return BenchmarkParams.model_validate(params)
    except ValidationError as error:
        first = error.errors()[0]
        raise SimyardError(f"{source}: {first['loc'][0]}: {first['msg']}") from None
