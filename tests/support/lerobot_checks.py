"""Runs in LeRobot's environment: opens a data set with LeRobot's loader, and saves untrained checkpoints for it."""

import json
import sys
from pathlib import Path

from huggingface_hub import snapshot_download
from lerobot.datasets.lerobot_dataset import LeRobotDataset
from lerobot.policies.factory import make_policy, make_policy_config, make_pre_post_processors

# SmolVLA is built on SmolVLM2, whose tokenizer names two tokens that this smaller, older model's only holds.
backbone = Path(
    snapshot_download("HuggingFaceTB/SmolVLM-256M-Instruct", allow_patterns=["*.json", "*.txt"], local_dir="vlm")
)
names = {
    "extra_special_tokens": {"fake_image_token": "<fake_token_around_image>", "global_image_token": "<global-img>"}
}
(backbone / "tokenizer_config.json").write_text(
    json.dumps(json.loads((backbone / "tokenizer_config.json").read_text()) | names)
)
SMALL = {
    "act": {"pretrained_backbone_weights": None, "dim_model": 64, "dim_feedforward": 64, "n_encoder_layers": 1},
    "smolvla": {"vlm_model_name": str(backbone.absolute()), "num_vlm_layers": 2, "num_steps": 2},
}

dataset = LeRobotDataset("local/simyard", root=sys.argv[1])
for kind, options in SMALL.items():
    config = make_policy_config(kind, device="cpu", chunk_size=6, n_action_steps=4, **options)
    for part in (
        make_policy(config, ds_meta=dataset.meta),
        *make_pre_post_processors(config, dataset_stats=dataset.meta.stats),
    ):
        part.save_pretrained(kind)
last = dataset[len(dataset) - 1]
shapes = {key: list(last[key].shape) for key in ("observation.images.image2", "observation.state", "action")}
print(
    json.dumps(
        {
            "episodes": dataset.num_episodes,
            "frames": len(dataset),
            "task": last["task"],
            "action": last["action"].tolist(),
            "shapes": shapes,
        }
    )
)
