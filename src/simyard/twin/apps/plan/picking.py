"""Says what a click on the plan or in the 3D view has hit."""

from collections.abc import Sequence

import numpy as np
from pydantic import field_validator

from simyard.config.settings import Settings
from simyard.runs.format import RecordModel
from simyard.scenes.building.labels import Position
from simyard.scenes.building.lookup import places_named
from simyard.scenes.building.things import Thing
from simyard.scenes.model import FLOOR_SLACK_M, SEE_THROUGH, Region
from simyard.spatial.body import Body, point
from simyard.spatial.collision_world import MAX_PANES
from simyard.spatial.pose import Point
from simyard.twin.apps.plan.captions import SceneNames
from simyard.twin.apps.plan.floor_plan import StoreyPlan
from simyard.twin.apps.plan.walkable import CUT_M, CellGrid

FARTHEST_START_M = 1.5  # from a click on something that cannot be stood on
PAST_A_PANE_M = 1e-3


class Ray(Settings):
    """A line from the eye, or from the plane at which the building is cut open, through the pointer."""

    origin: Position
    direction: Position

    @field_validator("direction")
    @classmethod
    def _of_length_one(cls, direction: Point) -> Point:
        if (length := np.linalg.norm(direction)) < 1e-9:
            raise ValueError("must not be zero")
        return point(np.divide(direction, length))


class Pick(RecordModel):
    """The first surface along a ray, and what the page can make of it."""

    point: Point
    storey: int
    feet: Point | None  # the nearest place to stand
    goal: str | Point  # as `task.goal.reach` takes it
    box: tuple[Point, Point] | None  # round the piece of furniture that was hit
    thing: str | None  # its id


class Picker:
    """Answers clicks on one scene."""

    def __init__(self, walker: Body, plans: Sequence[StoreyPlan]) -> None:
        self._walker = walker
        self._plans = plans
        self._scene = walker.space.scene
        self._thing_of = {part: thing for thing in SceneNames(self._scene).things for part in thing.instances.tolist()}

    def pick(self, ray: Ray, regions: Sequence[Region]) -> Pick | None:
        """Finds what a click is on. Returns None for a click on the void."""
        if not (hit := self._first_seen(ray)):
            return None
        at = hit[0]
        thing = self._thing_of.get(hit[1])
        storey = max(sum(plan.elevation - FLOOR_SLACK_M <= at[2] for plan in self._plans) - 1, 0)
        labelled = [region.name for region in regions if region.kind == "thing" and region.contains(at)]
        # A step back towards the eye keeps the start on this side of a wall.
        in_front = at - 0.1 * np.array(ray.direction) * (at[2] > self._plans[storey].elevation + FLOOR_SLACK_M)
        return Pick(
            point=at.round(3).tolist(),
            storey=storey,
            feet=self._place_to_stand(self._plans[storey], in_front[:2]),
            goal=labelled[-1] if labelled else self._reference(thing) if thing else at.round(3).tolist(),
            thing=thing.element.id if thing else None,
            box=thing.box.round(3).tolist() if thing else None,
        )

    def _first_seen(self, ray: Ray) -> tuple[np.ndarray, int] | None:
        """Finds the first point along the ray, and its instance. Glass is not drawn, so a click goes through it."""
        at = np.array(ray.origin)
        direction = np.array(ray.direction)
        scene = self._scene
        for _ in range(1 + MAX_PANES):
            distance, instance, _ = self._walker.space.cast(at, direction)
            if instance < 0:
                break
            at = at + distance * direction
            if (scene.meshes[scene.instance_meshes[instance]].textures != SEE_THROUGH).any():
                return at, int(instance)
            at += PAST_A_PANE_M * direction
        return None

    def _reference(self, thing: Thing) -> str:
        """Returns the thing's name in words, unless that would also mean something else."""
        return thing.title if places_named(self._scene, thing.title)[1] == [thing] else thing.reference

    def _place_to_stand(self, plan: StoreyPlan, wanted: np.ndarray) -> Point | None:
        cells = CellGrid(plan.extent).centres(0)[plan.walkable | plan.outdoors, :2]
        distances = np.linalg.norm(cells - wanted, axis=1)
        nearest = np.argsort(distances)[: min(9, (distances <= FARTHEST_START_M).sum())]
        is_on_a_cell = len(nearest) and distances[nearest[0]] ** 2 <= CellGrid(plan.extent).cell_m2
        for x, y in np.round([*([wanted] if is_on_a_cell else []), *cells[nearest]], 2).tolist():
            drop = float(self._walker.space.cast((x, y, plan.cut), (0, 0, -1), 2 * CUT_M).distances)
            if np.isfinite(drop) and (feet := self._walker.settled((x, y, plan.cut - drop))):
                return x, y, round(feet[2], 3) + 0.0
        return None
