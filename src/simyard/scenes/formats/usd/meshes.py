"""Dresses a gprim's polygons in its primvars and materials."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from pxr import Sdf, Usd, UsdGeom, UsdShade

from simyard.scenes.builder import SceneBuilder
from simyard.scenes.formats.usd.gprims import polygons_of
from simyard.scenes.formats.usd.materials import UsdMaterials, shared_path
from simyard.scenes.formats.usd.shaders import GLASS, NO_MATERIAL, UsdAppearance
from simyard.scenes.geometry.shading import estimated_normals, packed_normals, to_srgb
from simyard.scenes.geometry.triangulate import triangulate
from simyard.scenes.model import HALF_OPAQUE, NO_TEXTURE, SEE_THROUGH, TRANSLUCENCY_WARNING, Mesh, Undrawable

_PLAIN_GREY = (0.5, 0.5, 0.5)
_USUAL_UV_SETS = ("st", "st0", "st_0", "UVMap", "uv", "map1")
_UV_TYPES = (Sdf.ValueTypeNames.TexCoord2fArray, Sdf.ValueTypeNames.TexCoord2dArray, Sdf.ValueTypeNames.Float2Array)


@dataclass(frozen=True)
class _Corners:
    """Looks up primvars at the corners of a gprim's triangles."""

    prim: Usd.Prim
    time: Usd.TimeCode
    builder: SceneBuilder
    slots: np.ndarray  # positions in faceVertexIndices
    faces: np.ndarray
    triangles: np.ndarray

    def primvar(self, name: str, width: int) -> np.ndarray | None:
        primvar = UsdGeom.PrimvarsAPI(self.prim).FindPrimvarWithInheritance(name)
        if not primvar or not primvar.HasValue():
            return None
        return self.spread(name, primvar.ComputeFlattened(self.time), primvar.GetInterpolation(), width)

    def spread(self, name: str, values: ArrayLike, interpolation: str, width: int) -> np.ndarray | None:
        by_interpolation = {
            "uniform": self.faces[:, None].repeat(3, axis=1),
            "vertex": self.triangles,
            "varying": self.triangles,
            "faceVarying": self.slots,
        }
        # Other gprims are tessellated here, so their primvars do not line up with these triangles.
        lookup = by_interpolation if self.prim.IsA(UsdGeom.Mesh) else {}
        index = lookup.get(interpolation, np.zeros_like(self.slots))
        try:
            return np.asarray(np.array(values, np.float32).reshape(-1, width)[index])
        except (ValueError, TypeError, IndexError):
            self.builder.warn(f"the primvar {name} is ignored, because it does not fit its mesh", self.prim.GetPath())
            return None


