"""A mesh at several levels of detail, laid out so that kernels read eight triangles at once."""

from dataclasses import dataclass

import numpy as np

from simyard.render.rigid.simplifier import CORNER_NUMBERS, NORMAL, Simplifier
from simyard.render.simd.lanes import LANES

# A packet is the numbers of each corner of eight triangles.
PACKET_NUMBERS = 3 * CORNER_NUMBERS * LANES
CLUSTER_PACKETS = 8  # a cluster has a box, and is skipped as a whole
ERRORS_M = tuple(0.00025 * 2**level for level in range(7))
FEW_TRIANGLES = 200
WORTH_KEEPING = 0.8  # a level must have at most this share of the triangles of the one before


@dataclass(frozen=True, eq=False)
class DetailLevel:
    """A mesh at one level of detail."""

    packets: np.ndarray  # (packets, 3, CORNER_NUMBERS, LANES)
    boxes: np.ndarray  # (clusters, 2, 3)

    @classmethod
    def of(cls, corners: np.ndarray) -> "DetailLevel":
        corners = corners[_along_z_curve(corners[:, :, :NORMAL].sum(axis=1))]
        points = corners[:, :, :NORMAL].reshape(-1, 3)
        starts = np.arange(0, 3 * len(corners), 3 * LANES * CLUSTER_PACKETS)
        boxes = np.stack([np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)], axis=1)
        no_area = np.zeros((-len(corners) % LANES, 3, CORNER_NUMBERS), np.float32)
        packets = np.concatenate([corners, no_area]).reshape(-1, LANES, 3, CORNER_NUMBERS).transpose(0, 2, 3, 1)
        return cls(np.ascontiguousarray(packets), np.ascontiguousarray(boxes))


@dataclass(frozen=True, eq=False)
class RigidMesh:
    """A mesh at a level of detail for each of ERRORS_M, which strays from the true shape by about that much."""

    details: list[DetailLevel]

    @classmethod
    def exact(cls, corners: np.ndarray) -> "RigidMesh":
        """Makes an unsimplified mesh from (triangles, 3, CORNER_NUMBERS), anticlockwise as seen from outside."""
        return cls([DetailLevel.of(corners.astype(np.float32))] * len(ERRORS_M))

    @classmethod
    def simplified(cls, corners: np.ndarray) -> "RigidMesh":
        if len(corners) <= FEW_TRIANGLES:
            return cls.exact(corners)
        simplifier = Simplifier(corners)
        details = list[DetailLevel]()
        for error_m in ERRORS_M:
            thinned = simplifier.thinned(error_m)
            is_worth_keeping = not details or len(thinned) <= WORTH_KEEPING * LANES * len(details[-1].packets)
            details.append(DetailLevel.of(thinned) if is_worth_keeping else details[-1])
        return cls(details)


def _along_z_curve(points: np.ndarray) -> np.ndarray:
    """An order in which neighbours in the list are near each other in space."""
    cells = ((points - points.min(axis=0)) * (1023 / (np.ptp(points, axis=0).max() or 1))).astype(np.int64)
    spread = sum((np.arange(1024) >> bit & 1) << 3 * bit for bit in range(10))
    return np.argsort(np.asarray(spread)[cells] @ (1, 2, 4), kind="stable")
