"""Runs a checkout of LIBERO-Plus or LIBERO-PRO as its own users do, with no part of Simyard.

Usage: extension_reference.py REQUEST RESULT, both pickles, with the checkout first on Python's path.
"""

import functools
import pickle
import sys
from pathlib import Path
from unittest import mock

import gymnasium
import mujoco
import numpy as np
import torch

# The projects were written for gym, numpy 1 and torch 1.
sys.modules["gym"] = gymnasium
np.float_ = np.float64
torch.load = functools.cache(functools.partial(torch.load, weights_only=False))

from libero.libero import benchmark  # noqa: E402
from libero.libero.envs.env_wrapper import ControlEnv  # noqa: E402


def listing(suite):
    tasks = benchmark.get_benchmark(suite)()
    return [(task.name, task.language, tasks.get_task_init_states(n)[0]) for n, task in enumerate(tasks.tasks)]


def episode(suite, name, actions, size):
    """Follows openpi's loop. With a size, it also gives the last picture, with no noise."""
    tasks = benchmark.get_benchmark(suite)()
    number = tasks.get_task_names().index(name)
    env = ControlEnv(tasks.get_task_bddl_file_path(number), use_camera_obs=False, has_offscreen_renderer=False)
    noise, env.noise = getattr(env, "noise", 0), 0
    env.seed(7)
    env.reset()
    env.set_init_state(tasks.get_task_init_states(number)[0])
    for action in actions:
        env.step(action)
    camera = env.sim.model._model.camera("agentview")
    result = {
        "qpos": env.sim.data.qpos.copy(),
        "camera": np.hstack([camera.pos, camera.quat]),
        "goal": [" ".join(words) for words in env.env.parsed_problem["goal_state"]],
        "language": env.language_instruction,
        "noise": noise,
    }
    if size:
        from robosuite.utils.binding_utils import MjRenderContextOffscreen

        # As MuJoCo 3.2.3 takes them, on which the projects run.
        env.sim.model._model.tex_colorspace[:] = mujoco.mjtColorSpace.mjCOLORSPACE_LINEAR
        context = MjRenderContextOffscreen(env.sim, device_id=-1)
        context.vopt.geomgroup[0] = 0
        env.sim.forward()
        result["picture"] = env.sim.render(size, size, camera_name="agentview").copy()
    env.close()
    return result


def noisy(file, levels, picture):
    """Gives the picture as `step` returns it at each level of noise, after seeding numpy with that level."""
    env = ControlEnv(file, use_camera_obs=False, has_offscreen_renderer=False)
    env.env.step = lambda action: ({"agentview_image": picture}, 0, False, {})
    pictures = []
    for level in levels:
        env.noise = level
        np.random.seed([level])
        with mock.patch.object(np, "fromstring", np.frombuffer):
            pictures.append(env.step(None)[0]["agentview_image"])
    return pictures


if __name__ == "__main__":
    calls = pickle.loads(Path(sys.argv[1]).read_bytes())
    results = {key: globals()[name](*arguments) for key, (name, *arguments) in calls.items()}
    Path(sys.argv[2]).write_bytes(pickle.dumps(results))
