#!/usr/bin/env bash
# Records one task, trains a small ACT on it with LeRobot's own trainer, and scores it. It needs uv, and no GPU.
#   uv run --all-extras bash examples/robot/train_act.sh FOLDER [STEPS]
set -euo pipefail
folder=${1:?name a new folder} steps=${2:-3000}
task=(--suite libero_object --task 0 --image-size 64 --output-dir "$folder/runs")

[ -d "$folder/data" ] || simyard robot record "${task[@]}" --episodes 60 --fault push --png -o "$folder/data"

# With a GPU, leave out the flags that shrink the network, and use larger pictures and more steps.
# Unless Trackio is turned off, LeRobot sends the training's logs to the Hugging Face hub.
uv run --quiet --no-project --isolated --python 3.12 --with 'lerobot[training]==0.7.1' lerobot-train \
  --dataset.repo_id=local/simyard --dataset.root="$folder/data" --output_dir="$folder/train" \
  --policy.type=act --policy.push_to_hub=false --policy.chunk_size=10 --policy.n_action_steps=5 \
  --policy.pretrained_backbone_weights=null --policy.use_vae=false --policy.dropout=0 \
  --policy.dim_model=128 --policy.dim_feedforward=512 --policy.n_encoder_layers=2 \
  --policy.optimizer_lr=3e-4 --policy.optimizer_lr_backbone=1e-4 \
  --batch_size=16 --steps="$steps" --num_workers=0 --trackio.enable=false

simyard robot run "${task[@]}" --episodes 30 --preset lerobot \
  --policy act --checkpoint "$folder/train/checkpoints/last/pretrained_model"
