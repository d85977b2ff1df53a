"""Trains the segmenters on the demonstrations' masks, and then the controller on their actions."""

import torch
from demonstrations import CLASSES, episodes_in
from network import CHUNK, MOMENTS
from torch.nn import functional

SEGMENTER_STEPS, CONTROLLER_STEPS = 3000, 20_000
OBJECT_WEIGHT = 6  # nearly every cell shows the floor
LEAST_SCALE = 0.02  # so that an input that hardly varies is not magnified
NOISE = 0.004  # on what the segmenters find, as a share of half the picture


def _descend(module, steps, rate, loss_of_a_batch):
    optimiser = torch.optim.AdamW(module.train().parameters(), rate, weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=steps, pct_start=0.1)
    total = 0
    for step in range(1, steps + 1):
        optimiser.zero_grad()
        (loss := loss_of_a_batch()).backward()
        optimiser.step()
        schedule.step()
        total += loss.item()
        if step % (every := max(1, steps // 10)) == 0:
            print(f"{type(module).__name__}: step {step} of {steps}, loss {total / every:.4f}", flush=True)
            total = 0


def train_segmenter(segmenter, pictures, classes, share):
    segmenter.to(memory_format=torch.channels_last)
    has_bfloat16 = torch.cpu._is_avx512_bf16_supported()

    def loss_of_a_batch():
        chosen = torch.randint(len(pictures), (32,))
        seen, labels = _varied(pictures[chosen].permute(0, 3, 1, 2) / 255, classes[chosen])
        cells = labels.view(len(chosen), segmenter.CELLS, 4, segmenter.CELLS, 4).permute(0, 2, 4, 1, 3).flatten(1, 2)
        with torch.autocast("cpu", enabled=has_bfloat16):
            scores = segmenter(seen.contiguous(memory_format=torch.channels_last))
        has_object = (cells < CLASSES.index("basket")).any(1, keepdim=True)
        return -(scores.float().log_softmax(1).gather(1, cells) * torch.where(has_object, OBJECT_WEIGHT, 1)).mean()

    _descend(segmenter, max(20, round(SEGMENTER_STEPS * share)), 5e-3, loss_of_a_batch)


def _varied(pictures, classes):
    """Shifted, scaled, turned and lit a little differently, so that a class is known by its looks and not its place."""
    count = len(pictures)
    warp = torch.eye(2, 3) * torch.empty(count, 1, 1).uniform_(0.88, 1.12)
    warp += torch.randn(count, 2, 3) * torch.tensor([0.03, 0.03, 0.1])
    warp[: count // 4] = torch.eye(2, 3)  # warping blurs, and the camera does not
    grid = functional.affine_grid(warp, list(pictures.shape), align_corners=False)
    warped = functional.grid_sample(pictures, grid, "bilinear", "border", align_corners=False)
    labels = functional.grid_sample(classes[:, None].float(), grid, "nearest", "border", align_corners=False)
    gain = torch.exp(0.15 * torch.randn(count, 1, 1, 1) + 0.03 * torch.randn(count, 3, 1, 1))
    return warped * gain + 0.02 * torch.randn(count, 1, 1, 1), labels[:, 0].long()


def train_controller(network, sets, share):
    examples = [_examples(network, episode) for folder in sets for episode in episodes_in(folder)]
    inputs, chunks, counted = map(torch.cat, zip(*examples, strict=True))
    controller, seen = network.controller, 4 * MOMENTS
    controller.mean[:], controller.scale[:] = inputs.mean(0), inputs.std(0).clamp(min=LEAST_SCALE)

    def loss_of_a_batch():
        chosen = torch.randint(len(inputs), (256,))
        given, wanted = inputs[chosen], chunks[chosen]
        given[:, :seen] += NOISE * torch.randn(len(chosen), seen)
        outputs = controller(given)
        moves = functional.smooth_l1_loss(outputs[..., :6], wanted[..., :6], reduction="none", beta=0.03).sum(2)
        grips = functional.binary_cross_entropy_with_logits(outputs[..., 6], (wanted[..., 6] + 1) / 2, reduction="none")
        return ((moves + 0.5 * grips) * counted[chosen]).mean()

    _descend(controller, max(20, round(CONTROLLER_STEPS * share)), 2e-3, loss_of_a_batch)


@torch.no_grad()
def _examples(network, episode):
    """For each frame: the controller's inputs, the next actions, and which of them could have been foreseen."""
    pictures, actions = torch.stack([episode.pictures(0), episode.pictures(1)], 1), episode.numbers("action")
    wanted = torch.full([len(actions)], episode.wanted)
    inputs = network.controller_inputs(pictures, episode.numbers("observation.state"), wanted)
    later = (torch.arange(len(actions))[:, None] + torch.arange(CHUNK)).clamp(max=len(actions) - 1)
    pushed = episode.numbers("pushed")[later].long()
    return inputs, actions[later], pushed.cumsum(1) - pushed == 0
