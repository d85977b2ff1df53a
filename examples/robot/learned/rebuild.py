"""Rebuilds the `learned` policy from nothing: records demonstrations, trains on them, and writes an ONNX file.

    uv run --extra robot --group train examples/robot/learned/rebuild.py FOLDER

The same command goes on after a stop. Try the result with --policy learned --checkpoint FOLDER/learned.onnx.
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path

import torch
from demonstrations import segmented_frames
from network import Network, Segmenter, export
from tasks import write_tasks
from training import train_controller, train_segmenter

from simyard.atomic import in_place_when_whole
from simyard.cores import usable_cores
from simyard.robot.policies.learned import SENT_SIZE

TEACHER = f"{Path(__file__).absolute().with_name('teacher.py')}:Teacher"
# Scenes, episodes in each, and flags. Only the first set has the masks that the segmenters learn from.
SETS = {"masked": (60, 4, ["--masks", "--perturb", "layout:2"]), "plain": (50, 12, ["--perturb", "layout:3"])}


def record(folder, name, share):
    scenes, episodes, flags = SETS[name]
    if not (folder / name).exists():
        write_tasks(tasks := folder / f"{name}_tasks", max(1, round(scenes * share)), seed=list(SETS).index(name))
        command = [sys.executable, "-m", "simyard", "robot", "record", "--task", tasks, "--episodes", episodes, *flags]
        command += ["--policy", TEACHER, "--fault", "push", "--max-steps", 200, "--image-size", SENT_SIZE]
        command += ["--workers", usable_cores(), "--output-dir", folder / "runs", "-o", folder / name]
        subprocess.run(list(map(str, command)), check=True)
    return folder / name


def trained(module, file, train):
    """Loads the weights that an earlier run left, or else trains and keeps them."""
    if not file.exists():
        train()
        with in_place_when_whole(file) as partial:
            torch.save(module.state_dict(), partial)
    module.load_state_dict(torch.load(file))
    return module.eval()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="for the data sets, the checkpoints and learned.onnx")
    parser.add_argument("--share", type=float, default=1, help="of the scenes and training steps; 0.01 is a dry run")
    arguments, started = parser.parse_args(), time.monotonic()
    folder, share = arguments.folder, arguments.share
    sets = [record(folder, name, share) for name in SETS]
    torch.manual_seed(0)
    network = Network()
    for camera, segmenter in enumerate(network.segmenters):
        trained(
            segmenter,
            folder / f"segmenter_{camera}.pt",
            lambda c=camera, s=segmenter: train_segmenter(s, *segmented_frames(sets[0], c, Segmenter.CELLS), share),
        )
    trained(network.controller, folder / "controller.pt", lambda: train_controller(network, sets, share))
    export(network.eval(), folder / "learned.onnx")
    print(f"Wrote {folder / 'learned.onnx'} in {(time.monotonic() - started) / 60:.1f} minutes")


if __name__ == "__main__":
    main()
