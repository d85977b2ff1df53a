#!/usr/bin/env bash
root="$(dirname "$0")/.."
exec uv run --project "$root" --all-extras python "$root/examples/robot/batch.py" libero_example "$@"
