"""Times Simyard's renderer against VTK on the same meshes, textures and views, with the picture read back.

VTK needs a GL library; on Debian: apt-get install libegl1 libegl-mesa0 libgl1-mesa-dri libgl1 libopengl0.
"""

import os
import time
from collections.abc import Callable

import numpy as np
import vtk
from embreex import mesh_construction, rtcore_scene
from reporting import parser, peak_mb, report
from twin_views import views
from vtk.util import numpy_support

from simyard.twin.config_file import load_config
from simyard.twin.pose import Pose
from simyard.twin.render.camera import CameraConfig
from simyard.twin.render.software import SoftwareRenderer
from simyard.twin.scene.model import SEE_THROUGH, Scene, Texture
from simyard.twin.setup import open_space

ROUNDS = 5
Draw = Callable[[Pose], np.ndarray]


def _forward(eye: Pose) -> np.ndarray:
    yaw, pitch = np.radians([eye.yaw, eye.pitch])
    return np.array([np.cos(yaw) * np.cos(pitch), np.sin(yaw) * np.cos(pitch), np.sin(pitch)])


def _vtk_texture(texture: Texture) -> vtk.vtkTexture:
    image = vtk.vtkImageData(dimensions=(*texture.rgba.shape[1::-1], 1))
    image.GetPointData().SetScalars(numpy_support.numpy_to_vtk(texture.rgba[::-1, :, :3].reshape(-1, 3), deep=True))
    result = vtk.vtkTexture(interpolate=True, mipmap=True)
    result.SetInputData(image)
    return result


def _vtk_actors(scene: Scene) -> list[vtk.vtkActor]:
    """One actor for each texture, which is the layout that VTK draws fastest."""
    meshes = [scene.meshes[mesh] for mesh in scene.instance_meshes]
    corners = np.concatenate([scene.world_triangles(instance) for instance in range(len(meshes))]).astype(np.float32)
    uvs, colours, textures = (
        np.concatenate([getattr(m, key) for m in meshes]) for key in ("uvs", "colours", "textures")
    )
    actors = []
    for texture in set(textures.tolist()) - {SEE_THROUGH}:
        own = textures == texture
        points, cells = vtk.vtkPoints(), vtk.vtkCellArray()
        points.SetData(numpy_support.numpy_to_vtk(corners[own].reshape(-1, 3), deep=True))
        cells.SetData(3, numpy_support.numpy_to_vtkIdTypeArray(np.arange(3 * own.sum()), deep=True))
        surface = vtk.vtkPolyData(points=points, polys=cells)
        surface.GetPointData().SetScalars(numpy_support.numpy_to_vtk(colours[own].reshape(-1, 3), deep=True))
        surface.GetPointData().SetTCoords(numpy_support.numpy_to_vtk(uvs[own].reshape(-1, 2), deep=True))
        mapper = vtk.vtkPolyDataMapper(static=True)
        mapper.SetInputData(surface)
        actors.append(vtk.vtkActor(mapper=mapper))
        actors[-1].property.ambient, actors[-1].property.diffuse = 0.7, 0.3
        if texture >= 0:
            actors[-1].SetTexture(_vtk_texture(scene.textures[texture]))
    return actors


def with_vtk(scene: Scene, camera: CameraConfig) -> Draw:
    if not os.environ.get("DISPLAY"):
        os.environ.setdefault("VTK_DEFAULT_OPENGL_WINDOW", "vtkEGLRenderWindow")
    renderer = vtk.vtkRenderer()
    for actor in _vtk_actors(scene):
        renderer.AddActor(actor)
    window = vtk.vtkRenderWindow(off_screen_rendering=True, multi_samples=0, size=(camera.width, camera.height))
    window.AddRenderer(renderer)
    lens, pixels = renderer.GetActiveCamera(), vtk.vtkUnsignedCharArray()

    def draw(eye: Pose) -> np.ndarray:
        lens.position, lens.focal_point, lens.view_up = eye.feet, tuple(eye.feet + _forward(eye)), (0, 0, 1)
        lens.view_angle, lens.clipping_range = camera.fov, (camera.near, camera.far)
        window.Render()
        window.GetPixelData(0, 0, camera.width - 1, camera.height - 1, 1, pixels, 0)
        return numpy_support.vtk_to_numpy(pixels).reshape(camera.height, camera.width, 3)[::-1].copy()

    return draw


def with_bare_embree(scene: Scene, camera: CameraConfig) -> Draw:
    """Only the first hit of each pixel's ray, on one thread: no shading and no textures."""
    world = rtcore_scene.EmbreeScene()
    triangles = np.concatenate([scene.world_triangles(instance) for instance in range(len(scene.transforms))])
    mesh_construction.TriangleMesh(world, triangles.astype(np.float32))
    rows, columns = np.indices((camera.height, camera.width)).reshape(2, -1)
    rays = np.c_[columns - camera.width / 2, rows - camera.height / 2, np.full(len(rows), camera.focal_px)]

    def draw(eye: Pose) -> np.ndarray:
        forward, right = _forward(eye), _forward(Pose(0, 0, 0, eye.yaw - 90))
        directions = (rays @ np.array([right, np.cross(forward, right), forward])).astype(np.float32)
        return np.asarray(world.run(np.tile(np.array(eye.feet, np.float32), (len(rays), 1)), directions))

    return draw


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("scene", nargs="?", help="a scene file; default: the flat")
    arguments.add_argument("--views", type=int, default=40)
    options = arguments.parse_args()
    config = load_config(None, {"scene.usd_path": options.scene})
    space, camera = open_space(config), config.camera
    eyes, renderer = views(config, space, options.views), SoftwareRenderer(space)
    renderer.render(camera, eyes[0])
    our_peak_mb = peak_mb()  # before the peers hold a copy of the scene
    contestants: dict[str, Draw] = {
        "simyard": lambda eye: renderer.render(camera, eye).rgb,
        "vtk": with_vtk(space.scene, camera),
        "bare_embree": with_bare_embree(space.scene, camera),
    }
    rounds: dict[str, list[float]] = {name: [] for name in contestants}
    for _ in range(ROUNDS + 1):  # the first round warms up
        for name, draw in contestants.items():
            started = time.perf_counter()
            for eye in eyes:
                draw(eye)
            rounds[name].append((time.perf_counter() - started) * 1000 / len(eyes))
    ms = {name: float(np.median(times[1:])) for name, times in rounds.items()}
    # The lighting differs, so the pictures can only be alike. Near 0 would mean that one of the two drew nothing.
    ours, theirs = (np.array([contestants[name](eye)[::4, ::4] for eye in eyes]).ravel() for name in ("simyard", "vtk"))
    result = {
        "speedup": round(ms["vtk"] / ms["simyard"], 2),
        "speedups": [round(a / b, 2) for a, b in zip(rounds["vtk"][1:], rounds["simyard"][1:], strict=True)],
        "peak_mb": our_peak_mb,
        "ms_per_frame": {name: round(value, 2) for name, value in ms.items()},
        "picture_correlation": round(float(np.corrcoef(ours, theirs)[0, 1]), 2),
        "size": [camera.width, camera.height],
        "triangles": space.scene.triangle_count,
    }
    report(result, options.json)


if __name__ == "__main__":
    main()
