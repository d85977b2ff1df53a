"""The vision network. Each cell of a picture says which part it shows, and votes for where that part is."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from simyard.robot.policies.learned.cameras import CELLS, FRONT_FOV_DEG, WRIST_FOV_DEG
from simyard.robot.policies.learned.parts import Part
from vision.layouts import TABLE_HEIGHTS_M

_GEOMETRY = 12
_ANSWERS = {
    "classes": len(Part),
    "depth": 3,
    "offset": 3,
    "heading": 3,
    "doubled": 2,
    "state": 1,
    "spreads": 3,
    "local": 2,
    "level": 2,
}
VIEW_SCALES = (0.02, 0.02, 0.25, 0.08, 0.1)


def _layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _Level(nn.Module):
    """Halves the resolution, and then applies one residual block."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.down = _layer(inputs, outputs, 2)
        self.block = nn.Sequential(_layer(outputs, outputs), _layer(outputs, outputs))

    def forward(self, features: Tensor) -> Tensor:
        features = self.down(features)
        return features + self.block(features)


class VisionNetwork(nn.Module):
    """A feature pyramid that both cameras share, a head for the front camera's pose, and a head for each cell."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(_layer(3, 16, 2, 4), _layer(16, 48, 2, 4))
        self.levels = nn.ModuleList([_Level(48, 96), _Level(96, 128), _Level(128, 160)])
        self.whole = nn.Sequential(nn.Flatten(), nn.Linear(160 * 16, 192), nn.LayerNorm(192), nn.SiLU())
        self.pose = nn.Sequential(nn.Linear(192, 128), nn.SiLU(), nn.Linear(128, len(TABLE_HEIGHTS_M) + 5))
        self.context = nn.Linear(192, 128)
        self.across = nn.ModuleList([nn.Conv2d(160, 128, 1), nn.Conv2d(128, 96, 1)])
        self.merged = nn.ModuleList([_layer(128, 128), _layer(96, 96)])
        self.fine = nn.Linear(48 + 96, 160)
        self.geometry = nn.Linear(_GEOMETRY, 160)
        self.quarter = nn.Embedding(4, 160)
        self.block = nn.Sequential(nn.LayerNorm(160), nn.Linear(160, 192), nn.SiLU(), nn.Linear(192, 160))
        self.answers = nn.Sequential(nn.SiLU(), nn.Linear(160, sum(_ANSWERS.values())))
        nn.init.normal_(self.quarter.weight, std=0.1)
        nn.init.zeros_(self.answers[1].weight)
        self.register_buffer("tables", torch.tensor(TABLE_HEIGHTS_M, dtype=torch.float32))
        self.register_buffer("home_views", torch.zeros(len(TABLE_HEIGHTS_M), 5))
        self.register_buffer("usual_levels", torch.zeros(len(Part)))  # of each part's middle, above the table
        self.register_buffer("view_scales", torch.tensor(VIEW_SCALES))

    def encode(self, pictures: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Gives fine features, coarse ones, and the room's scores with the view. Pictures run from -2 to 2."""
        pyramid = [self.stem(pictures)]
        for level in self.levels:
            pyramid.append(level(pyramid[-1]))
        whole = self.whole(pyramid[3])
        top = self.across[0](pyramid[3]) + self.context(whole)[:, :, None, None]
        top = self.merged[0](pyramid[2] + functional.interpolate(top, scale_factor=2))
        top = self.merged[1](pyramid[1] + functional.interpolate(self.across[1](top), scale_factor=2))
        with torch.autocast(pictures.device.type, enabled=False):
            return pyramid[0], top, self.pose(whole.float())

    def vote(
        self, fine: Tensor, coarse: Tensor, cells: Tensor, camera: Tensor, table: Tensor, is_wrist: Tensor
    ) -> dict[str, Tensor]:
        """Answers for some cells of each picture. Vectors are in the camera's frame."""
        rows, columns = cells // CELLS, cells % CELLS
        spots, rays = rays_of(cells, is_wrist)
        up, height = camera[:, None, 2, :3], (camera[:, 2, 3] - table)[:, None, None]
        fall = -(rays * up).sum(2, keepdim=True)
        to_table = height / fall.clamp(min=0.15)
        shared = torch.cat([up, 3 * height.clamp(max=0.8), is_wrist[:, None, None].float()], 2)
        geometry = [2 * spots, rays[..., :2], fall, to_table.clamp(min=0.02).log(), 0.2 / to_table.clamp(min=0.05)]
        geometry = torch.cat([*geometry, shared.expand(-1, cells.shape[1], -1)], 2)

        coarse_cells = rows // 2 * (CELLS // 2) + columns // 2
        hidden = self.fine(torch.cat([_at(fine, cells), _at(coarse, coarse_cells)], 2))
        hidden = hidden + self.geometry(geometry) + self.quarter(rows % 2 * 2 + columns % 2)
        hidden = hidden + self.block(hidden)
        with torch.autocast(cells.device.type, enabled=False):
            answers = dict(zip(_ANSWERS, self.answers(hidden.float()).split(list(_ANSWERS.values()), 2), strict=True))
            # Depth follows from a surface's height where the camera looks down from afar, and from its looks elsewhere.
            rise, direct, share = answers["depth"].split(1, 2)
            by_height, by_looks = (height - 0.1 * rise) / fall.clamp(min=0.15), 0.3 * direct.clamp(-4, 3).exp()
            depth = torch.lerp(by_height, by_looks, share.sigmoid())
            guesses = {"rise": 0.1 * rise, "log_depth": direct + math.log(0.3), "height": height, "fall": fall}
            # On a large thing, the way to the middle is easier to tell in the thing's own frame.
            local, forward = 0.1 * answers["local"], answers["heading"].detach()
            middle = rays * depth + 0.05 * answers["offset"] + local[..., :1] * forward
            middle = middle + local[..., 1:] * torch.linalg.cross(up.expand_as(forward), forward)
            # Most things stand at a height of their own.
            level = self.usual_levels[answers["classes"].argmax(2), None] + 0.1 * answers["level"][..., :1]
            trust = (answers["level"][..., 1:] - 2).sigmoid()
            middle = middle + trust * (level - height - (middle * up).sum(2, keepdim=True)) * up
            return answers | guesses | {"rays": rays, "middle": middle, "local": local, "level": level}

    def front_camera(self, pose: Tensor) -> tuple[Tensor, Tensor]:
        """Gives the front camera's axes and position, and the table's height, from the pose head's answer."""
        room = pose[:, :-5].argmax(1)
        x, y, azimuth, elevation, reach = (self.home_views[room] + self.view_scales * pose[:, -5:]).unbind(1)
        level, rise = elevation.cos(), elevation.sin()
        back = torch.stack([level * azimuth.cos(), level * azimuth.sin(), rise], 1)
        right = torch.stack([-azimuth.sin(), azimuth.cos(), torch.zeros_like(x)], 1)
        up = torch.stack([-rise * azimuth.cos(), -rise * azimuth.sin(), level], 1)
        position = torch.stack([x, y, self.tables[room]], 1) + reach.exp()[:, None] * back
        return torch.stack([-right, -up, -back, position], 2), self.tables[room]

    def forward(self, picture: Tensor, camera: Tensor, table: Tensor, is_wrist: Tensor) -> tuple[Tensor, ...]:
        """Answers for every cell of one picture. For the front camera, it works out `camera` and `table` itself."""
        fine, coarse, pose = self.encode(picture[None].permute(0, 3, 1, 2) / 63.75 - 2)
        own_camera, own_table = self.front_camera(pose)
        camera, table = torch.where(is_wrist, camera, own_camera), torch.where(is_wrist, table, own_table)
        votes = self.vote(fine, coarse, torch.arange(CELLS * CELLS)[None], camera, table, is_wrist)
        pointers = torch.cat([votes["heading"], votes["doubled"], votes["state"].sigmoid()], 2)
        return votes["classes"][0].softmax(1), votes["middle"][0], spreads(votes)[0], pointers[0], camera[0], table


def rays_of(cells: Tensor, is_wrist: Tensor) -> tuple[Tensor, Tensor]:
    """Gives each cell's place in the picture, from -1 to 1, and its ray at a depth of 1."""
    slope = torch.where(is_wrist, *(math.tan(math.radians(fov) / 2) for fov in (WRIST_FOV_DEG, FRONT_FOV_DEG)))
    spots = (torch.stack([cells % CELLS, cells // CELLS], 2) + 0.5) * (2 / CELLS) - 1
    return spots, functional.pad(spots * slope[:, None, None], (0, 1), value=1.0)


def spreads(votes: dict[str, Tensor]) -> Tensor:
    """Gives a vote's expected errors: in metres across its line of sight and along it, and in its heading."""
    return (0.02 * votes["spreads"].clamp(-4, 3).exp() + 0.0005) * votes["spreads"].new_tensor([1, 1, 15])


def _at(features: Tensor, cells: Tensor) -> Tensor:
    count, channels, side, _ = features.shape
    rows = cells + side * side * torch.arange(count, device=cells.device)[:, None]
    return features.permute(0, 2, 3, 1).reshape(-1, channels).index_select(0, rows.flatten()).view(count, -1, channels)
