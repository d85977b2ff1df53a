import dataclasses
import pickle
import subprocess
import sys

import numpy as np
import pytest
from support.robot import needs_gl

from simyard.errors import SimyardError
from simyard.robot import RobotConfig
from simyard.robot.benchmarks.libero.simulator import LiberoSimulator
from simyard.robot.benchmarks.libero.tasks import find_task

STOVE = find_task("libero_90", 20)
SMALL = RobotConfig(image_size=64)
ACTIONS = np.random.default_rng(0).uniform(-1, 1, (6, 7)) * (1, 1, 1, 0, 0, 0, 1)

WITHOUT_GL = """
import ctypes.util, re, sys

GL = "EGL|libGL|OpenGL|OSMesa"
def refuse_gl(event, arguments):
    if event == "ctypes.dlopen" and re.search(GL, str(arguments[0])):
        raise OSError("no such library")
sys.addaudithook(refuse_gl)
ctypes.util.find_library = lambda name: None

from simyard.tools import RobotEnv
env = RobotEnv("libero_90", 20, images=False)
before, _ = env.reset()
assert env.step([0, 0, 1, 0, 0, 0, 0])[0]["state"][2] > before["state"][2]
assert "torch" not in sys.modules
assert not re.findall(GL, open("/proc/self/maps").read())
"""


@dataclasses.dataclass(frozen=True)
class Red:
    def texels(self):
        return np.full((2, 2, 3), (255, 0, 0), np.uint8)


def _same(one, other):
    return one.keys() == other.keys() and all(np.array_equal(one[key], other[key]) for key in one)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_simulating_needs_no_opengl_and_no_torch(monkeypatch):
    monkeypatch.delenv("MUJOCO_GL", raising=False)
    done = subprocess.run([sys.executable, "-c", WITHOUT_GL], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-2000:]


@pytest.mark.parametrize("steps_before", [0, 3])
def test_a_state_goes_on_to_the_last_bit_in_another_simulator(steps_before):
    with LiberoSimulator(STOVE) as first, LiberoSimulator(STOVE) as second:
        first.reset(4, settle=False)
        for action in np.random.default_rng(1).uniform(-1, 1, (steps_before, 7)):
            first.step(action)
        second.reset(9)
        second.set_state(pickle.loads(pickle.dumps(first.get_state())))
        assert np.array_equal(first.physics.model.body_pos, second.physics.model.body_pos)
        for action in ACTIONS:
            assert _same(first.observe(images=False), second.observe(images=False))
            first.step(action), second.step(action)
        assert first.state_hash() == second.state_hash()


def test_a_state_of_another_task_is_refused():
    with (
        LiberoSimulator(STOVE) as stove,
        LiberoSimulator(find_task("libero_90", 21)) as other,
        pytest.raises(SimyardError, match="saved in the task KITCHEN_SCENE3_turn_on_the_stove,"),
    ):
        other.set_state(stove.get_state())


@needs_gl
def test_simulators_that_share_a_scene_keep_their_own_looks():
    with LiberoSimulator(STOVE, SMALL) as plain, LiberoSimulator(STOVE, SMALL) as changed:
        draw_plain, draw_changed, wanted = (
            plain.cameras.snapshot(),
            changed.cameras.snapshot(),
            plain.cameras.pictures(),
        )
        assert _same(draw_changed(), wanted)
        changed.physics.model.light_diffuse[:] = 0
        darker = draw_changed()["agentview_image"]
        assert darker.mean() < wanted["agentview_image"].mean() - 20
        changed.textures[:] = [Red()] * len(changed.textures)
        assert draw_changed()["agentview_image"][..., 1].mean() < darker[..., 1].mean() / 2
        assert _same(draw_plain(), wanted)
        changed.close()
        plain.step(ACTIONS[0])
        plain.cameras.pictures()
        assert _same(draw_plain(), wanted)
