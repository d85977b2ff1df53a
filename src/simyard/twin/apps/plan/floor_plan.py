"""Works out all that the plan of each storey shows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from simyard.embodied.renderer import SoftwareRenderer
from simyard.scenes.model import SceneError, Storey
from simyard.spatial.body import Body
from simyard.spatial.collision_world import CollisionWorld
from simyard.twin.apps.plan.captions import Caption, SceneNames
from simyard.twin.apps.plan.section import Section, section
from simyard.twin.apps.plan.survey import FloorSurvey, whole_extent
from simyard.twin.apps.plan.top_view import top_view
from simyard.twin.apps.plan.walkable import CUT_M, CellGrid, Extent, indoor_cells, walkable_cells
from simyard.twin.config import BodySettings

NO_FLOOR = "No floor"
MAX_STOREYS = 40  # each takes a second or two, and tens of megabytes
# Modellers like round numbers, and a face that lay in the plane itself would be cut or not by chance.
OFF_ROUND_M = 0.0037
HUNG_M = 1.0  # higher than any worktop
MIN_OUTDOORS_M2 = 2.0  # more than a doorstep


@dataclass(frozen=True, eq=False)
class StoreyPlan:
    """One storey, in the scene's own metres. All the plans of a scene have the same extent."""

    name: str
    elevation: float
    extent: Extent
    cut: float  # the height of the section
    section: Section
    furniture_prims: frozenset[int]
    picture: np.ndarray  # RGBA, north at the top
    walkable: np.ndarray  # a cell of `Grid(extent)` each
    outdoors: np.ndarray  # the cells that could be walked too, and lie outside a roofed building
    captions: list[Caption]
    span: tuple[float, float] = (-math.inf, math.inf)  # the heights whose rooms and things are its own

    def with_names(self, names: SceneNames) -> "StoreyPlan":
        return replace(self, captions=names.between(*self.span, self.elevation + HUNG_M))

    @property
    def walkable_m2(self) -> float:
        """The area in which the body's axis can be, so less a strip of its radius along every wall."""
        return float(self.walkable.sum()) * CellGrid(self.extent).cell_m2

    @property
    def summary(self) -> str:
        if self.name == NO_FLOOR:
            return f"{self.name} · cut at {self.cut:.2f} m"
        where = " indoors" if self.outdoors.sum() * CellGrid(self.extent).cell_m2 >= MIN_OUTDOORS_M2 else ""
        floor = f"floor at {round(self.elevation, 2) + 0.0:.2f} m"
        return f"{self.name} · {floor} · {self.walkable_m2:,.1f} m² walkable{where}"


def floor_plans(space: CollisionWorld, settings: BodySettings | None = None) -> list[StoreyPlan]:
    """Makes each storey's plan, from the lowest, and at least one. `settings` gives the size of the body."""
    scene = space.scene
    walker = Body(space, (settings or BodySettings()).body_size)
    whole = whole_extent(scene)
    survey = FloorSurvey(walker, whole)
    if (extent := survey.building_extent()) != whole:
        survey = FloorSurvey(walker, extent)
    bottom, top = scene.bounds[:, 2].tolist()
    storeys = list(scene.storeys) or survey.storeys()
    if len(storeys) > MAX_STOREYS:
        advice = "check its --scale and --up-axis, or leave some out with scene.exclude_prims"
        raise SceneError(f"the scene has {len(storeys)} storeys, and the limit for plans is {MAX_STOREYS}; {advice}")
    renderer, names = SoftwareRenderer(space), SceneNames(scene)
    furniture = frozenset(prim for thing in names.things for prim in scene.instance_prims[thing.instances].tolist())

    def plan_of(storey: Storey, low: float, high: float) -> StoreyPlan:
        elevation = round(storey.elevation, 4) + 0.0
        cut = storey.elevation + CUT_M + OFF_ROUND_M
        standing = walkable_cells(walker, CellGrid(extent), elevation)
        indoors = indoor_cells(space, CellGrid(extent), standing, cut)
        return StoreyPlan(
            name=storey.name[:1].upper() + storey.name[1:],
            elevation=elevation,
            extent=extent,
            cut=cut,
            section=section(scene, cut),
            furniture_prims=furniture,
            picture=top_view(renderer, extent, elevation, cut),
            walkable=indoors,
            outdoors=standing & ~indoors,
            captions=[],
            span=(low, high),
        ).with_names(names)

    limits = [-math.inf, *(storey.elevation for storey in storeys[1:]), math.inf]
    plans = [plan_of(storey, *limits[number : number + 2]) for number, storey in enumerate(storeys)]
    # A BIM file names levels for its foundations and its roof as well.
    plans = [plan for plan in plans if plan.walkable.any() or any(caption.kind == "room" for caption in plan.captions)]
    if plans:
        return plans
    middle = plan_of(Storey(NO_FLOOR, max(bottom, (bottom + top) / 2 - CUT_M)), -math.inf, math.inf)
    return [replace(middle, walkable=np.zeros_like(middle.walkable))]  # or a chess board would be shaded as a floor


def storey_of(plans: Sequence[StoreyPlan], z: ArrayLike) -> np.ndarray:
    """Finds, for each height of the feet, the index of the plan whose floor is nearest."""
    return np.asarray(np.abs(np.subtract.outer(np.asarray(z), [plan.elevation for plan in plans])).argmin(axis=-1))
