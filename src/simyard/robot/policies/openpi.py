"""A client for openpi's WebSocket policy server, which sends what openpi's LIBERO example sends."""

import numpy as np
from PIL import Image

from simyard.errors import SimyardError
from simyard.robot.policies.base import Observation
from simyard.robot.policies.protocols import extension
from simyard.robot.policies.protocols.addresses import Hosts, Ports
from simyard.robot.policies.protocols.greeting import checkpoint_in
from simyard.robot.policies.protocols.messages import pack
from simyard.robot.policies.protocols.sockets import WebSocketClient, key_in
from simyard.robot.specs import observations
from simyard.robot.specs.action_spaces import ActionSpace
from simyard.robot.specs.actions import EpisodeError, InvalidAction, checked_actions

CAMERAS = {"observation/image": observations.FRONT_NAMES, "observation/wrist_image": observations.WRIST_NAMES}
USUAL_SIZE = 224


class OpenpiPolicy(extension.ServedPolicy):
    """Asks an openpi server for actions."""

    provider_name = "openpi"
    _client: WebSocketClient

    def __init__(
        self,
        host: Hosts = "localhost",
        port: Ports = None,
        timeout_s: float = 60.0,
        api_key_env: str | None = None,
        image_size: int | None = None,
    ) -> None:
        if image_size is not None and image_size < 1:
            raise SimyardError(f"image_size is a number of pixels from 1 up, not {image_size}")
        self._key = key_in(api_key_env)
        self._client = WebSocketClient(host, port, timeout_s, self._key)
        self._unsent_seed: int | None = None
        self._given_size = image_size

    @property
    def preprocessing(self) -> dict[str, object]:
        if self._image_size is None:
            return {"resize": "none"}
        return {"image_size": self._image_size, "resize": "bilinear, padded"}

    @property
    def _image_size(self) -> int | None:
        """Gives the size to send. None leaves pictures as drawn, which is how a policy behind our server gets them."""
        return self._given_size or (None if self._served else USUAL_SIZE)

    def identify(self) -> None:
        self._open()
        self._client.close()

    def begin_episode(self, seed: int) -> None:
        """Connects anew. The protocol has no reset, so a new connection is a new episode."""
        self._open()
        self.report = None
        self._unsent_seed = seed

    def act(self, observation: Observation) -> list[np.ndarray]:
        sensors = observation.sensors
        pictures = {key: observations.camera(sensors, names) for key, names in CAMERAS.items() if self.uses_images}
        state = observations.state_vector(sensors)
        if not self._client.is_open:
            self.begin_episode(0)
        size = self._image_size
        request: dict[str, object] = {
            key: _padded(pixels, size) if size else pixels for key, pixels in pictures.items()
        }
        request |= {"observation/state": state, "prompt": observation.instruction}
        if self._served:
            request |= extension.request_fields(observation, self._unsent_seed)
        self._unsent_seed = None
        reply = self._client.ask(pack(request, "openpi"))
        self.report = extension.report_in(reply)
        return actions_in(reply, observation.action_space)

    def end_episode(self) -> None:
        """Hangs up, since a process that is killed between episodes could send no close frame."""
        self._client.close()

    def _open(self) -> None:
        greeting = self._client.open()
        self._adopt_traits(greeting)
        self.checkpoint_id = checkpoint_in(greeting, self._key)


def actions_in(reply: object, space: ActionSpace) -> list[np.ndarray]:
    if not isinstance(reply, dict) or "actions" not in reply:
        raise EpisodeError("the server's answer has no `actions`; check that it speaks openpi's protocol")
    actions = reply["actions"]
    if not isinstance(actions, list) and np.ndim(actions) != 2:
        shape = np.shape(actions)
        raise InvalidAction(f"the server's `actions` should be steps x {space.size}, and have the shape {shape}")
    return checked_actions(actions, space)


def _padded(pixels: np.ndarray, size: int) -> np.ndarray:
    height, width = pixels.shape[:2]
    shrink = max(width / size, height / size)
    small = Image.fromarray(pixels).resize((int(width / shrink), int(height / shrink)), Image.Resampling.BILINEAR)
    square = Image.new("RGB", (size, size))
    square.paste(small, ((size - small.width) // 2, (size - small.height) // 2))
    return np.asarray(square)
