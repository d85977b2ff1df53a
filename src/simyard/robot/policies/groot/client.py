"""A client for NVIDIA Isaac GR00T's inference servers, N1.5 to N1.7."""

import re
from typing import TYPE_CHECKING, Any

import numpy as np
from PIL import Image

from simyard.errors import SimyardError, UnknownName, did_you_mean
from simyard.robot.policies import adapter
from simyard.robot.policies.base import Observation
from simyard.robot.policies.groot.batches import Request, batched, rows_of
from simyard.robot.policies.groot.data_configs import LIBERO, load_data_config
from simyard.robot.policies.groot.state import state_for
from simyard.robot.policies.protocols import extension
from simyard.robot.policies.protocols.addresses import Hosts, Ports
from simyard.robot.policies.protocols.greeting import checkpoint_in
from simyard.robot.policies.protocols.messages import Dialect, pack
from simyard.robot.policies.protocols.sockets import ServerRefused, ZmqClient, key_in
from simyard.robot.specs import observations
from simyard.robot.specs.action_spaces import ACTION_SPACES, DELTA_POSE, JOINT_POSITIONS, ActionSpace
from simyard.robot.specs.actions import NOT_JOINTS, EpisodeError, InvalidAction
from simyard.robot.specs.observations import Sensors

if TYPE_CHECKING:
    from simyard.robot.config import RobotConfig

SIZE = 256
_FORMATS: dict[str, Dialect | None] = {"auto": None, "n1.5": "n1.5", "n1.6": "n1.6", "n1.7": "n1.7"}
_GRIPPERS = ("auto", "zero_to_one", "as_given")
# GR00T's own servers answer every ping with these, whatever they have loaded.
_PING_FIELDS = ("status", "message")
# The sensors that may fill a data config's camera, besides one of its own name.
_CAMERAS = {
    **dict.fromkeys(("image", "ego_view", "rs_view", "front_view", "front", "webcam"), observations.FRONT_NAMES),
    **dict.fromkeys(("wrist_image", "wrist"), observations.WRIST_NAMES),
}


