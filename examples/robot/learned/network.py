"""The policy's network. Each camera has a segmenter, and a controller turns what they find into five actions."""

import torch
from demonstrations import CLASSES
from torch import nn
from torch.nn import functional

from simyard.robot.policies.learned import OBJECTS, SENT_SIZE

CHUNK = 5
WINDOW = 0.3  # around the likeliest place, as a share of half the picture
MOMENTS = 5
INPUTS = 2 * 2 * MOMENTS + 8 + len(OBJECTS)  # the wanted object and the basket in each camera, the state, the name


def _layer(inputs, outputs, stride=1):
    return nn.Sequential(nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False), nn.BatchNorm2d(outputs), nn.ReLU())


class Segmenter(nn.Module):
    """A small feature pyramid. It gives each class a score in each cell of 4 x 4 pixels."""

    CELLS = SENT_SIZE // 8

    def __init__(self):
        super().__init__()
        self.fine = nn.Sequential(_layer(3, 16, 2), _layer(16, 48, 2), _layer(48, 48))
        self.middle = nn.Sequential(_layer(48, 80, 2), _layer(80, 80))
        self.coarse = nn.Sequential(_layer(80, 128, 2), _layer(128, 128), nn.Conv2d(128, 80, 1))
        self.merged = nn.Sequential(_layer(80, 48))
        self.head = nn.Sequential(_layer(48, 32), nn.Conv2d(32, len(CLASSES), 1))

    def forward(self, pictures):
        """Batch x 3 x height x width, from 0 to 1."""
        fine = self.fine(4 * pictures - 2)
        middle = self.middle(fine)
        middle = self.merged(middle + functional.interpolate(self.coarse(middle), scale_factor=2))
        return self.head(fine + functional.interpolate(middle, scale_factor=2))


def moments(maps):
    """Of the likeliest blob in each map: its centre, spread and size. This is a windowed spatial soft-argmax."""
    line = torch.linspace(-1, 1, Segmenter.CELLS)
    places = torch.cartesian_prod(line, line)
    peaks = places[functional.avg_pool2d(maps**2, 3, 1, 1).flatten(2).argmax(2)]
    near = torch.exp(-((((places - peaks[:, :, None]) ** 2).sum(3) / (2 * WINDOW) ** 2) ** 2))
    weights = (functional.relu(maps.flatten(2) - 0.05) * near)[..., None]
    area = weights.sum(2)
    centre = (weights * places).sum(2) / (area + 0.02)
    spread = ((weights * (places - centre[:, :, None]) ** 2).sum(2) / (area + 0.02) + 1e-4).sqrt()
    return torch.cat([centre, spread, torch.log(area + 0.1)], 2).flatten(1)


class Controller(nn.Module):
    def __init__(self, width=384):
        super().__init__()
        self.register_buffer("mean", torch.zeros(INPUTS))
        self.register_buffer("scale", torch.ones(INPUTS))
        self.first, self.last = nn.Linear(INPUTS, width), nn.Linear(width, CHUNK * 7)
        self.blocks = nn.ModuleList(
            nn.Sequential(nn.LayerNorm(width), nn.Linear(width, width), nn.GELU(), nn.Linear(width, width))
            for _ in range(3)
        )

    def forward(self, inputs):
        """The gripper's number is a logit."""
        hidden = self.first((inputs - self.mean) / self.scale)
        for block in self.blocks:
            hidden = hidden + block(hidden)
        return self.last(hidden).view(-1, CHUNK, 7)


class Network(nn.Module):
    def __init__(self):
        super().__init__()
        self.segmenters, self.controller = nn.ModuleList([Segmenter(), Segmenter()]), Controller()

    def controller_inputs(self, pictures, state, wanted):
        """`pictures` are bytes: batch x camera x height x width x 3."""
        name, found = torch.eye(len(OBJECTS))[wanted], []
        for camera, segmenter in enumerate(self.segmenters):
            shares = segmenter(pictures[:, camera].permute(0, 3, 1, 2) / 255).softmax(1)
            own = (shares[:, : len(OBJECTS)] * name[:, :, None, None]).sum(1)
            found.append(moments(torch.stack([own, shares[:, CLASSES.index("basket")]], 1)))
        return torch.cat([*found, state, name], 1)

    def forward(self, pictures, state, wanted):
        outputs = self.controller(self.controller_inputs(pictures, state, wanted))
        return torch.cat([outputs[..., :6].clamp(-1, 1), torch.where(outputs[..., 6:] > 0, 1.0, -1.0)], 2)


def export(network, file):
    size = SENT_SIZE // 2
    example = torch.zeros(1, 2, size, size, 3, dtype=torch.uint8), torch.zeros(1, 8), torch.zeros(1, dtype=torch.int64)
    program = torch.onnx.export(network, example, input_names=["pictures", "state", "wanted"], output_names=["actions"])
    for node in program.model.graph:
        node.metadata_props.clear()  # stack traces, with the paths of the machine that trained it
    program.save(file, external_data=False)
