"""Rebuilds the `learned` policy's three networks, on a GPU if there is one.

    uv run --extra robot --group train examples/robot/learned/rebuild.py FOLDER

The same command goes on after a stop. Try the result with --policy learned --checkpoint FOLDER/weights.
"""

import argparse
import multiprocessing
import os
import shutil
import time
from pathlib import Path

import torch
from language.training import train_language
from motion.training import train_motion
from vision.pictures import draw_scene
from vision.training import train_vision

from simyard.cores import usable_cores

SCENES, LAYOUTS = 80, 1200
TRAINERS = {"language": train_language, "motion": train_motion, "vision": train_vision}


def draw_pictures(folder: Path, share: float) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    layouts = max(4, round(LAYOUTS * share))
    scenes = [(number, layouts, folder / f"{number:03d}.npy") for number in range(max(2, round(SCENES * share)))]
    os.environ["OMP_NUM_THREADS"] = "1"  # for the new processes, which get one core each
    with multiprocessing.get_context("spawn").Pool(usable_cores()) as pool:
        pool.starmap(draw_scene, [scene for scene in scenes if not scene[2].exists()], chunksize=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="for 7 GB of pictures, the checkpoints and the ONNX files")
    parser.add_argument("--share", type=float, default=1, help="of the pictures and steps; 0.01 is a dry run")
    arguments, started = parser.parse_args(), time.monotonic()
    folder, share = arguments.folder, arguments.share
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    print(f"Drawing pictures, and then training on the {'GPU' if device.type == 'cuda' else 'CPU'}", flush=True)
    draw_pictures(folder / "pictures", share)
    for name, train in TRAINERS.items():
        if not (folder / f"{name}.onnx").exists():
            train(folder, share, device)
        (folder / "weights").mkdir(exist_ok=True)
        shutil.copy(folder / f"{name}.onnx", folder / "weights")
    print(f"Wrote {folder / 'weights'} in {(time.monotonic() - started) / 60:.1f} minutes")


if __name__ == "__main__":
    main()
