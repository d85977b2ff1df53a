"""Reads a twin config file, and lays the environment and command-line values over it."""

import functools
from pathlib import Path
from typing import Any

from simyard.config.layers import Changes, given, load_layers, set_key
from simyard.scenes.config import BUILT_IN, FLAT
from simyard.twin.config import START_KEYS, TwinConfig

_SERVER_KEYS = ("base_url", "api_key_env")
_MODEL_IDENTITY = ("backend", "model", *_SERVER_KEYS)


def load_config(path: str | Path | None = None, overrides: Changes | None = None) -> TwinConfig:
    """`overrides` maps keys such as "simulation.seed" to values, and wins over the file. None is no value."""
    return load_changed(path, given(overrides))


def load_changed(path: str | Path | None, changes: Changes) -> TwinConfig:
    """Like `load_config`, but None puts a key back to its default."""
    return load_layers(TwinConfig, "twin", path, changes, functools.partial(_make_way, path))


def _make_way(path: str | Path | None, data: dict[str, Any], changes: Changes) -> None:
    """Finds the file's scene, and drops whatever in the file would hide or contradict the changes."""
    scene = _section(data, "scene").get("usd_path")
    for key in ("usd_path", "labels"):
        named = _section(data, "scene").get(key)
        if path and isinstance(named, str) and not named.startswith(BUILT_IN):
            beside = Path(path).parent / Path(named).expanduser()
            data["scene"][key] = named if Path(named).exists() and not beside.exists() else str(beside)
    if scene == FLAT and changes.get("scene.usd_path", FLAT) != FLAT:
        _forget_the_flat(data)
    if changes.get("agents.start"):
        for section in (_section(data, "agents"), *_team(data)):
            section.update(start_x=None, start_y=None, start_z=None)
    if changes.get("task.question") or changes.get("task.goal") or changes.get("task.episode") is not None:
        for section in (data, *_team(data)):
            for key in ("goal", "episode") if changes.get("task.question") else ("question",):
                _section(section, "task").pop(key, None)
    for section in (data, *_team(data)):
        _leave_old_server(_section(section, "vlm"), changes)
    for member in _team(data):
        for key, value in changes.items():
            name, _, field = key.partition(".")
            (member if name == "agents" else _section(member, name)).pop(field, None)
            # A member with a back end of its own inherits nothing.
            if name == "vlm" and field not in _MODEL_IDENTITY:
                set_key(_section(member, name), field, value)


def _section(data: dict[str, Any], name: str) -> dict[str, Any]:
    """A section of the wrong shape is left alone here, for the check to report."""
    return data[name] if isinstance(data.get(name), dict) else {}


def _team(data: dict[str, Any]) -> list[dict[str, Any]]:
    team = _section(data, "agents").get("team")
    return [member for member in team if isinstance(member, dict)] if isinstance(team, list) else []


def _forget_the_flat(data: dict[str, Any]) -> None:
    for holder in (data, *_team(data)):
        holder.pop("task", None)
    for agent in (_section(data, "agents"), *_team(data)):
        for key in START_KEYS:
            agent.pop(key, None)


def _leave_old_server(vlm: dict[str, Any], changes: Changes) -> None:
    """A local server's address and key mean nothing to OpenAI, nor the other way round."""
    old, new = (str(backend).lower() for backend in (vlm.get("backend"), changes.get("vlm.backend")))
    if "vlm.backend" in changes and (old == "openai") != (new == "openai") and "backend" in vlm:
        for key in _SERVER_KEYS:
            vlm.pop(key, None)
