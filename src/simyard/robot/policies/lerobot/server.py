"""Serves a LeRobot checkpoint as lerobot-eval runs it. It runs in LeRobot's environment, so it imports no Simyard.

Usage: server.py SETTINGS_AS_JSON. It prints one line of JSON, with its port or an error, and ends when its
standard input closes.
"""

import contextlib
import importlib.metadata
import io
import json
import logging
import os
import re
import sys
import threading
from typing import Any

import lerobot.processor
import msgpack
import numpy as np
import torch
from lerobot.configs.policies import PreTrainedConfig
from lerobot.policies.factory import get_policy_class, make_pre_post_processors
from lerobot.utils import import_utils
from lerobot.utils.random_utils import set_seed
from websockets.sync.server import ServerConnection, serve

STATE = "observation.state"
STATE_SIZES = {4: 4, 7: 8, 8: 8}  # by the size of an action: Meta-World's, and LIBERO's two
MAX_MESSAGE_BYTES = 512_000_000  # a whole batch of pictures


class Unsuitable(Exception):
    """The checkpoint does not fit how it is being run, which no other release of LeRobot would cure."""


class Checkpoint:
    def __init__(self, location: str, overrides: dict[str, object], strict: bool, release: str | None) -> None:
        if release and (installed := importlib.metadata.version("lerobot")) != release:
            raise Unsuitable(f"that Python has LeRobot {installed}, and the option `release` asks for {release}")
        config = PreTrainedConfig.from_pretrained(location)
        if overrides:
            config = _with_overrides(location, overrides)
        if "device" not in overrides:
            config.device = "cuda" if torch.cuda.is_available() else "cpu"
        config.pretrained_path = location
        if hasattr(config, "pretrained_backbone_weights"):
            config.pretrained_backbone_weights = None  # the checkpoint replaces them, so they need no download
        self._config = config
        self._policy = _load_weights(config, location, strict)
        device = {"device_processor": {"device": config.device}}
        self._before, self._after = make_pre_post_processors(config, location, preprocessor_overrides=device)
        self._check_state()
        if hasattr(lerobot.processor, "bind_relative_anchor"):
            lerobot.processor.bind_relative_anchor(self._policy, self._before)
        self._keeps_history = self._needs_every_observation()
        self._actions_per_query = 1 if self._keeps_history else config.n_action_steps
        self._lock = threading.Lock()

    def description(self) -> dict[str, object]:
        return {
            "server": ", ".join(f"{name} {importlib.metadata.version(name)}" for name in ("lerobot", "torch")),
            "n_action_steps": getattr(self._config, "n_action_steps", None),
            "actions_per_query": self._actions_per_query,
            "keeps_history": self._keeps_history,
        }

    def converse(self, connection: ServerConnection) -> None:
        connection.send(msgpack.packb({}))
        for message in connection:
            with self._lock:
                reply = self._answer(msgpack.unpackb(message))
            connection.send(reply if isinstance(reply, str) else msgpack.packb(reply))

    def _answer(self, request: dict[str, Any]) -> dict[str, object] | str:
        """Answers one request. Text is an error of the set-up. A `crash` is the policy's own."""
        pictures = {key: _tensor(array).permute(0, 3, 1, 2) / 255 for key, array in request["pictures"].items()}
        others: dict[str, object] = {STATE: _tensor(request["state"]), "task": request["task"]}
        try:
            if request["seed"] is not None:
                self._reset(request["seed"])
            return {"chunks": self._chunks(pictures | others)}
        except (MemoryError, torch.cuda.OutOfMemoryError) as error:
            return _described(error)
        except Exception as error:  # whatever the model raises is the client's to report
            if size := self._size_that_works(pictures, others):
                return f"the checkpoint takes only pictures of {size[1]}x{size[0]}; set --image-size"
            return {"crash": _described(error)}

    def _reset(self, seed: int) -> None:
        for part in (self._policy, self._before, self._after):
            part.reset()
        set_seed(seed)

    def _chunks(self, observations: dict[str, object]) -> list[list[list[float]]]:
        """Environments x steps x numbers."""
        with (
            torch.inference_mode(),
            torch.autocast(self._config.device.partition(":")[0], enabled=self._config.use_amp),
        ):
            batch = self._before(observations)
            # The first call fills the policy's queue with a chunk, and the others empty it.
            actions = [self._policy.select_action(dict(batch)) for _ in range(self._actions_per_query)]
            return list(torch.stack([self._after(action) for action in actions], dim=1).tolist())

    def _size_that_works(self, pictures: dict[str, torch.Tensor], others: dict[str, object]) -> tuple[int, ...] | None:
        """Gives the size that the policy was trained at, if that is all that is wrong with a request."""
        for size in {tuple(feature.shape[1:]) for feature in self._config.image_features.values()}:
            if any(picture.shape[2:] != size for picture in pictures.values()):
                with contextlib.suppress(Exception):
                    self._reset(0)
                    resize = torch.nn.functional.interpolate
                    self._chunks({key: resize(picture, size) for key, picture in pictures.items()} | others)
                    return size
        return None

    def _needs_every_observation(self) -> bool:
        if self._config.n_obs_steps > 1 or not hasattr(self._config, "n_action_steps"):
            return True
        if getattr(self._config, "temporal_ensemble_coeff", None) is not None:  # it averages over earlier chunks
            return True
        if hasattr(self._policy, "chunk_inference_spec"):
            try:
                self._policy.chunk_inference_spec()
            except (ValueError, NotImplementedError):  # how a policy says that one observation is not enough
                return True
        return False

    def _check_state(self) -> None:
        for key, feature in self._config.input_features.items():
            if key != STATE and feature.type.name in ("STATE", "ENV"):
                raise Unsuitable(f"it takes {key}, and Simyard gives only pictures and {STATE}")
        # A fine-tune's config keeps its base model's shapes, so only the statistics tell the state's size.
        size = STATE_SIZES[self._config.action_feature.shape[0]]
        for step in self._before.steps:
            mean = (getattr(step, "stats", None) or {}).get(STATE, {}).get("mean")
            if mean is not None and np.size(mean) != size:
                raise Unsuitable(f"it takes a state of {np.size(mean)} numbers, and its benchmark's is {size}")


