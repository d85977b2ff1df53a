"""The process's one OpenGL context, and the meshes and textures in it, which all its cameras share."""

import importlib
import os
import re
import sys
import threading
import warnings
import weakref
from typing import Any, NamedTuple

import mujoco
import numpy as np

from simyard.errors import SimyardError
from simyard.physics.memory import release_free_memory, require_address_space
from simyard.physics.textures import TextureSource

GL_BYTES = 1_200_000_000  # what Mesa and its threads reserve besides the textures
INSTALL_GL = "sudo apt-get update && sudo apt-get install -y libegl1 libegl-mesa0 libgl1-mesa-dri libopengl0"
CUBE_FACES = 6


class RenderSetup(NamedTuple):
    """What one of MuJoCo's render contexts is made for."""

    model: mujoco.MjModel
    size: int
    has_shadows: bool
    is_culled: bool  # its display lists are then made anew for each picture


class Texels(NamedTuple):
    """A texture, and whether it is uploaded as a cube map."""

    texture: TextureSource
    is_cube: bool


class _Lifetime:
    """Marks a thread's end: the thread alone keeps it, so it is dropped then."""


_this_thread = threading.local()


def _free_as_this_thread_ends(context: Any) -> None:
    """Frees the context before any exit handler runs: MuJoCo's and robosuite's each close the shared display."""

    def free(owner: int) -> None:
        if os.getpid() == owner:  # a fork drops its parent's threads, and must leave their OpenGL alone
            context.free()

    _this_thread.lifetime = _Lifetime()
    weakref.finalize(_this_thread.lifetime, free, os.getpid())


class GlContext:
    """Holds an OpenGL context and what was uploaded to it. Only the thread that made it may use it."""

    def __init__(self) -> None:
        require_address_space(GL_BYTES)
        try:
            with warnings.catch_warnings(action="ignore"):
                # A program that imported MuJoCo before Simyard left `mujoco.GLContext` wanting a display.
                backend = "mujoco.egl" if os.environ.get("MUJOCO_GL") == "egl" else "mujoco"
                self._context = importlib.import_module(backend).GLContext(1, 1)
                _free_as_this_thread_ends(self._context)
                self._context.make_current()
            mujoco.MjrContext(mujoco.MjModel.from_xml_string("<mujoco/>"), mujoco.mjtFontScale.mjFONTSCALE_50).free()
            self.gl: Any = importlib.import_module("OpenGL.GL")
            self.name: str = self.gl.glGetString(self.gl.GL_RENDERER).decode()
        except Exception as error:  # each GL back end has its own errors
            cause = f"the cameras found no working OpenGL (MUJOCO_GL={os.environ.get('MUJOCO_GL', '')}: {error})"
            cure = f". On Debian or Ubuntu, run: {INSTALL_GL}" if sys.platform == "linux" else ""
            raise SimyardError(f"{cause}{cure}; or use --fast-camera, which needs none") from None
        self.is_on_cpu = bool(re.search("llvmpipe|softpipe|software", self.name, re.I))
        self._renderers: dict[RenderSetup, tuple[mujoco.MjrContext, np.ndarray]] = {}
        self._textures: dict[Texels, int] = {}

    def renderer(self, meshes: RenderSetup, textures: dict[int, Texels]) -> mujoco.MjrContext:
        """Gives a render context that is ready to draw, with these textures under their ids in the model."""
        if meshes not in self._renderers:
            self._renderers[meshes] = self._upload_meshes(meshes)
        renderer, _ = self._renderers[meshes]
        for index, texels in textures.items():
            if texels not in self._textures:
                self._textures[texels] = self._upload_texture(texels)
            renderer.texture[index] = self._textures[texels]
        mujoco.mjr_setBuffer(mujoco.mjtFramebuffer.mjFB_OFFSCREEN, renderer)
        return renderer

    def samples(self, renderer: mujoco.MjrContext) -> np.ndarray:
        """Gives the places within a pixel at which the renderer, which must be the current one, looks."""
        places = np.full((max(renderer.offSamples, 1), 2), 0.5, np.float32)
        for index in range(renderer.offSamples):
            self.gl.glGetMultisamplefv(self.gl.GL_SAMPLE_POSITION, index, places[index])
        return places.astype(float)

    def keep_only(self, meshes_in_use: set[RenderSetup], texels_in_use: set[Texels]) -> None:
        for meshes in self._renderers.keys() - meshes_in_use:
            renderer, own_textures = self._renderers.pop(meshes)
            renderer.texture[:] = own_textures  # it would delete the shared ones
            renderer.free()
        for texels in self._textures.keys() - texels_in_use:
            self.gl.glDeleteTextures([self._textures.pop(texels)])

    def _upload_meshes(self, meshes: RenderSetup) -> tuple[mujoco.MjrContext, np.ndarray]:
        model = meshes.model
        quality = meshes.model.vis.quality
        model.vis.global_.offwidth = model.vis.global_.offheight = meshes.size
        shadow_size = quality.shadowsize
        face_counts = model.mesh_facenum.copy()
        quality.shadowsize = shadow_size if meshes.has_shadows else 0
        model.mesh_facenum[:] = 0 if meshes.is_culled else face_counts
        try:
            renderer = mujoco.MjrContext(model, mujoco.mjtFontScale.mjFONTSCALE_50)
        finally:
            quality.shadowsize = shadow_size
            model.mesh_facenum[:] = face_counts
        return renderer, renderer.texture.copy()

    def _upload_texture(self, texels: Texels) -> int:
        """Uploads a texture as MuJoCo 3.2.3 does, on whose pictures checkpoints were trained.

        Later ones draw sRGB darker.
        """
        gl = self.gl
        pixels = np.ascontiguousarray(texels.texture.texels())
        height, width, _ = pixels.shape
        target = gl.GL_TEXTURE_2D
        wrap = gl.GL_REPEAT
        faces = {gl.GL_TEXTURE_2D: pixels}
        if texels.is_cube:
            squares = [pixels] * CUBE_FACES if height == width else np.split(pixels, CUBE_FACES)
            target = gl.GL_TEXTURE_CUBE_MAP
            wrap = gl.GL_CLAMP_TO_EDGE
            faces = dict(enumerate(squares, gl.GL_TEXTURE_CUBE_MAP_POSITIVE_X))
        require_address_space(2 * sum(face.nbytes for face in faces.values()))
        name = int(gl.glGenTextures(1))
        gl.glBindTexture(target, name)
        for axis in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T, gl.GL_TEXTURE_WRAP_R):
            gl.glTexParameteri(target, axis, wrap)
        gl.glTexParameteri(target, gl.GL_TEXTURE_MIN_FILTER, gl.GL_LINEAR_MIPMAP_LINEAR)
        gl.glPixelStorei(gl.GL_UNPACK_ALIGNMENT, 1)
        for side, face in faces.items():
            gl.glTexImage2D(side, 0, gl.GL_RGB, width, len(face), 0, gl.GL_RGB, gl.GL_UNSIGNED_BYTE, face)
        gl.glGenerateMipmap(target)
        release_free_memory()
        return name
