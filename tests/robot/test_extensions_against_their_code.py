"""LIBERO-Plus and LIBERO-PRO, against their own code in a process of its own. Each skips without a checkout."""

import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from support.robot import needs_gl

from simyard.robot import RobotConfig
from simyard.robot.benchmarks.libero.assets import assets_folder
from simyard.robot.benchmarks.libero.extensions.benchmark import ExtendedLibero
from simyard.robot.benchmarks.libero.extensions.checkout import PACKAGE, find_checkout
from simyard.robot.benchmarks.libero.extensions.noise import with_noise
from simyard.robot.benchmarks.libero.extensions.plus import noise_level
from simyard.robot.benchmarks.libero.stock import import_libero
from simyard.robot.specs.actions import SETTLE
from simyard.robot.specs.extensions import BASE_SUITES, PLUS, PRO

pytestmark = [pytest.mark.slow, needs_gl]
needs_plus = pytest.mark.skipif(PLUS.variable not in os.environ, reason=f"needs {PLUS.variable}")
needs_pro = pytest.mark.skipif(PRO.variable not in os.environ, reason=f"needs {PRO.variable}")

REFERENCE = Path(__file__).parents[1] / "support" / "extension_reference.py"
MOVES = np.random.default_rng(0).uniform(-1, 1, (10, 7)).tolist()
STILL = [list(SETTLE)] * 10
SIZE = 96
# One for each of LIBERO-Plus's five effects.
NOISE_LEVELS = (7, 13, 24, 36, 45)
BENCHMARK = ExtendedLibero()


def their_results(extension, folder, calls):
    """Runs the calls in a copy of the checkout's code, which has LIBERO's assets if the checkout has none."""
    checkout = find_checkout(extension)
    package = folder / PACKAGE
    shutil.copytree(checkout.package, package, ignore=shutil.ignore_patterns("assets", "bddl_files", "init_files"))
    (package.parent / "__init__.py").touch()
    (package / "assets").symlink_to(checkout.assets if checkout.assets.is_dir() else assets_folder())
    for name in ("bddl_files", "init_files"):
        (package / name).symlink_to(checkout.package / name)
    (folder / "calls").write_bytes(pickle.dumps(calls))
    variables = {"PYTHONPATH": str(folder), "LIBERO_CONFIG_PATH": str(folder / "config"), "MUJOCO_GL": "egl"}
    command = [sys.executable, REFERENCE, folder / "calls", folder / "results"]
    subprocess.run(command, input=b"n\n", env=os.environ | variables, stdout=subprocess.DEVNULL, check=True)
    return pickle.loads((folder / "results").read_bytes())


def episode_calls(cases, suite_of):
    tasks = {(suite, index): BENCHMARK.list_tasks(suite)[index] for suite, index, _ in cases}
    return {
        (suite, index): (
            "episode",
            suite_of(tasks[suite, index]),
            tasks[suite, index].name,
            STILL + MOVES + STILL,
            size,
        )
        for suite, index, size in cases
    }


def assert_same_episode(theirs, suite, index, size):
    config = RobotConfig(suite=suite, task=index, image_size=SIZE)
    (task,) = BENCHMARK.select_tasks(config)
    with BENCHMARK.load(task, config) as simulator:
        simulator.reset(0)
        for action in MOVES + STILL:
            simulator.step(action)
        camera = simulator.physics.model.camera("agentview")
        assert np.array_equal(simulator.physics.joint_state()[0], theirs["qpos"])
        assert np.array_equal(np.hstack([camera.pos, camera.quat]), theirs["camera"])
        assert (simulator.goal.predicates, noise_level(task)) == (theirs["goal"], theirs["noise"])
        if size:
            ours = simulator.cameras.pictures()["agentview_image"]
            assert np.abs(ours - theirs["picture"].astype(int)).mean() < 1
    return task


# A suite, a task, and the size of the picture to compare, if any. Together they have all five of LIBERO's rooms.
PLUS_CASES = [
    ("libero_goal_plus_camera", 200, SIZE),
    ("libero_10_plus_camera", 10, 0),
    ("libero_object_plus_camera", 390, 0),
    ("libero_spatial_plus_robot", 349, 0),
    ("libero_object_plus_robot", 100, 0),
    ("libero_10_plus_robot", 200, 0),
    ("libero_10_plus_language", 382, 0),
    ("libero_goal_plus_noise", 100, 0),
    ("libero_spatial_plus_displaced", 50, 0),
    ("libero_goal_plus_displaced", 184, 0),
]
NEED_DOWNLOAD = [(f"libero_goal_plus_{kind}", 0, SIZE) for kind in ("light", "background", "layout")]
PRO_CASES = [
    ("libero_goal_object", 8, SIZE),
    ("libero_object_object", 0, 0),
    ("libero_spatial_swap", 3, 0),
    ("libero_10_lan", 3, 0),
    ("libero_goal_task", 0, 0),
]


def has_download():
    return (find_checkout(PLUS).assets / "new_objects").is_dir()


@pytest.fixture(scope="module")
def picture():
    return np.random.default_rng(0).integers(256, size=(SIZE, SIZE, 3), dtype=np.uint8)


@pytest.fixture(scope="module")
def noise_tasks():
    by_level = {noise_level(task): task for task in BENCHMARK.list_tasks("libero_object_plus_noise")}
    return [by_level[level] for level in NOISE_LEVELS]


@pytest.fixture(scope="module")
def plus(tmp_path_factory, picture, noise_tasks):
    calls = episode_calls(PLUS_CASES + NEED_DOWNLOAD * has_download(), lambda task: task.base_suite)
    calls |= {suite: ("listing", suite) for suite in BASE_SUITES}
    calls["noise"] = ("noisy", str(noise_tasks[0].problem_file), NOISE_LEVELS, picture)
    return their_results(PLUS, tmp_path_factory.mktemp("plus"), calls)


@needs_plus
@pytest.mark.parametrize("suite", BASE_SUITES)
def test_every_task_has_libero_pluss_number_name_words_and_start(plus, suite):
    for task, (name, words, start) in zip(BENCHMARK.list_tasks(f"{suite}_plus"), plus[suite], strict=True):
        assert (task.name, task.instruction) == (name, words)
        assert np.array_equal(task.init_states()[0], start)


@needs_plus
@pytest.mark.parametrize(("suite", "index", "size"), PLUS_CASES + NEED_DOWNLOAD)
def test_an_episode_is_libero_pluss_to_the_last_bit(plus, suite, index, size):
    if (suite, index) not in plus:
        pytest.skip("needs LIBERO-Plus's assets.zip")
    assert_same_episode(plus[suite, index], suite, index, size)


@needs_plus
def test_each_noise_is_libero_pluss_to_the_last_bit(plus, picture, noise_tasks):
    import_libero()
    for task, theirs in zip(noise_tasks, plus["noise"], strict=True):
        ours = with_noise(task, [noise_level(task)], {"agentview_image": picture})["agentview_image"]
        assert ours.dtype == np.uint8
        assert np.array_equal(ours, theirs)
        assert not np.array_equal(ours, picture)


@pytest.fixture(scope="module")
def pro(tmp_path_factory):
    return their_results(PRO, tmp_path_factory.mktemp("pro"), episode_calls(PRO_CASES, lambda task: task.suite))


@needs_pro
@pytest.mark.parametrize(("suite", "index", "size"), PRO_CASES)
def test_an_episode_is_libero_pros_to_the_last_bit(pro, suite, index, size):
    task = assert_same_episode(pro[suite, index], suite, index, size)
    assert task.instruction == pro[suite, index]["language"]
