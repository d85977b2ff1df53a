"""Runs vla-eval's own orchestrator, runner and LIBERO benchmark against servers, in a process of its own.

Usage: vla_eval_harness.py SUITE TASK EPISODES STEPS PORT...
"""

import asyncio
import sys

import mujoco
from vla_eval.orchestrator import Orchestrator

from simyard.robot.benchmarks.libero.assets import assets_folder
from simyard.robot.benchmarks.libero.stock import import_libero

BENCHMARK = "vla_eval.benchmarks.libero.benchmark:LIBEROBenchmark"

make_renderer = mujoco.MjrContext


def with_linear_textures(model, *arguments):
    """Draws as MuJoCo 3.2.3 does, which vla-eval pins. Later releases draw a texture from an sRGB file darker."""
    if hasattr(model, "tex_colorspace"):
        model.tex_colorspace[:] = mujoco.mjtColorSpace.mjCOLORSPACE_LINEAR
    return make_renderer(model, *arguments)


mujoco.MjrContext = with_linear_textures
suite, task, episodes, steps, *ports = sys.argv[1:]
import_libero()._assets_path_cache = str(assets_folder(None))  # or LIBERO would download its meshes
for port in ports:
    benchmark = {"benchmark": BENCHMARK, "params": {"suite": suite}, "tasks": [task]}
    benchmark |= {"episodes_per_task": int(episodes), "max_steps": int(steps)}
    config = {"server": {"url": f"ws://127.0.0.1:{port}", "timeout": 600}, "benchmarks": [benchmark]}
    asyncio.run(Orchestrator(config, no_save=True).run())
