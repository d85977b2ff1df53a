"""Keeps results that this release cannot make again from being written over."""

import json
from collections.abc import Mapping
from pathlib import Path

from simyard.worlds.trials import SCORING_VERSION


def set_aside_if_outdated(summary: Path, others: list[Path], versions: Mapping[str, int | None]) -> list[str]:
    """Renames a folder's results if other rules made them, and gives the warning that says so.

    `summary` is their JSON file, and `versions` has each suite's version now.
    """
    try:
        earlier = json.loads(summary.read_bytes())
        were = {score["suite"]: score["suite_version"] for score in earlier.get("scores", ())}
    except (OSError, ValueError, LookupError, AttributeError, TypeError):
        return []
    changed = [was for suite, was in were.items() if was and versions.get(suite, was) != was]
    scoring = earlier.get("scoring_version", 1)
    if not changed and scoring == SCORING_VERSION:
        return []
    kept = set_aside(summary, others, f"version-{changed[0] if changed else scoring}")
    return [f"the rules have changed since this folder's last results, which are now in {kept.name}"]


def set_aside(summary: Path, others: list[Path], suffix: str) -> Path:
    """Renames a folder's results to names with a suffix that is still free, and gives the summary's new path."""
    while summary.with_stem(f"{summary.stem}.{suffix}").exists():
        suffix += "-later"
    for file in filter(Path.exists, (*others, summary)):
        kept = file.replace(file.with_stem(f"{file.stem}.{suffix}"))
    return kept
