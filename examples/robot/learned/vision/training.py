"""Trains the vision network on the drawn pictures."""

from pathlib import Path

import numpy as np
import torch
from descent import Losses, descend, export, mixed_precision
from torch import Tensor
from torch.nn import functional

from simyard.robot.policies.learned.cameras import CELLS, PICTURE_SIZE
from simyard.robot.policies.learned.parts import Part
from vision.network import VisionNetwork, rays_of, spreads
from vision.pictures import MOST_PARTS

STEPS, BATCH, RATE = 16_000, 48, 3e-3
CELLS_ON_PARTS, CELLS_OFF_PARTS = 64, 32  # of each picture
HARDEST = (Part.CABINET, Part.DOOR, Part.CADDY)  # scenes with these are drawn twice as often
GRAIN, BLUR_PX = 10 / 63.75, 0.55  # what level 4 of the `noise` perturbation leaves in the network's picture


def train_vision(folder: Path, share: float, device: torch.device) -> None:
    scenes = [np.load(file, mmap_mode="r") for file in sorted((folder / "pictures").glob("*.npy"))]
    torch.manual_seed(0)
    network = VisionNetwork().to(device, memory_format=torch.channels_last)
    usable = [_usable_rows(scene) for scene in scenes]
    for scene in scenes:
        parts = torch.tensor(np.median(scene["parts"][:200], axis=0), device=device)
        parts = parts[parts[:, 0] > 0]
        network.usual_levels[parts[:, 0].long()] = parts[:, 3] - network.tables[scene["room"][0]]
        network.home_views[scene["room"][0]] = torch.tensor(np.median(scene["view"][:200], axis=0))
    shares = np.array([1 + np.isin(scene["parts"][0, :, 0], HARDEST).any() for scene in scenes], float)
    shares /= shares.sum()

    def losses_at(step: int) -> Losses:
        rng = np.random.default_rng(step)
        rows = np.array([scenes[at][rng.choice(usable[at])] for at in rng.choice(len(scenes), BATCH, p=shares)])
        return _losses(network, {name: torch.tensor(rows[name].copy(), device=device) for name in rows.dtype.names})

    descend(network, max(5, round(STEPS * share)), RATE, losses_at, folder / "vision.pt")
    export_vision(network, folder / "vision.onnx")


