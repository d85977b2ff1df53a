"""Puts a scene's things and its arm somewhere new, with no physics."""

import mujoco
import numpy as np
from scipy.spatial.transform import Rotation
from shapes import SHAPES, Body, bodies_of

from simyard.robot.benchmarks.libero.simulator import LiberoSimulator
from simyard.robot.policies.learned.parts import DRAWERS, Part
from simyard.robot.policies.learned.turns import DOWN, yawed

TABLE_HEIGHTS_M = np.array([0.0, 0.437, 0.883, 0.9])
_HOLLOW = (Part.BOWL, Part.PLATE, Part.RAMEKIN, Part.WHITE_MUG, Part.YELLOW_MUG, Part.RED_MUG)
# Where something rests on or in a part: ahead of its middle, and above it.
_SEATS = {
    Part.PLATE: (0, -0.002),
    Part.COOKIES: (0, 0.009),
    Part.RAMEKIN: (0, 0.005),
    Part.BOWL: (0, -0.01),
    Part.BASKET: (0, -0.06),
    Part.STOVE: (0, 0.015),
    Part.CABINET: (0, 0.112),
    Part.CADDY: (-0.03, -0.06),
    Part.MICROWAVE: (0.04, -0.06),
    **dict.fromkeys(DRAWERS, (-0.1, -0.025)),
}


