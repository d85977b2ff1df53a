import numpy as np
import pytest
from support.robot import needs_gl

from simyard.physics.cameras.opengl import renderer
from simyard.robot.benchmarks.libero.simulator import LiberoSimulator
from simyard.robot.benchmarks.libero.tasks import find_task, list_tasks

# The hand goes over the stove, whose base is a mirror, and then down among the objects.
PATH = [[-0.2, 1, 0, 0, 0, 0.3, 1]] * 18 + [[0.6, -0.8, -1, 0.2, 0, 0, -1]] * 18


def _compare(task, every, monkeypatch):
    with LiberoSimulator(task) as simulator:
        moments = []
        for number, action in enumerate(PATH):
            simulator.step(action)
            if number % every == 0:
                moments.append(simulator.cameras.snapshot())
        simulator.reset(1)
        moments.append(simulator.cameras.snapshot())

        def pictures(is_culled):
            monkeypatch.setattr(renderer._gl_thread.submit(renderer._context).result(), "is_on_cpu", is_culled)
            return np.array([list(draw().values()) for draw in moments])

        culled, whole = pictures(True), pictures(False)
    assert (whole[0] != whole[1]).any(axis=(1, 2, 3)).all()
    assert np.array_equal(culled, whole)


@needs_gl
def test_culling_changes_no_pixel(monkeypatch):
    _compare(find_task("libero_goal", 7), 8, monkeypatch)


@pytest.mark.slow
@needs_gl
@pytest.mark.parametrize("task", list_tasks()[::7], ids=lambda task: f"{task.suite}-{task.index}")
def test_culling_changes_no_pixel_in_other_scenes(task, monkeypatch):
    _compare(task, 4, monkeypatch)
