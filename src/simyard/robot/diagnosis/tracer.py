"""Keeps a few of MuJoCo's arrays at each step, and turns them into a Trace if the episode fails."""

import itertools
from typing import TYPE_CHECKING

import numpy as np

from simyard.robot.benchmarks.base import Simulator
from simyard.robot.diagnosis.trace import FALL_M, FALL_STEPS, FLICKER_STEPS, LIFTED_M, REACHED_M, Subgoal, Trace, Track

if TYPE_CHECKING:
    from simyard.robot.benchmarks.libero.layout import SceneItem

HAND = "gripper0_eef"
FINGERS = ("gripper0_leftfinger", "gripper0_rightfinger")
_LEFT, _RIGHT, _ROBOT, _OTHER = range(4)  # what touches a body
_CORNERS = np.array(list(itertools.product((-1, 1), repeat=3)))


class Tracer:
    """Follows the hand and the objects through one episode. It changes nothing in the simulator."""

    def __init__(self, simulator: Simulator) -> None:
        self._simulator = simulator
        items = simulator.require_items()
        self._model = items.model
        self._data = items.data
        self._rows: list[tuple[np.ndarray, np.ndarray, np.ndarray, list[bool], bool]] = []
        self._contacts: list[np.ndarray] = []
        self._is_closing = False
        self.add_step(0)

    def add_step(self, gripper_action: float) -> None:
        data = self._data
        predicates = list(self._simulator.holding)
        self._is_closing = gripper_action > 0 if gripper_action else self._is_closing
        self._rows.append((data.xpos.copy(), data.xmat.copy(), data.qpos.copy(), predicates, self._is_closing))
        self._contacts.append(data.contact.geom.copy())

    def trace(self) -> Trace:
        model = self._model
        self._xpos, xmat, self._qpos, predicates, is_closing = map(np.array, zip(*self._rows, strict=True))
        self._xmat = xmat.reshape(*self._xpos.shape, 3)
        self._hand = self._xpos[:, model.body(HAND).id]
        self._closings = is_closing
        self._touches = self._touched_bodies()
        items = {model.body(item.root_body).id: item for item in self._simulator.require_items().layout.items}
        tracks = {
            int(body): self._track(joint, items[root])
            for joint, body in enumerate(model.jnt_bodyid)
            if (root := model.body_rootid[body]) in items and len(self._solid_geoms(body))
        }
        roots = {item.name: body for body, item in items.items()}
        goal = zip(self._simulator.goal.predicates, predicates.T, strict=True)
        subgoals = [self._subgoal(text, holds, roots, tracks) for text, holds in goal]
        return Trace(self._hand, is_closing, list(tracks.values()), list(filter(None, subgoals)))

    def is_obstructed(self) -> bool:
        """True if the arm, or what it holds, is against anything."""
        model = self._model
        held = [track.name for track in self.trace().tracks if track.is_loose and track.is_gripped[-1]]
        held_bodies = [
            model.body(item.root_body).id for item in self._simulator.require_items().layout.items if item.name in held
        ]
        is_elsewhere = model.body_rootid != model.body(HAND).rootid
        is_elsewhere[held_bodies] = False
        lately = self._touches[-FLICKER_STEPS:]
        return bool(lately[:, is_elsewhere, _ROBOT].any() or lately[:, held_bodies, _OTHER].any())

    def _touched_bodies(self) -> np.ndarray:
        """Says for each step and body whether each finger touches it, any part of the robot, and anything else."""
        model = self._model
        touches = np.zeros((len(self._contacts), model.nbody, 4), bool)
        steps = np.repeat(np.arange(len(self._contacts)), list(map(len, self._contacts)))
        pairs = model.body_weldid[model.geom_bodyid[np.concatenate(self._contacts)]]
        for ours, theirs in (pairs.T, pairs.T[::-1]):
            is_robot = model.body_rootid[ours] == model.body(HAND).rootid
            fingers = [ours == model.body(name).id for name in FINGERS]
            for column, which in enumerate((*fingers, is_robot, ~is_robot)):
                touches[steps[which], theirs[which], column] = True
        return touches

    def _track(self, joint: int, item: "SceneItem") -> Track:
        model = self._model
        body = self._model.jnt_bodyid[joint]
        is_loose = item.movable and bool(body == model.body_rootid[body])
        places = self._xpos[:, body]
        turns = self._xmat[:, body]
        low, high = self._bounds(body)
        hand = np.einsum("nij,ni->nj", turns, self._hand - places)
        moved = np.abs(self._qpos[:, model.jnt_qposadr[joint]] - self._qpos[0, model.jnt_qposadr[joint]])
        position = places + turns @ ((low + high) / 2)
        gap_m = np.linalg.norm(hand - hand.clip(low, high), axis=1)
        touches = self._touches[:, body]
        is_gripped = touches[:, _LEFT] & touches[:, _RIGHT]
        if is_loose:
            is_wedged = self._closings & (gap_m < REACHED_M) & (position[:, 2] > position[0, 2] + LIFTED_M)
            is_gripped = _held(is_gripped, touches[:, _ROBOT], is_wedged | ~touches[:, _OTHER], position[:, 2])
        return Track(
            name=item.name if is_loose else model.body(body).name,
            is_loose=is_loose,
            position=position,
            tilt_deg=np.degrees(np.arccos((turns[:, 2] @ turns[0, 2]).clip(-1, 1))),
            travel=np.zeros_like(moved) if is_loose else moved / (np.ptp(model.jnt_range[joint]) or np.pi),
            gap_m=gap_m,
            is_touched=touches[:, _ROBOT],
            is_gripped=is_gripped,
        )

    def _solid_geoms(self, body: int) -> np.ndarray:
        model = self._model
        is_solid = (model.geom_contype | model.geom_conaffinity) != 0
        return np.flatnonzero(is_solid & (model.body_weldid[model.geom_bodyid] == body))

    def _bounds(self, body: int) -> tuple[np.ndarray, np.ndarray]:
        """Gives the box around a body's solid geoms, in its own frame."""
        data = self._data
        geoms = self._solid_geoms(body)
        corners = self._model.geom_aabb[geoms, None, :3] + _CORNERS * self._model.geom_aabb[geoms, None, 3:]
        corners = data.geom_xpos[geoms, None] + corners @ data.geom_xmat[geoms].reshape(-1, 3, 3).transpose(0, 2, 1)
        corners = (corners.reshape(-1, 3) - data.xpos[body]) @ data.xmat[body].reshape(3, 3)
        return corners.min(axis=0), corners.max(axis=0)

    def _subgoal(self, text: str, holds: np.ndarray, roots: dict[str, int], tracks: dict[int, Track]) -> Subgoal | None:
        """Traces one predicate. It gives None for one about something that cannot move."""
        model = self._model
        _, subject, *place = text.split()
        body = self._site_or_item(subject, roots)[0]
        parts = (track for part, track in tracks.items() if model.body_rootid[part] == model.body_rootid[body])
        track = tracks.get(model.body_weldid[body]) or next(parts, None)
        if not track:
            return None
        if not place:
            return Subgoal(text, holds, track, None, None)
        body, offset = self._site_or_item(place[0], roots)
        position = self._xpos[:, body] + self._xmat[:, body] @ offset
        return Subgoal(text, holds, track, position, tracks.get(model.body_weldid[body]))

    def _site_or_item(self, name: str, roots: dict[str, int]) -> tuple[int, np.ndarray]:
        """Gives a site's or an item's body, and where it is in that body's frame."""
        if name in roots:
            return roots[name], np.zeros(3)
        site = self._model.site(name)
        return int(site.bodyid[0]), site.pos


def _held(is_gripped: np.ndarray, is_touched: np.ndarray, is_borne: np.ndarray, heights: np.ndarray) -> np.ndarray:
    """Says at which steps an object is held: from a grip, for as long as the hand bears it, even on one finger."""
    is_held = is_gripped.copy()
    touched = np.flatnonzero(is_touched)
    for contact in np.split(touched, np.flatnonzero(np.diff(touched) > FLICKER_STEPS) + 1):
        grips = contact[is_gripped[contact]]
        borne = contact[is_borne[contact]]
        if not len(grips):
            continue
        last = contact[-1]
        falls_when_free = heights[last] - heights[last : last + FALL_STEPS].min() > FALL_M
        end = last if falls_when_free else borne.max(initial=grips[0])
        is_held[grips[0] : end + 1] = True
    return is_held