class Stage:
    """One loaded scene. `has_homes` keeps most things near where LIBERO's samplers put them."""

    def __init__(self, simulator: LiberoSimulator, rng: np.random.Generator, *, has_homes: bool) -> None:
        self.model, self.data = simulator.physics.model, simulator.physics.data
        self.bodies = bodies_of(self.model, simulator.items.layout.items)
        self.room = int(np.abs(TABLE_HEIGHTS_M - simulator.items.layout.table_origin[2]).argmin())
        self.table = TABLE_HEIGHTS_M[self.room]
        self._rng = rng
        self._has_homes = has_homes
        self._homes = {body: body.thing(self.model, self.data) for body in self.bodies}
        self._rest = self.data.qpos[:7].copy()
        self._start = self.data.site("gripper0_grip_site").xpos.copy()
        self._centre = np.array([self.data.body("robot0_base").xpos[0] + 0.58, 0])
        self._loose = [body for body in self.bodies if body.part.is_loose]

    def deal(self) -> None:
        """Lays everything out anew, and moves the hand to where it might be during a task."""
        rng = self._rng
        is_homely = self._has_homes and rng.random() < 0.65
        self._taken: list[tuple[np.ndarray, float]] = []
        for body in self.bodies:
            if not body.part.is_loose:
                self._place_fixture(body, is_homely)
        mujoco.mj_kinematics(self.model, self.data)
        seats = [(body, *body.frame(self.data)) for body in self.bodies if self._is_fixed_seat(body)]
        self._taken += [(at[:2] - 0.08 * axes[:2, 0], 0.1) for body, at, axes in seats if body.part in DRAWERS]
        for body in sorted(self._loose, key=lambda body: -SHAPES[body.part].half[0] * rng.uniform(0.7, 1.3)):
            self._place_object(body, seats, is_homely)
        mujoco.mj_kinematics(self.model, self.data)
        self._place_hand()
        mujoco.mj_kinematics(self.model, self.data)
        mujoco.mj_comPos(self.model, self.data)
        mujoco.mj_camlight(self.model, self.data)

    def _is_fixed_seat(self, body: Body) -> bool:
        is_shut = body.part in DRAWERS and body.thing(self.model, self.data).state < 0.7
        return body.part in _SEATS and not body.part.is_loose and not is_shut

    def _place_fixture(self, body: Body, is_homely: bool) -> None:
        rng, shape, home = self._rng, SHAPES[body.part], self._homes[body]
        if shape.travel:
            usual = home.state if is_homely and rng.random() < 0.7 else float(rng.random() < 0.15)
            state = rng.random() if rng.random() < (0.15 if body.part in DRAWERS else 0.4) else usual
            self.data.qpos[self.model.jnt_qposadr[self.model.body_jntadr[body.number]]] = state * shape.travel
            if body.part is Part.KNOB:
                self.model.site(f"{body.item.name}_burner").rgba[3] = state * shape.travel > 0.5
            return
        if is_homely:
            place, heading = home.position[:2] + rng.normal(0, 0.04, 2), home.heading + rng.normal(0, 0.12)
        else:
            bearings = rng.uniform(0.3 * np.pi, 1.7 * np.pi, 12)
            ring = self._centre + rng.uniform(0.2, 0.36, (12, 1)) * np.column_stack(
                [np.cos(bearings), np.sin(bearings)]
            )
            place = self._free(ring, 0.15)
            inward = self._centre - place
            heading = np.round(np.arctan2(inward[1], inward[0]) / (np.pi / 2)) * np.pi / 2 + rng.normal(0, 0.3)
        turn = yawed(heading) @ shape.axes.T
        self.model.body_pos[body.number, :2] = place - (turn @ shape.middle)[:2]
        self.model.body_quat[body.number] = Rotation.from_matrix(turn).as_quat(scalar_first=True)
        across = yawed(heading)[:2, 1] * (shape.half[1] - shape.half[0])
        self._taken += [(place + side * across, shape.half[0] + 0.01) for side in (-1, 0, 1)]
        if body.part is Part.STOVE:
            self._taken.append((self.model.body_pos[body.number, :2].copy(), 0.05))

    def _place_object(self, body: Body, seats: list[tuple[Body, np.ndarray, np.ndarray]], is_homely: bool) -> None:
        rng, shape, home = self._rng, SHAPES[body.part], self._homes[body]
        heading = home.heading + rng.normal(0, 0.15) if is_homely and rng.random() < 0.8 else rng.uniform(0, 2 * np.pi)
        axes, height = yawed(heading), shape.half[2]
        if shape.half[2] > 1.2 * shape.half[0] and rng.random() < 0.07:  # toppled
            axes, height = axes @ np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]]), shape.half[1]
        if seats and shape.half[0] < 0.06 and rng.random() < (0.4 if body.part is Part.BOWL else 0.12):
            seat, middle, seat_axes = seats.pop(rng.integers(len(seats)))
            ahead, above = _SEATS[seat.part]
            spread = 0.3 * max(0.01, SHAPES[seat.part].half[1] - shape.half[0])
            position = middle + ahead * seat_axes[:, 0] + (*rng.normal(0, spread, 2), above + height)
        else:
            places = self._centre + rng.uniform((-0.22, -0.34), (0.3, 0.34), (16, 2))
            if is_homely and rng.random() < 0.7:
                places[:8] = home.position[:2] + rng.normal(0, 0.04, (8, 2))
            position = np.array([*self._free(places, shape.half[0]), self.table + height])
            self._taken.append((position[:2], shape.half[0]))
            if body.part in _SEATS:
                seats.append((body, position, axes))
        self._set(body, position, axes)

    def _free(self, places: np.ndarray, radius: float) -> np.ndarray:
        """Picks the first place with room, or else the roomiest."""
        gaps = np.full(len(places), radius + 0.01)
        for other, other_radius in self._taken:
            gaps = np.minimum(gaps, np.linalg.norm(places - other, axis=1) - other_radius)
        return places[gaps.argmax()]

    def _set(self, body: Body, position: np.ndarray, axes: np.ndarray) -> None:
        shape = SHAPES[body.part]
        turn = axes @ shape.axes.T
        qpos = self.data.qpos[self.model.jnt_qposadr[self.model.body_jntadr[body.number]] :]
        qpos[:3] = position - turn @ shape.middle
        mujoco.mju_mat2Quat(qpos[3:7], turn.ravel())

    def _place_hand(self) -> None:
        rng = self._rng
        self.data.qpos[7:9] = np.array([1, -1]) * (0.04 if rng.random() < 0.6 else rng.uniform(0, 0.04))
        yaw = rng.normal(0, 0.1) if rng.random() < 0.45 else rng.uniform(-1.9, 1.9)
        axes = Rotation.from_rotvec(rng.normal(0, 0.07, 3)).as_matrix() @ yawed(yaw) @ DOWN
        if rng.random() < 0.2:  # at its start, or looking around from above
            self._reach(self._start + rng.normal(0, 0.05, 3) + (0, 0, rng.exponential(0.04)), axes)
            return
        target = self.bodies[rng.integers(len(self.bodies))]
        middle, own = target.frame(self.data)
        held = self._loose[rng.integers(len(self._loose))]
        holds = held is not target and SHAPES[held.part].half[0] < 0.07 and rng.random() < 0.3
        away = rng.uniform(0, 0.12) if rng.random() < 0.55 else rng.uniform(0.1, 0.3)
        place = middle + rng.normal(0, 0.02 + 0.22 * away, 3) * (1, 1, 0)
        if target.part in (*DRAWERS, Part.MICROWAVE, Part.DOOR) and rng.random() < 0.65:
            tilt = rng.uniform(0.5, 1.45)
            upright = np.pi / 2 * np.sign(own[1, 0]) * rng.choice([0, 1, 1] if target.part in DRAWERS else [0])
            turn = Rotation.from_euler("zyz", [upright + rng.normal(0, 0.2), tilt, rng.normal(0, 0.25)])
            axes = own @ turn.as_matrix() @ DOWN
            axes = axes if axes[0, 0] > -0.3 else axes * (-1, -1, 1)  # the wrist turns the shorter way
            depth = SHAPES[target.part].half[0]
            place = middle + depth * own[:, 0] - 0.7 * away * axes[:, 2] + rng.normal(0, 0.012 + 0.1 * away, 3)
        else:
            place[2] += SHAPES[target.part].half[2] - 0.025 + away + holds * 1.6 * SHAPES[held.part].half[2]
            if target.part in _HOLLOW:
                place += axes[:, 1] * rng.choice([-1, 1]) * SHAPES[target.part].half[0] * rng.random() ** 0.3
        place[2] = max(place[2], self.table + 0.01)
        self._reach(place, axes)
        if holds:
            self._hold(held)

    def _hold(self, body: Body) -> None:
        rng, half = self._rng, SHAPES[body.part].half
        axes = self.data.body("robot0_right_hand").xmat.reshape(3, 3) @ DOWN
        position = self.data.site("gripper0_grip_site").xpos + rng.normal(0, 0.004, 3)
        position -= axes[:, 2] * max(0, half[2] - rng.uniform(0.015, 0.035))
        self.data.qpos[7:9] = np.array([1, -1]) * (0.004 if body.part in _HOLLOW else min(half[1], 0.04))
        if body.part in _HOLLOW:
            position += axes[:, 1] * rng.choice([-1, 1]) * (half[0] - 0.007)
            axes = axes @ yawed(rng.uniform(0, 2 * np.pi))
        self._set(body, position, Rotation.from_rotvec(rng.normal(0, 0.08, 3)).as_matrix() @ axes)

    def _reach(self, place: np.ndarray, axes: np.ndarray) -> None:
        """Bends the arm towards a pose of the hand, by damped least squares. Near is near enough."""
        model, data = self.model, self.data
        site, hand = data.site("gripper0_grip_site"), data.body("robot0_right_hand")
        data.qpos[:7] = self._rest
        jacobian, wanted, back, gap = np.empty((6, model.nv)), np.empty(4), np.empty(4), np.empty(6)
        mujoco.mju_mat2Quat(wanted, axes.ravel())
        for _ in range(14):
            mujoco.mj_kinematics(model, data)
            mujoco.mj_comPos(model, data)
            gap[:3] = place - site.xpos
            mujoco.mju_mulQuat(back, wanted, hand.xquat * (1, -1, -1, -1))
            mujoco.mju_quat2Vel(gap[3:], back, 1)
            if np.abs(gap).max() < 0.005:
                return
            mujoco.mj_jacSite(model, data, jacobian[:3], jacobian[3:], site.id)
            arm = jacobian[:, :7]
            step = arm.T @ np.linalg.solve(arm @ arm.T + 0.002 * np.eye(6), gap)
            data.qpos[:7] = (data.qpos[:7] + step / max(1, np.abs(step).max() / 0.5)).clip(*model.jnt_range[:7].T)
        mujoco.mj_kinematics(model, data)
