"""A scene in VTK, in each of the layouts that its users choose between."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import vtk
from scipy.spatial.transform import Rotation
from twin_views import forward
from vtk.util.numpy_support import numpy_to_vtk, numpy_to_vtkIdTypeArray, vtk_to_numpy

from simyard.embodied.camera import CameraConfig
from simyard.scenes.model import SEE_THROUGH, Mesh, Scene, Texture
from simyard.spatial.pose import Pose

POSITION, NORMAL, UV, COLOUR = slice(0, 3), slice(3, 6), slice(6, 8), slice(8, 11)


@dataclass(frozen=True)
class Part:
    """The triangles of one texture, indexed: corners that are alike share a vertex."""

    vertices: np.ndarray
    triangles: np.ndarray
    texture: int

    @property
    def has_one_colour(self) -> bool:
        return bool((self.vertices[:, COLOUR] == self.vertices[0, COLOUR]).all())


Placed = tuple[Part, np.ndarray]  # with (instances, 3, 4) transforms
Drawn = tuple[Part, vtk.vtkActor]


def placed_parts(scene: Scene) -> list[Placed]:
    return [
        (part, scene.transforms[scene.instance_meshes == number])
        for number in np.unique(scene.instance_meshes)
        for part in _parts(scene.meshes[number])
    ]


def _parts(mesh: Mesh) -> Iterator[Part]:
    columns = (mesh.points[mesh.triangles], mesh.normals / 127, mesh.uvs, mesh.colours)
    corners = np.concatenate(columns, axis=2, dtype=np.float32)
    for texture in set(mesh.textures.tolist()) - {SEE_THROUGH}:
        vertices, indices = np.unique(corners[mesh.textures == texture].reshape(-1, 11), axis=0, return_inverse=True)
        yield Part(vertices, indices.reshape(-1, 3), texture)


def merged_by_texture(placed: list[Placed]) -> Iterator[Drawn]:
    copies: dict[int, list[Part]] = defaultdict(list)
    for part, transforms in placed:
        copies[part.texture] += [_moved(part, transform) for transform in transforms]
    for texture, parts in copies.items():
        offsets = np.cumsum([0, *(len(part.vertices) for part in parts[:-1])])
        triangles = np.concatenate([part.triangles + offset for part, offset in zip(parts, offsets, strict=True)])
        merged = Part(np.concatenate([part.vertices for part in parts]), triangles, texture)
        yield merged, vtk.vtkActor(mapper=_mapper(merged))


def actor_for_each_mesh(placed: list[Placed]) -> Iterator[Drawn]:
    """VTK then skips the meshes that are out of view. Instances share a mapper."""
    for part, transforms in placed:
        mapper = _mapper(part)
        for transform in transforms:
            matrix = vtk.vtkMatrix4x4()
            matrix.DeepCopy([*transform.ravel(), 0, 0, 0, 1])
            yield part, vtk.vtkActor(mapper=mapper, user_matrix=matrix)


def glyphs_for_instances(placed: list[Placed]) -> Iterator[Drawn]:
    """What cannot be a glyph is merged by texture."""
    yield from merged_by_texture([each for each in placed if not _can_be_glyphs(each)])
    for part, transforms in filter(_can_be_glyphs, placed):
        scales = np.linalg.norm(transforms[:, :, :3], axis=1)
        turns = Rotation.from_matrix(transforms[:, :, :3] / scales[:, None]).as_quat(scalar_first=True)
        places = vtk.vtkPolyData(points=vtk.vtkPoints(data=_array(transforms[:, :, 3])))
        places.point_data["scale"], places.point_data["turn"] = scales, turns
        mapper = vtk.vtkGlyph3DMapper(static=True, scalar_visibility=False)
        mapper.SetInputData(places)
        mapper.SetSourceData(_surface(part))
        mapper.SetScaleArray("scale")
        mapper.SetScaleModeToScaleByVectorComponents()
        mapper.SetOrientationArray("turn")
        mapper.SetOrientationModeToQuaternion()
        yield part, vtk.vtkActor(mapper=mapper)


def _can_be_glyphs(placed: Placed) -> bool:
    """A glyph has one colour, and is turned and scaled but never sheared or mirrored."""
    part, transforms = placed
    axes = transforms[:, :, :3] / np.linalg.norm(transforms[:, :, :3], axis=1, keepdims=True)
    return len(transforms) > 1 and part.has_one_colour and np.allclose(np.linalg.det(axes), 1, atol=1e-6)


Layout = Callable[[list[Placed]], Iterator[Drawn]]


def layouts_for(placed: list[Placed]) -> list[Layout]:
    layouts: list[Layout] = [merged_by_texture, actor_for_each_mesh]
    return [*layouts, glyphs_for_instances] if any(map(_can_be_glyphs, placed)) else layouts


class Window:
    """Mesa's software GL, unless there is a display. It does no multisampling, as Simyard does none."""

    def __init__(self, drawn: Iterator[Drawn], scene: Scene, camera: CameraConfig, *, mipmaps: bool) -> None:
        if not os.environ.get("DISPLAY"):
            os.environ.setdefault("VTK_DEFAULT_OPENGL_WINDOW", "vtkEGLRenderWindow")
        renderer, textures = vtk.vtkRenderer(), [_texture(texture, mipmaps) for texture in scene.textures]
        for part, actor in drawn:
            actor.property.color = part.vertices[0, COLOUR] / 255
            actor.property.ambient, actor.property.diffuse = 0.7, 0.3
            if part.texture >= 0:
                actor.SetTexture(textures[part.texture])
            renderer.AddActor(actor)
        self._size = camera.width, camera.height
        self._window = vtk.vtkRenderWindow(off_screen_rendering=True, multi_samples=0, size=self._size)
        self._window.AddRenderer(renderer)
        self._lens, self._pixels = renderer.GetActiveCamera(), vtk.vtkUnsignedCharArray()
        self._lens.view_angle, self._lens.clipping_range = camera.fov, (camera.near, camera.far)

    def draw(self, eye: Pose) -> np.ndarray:
        lens, (width, height) = self._lens, self._size
        lens.position, lens.focal_point, lens.view_up = eye.feet, tuple(eye.feet + forward(eye)), (0, 0, 1)
        self._window.Render()
        self._window.GetPixelData(0, 0, width - 1, height - 1, 1, self._pixels, 0)
        return vtk_to_numpy(self._pixels).reshape(height, width, 3)[::-1].copy()

    def close(self) -> None:
        self._window.Finalize()


