"""Keeps a folder's last results from being written over by another model's, or by another release's."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

from simyard.evals.earlier_results import set_aside, set_aside_if_outdated


def set_aside_if_not_ours(
    summary: Path, others: list[Path], format_version: int, models: Mapping[str, str]
) -> list[str]:
    """Renames results that this command would not make again, and gives the warning that says so.

    `summary` is their JSON file, and `models` has the key of each model now, by its name.
    """
    if moved := set_aside_if_outdated(summary, others, {}):
        return moved
    try:
        earlier = json.loads(summary.read_bytes())
        version = int(earlier["format_version"])
        were = dict(earlier.get("models", {}))
    except (OSError, ValueError, LookupError, TypeError):
        return []
    if version != format_version:
        kept = set_aside(summary, others, f"version-{version}")
        return [f"another release made this folder's last results, which are now in {kept.name}"]
    if not (gone := [name for name, key in were.items() if key not in models.values()]):
        return []
    suffix = re.sub(r"[^A-Za-z0-9]+", "-", " ".join(gone)).strip("-")[:60] or "earlier"
    kept = set_aside(summary, others, suffix)
    return [
        f"this folder's last results were those of {', '.join(gone)}, and are now in {kept.name} and beside it; "
        "to compare models in one report, list them under `models`"
    ]
