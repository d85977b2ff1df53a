"""What stands behind the page on which a start and a goal are picked, and rooms and things are named."""

import threading
from dataclasses import replace
from pathlib import Path

from simyard.config.settings import check
from simyard.runs.format import RecordModel
from simyard.scenes.building.model import building_of
from simyard.scenes.config import BUILT_IN, SceneConfig
from simyard.scenes.model import CategorySource, Scene
from simyard.spatial.body import Body
from simyard.spatial.collision_world import CollisionWorld
from simyard.spatial.pose import Point
from simyard.twin.apps.plan.captions import SceneNames
from simyard.twin.apps.plan.floor_plan import floor_plans
from simyard.twin.apps.plan.label_edits import CategoryEdit, LabelEdit, LabelsFile, SavedLabel, default_labels_path
from simyard.twin.apps.plan.picking import Pick, Picker, Ray
from simyard.twin.apps.plan.recipe import Picked, PickedCommand, recipe
from simyard.twin.apps.plan.sheet import bare_picture
from simyard.twin.apps.plan.walkable import Extent
from simyard.twin.config import BodySettings
from simyard.twin.interfaces.viewer.building import load_building
from simyard.twin.interfaces.viewer.mesh import ShownRegion, mesh_of, texture_of
from simyard.worlds.views import NotFound, Resource, is_number

MAX_THINGS_LISTED = 20_000
_DRAWING = threading.Lock()  # matplotlib's fonts and caches are shared between threads


class ShownStorey(RecordModel):
    """One storey, as the page lists it. Its picture is the resource `storey/N`."""

    name: str
    elevation: float
    cut: float
    top: float  # the next storey's floor, or the top of the scene
    extent: Extent
    walkable_m2: float


class PlanSummary(RecordModel):
    """What does not change while the page is open."""

    scene: str
    labels_file: str
    eye_height: float
    storeys: list[ShownStorey]
    regions: list[ShownRegion]  # the scene's own, which cannot be edited
    warnings: list[str]


class ShownThing(RecordModel):
    """A thing whose category can be corrected."""

    id: str
    name: str
    category: str | None
    source: CategorySource | None
    box: tuple[Point, Point]


BROWSER_TYPES = (PlanSummary, SavedLabel, ShownThing, Pick, PickedCommand)


class PlanEditor:
    """One scene and one labels file: `scene.labels`, or else one named after the scene."""

    def __init__(self, scene: SceneConfig, body: BodySettings) -> None:
        self.labels = LabelsFile(Path(scene.labels) if scene.labels else default_labels_path(scene.usd_path))
        self.labels.read()  # a fault in it is reported before the wait for the scene
        self._building = load_building(scene)
        self._body = body
        path = scene.usd_path if scene.usd_path.startswith(BUILT_IN) else str(Path(scene.usd_path).resolve())
        linked = tuple(str(Path(file).resolve()) for file in scene.linked)
        self._scene = scene.model_copy(update={"usd_path": path, "linked": linked})
        self._corrected = self._building.scene
        self._pictures: dict[int, bytes] = {}
        space = CollisionWorld(self._with_corrections())
        self._plans = floor_plans(space, body)
        self._picker = Picker(Body(space, body.body_size), self._plans)

    def resource(self, name: str) -> Resource:
        match name.split("/"):
            case ["summary"]:
                return Resource.of(self._summary())
            case ["labels"]:
                return Resource.of(self.labels.listed())
            case ["things"]:
                return Resource.of(self._things())
            case ["building"]:
                return Resource.of(mesh_of(self._building))
            case ["texture", number] if is_number(number) and int(number) < len(self._building.scene.textures):
                return Resource.of(texture_of(self._building, int(number)))
            case ["storey", number] if is_number(number) and int(number) < len(self._plans):
                return Resource(self._picture(int(number)), "image/png")
        raise NotFound(f"a plan has no {name[:200]}")

    def pick(self, ray: object) -> Pick | None:
        """Answers a click. Like `recipe` and `edit`, it takes a request's JSON and checks it."""
        regions = (*self._building.scene.regions, *self.labels.read().regions)
        return self._picker.pick(check(Ray, ray, "pick"), regions)

    def edit(self, edit: object) -> list[SavedLabel]:
        self.labels.apply(check(LabelEdit, edit, "label"))
        return self.labels.listed()

    def correct(self, edit: object) -> list[ShownThing]:
        self.labels.correct(check(CategoryEdit, edit, "category"))
        return self._things()

    def recipe(self, picked: object) -> PickedCommand:
        labels = str(self.labels.path) if self.labels.path.exists() else None
        return recipe(self._scene.model_copy(update={"labels": labels}), self._body, check(Picked, picked, "picked"))

    def _with_corrections(self) -> Scene:
        """Gives the scene with the categories that the labels file has now."""
        corrections = self.labels.read().categories or {}
        with _DRAWING:
            if corrections != self._corrected.corrections:
                self._corrected = replace(self._building.scene, corrections=corrections)
                self._pictures = {}
            return self._corrected

    def _things(self) -> list[ShownThing]:
        things = {thing.element.id: thing for thing in building_of(self._with_corrections()).things}
        return [
            ShownThing(
                id=key, name=own.element.name, category=own.category, source=own.source, box=own.box.round(3).tolist()
            )
            for key, own in list(things.items())[:MAX_THINGS_LISTED]
        ]

    def _picture(self, storey: int) -> bytes:
        scene = self._with_corrections()
        with _DRAWING:
            if storey not in self._pictures:
                self._pictures[storey] = bare_picture(self._plans[storey].with_names(SceneNames(scene)))
            return self._pictures[storey]

    def _summary(self) -> PlanSummary:
        scene = self._building.scene
        plans = self._plans
        tops = [*(plan.elevation for plan in plans[1:]), max(scene.bounds[1, 2], plans[-1].cut)]
        storeys = [
            ShownStorey(
                name=plan.name,
                elevation=plan.elevation,
                cut=plan.cut,
                top=top,
                extent=plan.extent,
                walkable_m2=plan.walkable_m2,
            )
            for plan, top in zip(plans, tops, strict=True)
        ]
        return PlanSummary(
            scene=Path(self._scene.usd_path).name,
            labels_file=str(self.labels.path),
            eye_height=self._body.eye_height,
            storeys=storeys,
            regions=[ShownRegion.of(region) for region in scene.regions],
            warnings=scene.warnings,
        )