def _moved(part: Part, transform: np.ndarray) -> Part:
    vertices = part.vertices.copy()
    vertices[:, POSITION] = vertices[:, POSITION] @ transform[:, :3].T + transform[:, 3]
    vertices[:, NORMAL] = vertices[:, NORMAL] @ np.linalg.pinv(transform[:, :3])
    return Part(vertices, part.triangles, part.texture)


def _surface(part: Part) -> vtk.vtkPolyData:
    """It carries only the arrays that it needs."""
    cells = vtk.vtkCellArray()
    cells.SetData(3, numpy_to_vtkIdTypeArray(part.triangles.ravel().astype(np.int64), deep=True))
    surface = vtk.vtkPolyData(points=vtk.vtkPoints(data=_array(part.vertices[:, POSITION])), polys=cells)
    surface.GetPointData().SetNormals(_array(part.vertices[:, NORMAL]))
    if part.texture >= 0:
        surface.GetPointData().SetTCoords(_array(part.vertices[:, UV]))
    if not part.has_one_colour:
        surface.GetPointData().SetScalars(_array(part.vertices[:, COLOUR].astype(np.uint8)))
    return surface


def _mapper(part: Part) -> vtk.vtkPolyDataMapper:
    mapper = vtk.vtkPolyDataMapper(static=True)
    mapper.SetInputData(_surface(part))
    return mapper


def _texture(texture: Texture, mipmaps: bool) -> vtk.vtkTexture:
    image = vtk.vtkImageData(dimensions=(*texture.rgba.shape[1::-1], 1))
    image.GetPointData().SetScalars(_array(texture.rgba[::-1, :, :3].reshape(-1, 3)))
    # VTK's default is fourfold anisotropic filtering, which is work that Simyard does not do.
    result = vtk.vtkTexture(interpolate=True, mipmap=mipmaps, maximum_anisotropic_filtering=1)
    result.SetInputData(image)
    return result


def _array(values: np.ndarray) -> vtk.vtkDataArray:
    return numpy_to_vtk(np.ascontiguousarray(values), deep=True)
