"""Draws a scene's cameras through OpenGL, pixel for pixel as robosuite does on MuJoCo 3.2.3."""

import functools
import itertools
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from weakref import WeakSet

import mujoco
import numpy as np

from simyard.physics.cameras.opengl.context import GlContext, RenderSetup, Texels
from simyard.physics.cameras.opengl.culling import Culler
from simyard.physics.cameras.opengl.meshes import ChosenFaces, compile_lists
from simyard.physics.cameras.opengl.process import CameraProcess
from simyard.physics.memory import new_data
from simyard.physics.snapshot import SensorSnapshot
from simyard.physics.textures import TextureSource
from simyard.render.threads import in_parallel

# A GL context belongs to one thread, and tools are called from many.
_gl_thread = ThreadPoolExecutor(1, "cameras")
_context = functools.cache(GlContext)
_open: WeakSet["GlRenderer"] = WeakSet()
_has_inherited_gl = False


def _after_fork() -> None:
    global _gl_thread, _has_inherited_gl
    _gl_thread = ThreadPoolExecutor(1, "cameras")
    _has_inherited_gl = bool(_context.cache_info().currsize)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)


def check_gl() -> str:
    """Names the GL back end and what draws behind it, or an error that says what to install."""
    context = _gl_thread.submit(_context).result()
    return f"{os.environ.get('MUJOCO_GL', 'OpenGL')} on {'the CPU' if context.is_on_cpu else 'a GPU'} ({context.name})"


class GlRenderer:
    """Draws on the process's one OpenGL thread, or in another process after a fork."""

    def __init__(self, model: mujoco.MjModel, textures: Sequence[TextureSource], *, size: int) -> None:
        self._model = model
        self._size = size
        is_cube = (model.tex_type != mujoco.mjtTexture.mjTEXTURE_2D).tolist()
        self._textures = [Texels(*pair) for pair in zip(textures, is_cube, strict=True)]
        self._data = new_data(model)
        self._scenes: dict[str, mujoco.MjvScene] = {}
        self._options = mujoco.MjvOption()
        self._options.geomgroup[:2] = 0, 1  # visual meshes, not collision shapes
        self._cullers: dict[str, Culler] = {}
        self._open_again = functools.partial(GlRenderer, textures=textures, size=size)
        self._processes: dict[int, CameraProcess] = {}  # by the fork that started each
        _gl_thread.submit(self._open).result()

    def draw(self, snapshot: SensorSnapshot, names: Sequence[str]) -> dict[str, np.ndarray]:
        """Draws the named cameras, bottom row first."""
        if not _has_inherited_gl:
            return _gl_thread.submit(self._draw, snapshot, names).result()
        if os.getpid() not in self._processes:
            self._processes[os.getpid()] = CameraProcess(self._open_again, self._model)
        return self._processes[os.getpid()].draw(snapshot, names)

    def close(self) -> None:
        if not _has_inherited_gl:
            _gl_thread.submit(self._close).result()
        elif process := self._processes.pop(os.getpid(), None):
            process.close()

    def _open(self) -> None:
        self._meshes = self._meshes_needed()
        _open.add(self)

    def _meshes_needed(self) -> RenderSetup:
        """Decides what to upload.

        Culling is only for a CPU, and never with shadows, which anything may cast into view.
        """
        has_shadows = bool(self._model.light_castshadow.any())
        return RenderSetup(self._model, self._size, has_shadows, is_culled=_context().is_on_cpu and not has_shadows)

    def _draw(self, snapshot: SensorSnapshot, names: Sequence[str]) -> dict[str, np.ndarray]:
        for name, values in snapshot.arrays.items():
            getattr(self._data, name)[:] = values
        # robosuite hides a site by making its alpha negative, and MuJoCo would draw that twice for nothing.
        self._model.site_rgba[:] = snapshot.site_colours.clip(0)
        self._meshes = self._meshes_needed()
        renderer = _context().renderer(self._meshes, self._textures_in_use())
        viewport = mujoco.MjrRect(0, 0, self._size, self._size)
        gl = _context().gl
        order = list(dict.fromkeys(reversed(names)))  # the wrist's picture takes Mesa's threads longest
        for name in order:
            self._set_scene(name, renderer)

        def upload(faces: ChosenFaces | None) -> None:
            if faces:
                compile_lists(gl, renderer.baseMesh, faces)

        def render(name: str) -> None:
            mujoco.mjr_render(viewport, self._scenes[name], renderer)
            gl.glFlush()

        def prepare(name: str) -> ChosenFaces | None:
            faces = self._cullers[name].cull(self._scenes[name], self._data) if self._meshes.is_culled else None
            if name == order[0]:
                upload(faces)
                render(name)
            return faces

        # Other threads cull the later pictures while this one, which takes the last item, begins the first.
        chosen = dict(zip(order[::-1], in_parallel(prepare, order[::-1]), strict=True))
        pictures = {}
        for name, following in itertools.zip_longest(order, order[1:]):
            upload(chosen.get(following))  # while Mesa's threads fill in this picture
            pictures[name] = self._read(name, viewport, renderer)
            if following:
                render(following)
        return {f"{name}_image": pictures[name] for name in names}

    def _read(self, name: str, viewport: mujoco.MjrRect, renderer: mujoco.MjrContext) -> np.ndarray:
        pixels = np.empty((self._size, self._size, 3), np.uint8)
        mujoco.mjr_readPixels(pixels, None, viewport, renderer)
        if self._meshes.is_culled:
            self._cullers[name].complete(pixels)
        return pixels

    def _textures_in_use(self) -> dict[int, Texels]:
        """Gives the textures that something wears, by id. Some scenes name large ones that nothing does."""
        model = self._model
        materials = np.append(model.geom_matid[self._options.geomgroup[model.geom_group] > 0], model.site_matid)
        worn = model.mat_texid[materials[materials >= 0], mujoco.mjtTextureRole.mjTEXROLE_RGB]
        skies = np.flatnonzero(model.tex_type == mujoco.mjtTexture.mjTEXTURE_SKYBOX)
        return {index: self._textures[index] for index in np.append(worn[worn >= 0], skies).tolist()}

    def _set_scene(self, name: str, renderer: mujoco.MjrContext) -> None:
        model = self._model
        camera = mujoco.MjvCamera()
        camera.type = mujoco.mjtCamera.mjCAMERA_FIXED
        camera.fixedcamid = model.camera(name).id
        if name not in self._scenes:
            self._scenes[name] = mujoco.MjvScene(model, maxgeom=1000)
        scene = self._scenes[name]
        mujoco.mjv_updateScene(model, self._data, self._options, None, camera, mujoco.mjtCatBit.mjCAT_ALL, scene)
        scene.flags[mujoco.mjtRndFlag.mjRND_REFLECTION] = True
        if self._meshes.is_culled and name not in self._cullers:
            self._cullers[name] = Culler(model, camera.fixedcamid, self._size, _context().samples(renderer))

    def _close(self) -> None:
        _open.discard(self)
        _context().keep_only(
            {cameras._meshes for cameras in _open}, {texels for cameras in _open for texels in cameras._textures}
        )
