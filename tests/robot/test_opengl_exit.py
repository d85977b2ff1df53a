import subprocess
import sys

import pytest
from support.robot import needs_gl

BESIDE_ROBOSUITE = """
from simyard.physics.cameras.opengl.renderer import check_gl
from simyard.robot.benchmarks.libero.stock import import_libero

check_gl()
import_libero()
from robosuite.renderers.context.egl_context import EGLGLContext

EGLGLContext(1, 1).free()  # its exit handler closes the display, and runs before any that came earlier
"""


@needs_gl
@pytest.mark.skipif(sys.platform != "linux", reason="EGL is for Linux")
def test_a_program_that_also_draws_with_robosuite_ends_with_no_traceback():
    done = subprocess.run([sys.executable, "-c", BESIDE_ROBOSUITE], capture_output=True, text=True)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr[-2000:]
