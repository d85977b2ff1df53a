"""Times the training of the `learned` policy's networks on a GPU against the same machine's CPU.

Both run the start of examples/robot/learned/rebuild.py's own recipe, on a schedule cut short. They start from the same
weights, but each device draws its own random numbers, so their losses agree only on average. A step's time includes
making its batch. It needs the dependency group `train`.
"""

import contextlib
import sys
import tempfile
import time
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
import torch
from reporting import parser, report

sys.path.append(str(Path(__file__).parents[1] / "examples" / "robot" / "learned"))

from rebuild import TRAINERS

SHARES = {"language": 0.03, "motion": 0.2, "vision": 0.025}  # of the recipe's steps
FIFTHS = 5


def trained(network: str, pictures: Path, share: float, device: str) -> dict[str, Any]:
    """Trains a network, and notes the loss and the time at each backward pass."""
    losses, times = [], []
    backward = torch.Tensor.backward

    def noting(loss: torch.Tensor) -> None:
        losses.append(loss.item())  # this waits for the GPU
        times.append(time.perf_counter())
        backward(loss)

    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.object(torch.Tensor, "backward", noting),
        contextlib.redirect_stdout(sys.stderr),
    ):
        Path(folder, "pictures").symlink_to(pictures.absolute())
        TRAINERS[network](Path(folder), share, torch.device(device))
    after_warm_up = np.diff(times)[len(times) // FIFTHS :]
    return {
        "steps": len(losses),
        "step_ms": round(1000 * float(after_warm_up.mean()), 2),
        "loss_by_fifth": [round(float(part.mean()), 3) for part in np.array_split(losses, FIFTHS)],
    }


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("pictures", type=Path, help="the folder `pictures` that rebuild.py drew")
    arguments.add_argument("--network", nargs="+", choices=SHARES, default=list(SHARES))
    arguments.add_argument("--length", type=float, default=1, help="multiplies the number of steps")
    options = arguments.parse_args()
    if not torch.cuda.is_available():
        arguments.error("torch finds no GPU")
    result: dict[str, Any] = {}
    for network in options.network:
        share = SHARES[network] * options.length
        gpu, cpu = (trained(network, options.pictures, share, device) for device in ("cuda", "cpu"))
        result[network] = {"speedup": round(cpu["step_ms"] / gpu["step_ms"], 2), "gpu": gpu, "cpu": cpu}
    machine = {"gpu": torch.cuda.get_device_name(), "cpu_threads": torch.get_num_threads(), "torch": torch.__version__}
    report(result | machine, options.json)


if __name__ == "__main__":
    main()