class Gr00tClient(extension.ServedPolicy):
    """Asks a GR00T server for actions. `data_config` names the keys that it takes and gives."""

    provider_name = "groot"
    robot_state_keys = observations.STATE_KEYS
    _client: ZmqClient

    def __init__(
        self,
        data_config: str | dict[str, list[str]] = "libero",
        host: Hosts = "localhost",
        port: Ports = None,
        wire_format: str = "auto",
        timeout_s: float = 60.0,
        api_key_env: str | None = None,
        api_token: str | None = None,
        gripper: str = "auto",
    ) -> None:
        wire_format = wire_format.strip().lower()
        if wire_format not in _FORMATS:
            raise UnknownName(f"unknown wire format {wire_format!r}; {did_you_mean(wire_format, _FORMATS)}")
        if gripper not in _GRIPPERS:
            raise UnknownName(f"unknown gripper {gripper!r}; {did_you_mean(str(gripper), _GRIPPERS)}")
        self.config = load_data_config(data_config)
        self.data_config_name = data_config if isinstance(data_config, str) else "custom"
        self.camera_keys, self.state_keys, self.action_keys, self.language_keys = (self.config[kind] for kind in LIBERO)
        self._has_axis_actions = sorted(self.action_keys) == sorted(LIBERO["action"])
        self._converts_gripper = gripper == "zero_to_one" or (gripper == "auto" and self._has_axis_actions)
        if api_token and api_key_env:
            raise SimyardError("give the server's key as api_token or through api_key_env, and not both")
        self._token = api_token or key_in(api_key_env)
        self._client = ZmqClient(host, port, timeout_s, self._token)
        self._given_format = self._format = _FORMATS[wire_format]
        self._has_met = False
        self._nests = False

    @property
    def preprocessing(self) -> dict[str, object]:
        conversion = "1 - 2g" if self._served else "sign(1 - 2g)"
        return {
            "wire_format": self._format,
            "data_config": self.data_config_name,
            "image_size": "as drawn" if self._served else SIZE,
            "gripper": conversion if self._converts_gripper else "as given",
        }

    def check_config(self, config: "RobotConfig") -> None:
        space = DELTA_POSE if self.gives_delta_poses else ACTION_SPACES[config.action_space]
        if self._has_axis_actions and space.size != len(self.action_keys):
            cure = "serve the policy over openpi" if self._served else "give your own keys as `data_config`"
            raise SimyardError(
                f"the data config {self.data_config_name} carries {len(self.action_keys)} numbers, "
                f"and an action in {space.name} is {space.size}; {cure}"
            )
        if self._served and self._has_axis_actions and not self._converts_gripper:
            raise SimyardError("`simyard robot serve` gives the gripper from 0 to 1, so leave out gripper=as_given")

    def begin_episode(self, seed: int) -> None:
        self._client.close()
        self.identify()  # another server may have taken the port since the last episode
        self.report = None
        if self._served:
            self._adopt(self._call("reset", {"options": {"seed": seed}}))
        elif self._format != "n1.5":  # N1.5 has no such endpoint
            self._call("reset", {"options": None})

    def act(self, observation: Observation) -> np.ndarray:
        parts = self._predict(observation)
        if observation.action_space is JOINT_POSITIONS:
            return self._rows(parts)
        actions = self._hand_actions(parts, observation.action_space)
        if actions is None:
            raise InvalidAction(f"the server's actions are {str(self.action_keys)[:200]}; {NOT_JOINTS}")
        return actions

    def end_episode(self) -> None:
        """Hangs up, which tells a Simyard server that its policy is free for another client."""
        self._client.close()

    def _predict(self, observation: Observation) -> dict[str, np.ndarray]:
        """Asks for the server's actions by their key, each with one row for each step."""
        sensors = observation.sensors
        instruction = observation.instruction
        pictures = {key: _picture(sensors, key) for key in self.camera_keys if self.uses_images}
        state = state_for(sensors, self.state_keys, self.data_config_name, self.robot_state_keys)
        if not self._has_met:
            self.identify()
        if not self._served:  # a policy behind our server gets them as it would in process
            pictures = {key: _resized(pixels) for key, pixels in pictures.items()}
        request = Request({key: values[None] for key, values in (pictures | state).items()}, instruction)
        if self._served:  # it knows an episode by its connection, and makes its own batches
            [chunk] = self._ask([request], extension.request_fields(observation))
        elif self._gatherer:
            chunk = self._gatherer.ask(request, self._ask)
        else:
            [chunk] = self._ask([request])
        return self._parts(chunk)

    def _call(self, endpoint: str, data: object = None) -> Any:
        fields = {"endpoint": endpoint, "data": data, "api_token": self._token or None}
        request = {name: value for name, value in fields.items() if value is not None}
        return self._client.ask(pack(request, self._format or "n1.5"))

    def identify(self) -> None:
        """Learns the server's release, by the way in which it wraps its modality configs."""
        self._adopt(self._call_if_offered("ping"))
        reply = {} if self._given_format else self._call_if_offered("get_modality_config")
        configs = (
            [modality for modality in reply.values() if isinstance(modality, dict)] if isinstance(reply, dict) else []
        )
        if any("__ModalityConfig__" in modality for modality in configs):
            self._format = "n1.7"
        elif any(isinstance(modality.get("as_json"), dict) for modality in configs):
            self._format = "n1.6"
        else:
            self._format = self._given_format or "n1.5"
        self._has_met = True

    def _call_if_offered(self, endpoint: str) -> Any:
        try:
            return self._call(endpoint)
        except ServerRefused:
            return {}

    def _adopt(self, greeting: object) -> None:
        self._adopt_traits(greeting)
        fields = greeting.items() if isinstance(greeting, dict) else ()
        said = {name: value for name, value in fields if name not in _PING_FIELDS}
        self.checkpoint_id = checkpoint_in(said, self._token)

    def _ask(self, requests: list[Request], extra: dict[str, object] | None = None) -> list[object]:
        """Gives each request's actions, with no axis for the batch. `extra` is for a Simyard server."""
        try:
            chunk, info = self._get_action(requests, extra or {})
        except ServerRefused as error:
            if len(requests) == 1:
                raise
            raise ServerRefused(f"{error}; if it takes no batch of {len(requests)}, lower --batch-size") from None
        self.report = extension.report_in(info)
        return [chunk] if self._format == "n1.5" and len(requests) == 1 else rows_of(chunk, len(requests))

    def _get_action(self, requests: list[Request], extra: dict[str, object]) -> tuple[object, object]:
        instructions = [request.instruction for request in requests]
        if self._format != "n1.5":
            return self._get_action_and_info(batched(requests, np.float32), instructions, extra)
        is_batch = len(requests) > 1
        arrays = batched(requests) if is_batch else requests[0].arrays
        language = [[text] for text in instructions] if is_batch else instructions
        reply = self._call("get_action", {**arrays, **dict.fromkeys(self.language_keys, language), **extra})
        return reply, reply

    def _get_action_and_info(
        self, batch: Sensors, instructions: list[str], extra: dict[str, object]
    ) -> tuple[object, object]:
        observation: dict[str, object] = {**batch, **dict.fromkeys(self.language_keys, instructions)}
        if self._nests:
            observation = {
                kind: {key.removeprefix(f"{kind}."): batch[key] for key in batch if key.startswith(kind)}
                for kind in ("video", "state")
            }
            observation["language"] = {key: [[text] for text in instructions] for key in self.language_keys}
        try:
            reply = self._call("get_action", {"observation": observation | extra, "options": None})
        except ServerRefused as error:
            # A server started without its simulation wrapper takes nested keys, and says so only in this way.
            if self._nests or "must contain a 'video' key" not in str(error):
                raise
            self._nests = True
            return self._get_action_and_info(batch, instructions, extra)
        if not isinstance(reply, list) or len(reply) != 2:
            raise EpisodeError(f"a GR00T {self._format} server answers with [action, info], and this one did not")
        return reply[0], reply[1]

    def _parts(self, chunk: object) -> dict[str, np.ndarray]:
        keys = LIBERO["action"] if self._has_axis_actions else self.action_keys
        parts = {key: self._part(chunk, key) for key in keys}
        has_wide_axis = self._has_axis_actions and any(part.shape[1] != 1 for part in parts.values())
        if has_wide_axis or len({len(part) for part in parts.values()}) != 1:
            shapes = {key: part.shape for key, part in parts.items()}
            raise InvalidAction(f"the server's actions have the wrong shapes: {shapes}")
        if not all(np.isfinite(part).all() for part in parts.values()):
            raise InvalidAction("the server's actions hold NaN or infinity")
        return parts

    def _hand_actions(self, parts: dict[str, np.ndarray], space: ActionSpace = DELTA_POSE) -> np.ndarray | None:
        """Gives a row for each step, or None if the actions are not a hand's.

        Seven joint angles must not pass for a move.
        """
        width = sum(part.shape[1] for part in parts.values())
        if width != space.size or any(re.search("joint|arm", key) for key in parts):
            return None
        return self._rows(parts)

    def _rows(self, parts: dict[str, np.ndarray]) -> np.ndarray:
        """Joins the keys' numbers end to end. In every action space, the last is the gripper."""
        if misplaced := [key for key in list(parts)[:-1] if "gripper" in key]:
            raise SimyardError(f"an action ends with the gripper, so list {misplaced[0]} last in the data config")
        rows = np.hstack(list(parts.values()))
        if self._converts_gripper:  # in NVIDIA's LIBERO data it runs from 0, closed, to 1, open
            closing = adapter.GRIPPERS["zero_closes"](rows[:, -1])
            rows[:, -1] = closing if self._served else np.sign(closing)  # our server's policy gets its own number back
        return rows

    def _part(self, chunk: object, key: str) -> np.ndarray:
        name = key if isinstance(chunk, dict) and key in chunk else key.removeprefix("action.")
        if not isinstance(chunk, dict) or name not in chunk:
            advice = f"check that it uses the data config {self.data_config_name}"
            raise EpisodeError(f"the server's answer has no {key}; {advice}")
        try:
            part = np.asarray(chunk[name], np.float64)
            return part.reshape(len(part), -1)
        except (TypeError, ValueError):
            raise InvalidAction(f"the server's {key} has the wrong shape, or is not numbers") from None


def _picture(sensors: Sensors, key: str) -> np.ndarray:
    name = key.removeprefix("video.")
    return observations.camera(sensors, (key, name, *_CAMERAS.get(name, ())))


def _resized(pixels: np.ndarray) -> np.ndarray:
    return np.asarray(Image.fromarray(pixels).resize((SIZE, SIZE), Image.Resampling.BILINEAR))