def _usable_rows(scene: np.ndarray) -> np.ndarray:
    """Leaves out the pictures whose camera is inside something, or so near it that little else shows."""
    return np.flatnonzero((scene["depths"][:, : CELLS * CELLS * 2 // 3 : 7] < 0.065).mean(axis=1) < 0.3)


def export_vision(network: VisionNetwork, file: Path) -> None:
    example = {
        "picture": torch.zeros(PICTURE_SIZE, PICTURE_SIZE, 3, dtype=torch.uint8),
        "camera": torch.eye(3, 4),
        "table": torch.zeros(1),
        "is_wrist": torch.ones(1, dtype=torch.bool),
    }
    outputs = ["classes", "middles", "spreads", "pointers", "used_camera", "used_table"]
    export(network.to(memory_format=torch.contiguous_format), example, outputs, file)


def _losses(network: VisionNetwork, batch: dict[str, Tensor]) -> Losses:
    cells, owners = _sampled_cells(batch)
    camera, is_wrist = batch["camera"], batch["is_wrist"]
    with mixed_precision(cells.device):
        fine, coarse, pose = network.encode(_varied(batch["pixels"]))
        votes = network.vote(fine, coarse, cells, camera, network.tables[batch["room"]], is_wrist)
    labels = batch["parts"].gather(1, owners[..., None].expand(-1, -1, 10))
    classes = functional.cross_entropy(votes["classes"].flatten(0, 1), labels[..., 0].long().flatten())

    votes = {name: each[:, :CELLS_ON_PARTS] for name, each in votes.items()}
    labels, is_part = labels[:, :CELLS_ON_PARTS], owners[:, :CELLS_ON_PARTS] > 0
    depth = batch["depths"].gather(1, cells[:, :CELLS_ON_PARTS]).float()[..., None].clamp(min=0.01)
    rise = votes["height"] - depth * votes["fall"]
    surface = (10 * (votes["rise"] - rise).abs() + (votes["log_depth"] - depth.log()).abs())[..., 0]

    middle = (labels[..., 1:4] - camera[:, None, :, 3]) @ camera[:, :, :3]
    sight, miss = functional.normalize(middle, dim=2), votes["middle"] - middle
    along = (miss * sight).sum(2)
    across = (miss - along[..., None] * sight).norm(dim=2)
    heading = labels[..., 4:7] @ camera[:, :, :3]
    x, y = functional.normalize(heading[..., :2], dim=2).unbind(2)
    doubled = torch.stack([x * x - y * y, 2 * x * y], 2)
    turn = labels[..., 8] * (votes["heading"] - heading).norm(dim=2)
    turn = turn + labels[..., 9] * (votes["doubled"] - doubled).norm(dim=2) / 2
    inward, left = (
        middle - votes["rays"] * depth,
        torch.linalg.cross(camera[:, None, 2, :3].expand_as(heading), heading),
    )
    local = labels[..., 8:9] * torch.stack([(inward * heading).sum(2), (inward * left).sum(2)], 2)
    level = labels[..., 3] - network.tables[batch["room"], None]
    surface = surface + 10 * ((votes["local"] - local).norm(dim=2) + (votes["level"][..., 0] - level).abs())
    # Laplace's likelihood, so that each vote also says how far it can be trusted.
    errors, scales = torch.stack([across, along.abs(), turn], 2), spreads(votes)
    counted = torch.stack([torch.ones_like(turn), torch.full_like(turn, 0.6), 0.6 * labels[..., 8:].sum(2)], 2)
    likelihood = (counted * (errors / scales + scales.log())).sum(2)
    state = functional.binary_cross_entropy_with_logits(votes["state"][..., 0], labels[..., 7], reduction="none")

    view = (batch["view"] - network.home_views[batch["room"]]) / network.view_scales
    view_miss = (pose[:, -5:] - view).abs()
    placing = functional.cross_entropy(pose[:, :-5], batch["room"], reduction="none") + view_miss[:, 2:].sum(1)
    placing = _mean(placing + 0.2 * view_miss[:, :2].sum(1), ~is_wrist)
    loss = (
        2 * classes
        + _mean(0.4 * likelihood + 0.5 * surface + 3 * state + 1.5 * turn + 6 * miss.norm(dim=2), is_part)
        + 0.6 * placing
    )
    distance = miss.detach().norm(dim=2)
    return {
        "loss": loss,
        "classes": classes,
        "near_m": _mean(distance, is_part & (middle.norm(dim=2) < 0.22)),
        "wrist_m": _mean(distance, is_part & is_wrist[:, None]),
        "front_m": _mean(distance, is_part & ~is_wrist[:, None]),
        "turn": _mean(turn, labels[..., 8:].sum(2) > 0),
        "state": _mean(state, is_part),
        "view": _mean(view_miss[:, 2:].mean(1), ~is_wrist),
    }


def _mean(values: Tensor, counted: Tensor) -> Tensor:
    return (values * counted).sum() / counted.sum().clamp(min=1)


def _sampled_cells(batch: dict[str, Tensor]) -> tuple[Tensor, Tensor]:
    """Draws cells on parts, favouring small parts and a drawer's handle, and then cells off them, mostly near one."""
    owners, camera = batch["owners"].long(), batch["camera"]
    rays = rays_of(torch.arange(CELLS * CELLS, device=owners.device)[None], batch["is_wrist"])[1]
    middles = (batch["parts"][..., 1:4] - camera[:, None, :, 3]) @ camera[:, :, :3]
    inward = middles.gather(1, owners[..., None].expand(-1, -1, 3)) - rays * batch["depths"][..., None]
    on = (owners > 0) * (0.06 / inward.norm(dim=2).clamp(0.06, 0.15)) ** 2
    areas = torch.zeros(len(owners), MOST_PARTS + 1, device=owners.device).scatter_add_(1, owners, on)
    on = on * areas.gather(1, owners).clamp(min=3) ** -0.7
    near = functional.max_pool2d((owners > 0).float().view(-1, CELLS, CELLS), 3, 1, 1).flatten(1)
    off = (owners == 0) * (1 + 2 * near)
    draws = ((on, CELLS_ON_PARTS), (off, CELLS_OFF_PARTS))
    cells = torch.cat([torch.multinomial(weights + 1e-9, count, replacement=True) for weights, count in draws], 1)
    return cells, owners.gather(1, cells)


def _varied(pixels: Tensor) -> Tensor:
    """Tints each picture a little, and blurs a quarter of them and adds grain."""
    count, device = len(pixels), pixels.device
    gains = torch.exp(
        0.1 * torch.randn(count, 1, 1, 1, device=device) + 0.03 * torch.randn(count, 1, 1, 3, device=device)
    )
    pictures = pixels.float().mul_(gains / 63.75).sub_(2).clamp_(max=2)
    some = pictures[: count // 4]
    amounts = torch.rand(len(some), 1, 1, 1, device=device)
    for axis in (1, 2):
        some.lerp_((some.roll(1, axis) + some.roll(-1, axis)) / 2, (BLUR_PX * amounts) ** 2)
    some.addcmul_(torch.randn_like(some), GRAIN * amounts)
    return pictures.permute(0, 3, 1, 2)
