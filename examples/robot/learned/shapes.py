"""LIBERO's things as the simulator has them. Training takes its labels from here; the policy never sees this."""

from dataclasses import dataclass
from functools import cached_property

import mujoco
import numpy as np

from simyard.robot.benchmarks.libero.layout import SceneItem
from simyard.robot.policies.learned.parts import Part, Thing

Vector = tuple[float, float, float]
X, Y, Z, MINUS_X, MINUS_Y = (1, 0, 0), (0, 1, 0), (0, 0, 1), (-1, 0, 0), (0, -1, 0)


@dataclass(frozen=True)
class Shape:
    """A part's size, and how its own frame lies in its MuJoCo body."""

    kinds: str  # LIBERO's names for it, with spaces between
    half: Vector  # half its size: along its heading, across, and up
    middle: Vector = (0, 0, 0)
    heading: Vector = X
    up: Vector = Z
    body: str = ""  # the end of the body's name, if it is not the thing's root
    travel: float = 0  # of its joint, from shut to wide open
    is_round: bool = False

    @cached_property
    def axes(self) -> np.ndarray:
        return np.column_stack([self.heading, np.cross(self.up, self.heading), self.up]).astype(float)


_CABINETS = "wooden_cabinet white_cabinet"
SHAPES = {
    Part.BOWL: Shape("akita_black_bowl", (0.054, 0.054, 0.025), (0, 0, 0.027), is_round=True),
    Part.PLATE: Shape("plate", (0.069, 0.069, 0.009), (0, 0, 0.007), is_round=True),
    Part.COOKIES: Shape("cookies", (0.041, 0.031, 0.009), heading=Y),
    Part.RAMEKIN: Shape("glazed_rim_porcelain_ramekin", (0.045, 0.045, 0.021), (0, 0, 0.022), is_round=True),
    Part.ALPHABET_SOUP: Shape("alphabet_soup", (0.031, 0.031, 0.038), (0, 0, -0.003), up=Y, is_round=True),
    Part.CREAM_CHEESE: Shape("cream_cheese", (0.041, 0.021, 0.009)),
    Part.SALAD_DRESSING: Shape("salad_dressing", (0.026, 0.018, 0.073), up=Y),
    Part.BBQ_SAUCE: Shape("bbq_sauce", (0.023, 0.015, 0.054)),
    Part.KETCHUP: Shape("ketchup", (0.028, 0.018, 0.072), up=Y),
    Part.TOMATO_SAUCE: Shape("tomato_sauce", (0.031, 0.031, 0.038), (0, 0, -0.003), up=Y, is_round=True),
    Part.BUTTER: Shape("butter", (0.038, 0.02, 0.009)),
    Part.MILK: Shape("milk", (0.026, 0.026, 0.066), (0, -0.004, 0), heading=Z, up=Y),
    Part.CHOCOLATE_PUDDING: Shape("chocolate_pudding", (0.04, 0.023, 0.013)),
    Part.ORANGE_JUICE: Shape("orange_juice", (0.026, 0.026, 0.066), (0, -0.004, 0), heading=Z, up=Y),
    Part.BASKET: Shape("basket", (0.082, 0.082, 0.07), (0, 0, 0.075), is_round=True),
    Part.WINE_BOTTLE: Shape("wine_bottle", (0.022, 0.022, 0.079), (0, 0, 0.08), is_round=True),
    Part.MOKA_POT: Shape("moka_pot", (0.036, 0.036, 0.076), (0, 0, 0.01), heading=Y),
    Part.FRYING_PAN: Shape("chefmate_8_frypan", (0.1, 0.1, 0.02), (0, 0, 0.021)),
    Part.WHITE_MUG: Shape("porcelain_mug", (0.048, 0.048, 0.053), (0.012, 0, 0.055), heading=MINUS_X),
    Part.YELLOW_MUG: Shape("white_yellow_mug", (0.052, 0.052, 0.052), (-0.019, 0, 0.052)),
    Part.RED_MUG: Shape("red_coffee_mug", (0.046, 0.046, 0.066), (-0.015, 0, 0.064)),
    Part.BOOK: Shape("black_book", (0.055, 0.015, 0.068), (0, -0.012, 0.07), heading=Y),
    Part.CADDY: Shape("desk_caddy", (0.076, 0.217, 0.084), (0, 0, 0.085), heading=MINUS_X),
    Part.CABINET: Shape(_CABINETS, (0.095, 0.127, 0.112), (0.004, 0.016, 0.111), MINUS_Y),
    Part.TOP_DRAWER: Shape(_CABINETS, (0.01, 0.044, 0.034), (-0.003, -0.102, 0.184), MINUS_Y, Z, "_top", -0.16),
    Part.MIDDLE_DRAWER: Shape(_CABINETS, (0.01, 0.044, 0.034), (-0.003, -0.102, 0.11), MINUS_Y, Z, "_middle", -0.16),
    Part.BOTTOM_DRAWER: Shape(_CABINETS, (0.01, 0.044, 0.034), (-0.003, -0.102, 0.04), MINUS_Y, Z, "_bottom", -0.16),
    Part.STOVE: Shape("flat_stove", (0.095, 0.095, 0.015), (0.15, 0, 0.011)),
    Part.KNOB: Shape("flat_stove", (0.047, 0.047, 0.025), (0, 0, 0.025), body="_button", travel=2.1),
    Part.RACK: Shape("wine_rack", (0.125, 0.134, 0.16), (0, 0, 0.14), MINUS_Y),
    Part.MICROWAVE: Shape("microwave", (0.111, 0.173, 0.103), (0, 0, 0.084), MINUS_Y),
    Part.DOOR: Shape("microwave", (0.012, 0.13, 0.092), (0.13, -0.012, 0), MINUS_Y, Z, "_microdoorroot", -2.094),
}


@dataclass(frozen=True, eq=False)
class Body:
    """One part in a loaded scene."""

    part: Part
    item: SceneItem
    number: int  # MuJoCo's

    def frame(self, data: mujoco.MjData) -> tuple[np.ndarray, np.ndarray]:
        """Gives the part's middle, and its heading, left and up as columns."""
        shape, turn = SHAPES[self.part], data.xmat[self.number].reshape(3, 3)
        return data.xpos[self.number] + turn @ shape.middle, turn @ shape.axes

    def thing(self, model: mujoco.MjModel, data: mujoco.MjData) -> Thing:
        position, axes = self.frame(data)
        travel = SHAPES[self.part].travel
        if travel:
            state = data.qpos[model.jnt_qposadr[model.body_jntadr[self.number]]] / travel
        else:
            state = np.arccos(min(1, abs(axes[2, 2]))) / (np.pi / 2)
        pointer = axes[:, 2 if state > 0.5 and not travel else 0]
        return Thing(self.part, position, float(np.arctan2(pointer[1], pointer[0])), float(state))


def bodies_of(model: mujoco.MjModel, items: tuple[SceneItem, ...]) -> list[Body]:
    """Lists the parts of a scene. A fixture comes before the parts of it that move."""
    found = []
    for item in items:
        root = model.body(item.root_body).id
        own = np.flatnonzero(model.body_rootid == root)
        for part, shape in SHAPES.items():
            if item.kind in shape.kinds.split():
                number = next(body for body in own if model.body(body).name.endswith(shape.body))
                found.append(Body(part, item, int(number)))
    return found
