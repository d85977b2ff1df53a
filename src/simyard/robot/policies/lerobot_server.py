"""Serves a LeRobot checkpoint over openpi's protocol. It runs in LeRobot's environment, so it imports no Simyard.

Usage: lerobot_server.py KIND CHECKPOINT. It prints its port, and ends when its standard input closes.
"""

import contextlib
import importlib.metadata
import os
import sys
import threading
from typing import Any

import msgpack
import numpy as np
import torch
from lerobot.configs.policies import PreTrainedConfig
from lerobot.policies.factory import get_policy_class, make_pre_post_processors
from websockets.sync.server import ServerConnection, serve

# The names in LeRobot's LIBERO data sets. A checkpoint that uses others stores how to rename these.
CAMERAS = {"observation.images.image": "observation/image", "observation.images.image2": "observation/wrist_image"}


class Checkpoint:
    def __init__(self, kind: str, name: str) -> None:
        config = PreTrainedConfig.from_pretrained(name)
        if config.type != kind:
            raise ValueError(f"it holds a {config.type} policy")
        config.device = "cuda" if torch.cuda.is_available() else "cpu"
        if hasattr(config, "pretrained_backbone_weights"):
            config.pretrained_backbone_weights = None  # the checkpoint replaces them, so they need no download
        self._policy = get_policy_class(kind).from_pretrained(name, config=config).eval()
        device = {"device_processor": {"device": config.device}}
        self._before, self._after = make_pre_post_processors(config, name, preprocessor_overrides=device)
        self._lock = threading.Lock()

    def converse(self, connection: ServerConnection) -> None:
        self._policy.reset()
        torch.manual_seed(0)  # SmolVLA starts each chunk from noise
        connection.send(msgpack.packb({}))
        for message in connection:
            try:
                with self._lock, torch.inference_mode():
                    connection.send(msgpack.packb({"actions": self._actions(msgpack.unpackb(message))}))
            except Exception as error:  # whatever the model raises is the client's to report
                connection.send(f"{type(error).__name__}: {error}")

    def _actions(self, request: dict[str, Any]) -> list[list[float]]:
        batch = {ours: _tensor(request[theirs]).permute(2, 0, 1) / 255 for ours, theirs in CAMERAS.items()}
        batch = self._before(
            batch | {"observation.state": _tensor(request["observation/state"]), "task": request["prompt"]}
        )
        # The first call fills the policy's queue with a chunk, and the others empty it.
        actions = [self._policy.select_action(batch) for _ in range(self._policy.config.n_action_steps)]
        return [self._after(action)[0].tolist() for action in actions]


def _tensor(array: dict[bytes, Any]) -> torch.Tensor:
    return torch.tensor(np.frombuffer(array[b"data"], array[b"dtype"]).reshape(array[b"shape"]), dtype=torch.float32)


def main() -> None:
    with contextlib.redirect_stdout(sys.stderr):
        checkpoint = Checkpoint(*sys.argv[1:3])
    server = serve(checkpoint.converse, "127.0.0.1", 0, origins=[None], compression=None, ping_interval=None)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    versions = ", ".join(f"{name} {importlib.metadata.version(name)}" for name in ("lerobot", "torch"))
    print(server.socket.getsockname()[1], versions, flush=True)
    sys.stdout = sys.stderr
    sys.stdin.read()
    os._exit(0)


if __name__ == "__main__":
    main()
