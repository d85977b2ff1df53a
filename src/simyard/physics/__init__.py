"""MuJoCo models, their state and their cameras, for any benchmark. Import it before MuJoCo."""

import ctypes.util
import os
import sys

if sys.platform == "linux":
    # MuJoCo and robosuite load a GL back end as they are imported. With `glx` they need no library until they draw.
    os.environ.setdefault("MUJOCO_GL", "egl" if ctypes.util.find_library("EGL") else "glx")
