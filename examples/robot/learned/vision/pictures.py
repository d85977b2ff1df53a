"""Draws one scene in many layouts, and keeps the pictures with their labels as one file."""

from pathlib import Path

import mujoco
import numpy as np

from simyard.atomic import in_place_when_whole
from simyard.physics.cameras.fast.renderer import FastRenderer
from simyard.physics.cameras.shared_model import SharedModel, shared_mesh_model
from simyard.physics.snapshot import SensorSnapshot
from simyard.physics.visual_fields import visual_fields
from simyard.robot import RobotConfig
from simyard.robot.benchmarks.libero.assets import assets_folder
from simyard.robot.benchmarks.libero.own_tasks import OwnTask
from simyard.robot.benchmarks.libero.simulator import LiberoSimulator
from simyard.robot.policies.learned.cameras import CELLS, PICTURE_SIZE, SENT_SIZE, network_picture
from simyard.robot.robustness.perturbations.background import room_textures
from simyard.robot.specs.observations import CAMERAS
from vision import looks
from vision.layouts import Stage
from vision.scenes import scene_task

DRAWN_SIZE = SENT_SIZE
MOST_PARTS = 16
LAYOUTS_PER_LOOK = 24
FRONT_EVERY = 2  # the wrist's pictures vary more, and need more precision
# A part's label: its class, position, heading as a vector, state, and whether its heading counts once and doubled.
PICTURE = np.dtype(
    [
        ("pixels", np.uint8, (PICTURE_SIZE, PICTURE_SIZE, 3)),
        ("owners", np.uint8, (CELLS * CELLS,)),  # for each cell, a row of `parts`; row 0 is no part
        ("depths", np.float16, (CELLS * CELLS,)),
        ("parts", np.float32, (MOST_PARTS + 1, 10)),
        ("camera", np.float32, (3, 4)),
        ("view", np.float32, (5,)),  # the front camera's, as `looks.orbit` has it
        ("room", np.int64),
        ("is_wrist", np.bool_),
    ],
    align=True,
)
_BLOCK = DRAWN_SIZE // CELLS
# The pixels of a cell that may speak for it, from the middle outwards. A small thing gets a cell if it covers any.
_TRIED = ((3, 3), (1, 1), (5, 5), (1, 5), (5, 1))


def draw_scene(number: int, layouts: int, file: Path) -> None:
    rng = np.random.default_rng(number)
    task = scene_task(number, rng)
    with LiberoSimulator(task, RobotConfig(fresh_starts=True, seed=number)) as simulator:
        studio = Studio(simulator, Stage(simulator, rng, has_homes=not isinstance(task, OwnTask)), rng)
        pictures = []
        for layout in range(layouts):
            if layout % LAYOUTS_PER_LOOK == 0:
                studio.restyle()
            studio.stage.deal()
            pictures += studio.draw(CAMERAS[layout % FRONT_EVERY > 0 :])
    with in_place_when_whole(file) as partial, partial.open("wb") as stream:
        np.save(stream, np.array(pictures, PICTURE))


