"""What is wrong with a generated building, judged from the written file alone."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import shapely
from pxr import Usd, UsdValidation

from simyard.embodied.camera import CameraConfig
from simyard.scenes.building.words import in_words
from simyard.scenes.config import SceneConfig
from simyard.scenes.generate.catalogue import THINGS
from simyard.scenes.load import load_scene
from simyard.scenes.model import Region, Scene
from simyard.spatial.body import point
from simyard.spatial.collision_world import CollisionWorld
from simyard.spatial.nav_graph import NavGraph
from simyard.spatial.pose import Point
from simyard.twin.config import AgentSettings
from simyard.twin.sim.body import AgentBody
from simyard.twin.tasks.targets import find_target

STRUCTURE = ("floor", "ceiling", "walls", "door", "casing", "exit", "sign", "exit sign", "stairs", "railing")
HALF_WALL_M, DOOR_WAY_M, TOUCHING_M = 0.06, 0.6, 0.002
WITHIN_M, MIN_VIEW_SHARE = 1.0, 0.005  # the defaults of `reach` and `see` goals


@dataclass
class Walked:
    """One variant of a building, with everywhere that the default body can get to."""

    path: Path
    variant: str = "none"
    plain: "Walked | None" = None  # the same building with no pallet, whose lattice this one's lines up with
    with_textures: bool = False

    def __post_init__(self) -> None:
        # Loading takes longest, so a variant's file is read only for what it adds.
        config = SceneConfig(
            usd_path=str(self.path),
            variants={"/Building": {"obstacle": self.variant}},
            load_textures=self.with_textures,
            exclude_prims=tuple(self.plain.boxes) if self.plain else (),
        )
        self.scene = _together(self.plain.scene, load_scene(config)) if self.plain else load_scene(config)
        self.body = AgentBody(CollisionWorld(self.scene), AgentSettings())
        self.rooms = {region.name: region for region in self.scene.regions}

    @cached_property
    def lattice(self) -> NavGraph:
        if self.plain:
            spots = self.plain.lattice.spots
            start = point(spots[np.linalg.norm(spots - self.boxes[self.pallet][0], axis=1).argmax()])
        else:
            start = next(filter(None, (self.body.settled(spot) for spot in self._inside_the_exit())))
        return NavGraph(self.body, start)

    @cached_property
    def boxes(self) -> dict[str, np.ndarray]:
        """Round each child of a room, by its path."""
        corners: dict[str, list[np.ndarray]] = {}
        for prim, box in zip(self.scene.instance_prims, self.scene.instance_boxes, strict=True):
            corners.setdefault(self.scene.prim_paths[prim].rpartition("/")[0], []).extend(box)
        return {path: np.array([np.min(each, axis=0), np.max(each, axis=0)]) for path, each in corners.items()}

    @cached_property
    def spots(self) -> dict[str, np.ndarray]:
        """The lattice's, by room."""
        return {name: _spots_in(room, self.lattice.spots) for name, room in self.rooms.items()}

    @property
    def pallet(self) -> str:
        return next(path for path in self.boxes if path.endswith("/Pallet"))

    def _inside_the_exit(self) -> list[Point]:
        """A metre to each side of it, of which only one has a floor."""
        door = next(box for path, box in self.boxes.items() if path.endswith("/Exit"))
        through = np.eye(3)[np.ptp(door, axis=0).argmin()]
        return [point(door.mean(axis=0) * (1, 1, 0) + side * through) for side in (-1, 1)]


def _together(scene: Scene, added: Scene) -> Scene:
    return replace(
        scene,
        meshes=[*scene.meshes, *added.meshes],
        prim_paths=[*scene.prim_paths, *added.prim_paths],
        transforms=np.concatenate([scene.transforms, added.transforms]),
        instance_meshes=np.concatenate([scene.instance_meshes, added.instance_meshes + len(scene.meshes)]),
        instance_prims=np.concatenate([scene.instance_prims, added.instance_prims + len(scene.prim_paths)]),
    )


def _spots_in(room: Region, spots: np.ndarray) -> np.ndarray:
    near = spots[((spots[:, :2] >= room.outline.min(axis=0)) & (spots[:, :2] <= room.outline.max(axis=0))).all(axis=1)]
    return near[room.contains(near)]


def room_of(path: str) -> str:
    return in_words(path.rpartition("/")[0])


def faults_in(path: Path) -> list[str]:
    """For every variant. Empty for a valid building."""
    stage = Usd.Stage.Open(str(path))
    validation = UsdValidation.ValidationContext(UsdValidation.ValidationRegistry().GetOrLoadAllValidators())
    faults = [f"USD: {error.GetMessage()}" for error in validation.Validate(stage)]
    plain = Walked(path)
    for variant in stage.GetDefaultPrim().GetVariantSet("obstacle").GetVariantNames():
        walked = plain if variant == "none" else Walked(path, variant, plain)
        checks = (walked.scene.warnings, _counts(walked), _overlaps(walked), _reach(walked), _exit(walked))
        faults += [f"{variant}: {fault}" for fault in itertools.chain(*checks)]
    return faults


