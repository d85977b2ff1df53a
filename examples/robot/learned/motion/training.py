"""The motion network, and its training on the teacher's answers."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np
import torch
from descent import Losses, descend, export
from torch import Tensor, nn
from torch.nn import functional

from motion.teacher import Teacher
from simyard.robot.policies.learned.keyposes import (
    IS_USED,
    MAY_STALL,
    MOST_KEYPOSES,
    UNITS,
    WAYS,
    Query,
    Skill,
    Spot,
)
from simyard.robot.policies.learned.parts import Part

STEPS, BATCH, RATE, WIDTH = 6000, 192, 2e-3, 192
COST_UNIT_M = 0.01
_ROWS = WAYS * MOST_KEYPOSES * len(UNITS)


class MotionModel(nn.Module):
    """A residual perceptron, from a query to every way's keyposes, its cost, and whether there is such a way."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.first, self.last = nn.Linear(inputs, WIDTH), nn.Linear(WIDTH, _ROWS + 2 * WAYS)
        self.blocks = nn.ModuleList(
            nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, WIDTH), nn.SiLU(), nn.Linear(WIDTH, WIDTH))
            for _ in range(3)
        )

    def forward(self, query: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        hidden = self.first(query)
        for block in self.blocks:
            hidden = hidden + block(hidden)
        poses, costs, are_used = self.last(hidden).split([_ROWS, WAYS, WAYS], 1)
        return poses.view(-1, WAYS, MOST_KEYPOSES, len(UNITS)), COST_UNIT_M * costs, are_used


def train_motion(folder: Path, share: float, device: torch.device) -> None:
    examples = zip(*map(_example, _queries()), strict=True)
    queries, poses, costs, weights = (torch.tensor(np.array(each), device=device).float() for each in examples)
    torch.manual_seed(0)
    network = MotionModel(queries.shape[1]).to(device)

    def losses_at(_: int) -> Losses:
        chosen = torch.multinomial(weights, BATCH, replacement=True)
        wanted, (given, given_costs, are_used) = poses[chosen], network(queries[chosen])
        is_keypose, is_way = wanted[..., IS_USED], wanted[..., 0, IS_USED]
        per_keypose = is_keypose / is_keypose.sum((1, 2), keepdim=True).clamp(min=1) / BATCH
        misses = (given - wanted)[..., :MAY_STALL].abs()
        loss = ((misses.sum(3) + _hinge(given[..., MAY_STALL], wanted[..., MAY_STALL])) * per_keypose).sum()
        others = _hinge(given[..., IS_USED], is_keypose).sum(2) + (given_costs - costs[chosen]).abs() / COST_UNIT_M
        loss = loss + 0.2 * (others * is_way + _hinge(are_used, is_way)).sum(1).mean()
        return {"loss": loss, "position_m": (misses[..., :3].norm(dim=3) * per_keypose).sum() * UNITS[0]}

    descend(network, max(5, round(STEPS * share)), RATE, losses_at, folder / "motion.pt")
    export(network, {"query": queries[:1].cpu()}, ["poses", "costs", "are_used"], folder / "motion.onnx")


def _hinge(scores: Tensor, truths: Tensor) -> Tensor:
    return functional.relu(1 - scores * (2 * truths - 1))


def _queries() -> Iterator[Query]:
    for thing, is_toppled, place in product((part for part in Part if part.is_loose), (0, 1), Part):
        yield Query(Skill.GRASP, thing, is_toppled, place)
        for spot in Spot if place is Part.CADDY else (Spot.MIDDLE, Spot.SHARED, Spot.BESIDE):
            yield Query(Skill.PLACE, thing, is_toppled, place, spot)
    for skill, thing, state in product((Skill.OPEN, Skill.CLOSE), list(Part)[Part.CADDY :], np.linspace(0, 1, 41)):
        yield Query(skill, thing, state)


def _example(query: Query) -> tuple[np.ndarray, np.ndarray, np.ndarray, float]:
    """Gives a query's features, the teacher's keyposes and costs, and how often it is drawn."""
    poses, costs = np.zeros((WAYS, MOST_KEYPOSES, len(UNITS))), np.zeros(WAYS)
    ways = Teacher().ways(query)
    for way in ways:
        costs[way.number] = way.cost
        for row, each in zip(poses[way.number], way.keyposes, strict=False):
            row[:] = *each.position, *each.axes[:, 1], *each.axes[:, 2], each.width, each.tolerance, each.may_stall, 1
    is_rare = query.thing.is_loose and query.state > 0
    is_fine_work = query.skill is not Skill.PLACE or query.place in (Part.RACK, Part.MICROWAVE, Part.CADDY)
    return query.features(), poses / UNITS, costs, (0.3 if is_rare or not ways else 1) * (2 if is_fine_work else 1)