class Studio:
    """Draws a stage as the policy would be sent it, with what the network should make of each picture."""

    def __init__(self, simulator: LiberoSimulator, stage: Stage, rng: np.random.Generator) -> None:
        self.stage = stage
        self._rng = rng
        model, layout = stage.model, simulator.items.layout
        self._shared = SharedModel(model, shared_mesh_model(layout.mjcf))
        self._plain_looks = [(array, array.copy()) for array in visual_fields(model)]
        self._textures = simulator.textures
        self._room_textures = room_textures(model, layout)
        self._plain = FastRenderer(self._shared.model, self._textures, size=DRAWN_SIZE)
        self._owner_of_geom = np.zeros(model.ngeom + 1, np.uint8)
        for row, body in enumerate(stage.bodies, 1):
            is_own = model.geom_bodyid == body.number
            self._owner_of_geom[:-1][is_own | (model.body_rootid[model.geom_bodyid] == body.number)] = row
        for row, body in enumerate(stage.bodies, 1):  # again, since a drawer's root is its cabinet
            self._owner_of_geom[:-1][model.geom_bodyid == body.number] = row
        self._home_view = _view_of(stage.data.camera(CAMERAS[0]), stage.table)

    def restyle(self) -> None:
        rng = self._rng
        for array, plain in self._plain_looks:
            array[:] = plain
        if rng.random() < 0.5:
            looks.relight(self.stage.model, rng)
        self._shared.take_own_looks()
        self._renderer = self._plain
        if rng.random() < 0.5:
            textures = list(self._textures)
            for number in self._room_textures:
                if rng.random() < 0.85:
                    textures[number] = looks.RandomSurface(assets_folder(None), int(rng.integers(2**32)))
            self._renderer = FastRenderer(self._shared.model, textures, size=DRAWN_SIZE)

    def draw(self, names: tuple[str, ...]) -> list[tuple[object, ...]]:
        stage = self.stage
        snapshot = SensorSnapshot.of(stage.model, stage.data)
        view = looks.orbit(self._home_view, self._rng)
        _aim(snapshot, stage.model.camera(CAMERAS[0]).id, view, stage.table)
        drawn = self._renderer.draw(self._shared.with_geom_poses(snapshot), names)
        drawn |= self._renderer.depth_and_masks(names)
        parts, pictures = self._labels(), []
        for name in names:
            pixels, depth, geoms = (drawn[f"{name}_{what}"][::-1, ::-1] for what in ("image", "depth", "mask"))
            owners = np.array([self._owner_of_geom[geoms[y::_BLOCK, x::_BLOCK]].ravel() for y, x in _TRIED])
            depths = np.array([depth[y::_BLOCK, x::_BLOCK].ravel() for y, x in _TRIED])
            chosen = np.where(owners > 0, np.arange(len(_TRIED))[:, None], 9).argmin(0), np.arange(CELLS * CELLS)
            camera = stage.model.camera(name).id
            axes = -snapshot.arrays["cam_xmat"][camera].reshape(3, 3)
            pose = np.column_stack([axes, snapshot.arrays["cam_xpos"][camera]])
            labels = owners[chosen], depths[chosen].clip(0, 9), parts, pose, view, stage.room, name != CAMERAS[0]
            pictures.append((network_picture(pixels), *labels))
        return pictures

    def _labels(self) -> np.ndarray:
        labels = np.zeros((MOST_PARTS + 1, 10))
        for row, body in enumerate(self.stage.bodies, 1):
            thing = body.thing(self.stage.model, self.stage.data)
            is_upright = not thing.part.is_loose or thing.state < 0.3
            once = is_upright and thing.part.has_a_front
            doubled = not thing.part.is_round and not once if is_upright else thing.state > 0.7
            heading = np.cos(thing.heading), np.sin(thing.heading), 0
            labels[row] = thing.part, *thing.position, *heading, thing.state, once, doubled
        return labels


def _view_of(camera: "mujoco._structs._MjDataCameraViews", table: float) -> np.ndarray:
    back = camera.xmat.reshape(3, 3)[:, 2]
    distance = (camera.xpos[2] - table) / back[2]
    target = camera.xpos - distance * back
    return np.array([*target[:2], np.arctan2(back[1], back[0]), np.arcsin(back[2]), np.log(distance)])


def _aim(snapshot: SensorSnapshot, camera: int, view: np.ndarray, table: float) -> None:
    azimuth, elevation = view[2:4]
    back = np.array([np.cos(elevation) * np.cos(azimuth), np.cos(elevation) * np.sin(azimuth), np.sin(elevation)])
    right = np.array([-np.sin(azimuth), np.cos(azimuth), 0])
    snapshot.arrays["cam_xmat"][camera] = np.column_stack([right, np.cross(back, right), back]).ravel()
    snapshot.arrays["cam_xpos"][camera] = np.array([*view[:2], table]) + np.exp(view[4]) * back