def _counts(walked: Walked) -> Iterator[str]:
    scene, names = walked.scene, [in_words(path) for path in walked.boxes]
    if not (3 <= len(scene.regions) == len(walked.rooms) <= 12 and 1 <= len(scene.storeys) <= 3):
        yield f"{len(scene.regions)} rooms with {len(walked.rooms)} names, and {len(scene.storeys)} storeys"
    expected = {"exit": 1, "exit sign": 1, "pallet": int(walked.variant != "none")}
    yield from (f"{names.count(name)} of {name}" for name, count in expected.items() if names.count(name) != count)
    if "window" not in names:
        yield "no window"
    yield from (
        f"{path} is misplaced" for path in walked.boxes if not re.fullmatch(r"/Building/Storey_\d/\w+/\w+", path)
    )


def _overlaps(walked: Walked) -> Iterator[str]:
    things = {path: box for path, box in walked.boxes.items() if in_words(path) not in STRUCTURE}
    kept_clear = {path: box for path, box in walked.boxes.items() if in_words(path) in ("stairs", "railing", "sign")}
    doorways = {path: _doorway(box, DOOR_WAY_M) for path, box in walked.boxes.items() if in_words(path) == "door"}
    for path in [walked.pallet] if walked.plain else things:
        box, floor = things[path], shapely.Polygon(walked.rooms[room_of(path)].outline)
        if not floor.buffer(TOUCHING_M - HALF_WALL_M, join_style="mitre").contains(shapely.box(*box[:, :2].ravel())):
            yield f"{path} is in a wall"
        may_block = in_words(path) == "pallet" and walked.variant == "pallet_in_doorway"
        for other, other_box in (things | kept_clear | ({} if may_block else doorways)).items():
            if other != path and _overlap(box, other_box):
                yield f"{path} overlaps {other}"


def _overlap(first: np.ndarray, second: np.ndarray) -> bool:
    return bool((np.minimum(first[1], second[1]) - np.maximum(first[0], second[0]) > TOUCHING_M).all())


def _doorway(door: np.ndarray, depth: float) -> np.ndarray:
    through = depth * np.eye(3)[np.ptp(door, axis=0).argmin()]
    return door + [-through, through]


def _reach(walked: Walked) -> Iterator[str]:
    yield from (f"the {name} is cut off" for name, spots in walked.spots.items() if not len(spots))
    if len(np.unique(np.concatenate(list(walked.spots.values())), axis=0)) < len(walked.lattice.spots):
        yield "the body can leave the building"
    yield from _climbing(walked)
    changed = set(walked.rooms)
    if walked.plain:  # a pallet only takes spots away, so a room that has them all is as it was
        changed = {name for name, spots in walked.spots.items() if len(spots) != len(walked.plain.spots[name])}
    for path in (path for path in walked.boxes if in_words(path) in THINGS and room_of(path) in changed):
        target, near = find_target(walked.scene, path), walked.spots[room_of(path)]
        near = near[np.argsort(np.linalg.norm(near - near.clip(*walked.boxes[path]), axis=1))]
        # The nearest spots nearly always settle it.
        if not any(target.is_reached_from(walked.body, some, WITHIN_M).any() for some in (near[:20], near)):
            yield f"{path} is out of reach"
        shares = (
            target.view_share_from(walked.body, some, CameraConfig(), MIN_VIEW_SHARE) for some in (near[:200:20], near)
        )
        if not any((each >= MIN_VIEW_SHARE).any() for each in shares):
            yield f"{path} cannot be seen"


def _climbing(walked: Walked) -> Iterator[str]:
    """A low ledge beside a higher one makes a stair, and paths over furniture are no paths."""
    flights = [box for path, box in walked.boxes.items() if in_words(path) == "stairs"]
    for name, spots in walked.spots.items():
        raised = spots[spots[:, 2] > walked.rooms[name].heights[0] + walked.body.hull.step_height]
        for flight in flights:
            raised = raised[np.linalg.norm(raised - raised.clip(*flight), axis=1) > walked.body.hull.radius]
        if len(raised):
            yield f"the body can climb the furniture in the {name}"


def _exit(walked: Walked) -> Iterator[str]:
    path, door = next((path, box) for path, box in walked.boxes.items() if in_words(path) == "exit")
    across = np.ptp(door, axis=0)[:2].argmax()
    if round(float(np.ptp(door[:, across])), 2) not in (0.9, 1.2, 1.5, 1.8) or door[0, 2] > 0.1:
        yield "the exit is the wrong width, or upstairs"
    ignored = ("floor", "ceiling", "walls", "casing", "exit")
    own_room = {name: box for name, box in walked.boxes.items() if name.startswith(path.rpartition("/")[0] + "/")}
    way = _doorway(door, 2.0)
    in_the_way = [
        in_words(name) for name, box in own_room.items() if in_words(name) not in ignored and _overlap(box, way)
    ]
    if in_the_way != (["pallet"] if walked.variant == "pallet_at_exit" else []):
        yield f"in the way of the exit: {in_the_way}"
