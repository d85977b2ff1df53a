"""Times Simyard's renderer against VTK on the same meshes, textures and views, with the picture read back.

Each of VTK's layouts is timed first, with and without mipmaps. The fastest then takes turns with Simyard.
VTK draws no ambient occlusion or sky, so the ratio is with ours off. Our time with both on is reported beside it.
On a busy machine, give both sides one thread and count its time: OMP_NUM_THREADS=1 LP_NUM_THREADS=0 and --cpu-time.
VTK needs a GL library; on Debian: apt-get install libegl1 libegl-mesa0 libgl1-mesa-dri libgl1 libopengl0.
"""

import itertools
import time
from collections.abc import Callable
from contextlib import closing

import numpy as np
from embreex import mesh_construction, rtcore_scene
from reporting import parser, peak_mb, report
from twin_views import forward, views
from twin_vtk import Window, layouts_for, placed_parts

from simyard.embodied.camera import CameraConfig
from simyard.embodied.renderer import SoftwareRenderer
from simyard.render.threads import THREADS
from simyard.scenes.model import Scene
from simyard.spatial.pose import Pose
from simyard.twin.config import load_config
from simyard.twin.session import open_space

Draw = Callable[[Pose], np.ndarray]
Clock = Callable[[], float]


def ms_per_frame(draw: Draw, eyes: list[Pose], clock: Clock) -> float:
    started = clock()
    for eye in eyes:
        draw(eye)
    return (clock() - started) * 1000 / len(eyes)


def small_pictures(draw: Draw, eyes: list[Pose]) -> np.ndarray:
    """Drawing them also warms up."""
    return np.array([draw(eye)[::4, ::4] for eye in eyes]).ravel()


def bare_embree_ms(scene: Scene, camera: CameraConfig, eyes: list[Pose], clock: Clock) -> float:
    """Only the first hit of each pixel's ray, on one thread. Making the rays is not timed."""
    world = rtcore_scene.EmbreeScene()
    triangles = np.concatenate([scene.world_triangles(instance) for instance in range(len(scene.transforms))])
    mesh_construction.TriangleMesh(world, triangles.astype(np.float32))
    rows, columns = np.indices((camera.height, camera.width)).reshape(2, -1)
    rays = np.c_[columns - camera.width / 2, rows - camera.height / 2, np.full(len(rows), camera.focal_px)]
    seconds = []
    for eye in [eyes[0], *eyes]:  # the first builds the tree
        ahead, right = forward(eye), forward(Pose(0, 0, 0, eye.yaw - 90))
        directions = (rays @ np.array([right, np.cross(ahead, right), ahead])).astype(np.float32)
        origins = np.tile(np.array(eye.feet, np.float32), (len(rays), 1))
        started = clock()
        world.run(origins, directions)
        seconds.append(clock() - started)
    return 1000 * float(np.mean(seconds[1:]))


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("scene", nargs="?", help="a scene file; default: the flat")
    arguments.add_argument("--views", type=int, default=40)
    arguments.add_argument("--rounds", type=int, default=5)
    arguments.add_argument("--cpu-time", action="store_true", help="count the CPU time of all threads, not wall time")
    options = arguments.parse_args()
    clock = time.process_time if options.cpu_time else time.perf_counter
    config = load_config(None, {"scene.usd_path": options.scene})
    space, camera = open_space(config), config.camera.plain()
    scene, eyes, renderer = space.scene, views(config, space, options.views), SoftwareRenderer(space)

    def ours(eye: Pose) -> np.ndarray:
        return renderer.render(camera, eye).rgb

    def ours_by_default(eye: Pose) -> np.ndarray:
        return renderer.render(config.camera, eye).rgb

    small_pictures(ours_by_default, eyes)
    our_pictures = small_pictures(ours, eyes)
    our_peak_mb = peak_mb()  # before the peers hold a copy of the scene
    placed = placed_parts(scene)
    setups = {
        layout.__name__ + (", mipmaps" if mipmaps else ""): (layout, mipmaps)
        for layout, mipmaps in itertools.product(layouts_for(placed), (False, True) if scene.textures else (False,))
    }

    def window_for(name: str) -> closing[Window]:
        layout, mipmaps = setups[name]
        return closing(Window(layout(placed), scene, camera, mipmaps=mipmaps))

    vtk_ms, likeness = {}, {}
    for name in setups:
        with window_for(name) as window:
            # The lighting differs, so the pictures can only be alike. Near 0 would mean that one drew nothing.
            likeness[name] = round(float(np.corrcoef(our_pictures, small_pictures(window.draw, eyes))[0, 1]), 2)
            times = [ms_per_frame(window.draw, eyes, clock) for _ in range(options.rounds)]
            vtk_ms[name] = round(float(np.median(times)), 2)
    fastest = min(vtk_ms, key=vtk_ms.__getitem__)
    with window_for(fastest) as window:
        small_pictures(window.draw, eyes)
        sides = ours, window.draw, ours_by_default
        rounds = [[ms_per_frame(draw, eyes, clock) for draw in sides] for _ in range(options.rounds)]
    our_ms, their_ms, default_ms = np.median(rounds, axis=0).tolist()
    result = {
        "speedup": round(their_ms / our_ms, 2),
        "speedups": [round(theirs / own, 2) for own, theirs, _ in rounds],
        "compared": "without ambient occlusion or sky on either side",
        "clock": "CPU time" if options.cpu_time else "wall time",
        "peak_mb": our_peak_mb,
        "ms_per_frame": {"simyard": round(our_ms, 2), "vtk": round(their_ms, 2)},
        "simyard_ms_with_ambient_occlusion_and_sky": round(default_ms, 2),
        "fastest_vtk_layout": fastest,
        "vtk_ms_by_layout": vtk_ms,
        "picture_correlation_by_layout": likeness,
        "simyard_threads": THREADS,
        "bare_embree_ms_on_one_thread": round(bare_embree_ms(scene, camera, eyes, clock), 2),
        "size": [camera.width, camera.height],
        "triangles": scene.triangle_count,
    }
    report(result, options.json)


if __name__ == "__main__":
    main()
