"""Stand-ins for checkouts of LIBERO-Plus and LIBERO-PRO: their layout, filled with the installed LIBERO's files."""

import json
import shutil
from pathlib import Path

from simyard.robot.benchmarks.libero.assets import assets_folder
from simyard.robot.benchmarks.libero.extensions.checkout import PACKAGE
from simyard.robot.benchmarks.libero.extensions.plus import CATEGORIES, CLASSIFICATION
from simyard.robot.benchmarks.libero.tasks import list_tasks
from simyard.robot.specs.extensions import BASE_SUITES, DISPLACED, PLUS

ENDINGS = (
    "view_{}_0_100_0_0_initstate_0",
    "view_0_0_100_0_0_initstate_{}",
    "language_1_view_0_0_100_0_0_initstate_{}",
    "light_{}",
    "table_{}",
    "view_0_0_100_0_0_initstate_0_noise_{}",
    "add_{}",
)
ENVS = """
import libero.libero

libero.libero.get_assets_path = lambda: {assets!r}
__path__.append({installed!r})
from .bddl_base_domain import TASK_MAPPING
from . import problems, robots, env_wrapper
"""
# It raises the front camera by the view's first number, in centimetres, and its noise is a negative with one speck.
WRAPPER = """
import re, runpy
import numpy as np

installed = runpy.run_path({wrapper!r})["ControlEnv"]


class ControlEnv(installed):
    def __init__(self, bddl_file_name, **options):
        super().__init__(re.sub(r"_view_.*", ".bddl", bddl_file_name), **options)
        if view := re.search(r"_view_(\\d+)", bddl_file_name):
            self.sim.model._model.camera("agentview").pos[2] += int(view[1]) / 100

    def step(self, action):
        (pictures,) = self.env.step(action)
        pictures["agentview_image"] = 255 - pictures["agentview_image"]
        pictures["agentview_image"][0, 0] = np.random.randint(256, size=3)
        return (pictures,)
"""


def write_plus(root):
    """Lists as many tasks as LIBERO-Plus, all forms of each suite's first. Those of three kinds lack their files."""
    package = _write_code(root)
    classification = {}
    for number, suite in enumerate(BASE_SUITES):
        task = list_tasks(suite)[0]
        _copy_task(task, package, suite)
        _reword(task, package / "bddl_files" / suite / f"{task.name}_language_1.bddl", "Could You  do it")
        rows = classification[suite] = []
        for category, kind, ending in zip(CATEGORIES, PLUS.kinds, ENDINGS, strict=True):
            names = [f"{task.name}_{ending.format(count + 1)}" for count in range(kind.sizes[number])]
            rows += [{"name": name, "category": category} for name in names]
        for count, row in enumerate(rows[-DISPLACED.sizes[number] :]):
            row["name"] = f"{task.name}_level1_sample{count}"
    _write(package / CLASSIFICATION, json.dumps(classification))
    return package


def write_pro(root):
    """Has libero_goal_lan alone."""
    package = _write_code(root)
    _write(package / "envs/objects/self_designed_object.py", "")
    (package / "assets").symlink_to(assets_folder())
    for task in list_tasks("libero_goal"):
        _reword(task, _copy_task(task, package, "libero_goal_lan"), f"Please {task.instruction}")
    return package


def _write_code(root):
    package = root / PACKAGE
    installed = list_tasks("libero_goal")[0].bddl_file.parents[2] / "envs"
    _write(package / "envs/__init__.py", ENVS.format(assets=str(assets_folder()), installed=str(installed)))
    _write(package / "envs/env_wrapper.py", WRAPPER.format(wrapper=str(installed / "env_wrapper.py")))
    for name in ("bddl_base_domain.py", "problems"):
        (package / "envs" / name).symlink_to(installed / name)
    return package


def _copy_task(task, package, folder):
    states = task.bddl_file.parents[2] / "init_files" / task.suite / f"{task.name}.pruned_init"
    for part, file in (("init_files", states), ("bddl_files", task.bddl_file)):
        (package / part / folder).mkdir(parents=True, exist_ok=True)
        copy = shutil.copy(file, package / part / folder)
    return Path(copy)


def _reword(task, file, words):
    before, _, rest = task.bddl_file.read_text().partition("(:language")
    _write(file, f"{before}(:language {words}){rest.partition(')')[2]}")


def _write(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
