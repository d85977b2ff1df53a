"""Blurs or fogs the front camera's picture with LIBERO-Plus's own code."""

import functools
import importlib
from types import SimpleNamespace
from typing import Any

import numpy as np

from simyard.errors import SimyardError, require_extra
from simyard.robot.benchmarks.global_generator import borrowed_generator
from simyard.robot.benchmarks.libero.extensions.checkout import Checkout
from simyard.robot.benchmarks.libero.extensions.importing import import_wrapper_with_noise
from simyard.robot.benchmarks.libero.extensions.plus import noise_level
from simyard.robot.benchmarks.libero.extensions.task import ExtendedTask
from simyard.robot.specs.observations import FRONT, Sensors

MAX_PICTURE_SIZE = 256  # that of its map of fog


def require_noise(picture_size: int) -> None:
    """Refuses a run in which LIBERO-Plus's noise cannot be made."""
    if picture_size > MAX_PICTURE_SIZE:
        raise SimyardError(
            f"LIBERO-Plus's Noise tasks take pictures of at most {MAX_PICTURE_SIZE} pixels a side, "
            f"and these have {picture_size}; set `image_size` to {MAX_PICTURE_SIZE}"
        )
    try:
        require_extra("libero-plus")
        importlib.import_module("wand.api")
    except SimyardError as error:
        raise SimyardError(f"LIBERO-Plus's Noise tasks cannot run: {error}") from None
    except ImportError:
        raise SimyardError(
            "LIBERO-Plus's Noise tasks need ImageMagick; on Debian or Ubuntu, run: "
            "sudo apt-get install libmagickwand-dev"
        ) from None


def with_noise(task: ExtendedTask, seed: list[int], pictures: Sensors) -> Sensors:
    """Gives the pictures as LIBERO-Plus's `step` would, had numpy's global generator just been given this seed."""
    if FRONT not in pictures:
        return pictures
    require_noise(len(pictures[FRONT]))
    step = _wrapper(task.checkout).ControlEnv.step
    drawn = SimpleNamespace(step=lambda action: (dict(pictures),))
    with borrowed_generator():
        np.random.seed(seed)
        noisy: Sensors = step(SimpleNamespace(env=drawn, noise=noise_level(task)), None)[0]
    return noisy | {FRONT: np.ascontiguousarray(noisy[FRONT])}


@functools.cache
def _wrapper(checkout: Checkout) -> Any:
    wrapper = import_wrapper_with_noise(checkout)
    # It was written for numpy 1, which had these two names.
    wrapper.np = SimpleNamespace(**vars(np) | {"random": np.random, "float_": np.float64, "fromstring": np.frombuffer})
    return wrapper
