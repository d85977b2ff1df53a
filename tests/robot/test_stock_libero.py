"""Against the LIBERO that the field runs, on MuJoCo 3.2.3. Run this file to draw its pictures again."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from simyard.robot import RobotConfig

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"
sys.path += [str(BENCHMARKS), str(Path(__file__).parents[1])]

import stock_libero  # noqa: E402
from support.robot import needs_gl  # noqa: E402

from simyard.robot.benchmarks.libero.simulator import LiberoSimulator  # noqa: E402
from simyard.robot.benchmarks.libero.tasks import find_task  # noqa: E402
from simyard.robot.specs.actions import SETTLE  # noqa: E402

PICTURES = Path(__file__).with_name("stock_pictures")
SIZE = 96
# The floor whose texture is marked sRGB, a living room and a study.
TASKS = [("libero_object", 0), ("libero_10", 0), ("libero_90", 75)]

needs_stock = pytest.mark.skipif(not stock_libero.PYTHON.exists(), reason="needs stock LIBERO: bash .ci/stock-libero")


def _kept(suite, index):
    return PICTURES / f"{suite}_{index}.png"


def _drawn_by_stock(stock, suite, index):
    stock.load(find_task(suite, index), cameras=True, size=SIZE)
    return np.hstack(stock.episode(0, [list(SETTLE)], draw_every=1)["pictures"][0])


@needs_gl
@pytest.mark.parametrize(("suite", "index"), TASKS)
def test_pictures_are_those_that_checkpoints_were_trained_on(suite, index):
    with LiberoSimulator(find_task(suite, index), RobotConfig(image_size=SIZE)) as simulator:
        simulator.reset(0)
        ours = np.hstack(list(simulator.cameras.pictures().values()))
    assert np.abs(ours - np.asarray(Image.open(_kept(suite, index)), int)).mean() < 0.5


@pytest.mark.slow
@needs_gl
@needs_stock
def test_every_task_looks_the_same_and_the_main_suites_end_the_same():
    command = [sys.executable, BENCHMARKS / "libero_agreement.py", "--episodes", "1", "--json"]
    result = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    pixels, outcomes = result["pixel_difference_of_255"], result["outcomes"]
    assert (result["stock"]["mujoco"], pixels["tasks"], outcomes["tasks"]) == ("3.2.3", 130, 40)
    assert pixels["worst"] < 0.5 and outcomes["share_equal"] >= 0.8, result
    assert len(outcomes["differing"]) - outcomes["of_those_met_just_later"] <= 1, result


if __name__ == "__main__":
    with stock_libero.StockLibero() as running:
        for task in TASKS:
            Image.fromarray(_drawn_by_stock(running, *task)).save(_kept(*task), optimize=True)