def _with_overrides(location: str, overrides: dict[str, object]) -> Any:
    """Reads the config as lerobot-eval does when it is given `--policy.NAME=VALUE`."""
    texts = {name: value if isinstance(value, str) else json.dumps(value) for name, value in overrides.items()}
    given = ", ".join(f"{name}={text}" for name, text in texts.items())
    complaints = io.StringIO()
    try:
        with contextlib.redirect_stderr(complaints):
            flags = [f"--{name}={text}" for name, text in texts.items()]
            config = PreTrainedConfig.from_pretrained(location, cli_overrides=flags)
    except SystemExit:
        raise Unsuitable(f"it does not take {given}: {complaints.getvalue().rpartition('error: ')[2]}") from None
    except Exception as error:
        raise Unsuitable(f"it does not take {given}: {error.__cause__ or error}") from None
    # Its parser takes an abbreviation, and the config replaces what the machine cannot do, such as a device.
    for name, value in overrides.items():
        if not hasattr(config, name.partition(".")[0]):
            raise Unsuitable(f"it has no setting {name}")
        if name in ("device", "use_amp") and getattr(config, name) != value:
            raise Unsuitable(f"on this machine, LeRobot cannot use {name}={texts[name]}")
    return config


def _load_weights(config: Any, location: str, strict: bool) -> Any:
    """Loads the weights and checks that they loaded. LeRobot only prints or logs a failure, and goes on."""
    said = io.StringIO()
    listener = logging.StreamHandler(said)
    logging.getLogger().addHandler(listener)
    with contextlib.redirect_stdout(said):
        if config.use_peft:
            peft = importlib.import_module("peft")
            base = peft.PeftConfig.from_pretrained(location).base_model_name_or_path
            policy = peft.PeftModel.from_pretrained(
                get_policy_class(config.type).from_pretrained(base, config=config), location
            )
        else:
            policy = get_policy_class(config.type).from_pretrained(location, config=config)
    logging.getLogger().removeHandler(listener)
    if strict and (complaint := re.search(r"(Missing key|Could not load state dict).{0,300}", said.getvalue(), re.S)):
        raise ValueError(f"not all weights loaded; the option strict=false runs it anyway. {complaint[0].strip()}")
    return policy.to(config.device).eval()


def _tensor(array: dict[bytes, Any]) -> torch.Tensor:
    return torch.tensor(np.frombuffer(array[b"data"], array[b"dtype"]).reshape(array[b"shape"]), dtype=torch.float32)


def _described(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"


def main() -> None:
    report = sys.stdout
    sys.stdout = sys.stderr
    try:
        import_utils.register_third_party_plugins()
        checkpoint = Checkpoint(**json.loads(sys.argv[1]))
    except Unsuitable as error:
        return print(json.dumps({"error": str(error)}), file=report)
    except Exception as error:
        return print(json.dumps({"error": _described(error), "is_unreadable": True}), file=report)
    server = serve(
        checkpoint.converse,
        "127.0.0.1",
        0,
        origins=[None],
        compression=None,
        ping_interval=None,
        max_size=MAX_MESSAGE_BYTES,
    )
    threading.Thread(target=server.serve_forever, daemon=True).start()
    print(json.dumps({"port": server.socket.getsockname()[1], **checkpoint.description()}), file=report, flush=True)
    sys.stdin.read()
    os._exit(0)


if __name__ == "__main__":
    main()
