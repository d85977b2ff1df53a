"""Cameras in a process of their own, for a fork of a process that has drawn.

A fork inherits OpenGL's state and none of its threads, so its first picture would never come.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import mujoco
import numpy as np

from simyard.errors import SimyardError
from simyard.physics.snapshot import SensorSnapshot
from simyard.physics.visual_fields import visual_fields


class CameraProcess:
    """Sends each snapshot to a renderer in a child process."""

    def __init__(self, open_renderer: Callable[[mujoco.MjModel], Any], model: mujoco.MjModel) -> None:
        self._model = model
        self._looks = visual_fields(model)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,  # Ctrl+C is for its owner, and it ends when that does
        )
        self._ask(open_renderer, model)

    def draw(self, snapshot: SensorSnapshot, names: Sequence[str]) -> dict[str, np.ndarray]:
        return dict(self._ask(snapshot, names, self._looks, self._model.vis.headlight.active))

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()

    def _ask(self, *request: object) -> Any:
        assert self._process.stdin and self._process.stdout
        try:
            pickle.dump(request, self._process.stdin)
            self._process.stdin.flush()
            answer = pickle.load(self._process.stdout)
        except (EOFError, BrokenPipeError):
            raise SimyardError(f"the cameras' process ended with status {self._process.wait()}") from None
        if isinstance(answer, SimyardError):
            raise answer
        return answer


def _serve() -> None:
    requests = sys.stdin.buffer
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # MuJoCo prints its warnings

    def answer(value: object) -> None:
        pickle.dump(value, answers)
        answers.flush()

    open_renderer, model = pickle.load(requests)
    try:
        cameras = open_renderer(model)
        own_looks = visual_fields(model)
        answer(None)
        while True:
            snapshot, names, new_looks, model.vis.headlight.active = pickle.load(requests)
            for own, new in zip(own_looks, new_looks, strict=True):
                own[:] = new
            answer(cameras.draw(snapshot, names))
    except SimyardError as error:
        answer(error)


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError):
        _serve()
    os._exit(0)  # nothing is left to save, and OpenGL would be freed from the wrong thread
