"""The kinds of thing that a library may supply, and the sizes that a real one has."""

from typing import Literal, NamedTuple

Size = tuple[float, float, float]  # width, depth and height, in metres
Span = tuple[float, float]
STEP_M = 0.3  # the highest that the default body climbs


class Kind(NamedTuple):
    """What a model must be like to stand for a kind.

    `categories` are what its name may say. `shape` tells how to find its front: it has a raised `back`, it is `wide`
    with a worked front, it has a worked `front` alone, it is `long` and has no front, or `any` way round will do.
    """

    categories: str
    length_m: Span  # the longer side of its footprint
    breadth_m: Span
    height_m: Span
    shape: Literal["back", "wide", "front", "long", "any"]
    hung_at_m: float = 0.0  # the height of its middle, for a thing that is always on a wall
    may_hang: bool = False  # it is on a wall if its library gives it an elevation

    @property
    def is_small(self) -> bool:
        """True for what stands on other furniture, and never on the floor."""
        return self.height_m[0] <= STEP_M

    def fits(self, size: Size) -> bool:
        sides = (max(size[:2]), min(size[:2]), size[2])
        spans = (self.length_m, self.breadth_m, self.height_m)
        return all(low <= side <= high for side, (low, high) in zip(sides, spans, strict=True))


# What stands on the floor is higher than a step, so that it is no foothold.
KINDS = {
    "armchair": Kind("armchair", (0.55, 1.2), (0.5, 1.1), (0.6, 1.25), "back"),
    "backpack": Kind("backpack", (0.25, 0.6), (0.12, 0.45), (0.31, 0.8), "front"),
    "bathtub": Kind("bathtub", (1.3, 2.0), (0.6, 1.6), (0.4, 1.1), "long"),
    "bed": Kind("bed|double bed|single bed|bunk bed", (1.8, 2.7), (0.75, 2.3), (0.4, 1.9), "back"),
    "bicycle": Kind("bicycle", (1.1, 2.0), (0.3, 0.7), (0.7, 1.25), "long"),
    "bin": Kind("bin", (0.2, 0.7), (0.18, 0.7), (0.31, 1.1), "front"),
    "bookshelf": Kind("bookshelf", (0.5, 2.0), (0.2, 0.5), (0.9, 2.4), "wide"),
    "cabinet": Kind("cabinet|kitchen cabinet", (0.4, 1.6), (0.35, 0.7), (0.7, 1.0), "front"),
    "cardboard box": Kind("cardboard box", (0.3, 0.9), (0.25, 0.7), (0.31, 0.8), "long"),
    "chair": Kind("chair|dining chair|office chair", (0.38, 0.8), (0.35, 0.75), (0.7, 1.3), "back"),
    "clock": Kind("clock|wall clock", (0.2, 0.7), (0.01, 0.2), (0.2, 0.9), "wide", hung_at_m=1.7),
    "coffee machine": Kind("coffee machine", (0.2, 0.6), (0.15, 0.45), (0.25, 0.5), "front"),
    "coffee table": Kind("coffee table|table", (0.7, 1.5), (0.4, 1.0), (0.31, 0.55), "long"),
    "desk": Kind("desk", (0.9, 2.1), (0.45, 1.0), (0.65, 1.2), "wide"),
    "dining table": Kind("dining table|table", (0.9, 2.4), (0.65, 1.3), (0.68, 0.85), "long"),
    "dresser": Kind("dresser", (0.6, 1.8), (0.35, 0.65), (0.65, 1.4), "wide"),
    "dryer": Kind("dryer", (0.5, 0.8), (0.45, 0.75), (0.75, 1.1), "front"),
    "fan": Kind("fan", (0.25, 0.7), (0.15, 0.6), (0.31, 1.5), "wide"),
    "filing cabinet": Kind("filing cabinet", (0.38, 1.0), (0.3, 0.7), (0.55, 1.6), "front"),
    "fire extinguisher": Kind("fire extinguisher", (0.12, 0.4), (0.1, 0.3), (0.35, 0.9), "any"),
    "fireplace": Kind("fireplace", (0.8, 2.0), (0.2, 0.8), (0.8, 2.55), "wide"),
    "floor lamp": Kind("floor lamp|lamp", (0.2, 0.8), (0.2, 0.7), (1.2, 2.1), "any"),
    "fridge": Kind("fridge", (0.5, 1.2), (0.45, 1.0), (0.8, 2.2), "front"),
    "guitar": Kind("guitar", (0.28, 0.55), (0.04, 0.45), (0.85, 1.3), "wide"),
    "laptop": Kind("laptop", (0.27, 0.45), (0.18, 0.4), (0.15, 0.35), "back"),
    "microwave": Kind("microwave", (0.38, 0.65), (0.28, 0.5), (0.22, 0.45), "wide"),
    "nightstand": Kind("nightstand", (0.3, 0.8), (0.28, 0.6), (0.4, 0.85), "front"),
    "painting": Kind("painting|picture|portrait|poster", (0.35, 1.8), (0.0, 0.1), (0.35, 1.4), "wide", hung_at_m=1.55),
    "piano": Kind("piano", (1.2, 2.3), (0.3, 1.6), (0.75, 1.9), "back"),
    "pool table": Kind("pool table", (1.8, 2.9), (0.9, 1.7), (0.7, 0.95), "long"),
    "potted plant": Kind("plant", (0.25, 1.0), (0.25, 0.9), (0.4, 2.0), "any"),
    "printer": Kind("printer", (0.35, 0.8), (0.25, 0.7), (0.15, 0.55), "wide"),
    "radiator": Kind("radiator", (0.45, 2.2), (0.05, 0.3), (0.5, 1.0), "long", may_hang=True),
    "server rack": Kind("server rack", (0.55, 1.2), (0.5, 0.9), (1.0, 2.3), "front"),
    "shelves": Kind("shelf", (0.5, 2.2), (0.2, 0.7), (0.9, 2.4), "wide"),
    "sideboard": Kind("sideboard", (0.8, 2.2), (0.3, 0.6), (0.55, 1.1), "wide"),
    "sink": Kind("sink", (0.4, 1.3), (0.3, 0.7), (0.45, 1.25), "wide", may_hang=True),
    "sofa": Kind("sofa", (1.3, 2.9), (0.6, 1.9), (0.6, 1.2), "back"),
    "stepladder": Kind("stepladder", (0.4, 1.2), (0.35, 0.7), (0.7, 2.1), "any"),
    "stool": Kind("stool|bar stool", (0.28, 0.6), (0.28, 0.6), (0.4, 1.15), "any"),
    "stove": Kind("stove", (0.5, 1.2), (0.45, 0.8), (0.75, 1.25), "front"),
    "suitcase": Kind("suitcase", (0.35, 1.0), (0.15, 0.4), (0.35, 1.1), "long"),
    "table lamp": Kind("table lamp|lamp", (0.18, 0.45), (0.12, 0.45), (0.3, 0.75), "any"),
    "teddy bear": Kind("teddy bear", (0.2, 0.7), (0.15, 0.6), (0.31, 0.9), "back"),
    "television": Kind("television", (0.55, 1.9), (0.02, 0.4), (0.35, 1.2), "wide", may_hang=True),
    "toilet": Kind("toilet", (0.5, 0.9), (0.33, 0.55), (0.6, 1.1), "back"),
    "traffic cone": Kind("traffic cone", (0.2, 0.55), (0.2, 0.55), (0.35, 1.0), "any"),
    "treadmill": Kind("treadmill", (1.4, 2.2), (0.6, 1.0), (1.0, 1.7), "long"),
    "tv cabinet": Kind("tv cabinet", (0.9, 2.2), (0.3, 0.7), (0.35, 0.8), "wide"),
    "vending machine": Kind("vending machine", (0.6, 1.3), (0.5, 1.0), (1.5, 2.1), "front"),
    "wardrobe": Kind("wardrobe", (0.7, 2.8), (0.4, 0.8), (1.6, 2.5), "wide"),
    "washing machine": Kind("washing machine", (0.5, 0.8), (0.4, 0.75), (0.75, 1.1), "front"),
    "water cooler": Kind("water cooler", (0.25, 0.55), (0.25, 0.5), (0.9, 1.6), "front"),
    "whiteboard": Kind("whiteboard", (0.8, 2.6), (0.0, 0.15), (0.6, 1.4), "wide", hung_at_m=1.45),
}
