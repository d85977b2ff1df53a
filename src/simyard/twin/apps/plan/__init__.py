"""Floor plans of a scene, and the page on which its rooms and things are named."""

from simyard.twin.apps.plan.drawing import draw_plan
from simyard.twin.apps.plan.floor_plan import FloorPlan, floor_plans, storey_of

__all__ = ["FloorPlan", "draw_plan", "floor_plans", "storey_of"]
