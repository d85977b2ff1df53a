"""Imports LIBERO and builds its own environment, without its questions, chatter and files in the home folder."""

import contextlib
import functools
import importlib
import io
import logging
import os
import sys
import warnings
from pathlib import Path
from typing import Any
from unittest import mock

import mujoco
import platformdirs

from simyard.errors import SimyardError, require_extra
from simyard.physics.memory import explaining_lack_of_memory
from simyard.physics.mjcf import physics_mjcf
from simyard.robot.benchmarks.libero.assets import assets_folder
from simyard.robot.benchmarks.libero.contacts import ContactCheck
from simyard.robot.benchmarks.libero.extensions.scenes import extended_environment
from simyard.robot.benchmarks.libero.extensions.task import ExtendedTask
from simyard.robot.benchmarks.libero.tasks import LiberoTask


@functools.cache
def import_libero() -> Any:
    require_extra("robot")
    os.environ.setdefault("LIBERO_CONFIG_PATH", str(platformdirs.user_cache_path("simyard") / "libero"))
    logging.getLogger("robosuite_logs").addFilter(lambda record: record.levelno > logging.WARNING)
    with (
        contextlib.redirect_stdout(io.StringIO()),
        contextlib.redirect_stderr(io.StringIO()),
        warnings.catch_warnings(),
    ):
        warnings.simplefilter("ignore")
        try:
            importlib.import_module("libero.libero.envs")
        except ImportError as error:
            # Outside a checkout, robosuite brings the build of OpenCV that needs these.
            cure = "; on Debian or Ubuntu, run: sudo apt-get install libgl1 libglib2.0-0" if ".so" in str(error) else ""
            raise SimyardError(f"cannot import LIBERO: {error}{cure}") from None
    return sys.modules["libero.libero"]


def stock_environment(task: LiberoTask, assets: str | Path | None = None, **options: Any) -> Any:
    """Builds LIBERO's ControlEnv. With default options it is the stock environment that benchmarks compare with."""
    libero = import_libero()
    if isinstance(task, ExtendedTask):
        return extended_environment(task, assets, **options)
    from robosuite.utils.errors import RandomizationError

    folder = assets_folder(assets)
    libero._assets_path_cache = str(folder)
    try:
        with explaining_lack_of_memory():
            return libero.envs.env_wrapper.ControlEnv(bddl_file_name=str(task.bddl_file), **options)
    except RandomizationError:
        raise SimyardError(f"the objects of {task.name} do not fit in their regions; widen the :ranges") from None
    except (OSError, ValueError, SyntaxError) as error:
        raise SimyardError(f"cannot load {task.name} with the assets in {folder}: {error}") from None


def physics_environment(task: LiberoTask, assets: str | Path | None = None) -> Any:
    """Builds robosuite's environment, with no cameras and nothing that only they need.

    One thread at a time may call this.
    """
    import_libero()
    from robosuite.environments.base import MujocoEnv

    initialize = MujocoEnv._initialize_sim
    # The constructor compiles the scene before any caller can reach robosuite's `set_xml_processor`.
    with mock.patch.object(
        MujocoEnv, "_initialize_sim", lambda env: initialize(env, physics_mjcf(env.model.get_xml()))
    ):
        env = stock_environment(task, assets, use_camera_obs=False, has_offscreen_renderer=False, hard_reset=False).env
    model = env.sim.model._model
    # Neither changes any motion: marks for MuJoCo's viewer, and the wrist's force sensor, which LIBERO never reads.
    model.vis.global_.bvactive = False
    model.opt.disableflags |= mujoco.mjtDisableBit.mjDSBL_SENSOR.value
    env.check_contact = ContactCheck(model, env.sim.data._data)
    return env