class UsdMeshes:
    """Builds each distinct gprim once, however many instances show it."""

    def __init__(self, builder: SceneBuilder, time: Usd.TimeCode) -> None:
        self._builder = builder
        self._time = time
        self._materials = UsdMaterials(builder, time)
        self._built: dict[tuple[object, ...], int] = {}

    def index_of(self, prim: Usd.Prim) -> int:
        subsets = [s for s in UsdGeom.Subset.GetAllGeomSubsets(UsdGeom.Imageable(prim)) if self._binds_faces(s)]
        appearances = [self._materials.bound_to(part) for part in (prim, *(subset.GetPrim() for subset in subsets))]
        key = (
            shared_path(prim),
            *appearances,
            *(self._inherited_colour(prim, appearance) for appearance in appearances),
        )
        if key not in self._built:
            self._built[key] = self._build(prim, subsets, appearances)
        return self._built[key]

    def collider_of(self, prim: Usd.Prim) -> int:
        """Adds the gprim as a solid that is not drawn, and returns the mesh's index."""
        key = (shared_path(prim), GLASS)
        if key not in self._built:
            self._built[key] = self._build(prim, [], [GLASS])
        return self._built[key]

    def _binds_faces(self, subset: UsdGeom.Subset) -> bool:
        purposes = ("",) if self._builder.legacy else ("", UsdShade.Tokens.preview, UsdShade.Tokens.full)
        bindings = UsdShade.MaterialBindingAPI(subset.GetPrim())
        relations = map(bindings.GetDirectBindingRel, purposes)
        bound = any(relation and relation.HasAuthoredTargets() for relation in relations)
        is_for_materials = bound or subset.GetFamilyNameAttr().Get() == UsdShade.Tokens.materialBind
        return bool(is_for_materials and subset.GetElementTypeAttr().Get() == "face")

    def _inherited_colour(self, prim: Usd.Prim, appearance: UsdAppearance) -> str | None:
        """The colour that an instance inherits from above, by which instances of one prototype may differ."""
        if appearance.colour is not None or not prim.IsInstanceProxy():
            return None
        primvar = UsdGeom.PrimvarsAPI(prim).FindPrimvarWithInheritance(appearance.colour_primvar)
        return str(primvar.Get(self._time)) if primvar and primvar.GetAttr().GetPrim() != prim else None

    def _build(self, prim: Usd.Prim, subsets: list[UsdGeom.Subset], appearances: list[UsdAppearance]) -> int:
        polygons = polygons_of(prim, self._time, self._builder)
        slots, faces = triangulate(polygons.points, polygons.counts, polygons.indices)
        if prim.IsA(UsdGeom.Mesh):
            kept = ~np.isin(faces, np.array(UsdGeom.Mesh(prim).GetHoleIndicesAttr().Get(self._time) or []))
            slots = slots[kept]
            faces = faces[kept]
        if not len(faces):
            raise Undrawable("it has no faces")
        if UsdGeom.Gprim(prim).GetOrientationAttr().Get() == "leftHanded":
            slots = slots[:, ::-1]
        corners = _Corners(prim, self._time, self._builder, slots, faces, polygons.indices[slots])

        appearance_of_triangle = np.zeros(len(faces), int)
        for number, subset in enumerate(subsets, 1):
            appearance_of_triangle[np.isin(faces, np.array(subset.GetIndicesAttr().Get(self._time) or []))] = number
        primvars = UsdGeom.PrimvarsAPI(prim).GetPrimvarsWithValues()
        uv_sets = [primvar.GetPrimvarName() for primvar in primvars if primvar.GetTypeName() in _UV_TYPES]
        self._builder.uv_sets.update(uv_sets)

        uvs, colours = np.zeros((len(faces), 3, 2), np.float32), np.zeros((len(faces), 3, 3), np.uint8)
        textures = np.full(len(faces), NO_TEXTURE, np.int32)
        for number in np.unique(appearance_of_triangle):
            appearance = appearances[number]
            chosen = appearance_of_triangle == number
            painted = corners.primvar(appearance.colour_primvar, 3) if appearance.colour is None else None
            colours[chosen] = to_srgb(
                np.array(appearance.colour or _PLAIN_GREY) if painted is None else painted[chosen]
            )
            textures[chosen] = appearance.texture
            if appearance.texture >= 0:
                uvs[chosen] = self._uvs(corners, appearance, uv_sets)[chosen]
            opacity = corners.primvar("displayOpacity", 1) if appearance is NO_MATERIAL else None
            if opacity is not None:
                if (opacity < 1).any():
                    self._builder.warn(TRANSLUCENCY_WARNING, prim.GetPath())
                textures[chosen & (opacity.mean(axis=(1, 2)) < HALF_OPAQUE)] = SEE_THROUGH
        normals = packed_normals(self._normals(corners, polygons.points))
        points, origin = self._builder.recentred(polygons.points)
        return self._builder.add_mesh(Mesh.of(points, corners.triangles, normals, uvs, colours, textures), origin)

    def _uvs(self, corners: _Corners, appearance: UsdAppearance, uv_sets: list[str]) -> np.ndarray:
        preferred = (self._builder.config.uv_set, appearance.uv_set, *_USUAL_UV_SETS, *uv_sets)
        name = next((name for name in preferred if name in uv_sets), None)
        uvs = corners.primvar(name, 2) if name else None
        if uvs is None:
            self._builder.warn("a textured gprim has no UV set, so it is drawn in one colour", corners.prim.GetPath())
            return np.full((*corners.slots.shape, 2), 0.5)
        return np.asarray(
            np.nan_to_num(uvs @ appearance.uv_transform[:2, :2].T + appearance.uv_transform[:2, 2], posinf=0, neginf=0)
        )

    def _normals(self, corners: _Corners, points: np.ndarray) -> np.ndarray:
        mesh = UsdGeom.Mesh(corners.prim)
        if not mesh:
            return estimated_normals(points, corners.triangles)
        normals = corners.primvar("normals", 3)
        if normals is None and (authored := mesh.GetNormalsAttr().Get(self._time)):
            normals = corners.spread("normals", authored, mesh.GetNormalsInterpolation(), 3)
        smooth = mesh.GetSubdivisionSchemeAttr().Get() not in ("none", "bilinear")
        return estimated_normals(points, corners.triangles, smooth=smooth) if normals is None else normals
