"""Runs in LeRobot's environment, and cuts a data set with its own tools. Usage: lerobot_cuts.py DATA_SET OUTPUT"""

import sys
from pathlib import Path

from lerobot.datasets.dataset_tools import delete_episodes, split_dataset
from lerobot.datasets.lerobot_dataset import LeRobotDataset

dataset, output = LeRobotDataset("local/simyard", root=sys.argv[1]), Path(sys.argv[2])
delete_episodes(dataset, [0], output_dir=output / "fewer")
split_dataset(dataset, {"train": [0, 2], "val": [1]}, output_dir=output / "split")
