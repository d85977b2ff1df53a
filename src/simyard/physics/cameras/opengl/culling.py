"""Leaves out of a camera's scene whatever cannot change its picture, for an OpenGL that runs on the CPU.

Mesa spends a microsecond on each triangle, seen or not, and telling which are seen takes far less.
"""

import mujoco
import numpy as np

from simyard.physics.cameras.opengl.coverage import Screen, project, strike_out
from simyard.physics.cameras.opengl.meshes import ChosenFaces, MeshArrays
from simyard.physics.cameras.opengl.projections import OPAQUE, Projection, geom_poses, projections_of
from simyard.physics.visual_fields import visual_fields

_MESH = mujoco.mjtGeom.mjGEOM_MESH.value
_GEOM = mujoco.mjtObj.mjOBJ_GEOM.value
# Things at rest tremble by less than this, a thousandth of what OpenGL's numbers can tell apart.
STILL = 1e-10


class Culler:
    """Culls for one camera. While that stands still, only the pixels that moving things reach are drawn again."""

    def __init__(self, model: mujoco.MjModel, camera: int, size: int, samples: np.ndarray) -> None:
        self._model = model
        self._camera = camera
        self._size = size
        self._samples = samples
        self._meshes = [MeshArrays.of(model, mesh) for mesh in range(model.nmesh)]
        self._looks = visual_fields(model)
        self._last: tuple[bytes, np.ndarray, np.ndarray] | None = None

    def cull(self, scene: mujoco.MjvScene, data: mujoco.MjData) -> ChosenFaces:
        """Chooses the faces that the scene needs, and points each mesh at the display list that they are to fill.

        It calls no OpenGL, so any thread may do it.
        """
        views = projections_of(scene, self._model, data, self._camera, self._size)
        poses = geom_poses(data)
        if self._last:
            is_still = np.abs(poses - self._last[1]).max(axis=(1, 2)) < STILL
            poses[is_still] = self._last[1][is_still]
        drawn = [geom for geom in scene.geoms[: scene.ngeom] if geom.objtype == _GEOM]
        self._now = self._setting(data, views), poses
        self._changed = self._changed_pixels(views, np.array([geom.objid for geom in drawn], int), *self._now)
        geoms = [geom for geom in drawn if geom.type == _MESH]
        shows: dict[int, np.ndarray] = {}
        for view in views:
            for index, faces in self._showing_faces(view, geoms, poses).items():
                shows[index] = shows[index] | faces if index in shows else faces
        chosen: list[tuple[MeshArrays, np.ndarray]] = []
        for index, geom in enumerate(geoms):
            geom.dataid = -1
            if index in shows and len(faces := np.flatnonzero(shows[index])):
                geom.dataid = len(chosen)
                chosen.append((self._mesh_of(geom), faces))
        scene.flags[mujoco.mjtRndFlag.mjRND_REFLECTION] = len(views) > 1
        return ChosenFaces.of(chosen)

    def complete(self, pixels: np.ndarray) -> None:
        """Fills in the rest of what OpenGL drew of the culled scene."""
        if self._last and not self._changed.all():
            np.copyto(pixels, self._last[2], where=~self._changed[..., None])
        self._last = *self._now, pixels.copy()

    def _mesh_of(self, geom: mujoco.MjvGeom) -> MeshArrays:
        return self._meshes[int(self._model.geom_dataid[geom.objid])]

    def _setting(self, data: mujoco.MjData, views: list[Projection]) -> bytes:
        """Serialises all that a picture depends on besides the geoms' poses."""
        model = self._model
        sites = self._model.site_rgba[:, 3] > 0
        arrays = [data.light_xpos, data.light_xdir, model.site_rgba, data.site_xpos[sites], data.site_xmat[sites]]
        arrays += [*self._looks, np.array(model.vis.headlight.active), *(view.matrix for view in views)]
        return b"".join(array.tobytes() for array in arrays)

    def _changed_pixels(
        self, views: list[Projection], ids: np.ndarray, setting: bytes, poses: np.ndarray
    ) -> np.ndarray:
        if not self._last or setting != self._last[0]:
            return np.ones((self._size, self._size), bool)
        changed = np.zeros((self._size, self._size), bool)
        before = self._last[1]
        moved = ids[(poses[ids] != before[ids]).any(axis=(1, 2))]
        both = np.vstack([before[moved], poses[moved]])
        boxes = np.tile(self._model.geom_aabb[moved], (2, 1))
        for view in views:
            for left, bottom, right, top in view.rectangles(both, boxes).tolist():
                changed[bottom:top, left:right] = True
        return changed

    def _showing_faces(self, view: Projection, geoms: list[mujoco.MjvGeom], poses: np.ndarray) -> dict[int, np.ndarray]:
        """Says whether each face may show in a changed pixel, by index into `geoms`."""
        ids = np.array([geom.objid for geom in geoms], int)
        depths = np.repeat(np.where(self._changed, np.float32(np.inf), 0)[..., None], len(self._samples), axis=2)
        screen = Screen(tuple(view.window.astype(float)), view.near_m, view.is_mirrored, self._samples, depths)
        rectangles = view.rectangles(poses[ids], self._model.geom_aabb[ids]).tolist()
        projected = {}
        for index, (left, bottom, right, top) in enumerate(rectangles):
            if self._changed[bottom:top, left:right].any():
                mesh = self._mesh_of(geoms[index])
                points = np.empty(mesh.vertices.shape)
                shows = np.ones(len(mesh.faces), bool)
                project(mesh.vertices, view.matrix @ poses[ids[index]], points)
                # A mirror leaves out what is behind it, so there nothing can be trusted to hide anything.
                strike_out(points, mesh.faces, screen, not view.is_mirrored and geoms[index].rgba[3] >= OPAQUE, shows)
                projected[index] = points, mesh.faces, shows
        for points, faces, shows in () if view.is_mirrored else projected.values():
            strike_out(points, faces, screen, False, shows)  # again, now that everything in front is known
        return {index: shows for index, (_, _, shows) in projected.items()}
